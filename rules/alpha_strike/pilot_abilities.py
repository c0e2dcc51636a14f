"""What pilot abilities do to a card's attacks, beyond the modifiers that are rows of data."""

from collections.abc import Collection, Iterator
from math import ceil

from rules.alpha_strike.stats import Stats
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.core.log import Modifier
from rules.core.pilots.abilities import Held, has_abilities, held_by
from rules.core.pilots.rerolls import Chance, use
from rules.core.pilots.uses import usable
from rules.core.table import Table

CLUSTER_WEAPONS = frozenset({"FLK", "LRM", "SRM"})
SANDBLASTER_WEAPONS = CLUSTER_WEAPONS | {"AC", "IATM", "TOR"}
WELL_PLACED = 3  # the margin from which a Marksman's or a Sharpshooter's hit brings a critical roll
HALF_ATTACK = "first half"  # what a Multi-Tasker's first attack spends


def halved(value: float) -> float:
    """Rounded down, but a value is never halved to nothing."""
    return max(value // 2, min(value, 1))


def has_stood_still(unit: AlphaStrikeUnit) -> bool:
    return unit.card.turn.mode == "standstill" or unit.is_immobile


def weapon_bonuses(attacker: AlphaStrikeUnit, firing: Collection[str], bracket: int) -> Iterator[Modifier]:
    """`firing` holds the card's abilities that take part in the attack."""
    if not has_abilities(attacker):
        return
    hitter, blaster = held_by(attacker, "cluster_hitter"), held_by(attacker, "sandblaster")
    if hitter and has_stood_still(attacker) and not CLUSTER_WEAPONS.isdisjoint(firing):
        yield Modifier(hitter.name, 1)
    if blaster and not SANDBLASTER_WEAPONS.isdisjoint(firing):
        yield Modifier(blaster.name, 1 if bracket else 2)


def physical_bonuses(attacker: AlphaStrikeUnit, stats: Stats, kind: str, told: Collection[str]) -> list[Modifier]:
    is_by_hand = kind in ("standard", "melee")
    points = {
        "fist_fire": ceil(int(stats.damage[0]) / 2) if is_by_hand else 0,
        "melee_master": ceil(attacker.design.size / 2),
        "zweihander": 1 if is_by_hand else 0,
        "swordsman": 1 if kind == "melee" and "swordsman" not in told else 0,
    }
    return [Modifier(held.name, more) for key, more in points.items() if more and (held := held_by(attacker, key))]


def halving_abilities(attacker: AlphaStrikeUnit, told: Collection[str]) -> list[Held]:
    """Those that its player has called on for this attack, at the price of half its damage."""
    keys = {*told, "multi_tasker"} if HALF_ATTACK in attacker.card.turn.attacks else told
    return [held for key in ("marksman", "multi_tasker") if key in keys and (held := held_by(attacker, key))]


def declare_study(table: Table, attacker: AlphaStrikeUnit, told: Collection[str]) -> None:
    """A Human TRO's one use is spent before the roll, hit or miss."""
    if "human_tro" in told:
        for held in usable(table, attacker, "human_tro")[:1]:
            use(table, Chance(attacker, held), "on this attack", table.dice.parties)


def extra_criticals(attacker: AlphaStrikeUnit, told: Collection[str], margin: int | None = None) -> tuple[str, ...]:
    """A reason for each critical roll that a hit has earned. `margin` is that of a weapon attack."""
    earned = [held_by(attacker, key) for key in ("human_tro", "swordsman") if key in told]
    if margin is not None and margin >= WELL_PLACED and has_stood_still(attacker):
        marksman = held_by(attacker, "marksman") if "marksman" in told else None
        earned.append(held_by(attacker, "sharpshooter") or marksman)
    return tuple(held.name for held in earned if held)
