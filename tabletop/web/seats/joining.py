"""The one step of joining a force that someone else already plays."""

from datetime import timedelta
from typing import Annotated

from django.http import Http404, HttpResponse
from django.utils import timezone
from msgspec import Meta, Struct

from rules.core.errors import Refused
from rules.core.orders.seats import LONGEST_PLAYER_NAME, TakeSeat, next_seat
from rules.core.seats import Place, is_shared, place_of, places_in
from tabletop.models import Action
from tabletop.play import access, door, sitting
from tabletop.storage.presence import last_seen, note_present
from tabletop.web.forms import Form
from tabletop.web.fragments import ViewModel
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.responses import go_to
from tabletop.web.seats.names import player_name
from tabletop.web.visit import Visit

AN_EVENING = timedelta(hours=6)


class Joining(Struct):
    name: Annotated[str, Meta(max_length=LONGEST_PLAYER_NAME)] = ""
    units: list[int] = []
    seat: int | None = None  # of a player who is there already, and has come on another device
    sharing: bool = False  # with whoever is at this device


class OnOffer(ViewModel):
    number: int
    name: str
    run_by: str


class JoinPage(Page):
    template = "seats/join.html"
    is_seated = False

    force: str
    units: list[OnOffer]
    players: list[tuple[int, str]]  # each seat, and the words that claim it
    sharing: bool
    longest_name: int


def seat_on_arrival(visit: Visit) -> bool:
    """A player has opened their force's link. Seats them, unless they must first say who they are."""
    slug, place = visit.campaign.slug, visit.place
    if place is None or not visit.has_players:
        return True
    if all(held.force != place.force for held in sitting.places_here(visit.request, slug)):
        seen = [time for other, time in last_seen(visit.campaign).items() if other.force == place.force]
        if is_shared(visit.table.forces[place.force]) or any(timezone.now() - time < AN_EVENING for time in seen):
            return False
    sitting.sit(visit.request, slug, place)
    note_present([(visit.campaign.id, place)])
    return True


@game_page
def join_force(visit: Visit) -> HttpResponse:
    if not visit.has_players:
        raise Http404
    if visit.place is None or not visit.is_open:
        return go_to(visit.request, visit.campaign_url("enter"))
    if "sharing" in visit.request.POST:
        _join(visit, visit.place, Form(Joining, visit.request.POST).valid())
        return go_to(visit.request, visit.campaign_url("enter"))
    return show(visit, _join_page(visit, visit.place.force, "sharing" in visit.request.GET))


def _join(visit: Visit, before: Place, joining: Joining) -> None:
    force, slug = visit.table.forces[before.force], visit.campaign.slug
    if joining.seat is not None and Place(force.number, joining.seat) not in places_in(force):
        raise Refused("That player has left.")
    seat = _take_new_seat(visit, force.number, joining) if joining.seat is None else joining.seat
    if joining.sharing:
        sitting.sit(visit.request, slug, before)
    sitting.sit(visit.request, slug, Place(force.number, seat), is_sharing=joining.sharing)
    note_present([(visit.campaign.id, Place(force.number, seat))])


def _take_new_seat(visit: Visit, force: int, joining: Joining) -> int:
    """The order is given from the seat that it makes, so that it is the newcomer's to undo."""
    with door.locked(visit.campaign):
        visit.viewer = access.player(force, next_seat(visit.campaign.counters))
        visit.give(TakeSeat(force=force, name=joining.name, units=joining.units))
    assert isinstance(visit.outcome, Action), "it throws no dice"
    return visit.outcome.seat


def _join_page(visit: Visit, number: int, sharing: bool) -> JoinPage:
    table, force = visit.table, visit.table.forces[number]
    units = [unit for unit in table.fielded(number) if not unit.is_out]
    if is_shared(force):
        offers = [OnOffer(unit.number, unit.name, player_name(table, place_of(table, unit))) for unit in units]
        players = [(place.seat, player_name(table, place)) for place in places_in(force)]
    else:
        offers = [OnOffer(unit.number, unit.name, "") for unit in units]
        players = [(place.seat, "I run the whole force") for place in places_in(force)]
    if sharing:
        players = [(seat, name) for seat, name in players if Place(number, seat) != visit.place]
    return JoinPage(f"Join {force.name}", force.name, offers, players, sharing, LONGEST_PLAYER_NAME)
