"""Losing locations, and what destroys or cripples a 'Mech."""

from msgspec.structs import replace

from rules.classic.editions.total_warfare.criticals import Wear
from rules.classic.footing import RollDue
from rules.classic.hits import LocationDestroyed, LocationEvent
from rules.classic.mech import balance, warrior
from rules.classic.mech.hit_location import HANGS_FROM
from rules.classic.mech.sheet import MechSheet
from rules.core.pilots.abilities import held_by
from rules.core.table import Table
from rules.core.unit import Mark

FATAL_ENGINE_HITS = 3
FUEL_ENGINES = ("ice", "fuel-cell")
FUEL_EXPLODES_ON = {1: 10, 2: 7}  # Total Warfare, IndustrialMech engines: by hits taken


class BlownOff(LocationEvent, tag="BlownOff"):
    tone = "bad"
    wording = "The {place} of {unit} is blown off"


def remove_location(mech: MechSheet, code: str, blown_off: bool = False) -> list[str]:
    """Strike out a location, and the limb that hangs from it. Return those that went."""
    mech.locations[code].destroy()
    mech.locations[code].blown_off = blown_off
    limbs = [limb for limb, place in mech.locations.items() if HANGS_FROM.get(limb) == code and not place.lost]
    for limb in limbs:
        remove_location(mech, limb, blown_off=True)
    return [code, *limbs]


def lose_location(table: Table, mech: MechSheet, code: str, blown_off: bool = False) -> None:
    for gone in remove_location(mech, code, blown_off):
        table.log((BlownOff if blown_off else LocationDestroyed)(mech.number, gone))
        if gone in mech.design.legs:
            mech.owe(_roll_for_lost_leg(mech))
    check(table, mech)
    if code == cockpit_location(mech):
        warrior.kill(table, mech)


def _roll_for_lost_leg(mech: MechSheet) -> RollDue | None:
    """A Hopper may stay up, if it has a leg to do it on."""
    legs, footing = mech.edition.legs, balance.footing(mech, Mark.MARKED)
    due, hopper = legs.roll_for_lost_leg(footing), held_by(mech, "hopper")
    if due and hopper and legs.legs_short(footing) <= 1:
        return replace(due, reason=f"{due.reason}, {hopper.name}", falls=False)
    return due


def cockpit_location(mech: MechSheet) -> str:
    return "CT" if mech.design.cockpit == "torso" else "HD"


def check(table: Table, mech: MechSheet) -> None:
    if found := cause(mech):
        table.destroy(mech, found)


def check_if_helpless(table: Table, mech: MechSheet) -> None:
    if _is_helpless(mech):
        check(table, mech)


def engine_hit(table: Table, mech: MechSheet) -> None:
    check(table, mech)
    if mech.design.engine in FUEL_ENGINES and not mech.is_destroyed:
        target = FUEL_EXPLODES_ON[mech.hits_on("engine", Mark.MARKED)]
        roll = table.dice.roll("engine", "explode the engine", target=target, about=(mech.number,))
        roll.effect = "it explodes" if roll.succeeded else "it holds"
        if roll.succeeded:
            for code, index in mech.design.places_of("engine"):
                mech.mark_slot(code, index + 1)
            table.destroy(mech, "engine exploded")


def fatal_to_pilot(mech: MechSheet) -> str:
    """The damage on the sheet that can have killed the pilot outright. Empty if there is none."""
    if mech.locations["CT"].lost:
        return "centre torso destroyed"
    if mech.locations[cockpit_location(mech)].lost:
        return "head destroyed"
    seats = 2 if mech.design.cockpit == "command-console" else 1
    return "cockpit hit" if mech.hits_on("cockpit", Mark.MARKED) >= seats else ""


def cause(mech: MechSheet) -> str:
    """Why the sheet, as marked, is that of a destroyed 'Mech. Empty if it is not."""
    if fatal := fatal_to_pilot(mech):
        return fatal
    if mech.hits_on("engine", Mark.MARKED) >= FATAL_ENGINE_HITS:
        return "engine destroyed"
    if mech.ejected:
        return "pilot ejected"
    if mech.pilot.hits >= warrior.FATAL_HITS:
        return "pilot killed"
    return "immobile, with no weapon left" if _is_helpless(mech) else ""


def _is_helpless(mech: MechSheet) -> bool:
    """Only damage counts: a 'Mech that is shut down can start again."""
    if not mech.edition.criticals.helpless_is_destroyed:
        return False
    lost = [code for code, location in mech.locations.items() if location.lost]
    return mech.edition.legs.is_immobilised(mech.design, lost) and all(map(mech.damage_to, _armament(mech)))


def _armament(mech: MechSheet) -> list[int]:
    return [mount for mount, weapon in mech.design.weapons.items() if weapon.category != "support"]


def why_crippled(mech: MechSheet) -> str:
    """Empty if it is not crippled."""
    return mech.edition.criticals.why_crippled(_wear(mech))


def may_roll_to_fight_on(mech: MechSheet) -> bool:
    """Whether a roll that it has yet to make could keep it from being crippled."""
    rules, wear = mech.edition.criticals, _wear(mech)
    could_help = rules.may_shrug_off_torso(wear) and not rules.why_crippled(wear._replace(passed_torso_roll=True))
    return could_help and not mech.torso_roll and not mech.is_destroyed


def _wear(mech: MechSheet) -> Wear:
    design, locations, armed = mech.design, mech.locations.items(), _armament(mech)
    return Wear(
        design=design,
        lost=[code for code, location in locations if location.lost],
        harmed=[code for code, location in locations if location.structure < design.structure[code]],
        stripped=[code for code, location in locations if not location.armor],
        engine_hits=mech.hits_on("engine", Mark.MARKED),
        gyro_hits=mech.hits_on("gyro", Mark.MARKED),
        pilot_hits=mech.pilot.hits,
        has_lost_sensors=0 < len(design.places_of("sensors")) == mech.hits_on("sensors", Mark.MARKED),
        has_lost_weapons=bool(armed) and all(map(mech.damage_to, armed)),
        passed_torso_roll=mech.torso_roll == "passed",
    )
