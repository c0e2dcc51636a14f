"""The players of each force: who runs which units, and for the GM, who is connected."""

from datetime import datetime, timedelta
from operator import itemgetter

from django.http import Http404, HttpResponse
from django.utils import timezone
from django.utils.timesince import timesince

from rules.core.orders.seats import LONGEST_PLAYER_NAME
from rules.core.seats import FIRST_SEAT, Place, is_shared, place_in, places_in, seat_of
from rules.core.table import Force
from tabletop.storage.presence import NOTED_EVERY_SECONDS, last_seen
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.guards import game_page, gm_page
from tabletop.web.pages import Page, show, show_part
from tabletop.web.seats.bar import sharing_device
from tabletop.web.seats.names import UNNAMED, player_name
from tabletop.web.visit import Visit

GONE_AFTER = timedelta(seconds=3 * NOTED_EVERY_SECONDS)


class Player(ViewModel):
    seat: int
    name: str
    given_name: str
    is_viewer: bool
    may_leave: bool


class RunBy(ViewModel):
    unit: int
    name: str
    seat: int


class ForcePlayers(Fragment):
    template = "seats/force.html"

    number: int
    name: str
    players: tuple[Player, ...]
    units: tuple[RunBy, ...]  # none while one player runs them all
    may_change: bool
    may_add: bool
    longest_name: int = LONGEST_PLAYER_NAME


class PlayersPage(Page):
    template = "seats/players.html"

    forces: list[ForcePlayers]
    connected_url: str  # for the GM
    join_url: str  # for a player
    is_sharing: bool
    share_url: str


class Connection(ViewModel):
    force: int
    who: str
    state: str
    is_connected: bool


class Connections(ViewModel):
    connections: list[Connection]


@game_page
def players(visit: Visit) -> HttpResponse:
    if not visit.has_players:
        raise Http404
    forces = sorted(visit.table.forces.values(), key=lambda force: force.number != visit.viewer.force)
    page = PlayersPage(
        title="Players",
        forces=[_force_players(visit, force) for force in forces],
        connected_url=visit.url("connected") if visit.viewer.is_gm else "",
        join_url=visit.url("join_force") if visit.place and visit.is_open else "",
        is_sharing=bool(sharing_device(visit)),
        share_url=visit.url("share"),
    )
    return show(visit, page)


def _force_players(visit: Visit, force: Force) -> ForcePlayers:
    table, may_change = visit.table, visit.is_open and visit.viewer.commands(force.number)
    units = table.fielded(force.number) if is_shared(force) else []
    seated = []
    for place in places_in(force):
        given_name = force.seats[place.seat].name if place.seat in force.seats else ""
        may_leave = may_change and place.seat != FIRST_SEAT
        seated.append(Player(place.seat, given_name or UNNAMED, given_name, place == visit.place, may_leave))
    return ForcePlayers(
        number=force.number,
        name=force.name,
        players=tuple(seated),
        units=tuple(RunBy(unit.number, unit.name, seat_of(table, unit)) for unit in units),
        may_change=may_change,
        may_add=may_change and visit.viewer.is_gm,
    )


@gm_page
def connected(visit: Visit) -> HttpResponse:
    """It changes with no change to the game, so the page asks for it by the clock."""
    table, seen, connections = visit.table, _last_seen_in_each_seat(visit), []
    for force in table.forces.values():
        for place in places_in(force):
            name = player_name(table, place)
            who = name if name == force.name else f"{name}, {force.name}"
            connections.append(_connection(force.number, who, seen.get(place)))
    return show_part("seats/connected.html", Connections(connections))


def _last_seen_in_each_seat(visit: Visit) -> dict[Place, datetime]:
    """A device whose seat has been given up is in the first."""
    forces, oldest_first = visit.table.forces, sorted(last_seen(visit.campaign).items(), key=itemgetter(1))
    return {place_in(forces[force], seat): seen for (force, seat), seen in oldest_first if force in forces}


def _connection(force: int, who: str, seen: datetime | None) -> Connection:
    if seen is None:
        return Connection(force, who, "has not joined", False)
    away = timezone.now() - seen
    if away < GONE_AFTER:
        return Connection(force, who, "connected", True)
    state = "just left" if away < timedelta(minutes=1) else f"away for {timesince(seen, depth=1)}"
    return Connection(force, who, state, False)
