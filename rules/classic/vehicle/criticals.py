"""A vehicle's critical hits: the roll, which results can apply, and what each does."""

from contextlib import nullcontext

from rules.classic import armor
from rules.classic.abilities import attackers_check_modifiers, sharpened
from rules.classic.arithmetic import all_that_apply, counting
from rules.classic.hits import Exploded, ExplosionContained, place_name
from rules.classic.vehicle import damage, tables
from rules.classic.vehicle.design import REAR
from rules.classic.vehicle.sheet import Check, VehicleSheet
from rules.classic.vehicle.systems import BY_LOCATION, BY_WEAPON, FATAL, IMMOBILIZING, MOST_SENSOR_HITS
from rules.classic.vehicle.tables import NAMES, Critical, Result
from rules.core.influences import bearing
from rules.core.log import Advice, Modifier, Roll, UnitEvent, total_of
from rules.core.pilots.rerolls import after_harm
from rules.core.table import Table

OWNER_PICKS_ON = 3  # or less, on one die
DIE_SIZES = (6, 10, 20)
ONCE_ONLY: tuple[Critical, ...] = ("engine", "flight-stabilizer", "rotors-destroyed", "stabilizer", "turret-locked")


class VehicleSystemHit(UnitEvent, tag="VehicleSystemHit"):
    tone = "warning"
    wording = "Effect on {unit}: {result}"

    result: str


def column(vehicle: VehicleSheet, location: str) -> tables.Column:
    return (tables.VTOL_CRITICALS if vehicle.design.flies else tables.GROUND_CRITICALS)[location]


def roll_critical(table: Table, vehicle: VehicleSheet, check: Check) -> None:
    if vehicle.is_destroyed or vehicle.is_simplified:
        return
    modifiers = counting(
        Modifier("weapon and armour", check.modifier), *bearing(vehicle.influences, "critical").modifiers
    )
    modifiers += attackers_check_modifiers(table, vehicle)
    roll = table.dice.roll(
        "critical", f"critical hit, {place_name(check.location)}", modifiers=modifiers, about=(vehicle.number,)
    )
    if result := _result_of(vehicle, check, roll):
        roll = after_harm(table, vehicle, roll, f"a critical hit ({NAMES[result]})", *_triggers(result))
        result = _result_of(vehicle, check, roll)
    roll = sharpened(table, vehicle, roll, helps=_result_of(vehicle, check, roll, 1) != result)
    result = _result_of(vehicle, check, roll)
    roll.effect = NAMES[result] if result else "no critical hit"
    if result:
        suffer(table, vehicle, result, check.location, check.points)


def _result_of(vehicle: VehicleSheet, check: Check, roll: Roll, more: int = 0) -> Critical | None:
    row = min(roll.total + total_of(roll.modifiers) + more, tables.HIGHEST_CRITICAL) - tables.LOWEST_CRITICAL
    return result_from(vehicle, check.location, row) if row >= 0 else None


def _triggers(result: Critical) -> list[str]:
    """For Edge."""
    met = {
        "tank_turret_blown_off": result == "turret-blown-off",
        "explosion": result == "ammunition",
        "tank_destroyed": result in FATAL or result in IMMOBILIZING or result == "ammunition",
    }
    return all_that_apply(met)


def result_from(vehicle: VehicleSheet, location: str, row: int) -> Critical | None:
    """A result that cannot apply gives way to the next one down the column, and the last to the first."""
    results = column(vehicle, location)
    in_turn = (_as_it_falls(vehicle, result, location) for result in results[row:] + results[:row])
    return next((result for result in in_turn if _can_apply(vehicle, result, location)), None)


def _as_it_falls(vehicle: VehicleSheet, result: Critical, location: str) -> Critical:
    """What the result is treated as, given the design and the damage so far."""
    has = vehicle.has_marked
    if result in ("driver", "commander") and has(result):
        result = "crew-stunned"
    match result:
        case "crew-stunned" if has("driver") and has("commander"):
            return "crew-killed"
        case "pilot" | "co-pilot" if has(result):
            return "crew-killed"
        case "fuel-tank" if not vehicle.design.burns_fuel:
            return "engine"
        case "ammunition" if not _explosive_bins(vehicle):
            return "weapon-destroyed"
        case "turret-jam" if location in vehicle.turrets_freed or has("turret-jam", location):
            return "turret-locked"
    return result


def _can_apply(vehicle: VehicleSheet, result: Critical, location: str) -> bool:
    if result in ONCE_ONLY and vehicle.has_marked(result, location if result in BY_LOCATION else ""):
        return False
    match result:
        case "weapon-malfunction" | "weapon-destroyed":
            return bool(_weapons_open_to(vehicle, result, location))
        case "stabilizer":
            return bool(vehicle.design.weapons_in(location))
        case "sensors":
            return vehicle.has_marked("sensors") < MOST_SENSOR_HITS
        case "turret-jam":
            return not vehicle.has_marked("turret-locked", location)
        case "cargo":
            return vehicle.design.carries_cargo
    return True


