"""Units that carry other units, inside or out."""

from rules.alpha_strike.design import Family
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.core.errors import Refused
from rules.core.table import Table


def can_ride_outside(unit: AlphaStrikeUnit, carrier: AlphaStrikeUnit) -> bool:
    if carrier.design.family not in (Family.MECH, Family.VEHICLE):
        return False
    return unit.design.has("XMEC") or (unit.design.has("MEC") and carrier.design.has("OMNI"))


def has_bays(carrier: AlphaStrikeUnit) -> bool:
    return carrier.design.family is Family.LARGE_CRAFT or carrier.design.has("IT", "CT", "CK", "VTL", "VTM", "VTH")


def passengers_of(table: Table, carrier: AlphaStrikeUnit) -> list[AlphaStrikeUnit]:
    """A unit that has since left the table, or been repaired, is no longer aboard."""
    listed = (table.units.get(number) for number in carrier.card.passengers)
    return [unit for unit in listed if isinstance(unit, AlphaStrikeUnit) and unit.card.carrier == carrier.number]


def everyone_aboard(table: Table, carrier: AlphaStrikeUnit) -> list[AlphaStrikeUnit]:
    return [each for unit in passengers_of(table, carrier) for each in (unit, *everyone_aboard(table, unit))]


def rider_of(table: Table, carrier: AlphaStrikeUnit) -> AlphaStrikeUnit | None:
    aboard = passengers_of(table, carrier)
    return next((unit for unit in aboard if unit.number == carrier.card.rider and not unit.is_destroyed), None)


def board(table: Table, unit: AlphaStrikeUnit, carrier: AlphaStrikeUnit) -> None:
    """Battle armour rides outside where it can, one squad to a carrier. Everything else goes inside."""
    if carrier.number in (unit.number, *(each.number for each in everyone_aboard(table, unit))):
        raise Refused(f"{unit.name} cannot be carried by itself, or by a unit that it carries.")
    dismount(table, unit)
    if can_ride_outside(unit, carrier) and rider_of(table, carrier) is None:
        carrier.card.rider = unit.number
    carrier.card.passengers.append(unit.number)
    unit.card.carrier = carrier.number


def dismount(table: Table, unit: AlphaStrikeUnit) -> None:
    carrier = None if unit.card.carrier is None else table.units.get(unit.card.carrier)
    if isinstance(carrier, AlphaStrikeUnit):
        carrier.card.passengers = [number for number in carrier.card.passengers if number != unit.number]
        if carrier.card.rider == unit.number:
            carrier.card.rider = None
    unit.card.carrier = None


def destroy_with_cargo(table: Table, unit: AlphaStrikeUnit, cause: str) -> None:
    table.destroy(unit, cause)
    destroy_passengers(table, unit)


def destroy_passengers(table: Table, carrier: AlphaStrikeUnit) -> None:
    for passenger in everyone_aboard(table, carrier):
        table.destroy(passenger, "it was lost with its carrier", about=(carrier.number,))
