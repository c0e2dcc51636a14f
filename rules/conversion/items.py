"""What one item comes to on a card: its damage at each range, and the abilities that it counts towards."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from rules.classic.cluster import standard_hits
from rules.classic.equipment import Effect, Weapon, item

Damage = tuple[float, float, float]  # short, medium and long, before any rounding
NOTHING: Damage = (0, 0, 0)

MEDIUM_FROM, LONG_FROM = 4, 16  # hexes
MINIMUM_RANGE = (1, 0.92, 0.83, 0.75, 0.66, 0.58, 0.5)  # the share of short-range damage, by minimum range
AVERAGE_ROLL = 7  # on the Cluster Hits Table
ARTEMIS = ("artemis-iv", "artemis-v")
ARTEMIS_BONUS = 2
ONE_SHOT = 0.1
SHOTS_FIRED = {"ultra": 2, "rotary": 6}
SHOTS_THAT_HIT = {"ultra": 1.5, "rotary": 4}
TURNS_OF_AMMUNITION = 10


class _Table(Struct, forbid_unknown_fields=True):
    damage: dict[str, Damage]
    damage_with_capacitor: dict[str, Damage]
    heat_damage: dict[str, Damage]
    heat: dict[str, int]
    counts_towards: dict[str, frozenset[str]]
    abilities: dict[str, dict[str, float]]
    abilities_by_size: dict[str, str]
    explosive: dict[str, bool]
    field_gun_tons: dict[str, float]


TABLE = msgspec.toml.decode(Path(__file__).with_name("items.toml").read_bytes(), type=_Table)


class Rating(NamedTuple):
    """A weapon as the conversion sees it."""

    damage: Damage  # towards the card's own damage
    unguided: Damage  # the same without Artemis
    special: dict[str, Damage]  # towards each ability with damage values
    heat_damage: Damage
    heat: int
    reaches_long: bool
    shots_needed: int


@cache
def rating_of(key: str, add_on: Effect = "none") -> Rating:
    """`add_on` is the fire control or capacitor that is linked to the weapon."""
    weapon = item(key)
    assert isinstance(weapon, Weapon)
    has_artemis = add_on in ARTEMIS
    damage = _damage(weapon, add_on)
    unguided = _damage(weapon, "none") if has_artemis else damage
    heat_damage = TABLE.heat_damage.get(key, NOTHING)
    shots = SHOTS_FIRED.get(weapon.behavior, 1)
    heat = 0 if "one-shot" in weapon.traits else TABLE.heat.get(key, weapon.heat * shots)
    reaches_long = bool(damage[2] or heat_damage[2])
    if key in TABLE.counts_towards["TOR"]:
        return Rating(NOTHING, NOTHING, {"TOR": damage}, NOTHING, heat, reaches_long, TURNS_OF_AMMUNITION)
    special = _special(weapon, unguided, has_artemis)
    return Rating(damage, unguided, special, heat_damage, heat, reaches_long, TURNS_OF_AMMUNITION * shots)


def scaled(damage: Damage, factor: float) -> Damage:
    return damage[0] * factor, damage[1] * factor, damage[2] * factor


def _damage(weapon: Weapon, add_on: Effect) -> Damage:
    listed = (TABLE.damage_with_capacitor if add_on == "capacitor" else TABLE.damage).get(weapon.key)
    if listed:
        return listed
    if weapon.category in ("artillery", "support") or weapon.behavior == "array":
        return NOTHING
    if weapon.key in TABLE.counts_towards["MML"]:
        return scaled((2, 1.5, 1), _classic_damage(weapon, add_on) / 10)
    if "atm" in weapon.traits:
        return scaled((3, 2, 1), weapon.rack / 10)
    value = _classic_damage(weapon, add_on) / 10 * (1 - 0.05 * _to_hit(weapon, add_on))
    if "one-shot" in weapon.traits:
        value *= ONE_SHOT
    reach = weapon.ranges[2]
    return (
        value * MINIMUM_RANGE[min(weapon.min_range, 6)],
        value if reach >= MEDIUM_FROM else 0,
        value if reach >= LONG_FROM else 0,
    )


def _classic_damage(weapon: Weapon, add_on: Effect) -> float:
    """What it does on average when it hits."""
    if weapon.category == "infantry":
        return weapon.trooper_damage
    if add_on == "capacitor":
        return (weapon.damage + 5) / 2  # it fires every other turn
    if weapon.behavior == "lbx":
        return standard_hits(weapon.rack, AVERAGE_ROLL)
    if weapon.behavior == "streak":
        return weapon.damage * weapon.rack
    if weapon.behavior == "cluster":
        bonus = ARTEMIS_BONUS if add_on in ARTEMIS else weapon.cluster_bonus
        return weapon.damage * standard_hits(weapon.rack, AVERAGE_ROLL + bonus)
    return weapon.damage * SHOTS_THAT_HIT.get(weapon.behavior, 1)


def _to_hit(weapon: Weapon, add_on: Effect) -> int:
    if weapon.behavior == "lbx" or add_on == "artemis-v":
        return -1
    is_rocket = weapon.category == "missile" and "one-shot" in weapon.traits
    return 0 if is_rocket or add_on == "apollo" else weapon.to_hit


def _special(weapon: Weapon, damage: Damage, has_artemis: bool) -> dict[str, Damage]:
    special: dict[str, Damage] = {}
    traits, (short, medium, long) = weapon.traits, damage
    if weapon.behavior == "cluster" and not has_artemis:
        if weapon.key in TABLE.counts_towards["MML"]:
            special["LRM"], special["SRM"] = (0, medium / 2, long), (short, medium / 2, 0)
        elif "lrm" in traits and "extended" not in traits:
            special["LRM"] = damage
        elif "srm" in traits and not weapon.cluster_bonus and not weapon.to_hit:  # not advanced or prototype Streak
            special["SRM"] = damage
    if weapon.key in TABLE.counts_towards["AC"]:
        special["AC"] = damage
    if "re-engineered" in traits:
        special["REL"] = damage
    if "flak" in traits or weapon.behavior == "lbx":
        special["FLK"] = damage
    if "atm" in traits and weapon.behavior == "streak":
        special["IATM"] = damage
    elif "indirect" in traits:
        special["IF"] = (0, 0, long)
    return special
