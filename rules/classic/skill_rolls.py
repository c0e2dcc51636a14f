"""The numbers that a unit's rolls start from, before any weapon, target or hazard is counted."""

from typing import NamedTuple

from rules.classic import facts
from rules.classic.mech import piloting, targeting
from rules.classic.mech.unit import Mech
from rules.classic.unit import ClassicUnit
from rules.classic.vehicle import systems
from rules.classic.vehicle.unit import Vehicle
from rules.core.influences import on_any_target
from rules.core.log import Modifier, total_of


class SkillRoll(NamedTuple):
    working: tuple[Modifier, ...]  # the skill first
    is_impaired: bool  # by the unit's own state, as against its movement

    @property
    def needs(self) -> int:
        return total_of(self.working)

    @property
    def is_modified(self) -> bool:
        return len(self.working) > 1


def to_hit(unit: ClassicUnit, impairments: list[Modifier]) -> SkillRoll:
    """`impairments` are what its state adds for every weapon."""
    influenced = on_any_target(unit.influences, {"weapon", *facts.of_attacker(unit, unit.moved)})
    working = Modifier("gunnery", unit.pilot.gunnery), *impairments, *unit.movement_modifiers(unit.moved), *influenced
    return SkillRoll(working, bool(impairments))


def mech_to_hit(mech: Mech) -> SkillRoll:
    return to_hit(mech, targeting.general_modifiers(mech))


def mech_piloting(mech: Mech) -> SkillRoll:
    working = piloting.piloting_modifiers(mech)
    return SkillRoll(tuple(working), total_of(working) > mech.pilot.piloting)


def vehicle_to_hit(vehicle: Vehicle) -> SkillRoll:
    return to_hit(vehicle, systems.to_hit_modifiers(vehicle))


def vehicle_driving(vehicle: Vehicle) -> SkillRoll:
    modifiers = vehicle.driving_modifiers
    return SkillRoll((Modifier("driving", vehicle.pilot.piloting), *modifiers), bool(modifiers))
