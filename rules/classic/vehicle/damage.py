"""Damage to a vehicle: where it lands, armour and structure, and motive damage. Nothing transfers."""

from math import ceil

from rules.classic import armor
from rules.classic.arithmetic import counting
from rules.classic.facts import on_motive_roll
from rules.classic.hits import SIDE_AFTER_FALL, Hit, LocationDestroyed, Side, Spot, StructureLost, in_groups, place_name
from rules.classic.vehicle import criticals, tables
from rules.classic.vehicle.design import FRONT_TURRET, ROTOR, TURRET, VehicleDesign
from rules.classic.vehicle.sheet import Check, VehicleSheet
from rules.core.log import Modifier, Roll, UnitEvent, total_of
from rules.core.pilots.rerolls import after_harm, on_trigger
from rules.core.table import Table

ROTOR_DAMAGE_DIVISOR = 10
INFERNO_CRITICAL = -2
ARMORED_MOTIVE_SYSTEM = -2
FRONT_TURRET_ON: dict[Side, int] = {"front": 5, "left": 3, "right": 3, "rear": 1}  # or less, on one die


class Crashed(UnitEvent, tag="Crashed"):
    tone = "bad"
    wording = "{unit} crashes for {points} damage"

    points: int


def roll_location(table: Table, vehicle: VehicleSheet, side: Side) -> Spot:
    roll = table.dice.roll("location", "hit location", about=(vehicle.number,))
    if vehicle.pilot.edge and roll.total in tables.CRITICAL_ROLLS[side]:
        roll = on_trigger(table, vehicle, roll, "tac")
    spot = location_at(table, vehicle, side, roll.total)
    roll.effect = place_name(spot.location)
    if spot.through_armor:
        roll.effect += ", with a critical roll"
    return spot


def table_row(design: VehicleDesign, side: Side, total: int) -> Spot:
    """A vehicle with no turret takes those hits on its rotor, or on the side that faces the attack."""
    code = (tables.VTOL_LOCATIONS if design.flies else tables.GROUND_LOCATIONS)[side][total - 2]
    if code == TURRET and not design.turrets:
        code = ROTOR if design.flies else tables.FACING[side]
    return Spot(code, False, total in tables.CRITICAL_ROLLS[side], total)


def strikes_motive_system(design: VehicleDesign, spot: Spot) -> bool:
    return spot.roll in tables.MOTIVE_ROLLS and not design.flies


def location_at(table: Table, vehicle: VehicleSheet, side: Side, total: int) -> Spot:
    spot = table_row(vehicle.design, side, total)
    if spot.location == TURRET and FRONT_TURRET in vehicle.design.turrets:
        roll = table.dice.roll("location", "which turret", 1, about=(vehicle.number,))
        spot = spot._replace(location=FRONT_TURRET if roll.total <= FRONT_TURRET_ON[side] else TURRET)
        roll.effect = place_name(spot.location)
    return spot


def take_hit(table: Table, vehicle: VehicleSheet, hit: Hit) -> Spot:
    side = hit.side
    if hit.chart == "swarm":
        side = _random_side(table, vehicle, "the side that is swarmed", tables.SWARMED_SIDES)
    spot = hit.spot or roll_location(table, vehicle, side)
    code = spot.location
    if vehicle.locations[code].lost:
        return spot
    is_reduced = code == ROTOR and hit.damage_type not in ("physical", "fall")
    points = ceil(hit.points / ROTOR_DAMAGE_DIVISOR) if is_reduced else hit.points
    struck = armor.strike(table, vehicle, hit, code, False, points, spot.through_armor or hit.forces_check)
    if struck is None:
        return spot
    damage_structure(table, vehicle, code, struck.excess)
    if code == ROTOR:
        criticals.suffer(table, vehicle, "rotor-damage")
    if strikes_motive_system(vehicle.design, spot):
        roll_motive_damage(table, vehicle, side)
    for modifier in struck.checks:
        check = Check(code, modifier, hit.points)
        if hit.offer_checks and not vehicle.is_simplified:
            vehicle.checks_offered.append(check)
        else:
            criticals.roll_critical(table, vehicle, check)
    return spot


def damage_structure(table: Table, vehicle: VehicleSheet, code: str, points: int) -> None:
    location = vehicle.locations[code]
    if lost := min(points, location.structure):
        location.lose_structure(lost)
        table.log(StructureLost(vehicle.number, lost, code, location.structure))
        if not location.structure:
            location.destroy()
            table.log(LocationDestroyed(vehicle.number, code))
            table.destroy(vehicle, vehicle.cause_of_destruction())


def take_infernos(table: Table, vehicle: VehicleSheet, missiles: int, side: Side) -> None:
    """Each missile does no damage, but rolls for a critical hit where it lands."""
    for _ in range(missiles):
        if not vehicle.is_destroyed:
            roll = table.dice.roll("location", "inferno location", about=(vehicle.number,))
            code = location_at(table, vehicle, side, roll.total).location
            roll.effect = place_name(code)
            criticals.roll_critical(table, vehicle, Check(code, INFERNO_CRITICAL))


def roll_motive_damage(table: Table, vehicle: VehicleSheet, side: Side) -> None:
    if vehicle.is_destroyed or vehicle.has_marked("major"):
        return
    modifiers = counting(
        Modifier(f"hit from the {side}", tables.MOTIVE_BY_SIDE[side]),
        Modifier(tables.MOTIVE_NAMES[vehicle.design.motive], tables.MOTIVE_BY_TYPE[vehicle.design.motive]),
        Modifier("armoured motive system", ARMORED_MOTIVE_SYSTEM if vehicle.has("armored-motive") else 0),
        *on_motive_roll(vehicle),
    )
    roll = table.dice.roll("motive", "motive damage", modifiers=modifiers, about=(vehicle.number,))
    if result := _motive_result(roll):
        roll = after_harm(table, vehicle, roll, f"{result} damage", "tank_motive_crit" if result == "major" else "")
    result = _motive_result(roll)
    roll.effect = result or "no effect"
    if result:
        criticals.suffer(table, vehicle, result)


def _motive_result(roll: Roll) -> tables.Result | None:
    total = roll.total + total_of(roll.modifiers)
    return next((result for result, lowest in tables.MOTIVE_DAMAGE.items() if total >= lowest), None)


def crash(table: Table, vehicle: VehicleSheet) -> None:
    """A VTOL takes falling damage, with rotor hits rolled again. It explodes if any reaches its structure."""
    points = ceil(vehicle.design.tons / 10) * (vehicle.elevation + 1)
    table.log(Crashed(vehicle.number, points))
    vehicle.elevation = 0
    if not vehicle.has_marked("rotors-destroyed"):
        vehicle.mark("rotors-destroyed")
    side = _random_side(table, vehicle, "the side that it falls on", SIDE_AFTER_FALL)
    for group in in_groups(points):
        if vehicle.is_destroyed:
            return
        while (spot := roll_location(table, vehicle, side)).location == ROTOR:
            pass
        structure = vehicle.locations[spot.location].structure
        take_hit(table, vehicle, Hit(group, spot, side, damage_type="physical"))
        if vehicle.locations[spot.location].structure < structure:
            table.destroy(vehicle, "it explodes in the crash")


def _random_side(table: Table, vehicle: VehicleSheet, purpose: str, sides: tuple[Side, ...]) -> Side:
    roll = table.dice.roll("location", purpose, 1, about=(vehicle.number,))
    roll.effect = side = sides[roll.total - 1]
    return side