def suffer(
    table: Table, vehicle: VehicleSheet, result: Result, location: str = "", points: int = 0, mount: int | None = None
) -> None:
    """Mark a result, with all that follows from it. A weapon is picked for it, unless `mount` names one."""
    if result in BY_WEAPON and mount is None:
        mount = _pick_weapon(table, vehicle, result, location)
    place = location if result in BY_LOCATION else ""
    if result in FATAL:
        table.destroy(vehicle, NAMES[result])
    else:
        table.log(VehicleSystemHit(vehicle.number, describe(vehicle, result, place, mount)))
    if result in ("crew-stunned", "commander"):
        vehicle.stuns_due += 1
    if result == "ammunition":
        _explode_ammunition(table, vehicle, location)
    elif result == "cargo":
        harm = f"the attack’s damage, {points}" if points else "the attack’s damage"
        table.log(Advice(f"Whatever {vehicle.name} is carrying takes {harm}.", about=(vehicle.number,)))
    elif result != "crew-stunned":
        vehicle.mark(result, place, mount)
    if result == "turret-blown-off":
        vehicle.locations[location].destroy()
    if result == "weapon-destroyed" and mount is not None:
        weapon = vehicle.weapon_in(mount)
        if weapon.explosion and not vehicle.state_of(mount).spent:
            explode(table, vehicle, location, weapon.name, weapon.explosion)
    vehicle.note_emergency(result)


def describe(vehicle: VehicleSheet, result: Result, location: str = "", mount: int | None = None) -> str:
    if result.startswith("turret") and len(vehicle.design.turrets) == 1:
        return NAMES[result]
    detail = place_name(location) if mount is None else vehicle.design.mounts[mount].item.name
    return f"{NAMES[result]} ({detail})" if detail else NAMES[result]


def _weapons_open_to(vehicle: VehicleSheet, result: Result, location: str) -> list[int]:
    return [
        mount
        for mount in vehicle.design.weapons_in(location)
        if not (vehicle.damage_to(mount) or vehicle.has_marked(result, mount=mount))
    ]


def _pick_weapon(table: Table, vehicle: VehicleSheet, result: Result, location: str) -> int:
    """Chance picks a weapon to malfunction. One die says whose player picks the weapon to be destroyed."""
    weapons = vehicle.design.weapons
    mounts = _weapons_open_to(vehicle, result, location)
    one_of_each = list({weapons[mount].key: mount for mount in reversed(mounts)}.values())
    if len(one_of_each) == 1:
        return mounts[0]
    if result == "weapon-malfunction":
        return _random_weapon(table, vehicle, mounts)
    roll = table.dice.roll("slot", "who picks the weapon that is destroyed", 1, about=(vehicle.number,))
    is_owners = roll.total <= OWNER_PICKS_ON
    roll.effect = "its owner" if is_owners else "the attacker"
    one_of_each.sort(key=lambda mount: weapons[mount].damage * (weapons[mount].rack or 1), reverse=not is_owners)
    with table.dice.thrown_by(vehicle) if is_owners else nullcontext():
        names = [weapons[mount].name for mount in one_of_each]
        return one_of_each[table.dice.choose("the weapon to destroy", names, about=(vehicle.number,))]


def _random_weapon(table: Table, vehicle: VehicleSheet, mounts: list[int]) -> int:
    """The weapons are numbered in sheet order, and the die is thrown again until it shows one of them."""
    sides = next((sides for sides in DIE_SIZES if sides >= len(mounts)), len(mounts))
    while True:
        roll = table.dice.roll("slot", "which weapon malfunctions", 1, sides, about=(vehicle.number,))
        if roll.total <= len(mounts):
            roll.effect = vehicle.design.weapons[mounts[roll.total - 1]].name
            return mounts[roll.total - 1]
        roll.effect = "roll again"


def _explosive_bins(vehicle: VehicleSheet) -> dict[int, int]:
    """The damage in each bin that could explode."""
    bins = (bin for bin in vehicle.design.bins if not vehicle.state_of(bin).exploded)
    blasts = {bin: vehicle.shots_left(bin) * vehicle.ammo_in(bin).explosion for bin in bins}
    return {bin: points for bin, points in blasts.items() if points}


def _explode_ammunition(table: Table, vehicle: VehicleSheet, location: str) -> None:
    points = sum(_explosive_bins(vehicle).values())
    for bin in vehicle.design.bins:
        vehicle.change(bin).exploded = True
    explode(table, vehicle, location, "The ammunition", points)


def explode(table: Table, vehicle: VehicleSheet, location: str, what: str, points: int) -> None:
    table.log(Exploded(vehicle.number, location, what, points))
    if vehicle.design.has_case:
        table.log(ExplosionContained(vehicle.number, REAR))
        armor.wear_down(table, vehicle, REAR, False, points)
        suffer(table, vehicle, "crew-stunned")
    else:
        damage.damage_structure(table, vehicle, location, points)
