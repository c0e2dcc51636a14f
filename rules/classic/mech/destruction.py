"""Losing locations, and what destroys or cripples a 'Mech."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.classic.arithmetic import first_that_applies
from rules.classic.design import TORSOS
from rules.classic.hits import LocationDestroyed, LocationEvent
from rules.classic.mech import piloting, warrior
from rules.classic.mech.hit_location import HANGS_FROM
from rules.core.table import Table
from rules.core.unit import Mark

if TYPE_CHECKING:
    from rules.classic.mech.unit import Mech

FATAL_ENGINE_HITS = 3
FUEL_ENGINES = ("ice", "fuel-cell")
FUEL_EXPLODES_ON = {1: 10, 2: 7}  # Total Warfare, IndustrialMech engines: by hits taken
CRIPPLING_PILOT_HITS = 4


class BlownOff(LocationEvent, tag="BlownOff"):
    tone = "bad"
    wording = "The {place} of {unit} is blown off"


def remove_location(mech: Mech, code: str, blown_off: bool = False) -> list[str]:
    """Strike out a location, and the limb that hangs from it. Return those that went."""
    mech.locations[code].destroy()
    mech.locations[code].blown_off = blown_off
    limbs = [limb for limb, place in mech.locations.items() if HANGS_FROM.get(limb) == code and not place.lost]
    for limb in limbs:
        remove_location(mech, limb, blown_off=True)
    return [code, *limbs]


def lose_location(table: Table, mech: Mech, code: str, blown_off: bool = False) -> None:
    for gone in remove_location(mech, code, blown_off):
        table.log((BlownOff if blown_off else LocationDestroyed)(mech.number, gone))
        if gone in mech.design.legs:
            piloting.owe_fall(mech, "leg destroyed")
    check(table, mech)
    if code == cockpit_location(mech):
        warrior.kill(table, mech)


def cockpit_location(mech: Mech) -> str:
    return "CT" if mech.design.cockpit == "torso" else "HD"


def check(table: Table, mech: Mech) -> None:
    if found := cause(mech):
        table.destroy(mech, found)


def engine_hit(table: Table, mech: Mech) -> None:
    check(table, mech)
    if mech.design.engine in FUEL_ENGINES and not mech.is_destroyed:
        target = FUEL_EXPLODES_ON[mech.hits_on("engine", Mark.MARKED)]
        roll = table.dice.roll("engine", "explode the engine", target=target, about=(mech.number,))
        roll.effect = "it explodes" if roll.succeeded else "it holds"
        if roll.succeeded:
            for code, index in mech.design.places_of("engine"):
                mech.mark_slot(code, index + 1)
            table.destroy(mech, "engine exploded")


def cause(mech: Mech) -> str:
    """Why the sheet, as marked, is that of a destroyed 'Mech. Empty if it is not."""
    if mech.locations["CT"].lost:
        return "centre torso destroyed"
    if mech.locations[cockpit_location(mech)].lost:
        return "head destroyed"
    if mech.hits_on("cockpit", Mark.MARKED) > (mech.design.cockpit == "command-console"):
        return "cockpit hit"
    if mech.hits_on("engine", Mark.MARKED) >= FATAL_ENGINE_HITS:
        return "engine destroyed"
    if mech.ejected:
        return "pilot ejected"
    return "pilot killed" if mech.pilot.hits >= warrior.FATAL_HITS else ""


def why_crippled(mech: Mech) -> str:
    """Total Warfare, Forced Withdrawal. Empty if it is not crippled."""
    design, locations = mech.design, mech.locations
    engine_hits = mech.hits_on("engine", Mark.MARKED)
    harmed = [code for code, place in locations.items() if place.structure < design.structure[code]]
    armed = [mount for mount, weapon in design.weapons.items() if weapon.category != "support"]
    reasons = {
        "side torso destroyed": locations["LT"].lost or locations["RT"].lost,
        "two engine hits": engine_hits >= 2,
        "engine and gyro hit": engine_hits and mech.hits_on("gyro", Mark.MARKED),
        "sensors destroyed": 0 < len(design.places_of("sensors")) == mech.hits_on("sensors", Mark.MARKED),
        "pilot badly wounded": mech.pilot.hits >= CRIPPLING_PILOT_HITS,
        "structure damage in two torsos": sum(code in TORSOS and not locations[code].armor for code in harmed) >= 2,
        "structure damage in three limbs": sum(code not in (*TORSOS, "HD") for code in harmed) >= 3,
        "no weapons left": armed and all(map(mech.damage_to, armed)),
    }
    return first_that_applies(reasons)
