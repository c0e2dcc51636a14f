"""Which seats a browser sits in. It has one at a time, and people who share a device take turns."""

from django.http import HttpRequest

from rules.core.errors import Refused
from rules.core.seats import FIRST_SEAT, Place
from tabletop.models import Link
from tabletop.play import access
from tabletop.play.access import Role, Viewer

MOST_AT_ONE_DEVICE = 8


def places_here(request: HttpRequest, slug: str) -> list[Place]:
    """The one that was sat in last comes last."""
    return [Place(*place) for place in request.session.get("places", {}).get(slug, [])]


def viewer_at(request: HttpRequest, link: Link) -> Viewer:
    """Whoever holds the link, in the seat that this browser last took in its force."""
    if link.role != Role.PLAYER:
        return access.viewer_of(link)
    places = places_here(request, link.campaign.slug)
    seats = [place.seat for place in places if place.force == link.force_number]
    return Viewer(link.role, link.force_number, seats[-1] if seats else FIRST_SEAT)


def sit(request: HttpRequest, slug: str, place: Place, *, is_sharing: bool = True) -> None:
    """Unless it `is_sharing`, the browser leaves its other seats in that force."""
    link = access.held_link(request, slug, place.force)
    if link is None:
        raise Refused("This device has no working link to that force. Ask your GM for one.")
    others = [other for other in places_here(request, slug) if other != place]
    _keep(request, slug, [*(other for other in others if is_sharing or other.force != place.force), place])
    access.grant(request, link)  # a new session, so no page that was kept for the old seat is taken for this one's


def sit_alone(request: HttpRequest, slug: str, place: Place) -> None:
    _keep(request, slug, [])
    sit(request, slug, place)


def _keep(request: HttpRequest, slug: str, places: list[Place]) -> None:
    request.session.setdefault("places", {})[slug] = [list(place) for place in places[-MOST_AT_ONE_DEVICE:]]
