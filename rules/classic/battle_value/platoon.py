"""The Battle Value of a conventional platoon."""

from rules.classic.battle_value import defence, offence
from rules.classic.battle_value.movement import best_modifier
from rules.classic.battle_value.obstacles import obstacle_in
from rules.classic.battle_value.working import Working
from rules.classic.equipment import Sneak
from rules.classic.infantry.design import PlatoonDesign, Specialty, Transport
from rules.core.value import Valuation

TROOPER = 1.5
HIDING: dict[Sneak, int] = {"dest": 2, "camo": 2, "ir": 2, "ecm": 1}
MOTIVE_FACTOR: dict[Transport, float] = {  # otherwise 1
    "tracked": 0.9,
    "motorized": 0.8,
    "wheeled": 0.8,
    "hover": 0.7,
    "vtol": 0.7,
    "submarine": 0.6,
}
ENGINEERS = 0.1
TRAINING: dict[Specialty, float] = {"marine": 0.3, "mountain": 0.2, "paratroop": 0.1, "scuba": 0.1, "xct": 0.1}


def value_platoon(design: PlatoonDesign) -> Valuation:
    if obstacle := obstacle_in(design):
        return Valuation(obstacle=obstacle)
    if design.transport == "beast":
        return Valuation(obstacle="The Battle Value of riding beasts is not known.")
    working = Working()
    _rate_defence(working, design)
    _rate_offence(working, design)
    working.add_ratings()
    training = sum(TRAINING.get(specialty, 0) for specialty in design.specialties)
    factor = MOTIVE_FACTOR.get(design.transport, 1) + training + (ENGINEERS if design.is_engineers else 0)
    working.multiply("Type of platoon", factor, ", ".join((design.transport, *design.specialties)))
    return working.result()


def _rate_defence(working: Working, design: PlatoonDesign) -> None:
    working.add("Troopers", design.troopers * TROOPER, f"{design.troopers} × {TROOPER}")
    working.multiply("Armour", design.damage_divisor)
    hiding = sum(HIDING[sneak] for sneak in design.sneak)
    defence.apply_defensive_factor(working, best_modifier(design.walk, design.jump, design.umu) + hiding)
    working.close_rating("Defensive rating")


def _rate_offence(working: Working, design: PlatoonDesign) -> None:
    squads = design.troopers // design.squad_size
    for weapon, in_a_squad in design.small_arms:
        count = in_a_squad * squads
        working.add(weapon.name, count * weapon.bv, f"{count} × {weapon.bv:g}")
        if design.can_attack_mechs and "archaic" not in weapon.traits:
            working.add(weapon.name, count * weapon.bv, "against 'Mechs")
    for gun in design.field_guns.values():
        working.add(gun.name, gun.bv)
    offence.add_ammunition(working, design, design.field_guns.values())
    offence.apply_speed_factor(working, max(design.walk, design.jump, design.umu))
    working.close_rating("Offensive rating")
