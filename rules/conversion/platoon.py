"""The card of a conventional infantry platoon."""

from rules.alpha_strike.values import Move, Profile, nearest
from rules.classic.arithmetic import all_that_apply
from rules.classic.infantry.design import PlatoonDesign, Specialty, Transport
from rules.conversion.card import Abilities, Figures
from rules.conversion.damage import damage_abilities, guns_of, rounded, total_damage, values_text
from rules.conversion.equipment import item_abilities
from rules.conversion.items import TABLE
from rules.conversion.rounding import damage_rounded_up, up
from rules.conversion.troops import troop_factor, troop_moves
from rules.core.errors import Refused

TROOPERS_TO_A_PIP = 15
MOST_HEAT = 2
LETTER: dict[Transport, str] = {"motorized": "m", "tracked": "t", "wheeled": "w", "hover": "h"}
TROOPER_TONS: dict[Transport, float] = {"foot": 0.085, "jump": 0.165, "motorized": 0.195, "submarine": 0.9, "vtol": 1.9}
SPECIALTY_ABILITY: dict[Specialty, str] = {
    "fire": "FF",
    "mine": "MSW",
    "mountain": "MTN",
    "paratroop": "PAR",
    "scuba": "UMU",
    "tag": "TAG",
    "trench": "TRN",
    "xct": "SEAL",
}


def convert_platoon(design: PlatoonDesign) -> Figures:
    if design.transport == "beast":
        raise Refused("The card of a platoon on riding beasts is not worked out.")
    abilities = _abilities(design)
    guns = guns_of(design)
    field_guns = [guns[index] for index, gun in design.field_guns.items() if gun.category != "artillery"]
    if field_guns:
        damage = rounded(total_damage(field_guns))
        abilities.add(*damage_abilities(field_guns))
    else:
        damage = _small_arms_damage(design)
        if design.weapons[0].key in TABLE.counts_towards["HT"] and damage[0] >= 1:
            abilities.add("HT" + values_text(min(value, MOST_HEAT) for value in damage))
    divisor = design.damage_divisor / 2 if design.is_mechanized else design.damage_divisor
    armor = nearest(design.troopers * divisor / TROOPERS_TO_A_PIP)
    return Figures("CI", 1, _moves(design), armor, 1, damage, abilities)


def _moves(design: PlatoonDesign) -> tuple[Move, ...]:
    if design.transport == "submarine":
        return (Move(2 * design.umu, "s"),)
    return troop_moves(
        design.walk, design.jump, design.umu, LETTER.get(design.transport, "f"), design.transport == "vtol"
    )


def _small_arms_damage(design: PlatoonDesign) -> Profile:
    value = damage_rounded_up(float(design.trooper_damage) * troop_factor(design.troopers) / 10)
    range_class = design.weapons[0].ranges[0]
    return value, value if range_class >= 2 else 0, value if range_class >= 6 else 0


def _abilities(design: PlatoonDesign) -> Abilities:
    abilities = item_abilities(design, design.mounts)
    for arm, _ in design.small_arms:
        abilities.add_all(TABLE.abilities.get(arm.key, {}))
    towed = sum(TABLE.field_gun_tons.get(gun.key, 0) for gun in design.field_guns.values()) + len(design.bins)
    abilities["CAR"] = up(design.troopers * _trooper_tons(design) + towed)
    abilities.add(*(SPECIALTY_ABILITY[specialty] for specialty in design.specialties if specialty in SPECIALTY_ABILITY))
    built_in = {"AM": design.can_attack_mechs, "TSI": "tsm_implant" in design.augmentations, "UMU": design.umu}
    abilities.add(*all_that_apply(built_in))
    return abilities


def _trooper_tons(design: PlatoonDesign) -> float:
    tons = 1.4 if design.microlite else TROOPER_TONS.get(design.transport, 1)
    if design.umu and design.transport == "foot":
        tons = 0.295 if design.motorized_scuba else 0.135
    if design.is_engineers:
        tons += 0.1
    if design.anti_mech_kit or design.can_attack_mechs:
        tons += 0.015
    return tons + 0.05 * len({"paratroop", "paramedic"}.intersection(design.specialties))
