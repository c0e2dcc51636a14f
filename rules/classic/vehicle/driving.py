"""Driving rolls, and the emergencies of a VTOL in flight."""

from rules.classic.arithmetic import counting
from rules.classic.facts import on_piloting
from rules.classic.vehicle import damage, systems
from rules.classic.vehicle.sheet import VehicleSheet
from rules.classic.vehicle.tables import Result
from rules.core.log import Advice, Modifier, UnitEvent, total_of
from rules.core.pilots.abilities import aptitude_of
from rules.core.pilots.rerolls import after_piloting
from rules.core.table import Table

LANDING_WITHOUT_POWER = 4
EMERGENCIES: dict[Result, str] = {
    "pilot": "a driving roll to hold its height",
    "engine": "a driving roll to land without power",
    "rotor-damage": "a driving roll to land without power",
    "rotors-destroyed": "a crash",
}


class ElevationChanged(UnitEvent, tag="ElevationChanged"):
    wording = "{unit} {change}"

    change: str


def driving_roll(table: Table, vehicle: VehicleSheet, reason: str, modifier: int = 0, cause: str = "") -> bool:
    for reminder in on_piloting(vehicle, cause).reminders:
        table.log(Advice(reminder, about=(vehicle.number,)))
    skill = Modifier("driving", vehicle.pilot.piloting)
    working = [skill, *systems.driving_modifiers(vehicle, cause), *counting(Modifier(reason, modifier))]
    roll = table.dice.roll(
        "piloting",
        f"driving roll: {reason}",
        target=total_of(working),
        modifiers=working,
        about=(vehicle.number,),
        aptitude=aptitude_of(vehicle, "piloting"),
    )
    roll = after_piloting(table, vehicle, roll)
    roll.effect = "passed" if roll.succeeded else "failed"
    return roll.succeeded


def fly_at(table: Table, vehicle: VehicleSheet, elevation: int) -> None:
    vehicle.elevation = elevation
    table.log(ElevationChanged(vehicle.number, f"flies at elevation {elevation}" if elevation else "lands"))


def meet_emergencies(table: Table, vehicle: VehicleSheet) -> None:
    """The worst comes first, since once the VTOL is down the others no longer matter."""
    due, vehicle.emergencies = vehicle.emergencies, []
    if vehicle.is_destroyed or not vehicle.is_airborne or not due:
        return
    if "rotors-destroyed" in due:
        damage.crash(table, vehicle)
    elif "engine" in due or "rotor-damage" in due:
        if driving_roll(table, vehicle, "landing without power", LANDING_WITHOUT_POWER, "damage"):
            fly_at(table, vehicle, 0)
        else:
            damage.crash(table, vehicle)
    elif not driving_roll(table, vehicle, "pilot hit", cause="damage"):
        if vehicle.elevation > 1:
            fly_at(table, vehicle, vehicle.elevation - 1)
        else:
            damage.crash(table, vehicle)
