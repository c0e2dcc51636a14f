"""Sharing a force between players."""

from typing import Annotated

from msgspec import Meta

from rules.core.conduct import key_of
from rules.core.errors import Refused
from rules.core.log import NoUnitEvent, UnitEvent
from rules.core.order import ForceOrder, UnitOrder
from rules.core.orders.deployment import hide_from_enemy
from rules.core.seats import FIRST_SEAT, Place, name_of, places_in, seat_of
from rules.core.table import Force, Seat, Table
from rules.core.unit import Unit

MOST_SEATS = 12  # in one force
LONGEST_PLAYER_NAME = 30


class SeatTaken(NoUnitEvent, tag="SeatTaken"):
    wording = "{player} plays for {force}"

    player: str
    force: str


class SeatGivenUp(NoUnitEvent, tag="SeatGivenUp"):
    wording = "{player} leaves {force}"

    player: str
    force: str


class UnitSeated(UnitEvent, tag="UnitSeated"):
    wording = "{unit} is run by {player}"

    player: str


class TakeSeat(ForceOrder, kw_only=True, tag="take_seat"):
    """A new player, or a new name for the one in `seat`. They take `units` from whoever ran them."""

    name: Annotated[str, Meta(max_length=LONGEST_PLAYER_NAME)] = ""
    seat: int | None = None
    units: list[int] = []

    def resolve(self, table: Table) -> None:
        force, name = table.force(self.force), self.name.strip()
        if not name:
            raise Refused("Give the player’s name.")
        if any(seat.name.casefold() == name.casefold() for number, seat in force.seats.items() if number != self.seat):
            raise Refused(f"{force.name} already has a player called {name}.")
        seat = _new_seat(table, force) if self.seat is None else _existing(force, self.seat)
        force.seats.setdefault(seat, Seat()).name = name
        table.log(SeatTaken(name, force.name))
        for number in dict.fromkeys(self.units):
            unit = table.unit(number, Unit)
            if unit.force != force.number:
                raise Refused(f"{unit.name} is not in {force.name}.")
            _hand_over(table, unit, seat)


class SeatUnit(UnitOrder, kw_only=True, tag="seat_unit"):
    seat: int

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, Unit)
        if seat_of(table, unit) == _existing(table.force(unit.force), self.seat):
            raise Refused("That has been done already.")
        _hand_over(table, unit, self.seat)


class GiveUpSeat(ForceOrder, kw_only=True, tag="give_up_seat"):
    """Its units fall to the first seat, wherever they are."""

    seat: int

    def resolve(self, table: Table) -> None:
        force = table.force(self.force)
        if _existing(force, self.seat) == FIRST_SEAT:
            raise Refused("The first player’s seat stays. Hand its units over instead.")
        table.log(SeatGivenUp(force.seats.pop(self.seat).name, force.name))
        if table.battle_number is not None and key_of(Place(force.number, self.seat)) in table.battle.ambushers:
            table.battle.ambushers[key_of(Place(force.number))] = True


def _new_seat(table: Table, force: Force) -> int:
    if len(places_in(force)) >= MOST_SEATS:
        raise Refused(f"A force has at most {MOST_SEATS} players.")
    table.counters["seat"] = next_seat(table.counters)
    return table.counters["seat"]


def next_seat(counters: dict[str, int]) -> int:
    return counters.get("seat", FIRST_SEAT) + 1


def _existing(force: Force, seat: int) -> int:
    if Place(force.number, seat) not in places_in(force):
        raise Refused("That player has left.")
    return seat


def _hand_over(table: Table, unit: Unit, seat: int) -> None:
    unit.seat = seat
    if unit.known_to_team and table.battle_number is not None:
        hide_from_enemy(table, unit)
    table.log(UnitSeated(unit.number, name_of(table, Place(unit.force, seat))))
