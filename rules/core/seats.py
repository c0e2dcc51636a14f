"""Who runs which units. Every force has a first seat, which runs all that no other seat has taken."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.core.automatic import is_the_apps_roll
from rules.core.log import Roll
from rules.core.table import Force, RealRolls, Table
from rules.core.unit import Unit

FIRST_SEAT = 0  # the others are numbered across the campaign, so a unit that changes hands falls to the first

# The kinds of roll that a player throws who leaves some to the app. A choice is always theirs.
KINDS_THROWN: dict[RealRolls, set[str]] = {
    "to_hit": {"choice", "to_hit"},
    "skill": {"choice", "to_hit", "initiative", "piloting", "consciousness", "heat"},
}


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


def real_rolls_of(force: Force, seat: int) -> RealRolls | None:
    """Which rolls the seat throws on the table. None if it leaves them all to the app."""
    own = force.seats.get(seat)
    chooser = force if own is None or own.real_dice is None else own
    return chooser.real_rolls if chooser.real_dice else None


def has_real_dice(force: Force) -> bool:
    """Whether any of its players throws them."""
    return any(real_rolls_of(force, place.seat) for place in places_in(force))


def thrower_of(table: Table, roll: Roll, stand_ins: Mapping[int, int]) -> Place | None:
    """Whose roll it is. `stand_ins` has, for a force, a seat that throws in place of its teammates."""
    force = table.forces.get(roll.force or 0)
    if force is None:
        return None
    if not force.seats:
        return Place(force.number)
    if force.number in stand_ins:
        return place_in(force, stand_ins[force.number])
    if roll.unit and roll.unit in table.units:
        return place_in(force, table.units.peek(roll.unit).seat)
    # Every link must find the same player, so hidden units have no say in it.
    standing = (unit for unit in table.fielded(force.number) if not (unit.hidden or unit.is_out))
    playing = sorted({place_of(table, unit) for unit in standing}) or places_in(force)
    return next((place for place in playing if _throws(force, place.seat, roll)), playing[0])


def is_thrown_on_the_table(table: Table, roll: Roll, stand_ins: Mapping[int, int]) -> bool:
    place = thrower_of(table, roll, stand_ins)
    if place is None or is_the_apps_roll(table, roll):
        return False
    return _throws(table.forces[place.force], place.seat, roll)


def _throws(force: Force, seat: int, roll: Roll) -> bool:
    rolls = real_rolls_of(force, seat)
    return rolls is not None and (rolls == "all" or roll.kind in KINDS_THROWN[rolls])
