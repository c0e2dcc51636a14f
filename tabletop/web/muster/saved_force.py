"""A saved force's own page: what it holds, its links, and the games that it can be brought into."""

from django.http import HttpResponse
from django.urls import reverse

from rules.campaign.roster import roster
from rules.registry import GAMES
from tabletop.catalog.force_lists import can_bring
from tabletop.models import Link
from tabletop.play import access, saved_forces
from tabletop.server import network
from tabletop.storage.history import battles_of
from tabletop.web import frame
from tabletop.web.campaign.lines import UnitLine, unit_line_of, with_headings
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.responses import go_to
from tabletop.web.table.share import SharedLink, replace_link, shared_link_of
from tabletop.web.valuing import Total, total_of
from tabletop.web.visit import Visit


class SavedForcePage(Page):
    template = "muster/saved_force.html"

    total: Total
    points_name: str
    units: list[tuple[str, UnitLine]]  # each with any heading above it
    games: list[frame.Link]  # that this browser plays in
    only_local: bool
    to_hand_over: SharedLink
    to_keep: SharedLink | None  # the rest is for its owner
    export_url: str
    delete_url: str


@game_page
def saved_force(visit: Visit) -> HttpResponse:
    if not visit.campaign.is_saved_force:
        return go_to(visit.request, visit.campaign_url("enter"))
    if key := visit.request.POST.get("replace"):
        replace_link(visit, key)
    response = show(visit, _page_of(visit), tab=Tab.SAVED_FORCE)
    response["Cache-Control"] = "no-store"
    return response


def _page_of(visit: Visit) -> SavedForcePage:
    units = roster(visit.table, saved_forces.FORCE)
    origin = network.shareable_origin(visit.request)
    games = (_way_into(link, visit) for link in access.opened_links(visit.request))
    return SavedForcePage(
        title=visit.campaign.name,
        total=total_of(visit.game, units),
        points_name=visit.game.points_name,
        units=[(heading, unit_line_of(visit.game, unit)) for heading, unit in with_headings(units)],
        games=[game for game in games if game],
        only_local=network.is_only_local(origin),
        to_hand_over=shared_link_of(visit, origin, access.SPECTATOR, "handing over"),
        to_keep=shared_link_of(visit, origin, access.GM, "editing") if visit.viewer.is_gm else None,
        export_url=visit.campaign_url("export"),
        delete_url=visit.campaign_url("delete"),
    )


def _way_into(link: Link, visit: Visit) -> frame.Link | None:
    """To the lists of the game's latest battle, or of its roster between battles. A finished game takes no units."""
    campaign = link.campaign
    if campaign.is_saved_force or link.role == Link.Role.SPECTATOR or not can_bring(visit.game, GAMES[campaign.game]):
        return None
    under_way = battles_of(campaign).filter(over=False).order_by("-number").values_list("number", flat=True).first()
    if under_way is None and not campaign.ongoing:
        return None
    place = (campaign.slug,) if under_way is None else (campaign.slug, under_way)
    return frame.Link(campaign.name, reverse("force_list", args=place, query={"saved": visit.campaign.slug}))
