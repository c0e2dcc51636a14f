"""Every game, edition, kind of unit, order, event and house rule. The way in to `rules` for stored and sent data.

Each package lists its own in `lists`, and each game its editions and kinds. Two under one tag stop the import.
"""

from collections.abc import Callable, Mapping
from functools import reduce
from operator import or_
from typing import Any

import msgspec

from rules.alpha_strike import lists as alpha_strike
from rules.alpha_strike.game import ALPHA_STRIKE
from rules.asl import lists as asl
from rules.asl.game import ASL
from rules.campaign import lists as campaign
from rules.campaign.paper import paper_damage_on
from rules.classic import lists as classic
from rules.classic.game import CLASSIC
from rules.classic.quirks.rows import quirks_on
from rules.core import lists as core
from rules.core import table
from rules.core.documents import Document
from rules.core.errors import Unreadable, read_as
from rules.core.formations import lists as formations
from rules.core.formations.sources import bonus_influences, command_influences
from rules.core.game import Game
from rules.core.log import Event
from rules.core.order import Order
from rules.core.orders.standing import standing_on_force, standing_on_unit
from rules.core.pilots.sources import pilot_influences
from rules.core.planet.orders import conditions_on_force
from rules.core.table import ForceSource, Table, UnitSource
from rules.core.tags import by_tag, index, tag_of
from rules.core.unit import Design, Unit
from rules.core.value import Valuation
from rules.house import lists as house
from rules.opponent import lists as opponent
from rules.scenario import lists as scenario

GAMES = index([CLASSIC, ALPHA_STRIKE, ASL], lambda game: game.key)
EDITIONS = index([*CLASSIC.editions, *ALPHA_STRIKE.editions, *ASL.editions], lambda edition: edition.key)
DESIGN_KINDS = by_tag(kind for game in GAMES.values() for kind in game.design_kinds)
UNIT_KINDS = by_tag(kind for game in GAMES.values() for kind in game.unit_kinds)
EVENTS = by_tag(
    [
        *core.EVENTS,
        *formations.EVENTS,
        *classic.EVENTS,
        *alpha_strike.EVENTS,
        *asl.EVENTS,
        *campaign.EVENTS,
        *house.EVENTS,
        *scenario.EVENTS,
        *opponent.EVENTS,
    ]
)

# By game and tag, since two games may each have a "move". Those for every game are under None.
ORDERS = index(
    [
        *core.ORDERS,
        *formations.ORDERS,
        *classic.ORDERS,
        *alpha_strike.ORDERS,
        *asl.ORDERS,
        *campaign.ORDERS,
        *house.ORDERS,
        *scenario.ORDERS,
        *opponent.ORDERS,
    ],
    lambda order: (order.game, tag_of(order)),
)

# By slot and key, since each slot has its "standard".
RULES = index([*classic.RULES, *house.RULES], lambda rule: (rule.slot, rule.key))

# Whatever gives influences to one unit, and to a whole force, in the order that a sheet shows them.
UNIT_INFLUENCES: list[UnitSource] = [
    pilot_influences,
    bonus_influences,
    quirks_on,
    standing_on_unit,
    paper_damage_on,
]
FORCE_INFLUENCES: list[ForceSource] = [
    command_influences,
    conditions_on_force,
    standing_on_force,
]

_GAME_OF_KIND = {tag_of(kind): game for game in GAMES.values() for kind in game.unit_kinds}

_any_event: Any = reduce(or_, EVENTS.values())
read_events: Callable[[str], list[Event | None]] = msgspec.json.Decoder(list[_any_event | None]).decode


def order_named(name: object, game: str) -> type[Order]:
    kind = ORDERS.get((game, str(name))) or ORDERS.get((None, str(name)))
    if kind is None:
        raise Unreadable(f"There is no order called “{name}” in this game.")
    return kind


def read_order(fields: Mapping[str, Any], game: str) -> Order:
    """Numbers and switches may be given as text, as a form sends them."""
    return read_as(order_named(fields.get("order"), game), fields)


def game_of(kind: str) -> Game:
    """The game that has units with this tag."""
    return _GAME_OF_KIND[kind]


def read_design(kind: str, blueprint: str) -> Design:
    return game_of(kind).read_design(kind, blueprint)


def valuation(design: Design) -> Valuation:
    """Its value before skill, worked out from the design alone."""
    return game_of(design.kind).valuation(design)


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
    return table.skirmish(GAMES[game], *designs, **battle)
