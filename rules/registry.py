"""Every game, kind of unit, order and event, found by name. The way in to `rules` for stored and sent data."""

from collections.abc import Callable, Mapping
from functools import reduce
from operator import or_
from typing import Any

import msgspec

from rules.core.documents import Document, State
from rules.core.errors import Unreadable, explain
from rules.core.log import Event
from rules.core.order import Order
from rules.core.table import Battle, Campaign, Force, Game, Table
from rules.core.unit import Design, Unit
from rules.discovery import modules_in, subclasses
from rules.kinds import new_unit, read_unit

modules_in("rules")


GAMES = {game.key: game() for game in subclasses(Game)}
ORDERS = {(kind.game, kind.__struct_config__.tag): kind for kind in subclasses(Order) if "resolve" in vars(kind)}

_any_event: Any = reduce(or_, subclasses(Event))
read_events: Callable[[str], list[Event | None]] = msgspec.json.Decoder(list[_any_event | None]).decode


def order_named(name: object, game: str) -> type[Order]:
    kind = ORDERS.get((game, str(name))) or ORDERS.get((None, str(name)))
    if kind is None:
        raise Unreadable(f"There is no order called “{name}” in this game.")
    return kind


def read_order(fields: Mapping[str, Any], game: str) -> Order:
    """Numbers and switches may be given as text, as a form sends them."""
    try:
        return msgspec.convert(fields, order_named(fields.get("order"), game), strict=False, str_keys=True)
    except msgspec.ValidationError as error:
        raise Unreadable(explain(error)) from error


def _reader(kind: type[State]) -> Callable[[Document], Any]:
    return read_unit if kind is Unit else lambda document: msgspec.convert(document, kind, str_keys=True)


def lay_table(
    game: str,
    documents: Mapping[str, Mapping[int, Document]],
    battle: int | None = None,
    counters: Mapping[str, int] | None = None,
) -> Table:
    return Table(GAMES[game], documents, _reader, battle, counters)


def skirmish(game: str, *designs: Design, **battle: Any) -> Table:
    """A table in the attack phase of turn 1. Units are numbered from 1, and each is in the force of its number."""
    table = lay_table(game, {}, battle=1)
    table.campaigns[0] = Campaign()
    table.battles[1] = Battle(**{"number": 1, "phase": table.game.attack_phase, **battle})
    for number, design in enumerate(designs, 1):
        table.forces[number] = Force(number=number, name=f"Force {number}")
        table.units[number] = new_unit(design, number, force=number, battle=1)
    return table
