"""The hits that a vehicle's crew and systems have taken, and what they come to.

A vehicle keeps only the list of hits. Its speed and modifiers are always worked out from that, so they cannot drift.
"""

from collections.abc import Mapping
from typing import NamedTuple

from rules.classic.arithmetic import counting, first_that_applies, halved_up
from rules.classic.facts import on_piloting
from rules.classic.movement import Speed, running_mp
from rules.classic.planet import in_the_conditions
from rules.classic.vehicle.design import ROTOR, VehicleDesign
from rules.classic.vehicle.sheet import SystemHit, VehicleSheet
from rules.classic.vehicle.tables import DRIVING_MODIFIERS, NAMES, TO_HIT_MODIFIERS, Result
from rules.core.log import Modifier
from rules.core.unit import Mark

MOST_SENSOR_HITS = 4  # the last stops all fire
MOST_MOTIVE_HITS = 40  # of one kind, by hand
HARDENED_ARMOR_DRIVING = 1
IMMOBILIZING: tuple[Result, ...] = ("major", "engine", "rotors-destroyed")
FATAL: tuple[Result, ...] = ("crew-killed", "fuel-tank", "turret-blown-off")
PASSING: tuple[Result, ...] = ("weapon-malfunction", "turret-jam")  # the crew can clear these
IN_THE_ROTOR: tuple[Result, ...] = ("rotor-damage", "flight-stabilizer", "rotors-destroyed")
BY_LOCATION: tuple[Result, ...] = ("stabilizer", "turret-jam", "turret-locked", "turret-blown-off")
BY_WEAPON: tuple[Result, ...] = ("weapon-malfunction", "weapon-destroyed")


class Box(NamedTuple):
    """Something on the sheet that a hit can be marked in."""

    result: Result
    location: str = ""
    mount: int | None = None


def boxes(design: VehicleDesign) -> dict[Box, int]:
    """Every box of this design's sheet, and how many hits it can hold."""
    once: list[Result] = ["engine", "crew-killed"]
    if design.flies:
        once += ["pilot", "co-pilot", "flight-stabilizer", "rotors-destroyed"]
    else:
        once += ["driver", "commander", "major"]
    if design.burns_fuel:
        once.append("fuel-tank")
    repeated: list[Result] = ["rotor-damage"] if design.flies else ["minor", "moderate", "heavy"]
    in_turrets: list[Result] = ["turret-jam", "turret-locked", "turret-blown-off"]
    return {
        **{Box(result): 1 for result in once},
        **{Box(result): MOST_MOTIVE_HITS for result in repeated},
        Box("sensors"): MOST_SENSOR_HITS,
        **{Box("stabilizer", code): 1 for code in design.locations if design.weapons_in(code)},
        **{Box(result, code): 1 for code in design.turrets for result in in_turrets},
        **{Box(result, mount=mount): 1 for mount in design.weapons for result in BY_WEAPON},
    }


def home_of(hit: SystemHit) -> str:
    """The location that is repaired to be rid of it, if there is one."""
    return ROTOR if hit.result in IN_THE_ROTOR else hit.location


def speed(vehicle: VehicleSheet) -> Speed:
    """Hits count in the order they came, since a heavy one halves what the earlier ones left."""
    cruise = vehicle.design.walk
    working = [Modifier("cruising MP", cruise)]
    for hit in vehicle.hits:
        if hit.mark is Mark.IN_EFFECT and (lost := _mp_lost(hit.result, cruise)):
            working.append(Modifier(NAMES[hit.result], -lost))
            cruise -= lost
    may_flank = not (vehicle.stunned or vehicle.suffers("flight-stabilizer"))
    boosted = 2 * cruise if may_flank and vehicle.has("supercharger") else 0
    jump = 0 if vehicle.suffers("engine") or vehicle.suffers("rotors-destroyed") else vehicle.design.jump
    run = running_mp(cruise) if may_flank else cruise
    return in_the_conditions(vehicle, Speed(cruise, run, jump, boosted, tuple(working)))


def _mp_lost(result: Result, cruise: int) -> int:
    if result in IMMOBILIZING:
        return cruise
    if result == "heavy":
        return cruise - halved_up(cruise)
    return min(cruise, 1) if result in ("moderate", "rotor-damage") else 0


def driving_modifiers(vehicle: VehicleSheet, cause: str = "") -> list[Modifier]:
    hardened = Modifier("hardened armour", HARDENED_ARMOR_DRIVING if vehicle.design.armor_type == "hardened" else 0)
    return counting(*_suffered(vehicle, DRIVING_MODIFIERS), hardened, *on_piloting(vehicle, cause).modifiers)


def to_hit_modifiers(vehicle: VehicleSheet) -> list[Modifier]:
    """Those that every weapon has."""
    return counting(*_suffered(vehicle, TO_HIT_MODIFIERS), Modifier(NAMES["sensors"], vehicle.suffers("sensors")))


def _suffered(vehicle: VehicleSheet, modifiers: Mapping[Result, int]) -> list[Modifier]:
    return [Modifier(NAMES[result], value) for result, value in modifiers.items() if vehicle.suffers(result)]


def why_cannot_fire(vehicle: VehicleSheet, mount: int) -> str:
    weapon = vehicle.design.weapons[mount]
    needs_power = weapon.category == "energy" and not weapon.ammo
    reasons = {
        "destroyed": not vehicle.works(mount),
        "crew stunned": vehicle.stunned,
        "sensors destroyed": vehicle.suffers("sensors") >= MOST_SENSOR_HITS,
        "no power from the engine": needs_power and vehicle.suffers("engine"),
        "malfunctioning": vehicle.suffers("weapon-malfunction", mount=mount),
    }
    return first_that_applies(reasons)
