"""The line at the top of a page for people who share a device, and for a first player who has been joined."""

from rules.core.seats import FIRST_SEAT, Place, is_shared, place_in
from tabletop.play.sitting import places_here
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.goes import awaits_the_app, has_calls
from tabletop.web.help.guide import is_guided
from tabletop.web.seats.names import player_name
from tabletop.web.visit import Visit


class Sitter(ViewModel):
    force: int
    seat: int
    name: str
    is_current: bool
    is_awaited: bool  # for dice


class SeatBar(Fragment):
    template = "seats/bar.html"

    sitters: tuple[Sitter, ...] = ()
    naming_url: str = ""  # until the first player of a shared force has given a name
    opponent_url: str = ""  # while the app waits for an answer


def sharing_device(visit: Visit) -> list[Place]:
    """Every player at the viewer's device, or none if there is only one."""
    held = places_here(visit.request, visit.campaign.slug)
    if len(held) < 2 or visit.place is None:
        return []
    forces = visit.table.forces
    places = {visit.place, *(place_in(forces[force], seat) for force, seat in held if force in forces)}
    return sorted(places) if len(places) > 1 else []


def seat_bar_of(visit: Visit) -> SeatBar:
    own, opponent_url = visit.place, "" if is_guided(visit) else _opponent_url(visit)
    if own is None or not visit.is_open:
        return SeatBar(opponent_url=opponent_url)
    places = sharing_device(visit)
    awaited = [visit.thrower_of(pending) for pending in visit.pending] if places else []
    sitters = tuple(Sitter(*place, player_name(visit.table, place), place == own, place in awaited) for place in places)
    force = visit.table.forces[own.force]
    seat = force.seats.get(own.seat)
    is_unnamed = own.seat == FIRST_SEAT and is_shared(force) and not (seat and seat.name)
    return SeatBar(sitters, visit.url("players") if is_unnamed and not sitters else "", opponent_url)


def _opponent_url(visit: Visit) -> str:
    if not (visit.viewer.plays and has_calls(visit) and awaits_the_app(visit)):
        return ""
    url = visit.url("opponent")
    return "" if visit.request.path == url else url
