"""A group of weapons added up: its damage values, and the abilities that have damage values of their own."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from rules.alpha_strike.values import HAIR, Profile, value_text
from rules.classic.design import ARMS, ClassicDesign
from rules.conversion.card import Abilities
from rules.conversion.items import NOTHING, TABLE, Damage, Rating, rating_of
from rules.conversion.rounding import damage_rounded_normally, damage_rounded_up, tenths

SHORT_OF_AMMUNITION = 0.75
TARGETING_COMPUTER = 1.1
ACTUATOR_ENHANCEMENT = 1.05
NO_HEAT: Damage = (1, 1, 1)
NEED_A_WHOLE_POINT = ("AC", "IATM", "LRM", "REL", "SRM")  # at medium range
NOT_AIMED = ("C3M", "C3BSM", "MHQ")  # so a turret does not list them
HEAT_STEPS = (5, 11)  # the heat points that make HT 1 and HT 2


class Gun(NamedTuple):
    """One mounted weapon."""

    key: str
    rating: Rating
    multiplier: float
    number: float = 1  # less when only some of a squad carry it


def guns_of(design: ClassicDesign) -> dict[int, Gun]:
    """By mount, each with what its ammunition and the unit's fire control make of it."""
    mounts, gear = design.mounts, design.gear
    has_computer = bool(design.mounts_with("targeting-computer"))
    enhanced_arms = {mounts[index].location for index in design.mounts_with("aes")}.intersection(ARMS)
    spare: dict[str, int] = defaultdict(int)
    for index, ammo in design.bins.items():
        spare[ammo.family] += mounts[index].shots
    ratings = {}
    for index, weapon in design.weapons.items():
        link = mounts[index].link
        ratings[index] = rating_of(weapon.key, "none" if link is None else gear[link].effect)
        spare[weapon.ammo] -= ratings[index].shots_needed

    guns = {}
    for index, weapon in design.weapons.items():
        multiplier = SHORT_OF_AMMUNITION if weapon.ammo and spare[weapon.ammo] < 0 else 1
        if has_computer and "direct-fire" in weapon.traits:
            multiplier *= TARGETING_COMPUTER
        if mounts[index].location in enhanced_arms:
            multiplier *= ACTUATOR_ENHANCEMENT
        guns[index] = Gun(weapon.key, ratings[index], multiplier)
    return guns


def plus(total: Damage, damage: Damage, times: float = 1) -> Damage:
    return total[0] + damage[0] * times, total[1] + damage[1] * times, total[2] + damage[2] * times


def total_damage(guns: Iterable[Gun]) -> Damage:
    total = NOTHING
    for gun in guns:
        total = plus(total, gun.rating.damage, gun.multiplier * gun.number)
    return total


def rounded(damage: Damage, heat: Damage = NO_HEAT, way: Callable[[float], float] = damage_rounded_up) -> Profile:
    """`heat` is the share of its damage that the unit can keep up at each range."""
    return way(damage[0] * heat[0]), way(damage[1] * heat[1]), way(damage[2] * heat[2])


def values_text(values: Iterable[float]) -> str:
    return "/".join(value_text(value) if value else "-" for value in values)


def damage_abilities(guns: Iterable[Gun], heat: Damage = NO_HEAT, troops: float = 1) -> list[str]:
    """LRM, IF, HT and their like. `troops` is how many of each gun hit."""
    totals: dict[str, Damage] = {}
    heat_damage = NOTHING
    for gun in guns:
        for name, damage in gun.rating.special.items():
            totals[name] = plus(totals.get(name, NOTHING), damage, gun.multiplier * gun.number * troops)
        heat_damage = plus(heat_damage, gun.rating.heat_damage, gun.number * troops)
    texts = [_ability_text(name, total, heat) for name, total in totals.items()]
    heat_values = [bisect_right(HEAT_STEPS, points + HAIR) for points in heat_damage]
    if any(heat_values):
        texts.append("HT" + values_text(heat_values))
    return [text for text in texts if text]


def _ability_text(name: str, total: Damage, heat: Damage) -> str:
    """Empty if there is too little to earn it."""
    values = rounded(total, heat, damage_rounded_normally)
    if name in NEED_A_WHOLE_POINT:
        if tenths(total[1] * heat[1]) < 1:
            return ""
        values = tuple(int(value) for value in values)
    if not any(values):
        return ""
    if name == "REL":
        return name
    return name + values_text({"IF": values[2:], "SRM": values[:2]}.get(name, values))


def rear_ability(guns: Iterable[Gun], heat: Damage = NO_HEAT) -> list[str]:
    total = NOTHING
    for gun in guns:
        total = plus(total, gun.rating.unguided, gun.multiplier)
    text = _ability_text("REAR", total, heat)
    return [text] if text else []


def turret_ability(guns: list[Gun], heat: Damage = NO_HEAT) -> list[str]:
    inside = Abilities()
    inside.add(*damage_abilities(guns, heat))
    for gun in guns:
        inside.add_all(TABLE.abilities.get(gun.key, {}))
    for name in NOT_AIMED:
        inside.pop(name, None)
    damage = rounded(total_damage(guns), heat)
    parts = [values_text(damage), *inside.texts()] if any(damage) else inside.texts()
    return [f"TUR({','.join(parts)})"] if parts else []
