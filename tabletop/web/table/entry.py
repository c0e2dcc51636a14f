"""The ways into a game: a link, and the addresses that lead on to the right page."""

import re
from contextlib import suppress

from django.core.signing import BadSignature, TimestampSigner
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from tabletop.models import Link
from tabletop.play import access
from tabletop.server.network import shareable_origin
from tabletop.storage.history import battles_of, fighting_in
from tabletop.web.guards import game_page
from tabletop.web.pages import show_open
from tabletop.web.responses import go_to, refusal
from tabletop.web.seats.joining import seat_on_arrival
from tabletop.web.table.invitation import invitation_of
from tabletop.web.visit import Visit

INVITATION_SECONDS = 600
LINKED_PAGE = r"b/[0-9]{1,9}/(report|display)/"


@require_safe
def join(request: HttpRequest, key: str) -> HttpResponse:
    """Redirects at once, so that the key shows in no address bar or screenshot."""
    link = Link.objects.select_related("campaign").filter(key=key).first()
    if link is None:
        return refusal(request, "This link has been replaced, or was copied wrongly. Ask your GM for a new one.", 404)
    access.grant(request, link)
    query = {"invitation": _invitations().sign(str(link.id)), "page": request.GET.get("page", "")[:100]}
    return redirect(reverse("enter", args=(link.campaign.slug,), query=query))


def _invitations() -> TimestampSigner:
    return TimestampSigner(salt="invitation")


def arrive(request: HttpRequest, slug: str) -> HttpResponseBase:
    """A chat app follows a link with no cookies. An invitation lets it see what the game is, and no more."""
    if "invitation" in request.GET and not access.admit(request, slug):
        with suppress(BadSignature, Link.DoesNotExist):
            id = _invitations().unsign(request.GET["invitation"], INVITATION_SECONDS)
            link = Link.objects.get(id=id, campaign__slug=slug)
            return show_open(request, invitation_of(link, shareable_origin(request)))
    return enter(request, slug)


@game_page
def enter(visit: Visit) -> HttpResponse:
    """To the page that the link named, or the battle under way; between battles, to the campaign.

    A spectator of a campaign goes to its chronicle.
    """
    page = visit.request.GET.get("page", "")
    if re.fullmatch(LINKED_PAGE, page):
        return go_to(visit.request, visit.campaign_url("enter") + page)
    if visit.campaign.ongoing and not visit.viewer.plays:
        return go_to(visit.request, visit.campaign_url("chronicle"))
    own = fighting_in(visit.campaign, visit.viewer.force) if visit.viewer.force else None
    if "invitation" in visit.request.GET and not seat_on_arrival(visit):
        return go_to(visit.request, _joining_page(visit, own))
    if own:
        return go_to(visit.request, reverse("battle", args=(visit.campaign.slug, own)))
    latest = battles_of(visit.campaign).order_by("-number").first()
    if latest is None or (visit.campaign.ongoing and latest.over):
        return go_to(visit.request, visit.campaign_url("campaign"))
    return go_to(visit.request, reverse("battle", args=(visit.campaign.slug, latest.number)))


def _joining_page(visit: Visit, battle: int | None) -> str:
    if battle is None and not visit.campaign.ongoing:
        battle = battles_of(visit.campaign).values_list("number", flat=True).first()
    return visit.campaign_url("join_force") if battle is None else visit.campaign_url("join_force", battle)


@game_page
def battle(visit: Visit) -> HttpResponse:
    return go_to(visit.request, _first_page(visit))


def _first_page(visit: Visit) -> str:
    if visit.pages.only_page:
        return visit.url(visit.pages.only_page)
    if visit.table.battle.over:
        return visit.url("report")
    if not visit.viewer.plays:
        return visit.url("dashboard")
    return visit.url("units" if visit.table.fielded(visit.viewer.force) else "muster")


@game_page
def units(visit: Visit) -> HttpResponse:
    """To the viewer's own units."""
    if visit.pages.force_page:
        return go_to(visit.request, visit.url(visit.pages.force_page))
    fielded = visit.own_units() or visit.table.fielded(visit.viewer.force) or visit.table.fielded()
    first = min(fielded, key=lambda unit: (unit.is_out, unit.force), default=None)
    return go_to(visit.request, visit.unit_url(first) if first else visit.url("muster"))
