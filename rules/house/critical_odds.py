"""Exact odds of critical hits on one location, which is taken to survive the damage itself."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rules.classic.design import Mount, Slot, slot_count
from rules.classic.game import CLASSIC
from rules.classic.mech.criticals import make_check
from rules.classic.mech.sheet import Check
from rules.classic.mech.unit import Mech
from rules.classic.weapons.stand_in import BARE_BIPED
from rules.core.dice import Dice
from rules.core.odds.exact import blend, chances, mean_of
from rules.core.ruleset import STANDARD, Ruleset
from rules.core.table import skirmish
from rules.house.d20_criticals import BLOWS_OFF_A_LIMB, DiePerSlot

TORSO, LIMB = "LT", "LA"
MOST_SLOTS = slot_count(TORSO)


class Method(NamedTuple):
    """One way of settling critical hits: the standard check, or with `die`, one of those for each slot."""

    die: Literal[20, 10, 6] | None = None
    scaled: bool = False
    under: Ruleset = Ruleset()  # names the edition

    @property
    def name(self) -> str:
        return f"d{self.die}" if self.die else "Standard"

    @property
    def rules(self) -> Ruleset:
        if self.die is None:
            return replace(self.under, criticals=STANDARD)
        return replace(self.under, criticals=DiePerSlot.key, critical_die=self.die, critical_scaled=self.scaled)


def methods(scaled: bool) -> list[Method]:
    return [Method(), Method(20, scaled), Method(10, scaled), Method(6, scaled)]


class Harm(NamedTuple):
    hits: int = 0
    blown_off: bool = False


class CriticalOdds(NamedTuple):
    any_hit: Fraction  # these three are for a torso
    mean_hits: Fraction
    one_slot: Fraction  # that a given slot is hit, such as an ammunition bin's
    limb_lost: Fraction  # for an arm that is as full


@lru_cache(maxsize=4096)
def critical_odds(method: Method, damage: int, slots: int, groups: int = 1) -> CriticalOdds:
    """After `groups` hits of `damage` points each reach the structure of a location with `slots` slots filled."""
    torso, limb = (_after_groups(method, code, damage, slots, groups) for code in (TORSO, LIMB))
    mean = mean_of(torso, lambda harm: harm.hits)
    return CriticalOdds(
        any_hit=mean_of(torso, lambda harm: harm.hits > 0),
        mean_hits=mean,
        one_slot=mean / slots,  # under either rule, no slot is likelier than another
        limb_lost=mean_of(limb, lambda harm: harm.blown_off),
    )


def _after_groups(method: Method, code: str, damage: int, slots: int, groups: int) -> dict[Harm, Fraction]:
    states = {Harm(): Fraction(1)}
    for _ in range(groups):
        following: defaultdict[Harm, Fraction] = defaultdict(Fraction)
        for harm, chance in states.items():
            if harm.blown_off:
                following[harm] += chance
                continue
            for more, share in _one_check(method, code, damage, slots - harm.hits).items():
                following[Harm(harm.hits + more.hits, more.blown_off)] += chance * share
        states = following
    return states


def _one_check(method: Method, code: str, damage: int, slots: int) -> dict[Harm, Fraction]:
    if not method.die:
        return _played(Method(under=method.under), code, 1, slots)  # the standard check takes no account of the damage
    # A handful of d20s has too many falls to count, but each slot has its own die.
    one_slot = blend((harm.hits, chance) for harm, chance in _played(method, TORSO, damage, 1).items())
    hits = slots @ one_slot
    return {Harm(count, code == LIMB and count >= BLOWS_OFF_A_LIMB): hits.probability(count) for count in hits}


@lru_cache(maxsize=1024)
def _played(method: Method, code: str, damage: int, slots: int) -> dict[Harm, Fraction]:
    """A real check, on a 'Mech that holds nothing but `slots` inert items in that location."""
    filled = tuple(Slot(mounts=(index,)) if index < slots else Slot() for index in range(MOST_SLOTS))
    design = replace(BARE_BIPED, mounts=(Mount("padding", code),) * slots, slots=BARE_BIPED.slots | {code: filled})
    table = skirmish(CLASSIC, design, rules=method.rules)
    mech = table.unit(1, Mech)
    if not slots:  # the last slot was hit in this phase, so further hits are lost and do not move inward
        mech.mark_slot(code, 1)
    hit_before = len(mech.locations[code].slots)

    def check(dice: Dice) -> Harm:
        table.dice, struck = dice, mech.copy()
        make_check(table, struck, Check(code, damage))
        location = struck.locations[code]
        return Harm(len(location.slots) - hit_before, location.blown_off)

    # Which slot the standard rule picks is re-rolled without end, and changes no count.
    return chances(check, sampled=() if method.die else ("slot",))
