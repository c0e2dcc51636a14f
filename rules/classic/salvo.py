"""A salvo is everything that one to-hit roll decides: one weapon's fire, or that of several linked weapons."""

from collections.abc import Mapping
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar, NamedTuple, Self

from msgspec import Struct, structs

from rules.classic.design import GAME
from rules.classic.hits import in_groups
from rules.core.log import Modifier, Roll, total_of
from rules.core.ruleset import Rule

HIGHEST_TARGET_NUMBER = 12
GLANCING_CLUSTER = -4
GLANCING_CRITICAL = -2
LOW_PROFILE_MARGIN = 1


class Bracket(IntEnum):
    SHORT = 0
    MEDIUM = 1
    LONG = 2
    EXTREME = 3


# Total Warfare, Attack Modifiers Table
RANGE_MODIFIER: Mapping[Bracket, int] = {Bracket.SHORT: 0, Bracket.MEDIUM: 2, Bracket.LONG: 4}


class Landing(NamedTuple):
    """What came of a salvo."""

    hits: int  # missiles, pellets, shots or linked weapons
    groups: tuple[int, ...]  # the damage of each group that goes on to a hit location
    jammed: bool = False
    critical_modifier: int = 0
    class_steps: int = 0
    shot_down: bool = False  # it was on target, and an anti-missile system left nothing of it
    misfed: bool = False

    @property
    def damage(self) -> int:
        return sum(self.groups)


class Salvo(Struct, frozen=True, kw_only=True, gc=False):
    name: str
    modifiers: tuple[Modifier, ...] = ()  # the working behind the target number, the gunner's skill included
    damage: int | Fraction  # of each missile, pellet, shot or trooper
    size: int = 1  # how many of those there are
    group: int = 0  # points to a damage group; with 0, each hit is a group
    scatters: bool = False  # the cluster rule says how many hit
    streak: bool = False  # all or nothing, whatever its size
    cluster_modifiers: tuple[Modifier, ...] = ()
    can_fall_off_table: bool = False  # a cluster roll that is modified below the lowest row lands nothing
    jams_on: int = 0  # a natural to-hit roll of this or less
    misfeeds_on: int = 0  # likewise, and then its feed must be rolled for
    low_profile: str = ""  # the name of what makes it glance off its target, if it hits by 0 or 1
    aptitude: str = ""  # the ability by which its to-hit roll is the best two of three dice
    critical_modifier: int = 0
    class_steps: int = 0  # against a platoon, how far along the weapon classes it is moved
    heavy_burst: bool = False  # small arms that kill 1d6 more of a platoon

    @property
    def target_number(self) -> int:
        return total_of(self.modifiers)

    @property
    def full_damage(self) -> int:
        return sum(self.groups(self.size))

    def groups(self, hits: int) -> tuple[int, ...]:
        return _groups(hits, self.damage, self.group)

    def landing(self, hits: int, natural_roll: int) -> Landing:
        jammed, misfed = natural_roll <= self.jams_on, natural_roll <= self.misfeeds_on
        return Landing(hits, self.groups(hits), jammed, self.critical_modifier, self.class_steps, misfed=misfed)

    def glancing(self, reason: str) -> Self:
        """Half the damage, or fewer hits, and a poorer chance of critical hits."""
        salvo = self.but(critical_modifier=self.critical_modifier + GLANCING_CRITICAL)
        if self.scatters or self.size > 1:
            return salvo.with_cluster_modifier(reason, GLANCING_CLUSTER)
        return salvo.but(damage=self.damage // 2)

    def on_target(self, hits: int, natural_roll: int) -> Landing:
        """The landing of a salvo whose to-hit roll succeeded."""
        landing = self.landing(hits, natural_roll)
        return landing._replace(shot_down=True) if self.can_fall_off_table and not hits else landing

    def but(self, **changes: object) -> Self:
        return structs.replace(self, **changes)

    def with_cluster_modifier(self, reason: str, value: int) -> Self:
        """A salvo that makes no cluster roll is left as it is."""
        if not (value and self.scatters):
            return self
        return self.but(cluster_modifiers=(*self.cluster_modifiers, Modifier(reason, value)))


@lru_cache(maxsize=1024)
def _groups(hits: int, damage: int | Fraction, group: int) -> tuple[int, ...]:
    if not group:
        return (_nearest(damage),) * hits
    return tuple(in_groups(_nearest(hits * damage), group))


def _nearest(points: int | Fraction) -> int:
    return int(points + Fraction(1, 2))


class Reach(Struct, frozen=True, kw_only=True):
    """How far a weapon fires with the ammunition that it has loaded, and at what cost in accuracy."""

    minimum: int = 0
    limits: tuple[int, ...]  # the last hex of each bracket
    modifiers: tuple[int, ...] = tuple(RANGE_MODIFIER.values())

    def bracket(self, distance: int) -> Bracket | None:
        return next((Bracket(index) for index, limit in enumerate(self.limits) if distance <= limit), None)


class Firing(NamedTuple):
    """What an optional rule may want to know of a shot."""

    family: str  # "lrm", "atm" and so on; a multi-launcher takes the family of its ammunition
    munition: str
    damage_class: str  # "energy", "pulse", "ballistic" or "missile"
    distance: int | None = None
    bracket: Bracket = Bracket.SHORT


class FireRule(Rule):
    """A switch that changes weapon fire, beside whichever cluster rule is in force. It overrides what it needs."""

    game = GAME
    topic = "Weapon fire"

    reads_margin: ClassVar[bool] = False  # it overrides `on_hit`, so a player must give the total of a to-hit roll

    def reach(self, reach: Reach, firing: Firing) -> Reach:
        return reach

    def at_range(self, salvo: Salvo, firing: Firing) -> Salvo:
        return salvo

    def links(self, salvo: Salvo) -> bool:
        """Whether identical weapons in one location fire a salvo like this as one."""
        return False

    def on_hit(self, salvo: Salvo, margin: int, roll: Roll) -> Salvo:
        """The salvo once its to-hit roll has succeeded by `margin`."""
        return salvo
