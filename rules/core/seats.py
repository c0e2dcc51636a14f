"""Who runs which units. Every force has a first seat, which runs all that no other seat has taken."""

from typing import NamedTuple

from rules.core.table import Force, Table
from rules.core.unit import Unit

FIRST_SEAT = 0  # the others are numbered across the campaign, so a unit that changes hands falls to the first


class Place(NamedTuple):
    """One seat at the table."""

    force: int
    seat: int = FIRST_SEAT


def place_in(force: Force, seat: int) -> Place:
    """Whoever was in a seat that has been given up is in the first."""
    return Place(force.number, seat if seat in force.seats else FIRST_SEAT)


def place_of(table: Table, unit: Unit) -> Place:
    return place_in(table.forces[unit.force], unit.seat)


def seat_of(table: Table, unit: Unit) -> int:
    return place_of(table, unit).seat


def places_in(force: Force) -> list[Place]:
    return [Place(force.number, seat) for seat in sorted({FIRST_SEAT, *force.seats})]


def is_shared(force: Force) -> bool:
    return len(places_in(force)) > 1


def name_of(table: Table, place: Place) -> str:
    """The player's name, or for one who has given none, the force's."""
    force = table.forces[place.force]
    seat = force.seats.get(place.seat)
    return seat.name if seat and seat.name else force.name
