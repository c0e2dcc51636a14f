"""Every game, kind of unit, order and event, found by name. The way in to `rules` for stored and sent data."""

from collections.abc import Callable, Mapping
from functools import reduce
from operator import or_
from typing import Any

import msgspec

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.asl.game import ASL
from rules.classic.game import CLASSIC
from rules.core import table as tables
from rules.core.documents import Document
from rules.core.errors import Unreadable, explain
from rules.core.game import Game
from rules.core.log import Event
from rules.core.order import Order
from rules.core.table import Table
from rules.core.tags import index, tag_of
from rules.core.unit import Design, Unit
from rules.discovery import modules_in, subclasses

for _package in ("core", "classic", "alpha_strike", "asl", "campaign", "house"):
    modules_in(f"rules.{_package}")


GAMES = index([CLASSIC, ALPHA_STRIKE, ASL], lambda game: game.key)
_GAME_OF_KIND = {tag_of(kind): game for game in GAMES.values() for kind in game.unit_kinds}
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


def game_of(kind: str) -> Game:
    """The game that has units with this tag."""
    return _GAME_OF_KIND[kind]


def read_design(kind: str, blueprint: str) -> Design:
    return game_of(kind).read_design(kind, blueprint)


def read_unit(document: Document) -> Unit:
    return game_of(document["kind"]).read_unit(document)


def new_unit(design: Design, number: int, force: int, battle: int | None = None) -> Unit:
    return game_of(design.kind).new_unit(design, number, force, battle)


def lay_table(
    game: str,
    documents: Mapping[str, Mapping[int, Document]],
    battle: int | None = None,
    counters: Mapping[str, int] | None = None,
) -> Table:
    return Table(GAMES[game], documents, battle, counters)


def skirmish(game: str, *designs: Design, **battle: Any) -> Table:
    """`rules.core.table.skirmish`, for a game given by its key."""
    return tables.skirmish(GAMES[game], *designs, **battle)
