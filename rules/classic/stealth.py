"""Systems that make a 'Mech or a vehicle harder to hit with weapons, and the ECM suites that some of them need."""

from typing import NamedTuple

from rules.classic.arithmetic import counting, step_reached
from rules.classic.equipment import Effect
from rules.classic.sheet import RecordSheet
from rules.classic.weapons.situation import Ecm
from rules.core.log import Modifier

ECM_SUITES: dict[Effect, Ecm] = {"angel-ecm": "angel", "nova": "nova", "ecm": "standard"}  # the strongest first

# Total Warfare and Tactical Operations
BY_BRACKET = (0, 1, 2, 2)
VOID_BY_HEXES_MOVED = {0: 3, 1: 2, 3: 1, 6: 0}


class StealthSystem(NamedTuple):
    name: str
    heat: int
    fools_eyes: bool = False  # it hides from conventional infantry too
    own_fire: int = 0  # what it adds to its own unit's to-hit numbers


STEALTH_ARMOR = StealthSystem("stealth armour", 10)
NULL_SIGNATURE = StealthSystem("null signature system", 10)
CHAMELEON = StealthSystem("chameleon shield", 6, fools_eyes=True)
VOID_SIGNATURE = StealthSystem("void signature system", 10, fools_eyes=True, own_fire=1)


def working_systems(unit: RecordSheet) -> list[StealthSystem]:
    has_ecm = any(map(unit.has, ECM_SUITES))
    if has_ecm and unit.has("void-signature"):
        return [VOID_SIGNATURE]  # it works with no other
    systems = {
        STEALTH_ARMOR: has_ecm and unit.design.armor_type == "stealth",
        NULL_SIGNATURE: unit.has("null-signature"),
        CHAMELEON: unit.has("chameleon"),
    }
    return [system for system, works in systems.items() if works]


def concealment(systems: list[StealthSystem], bracket: int, hexes: int, by_eye: bool) -> list[Modifier]:
    def value(system: StealthSystem) -> int:
        return step_reached(VOID_BY_HEXES_MOVED, hexes) if system is VOID_SIGNATURE else BY_BRACKET[bracket]

    return counting(*(Modifier(system.name, value(system)) for system in systems if system.fools_eyes or not by_eye))
