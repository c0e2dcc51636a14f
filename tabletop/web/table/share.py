"""The share page: the viewer's own link and every weaker one."""

from functools import lru_cache

import segno
from django.http import HttpResponse
from markupsafe import Markup

from tabletop.play import access, door
from tabletop.play.access import Viewer
from tabletop.server import network
from tabletop.storage import versions
from tabletop.web.fragments import ViewModel
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.visit import Visit


class SharedLink(ViewModel):
    role: str
    force: int | None
    holder: str
    address: str
    qr_code: Markup
    key_to_replace: str  # for the GM alone


class SharePage(Page):
    template = "table/share.html"

    only_local: bool
    gm: SharedLink | None
    players: list[SharedLink]
    spectators: SharedLink
    has_units: bool
    display_address: str


@game_page
def share(visit: Visit) -> HttpResponse:
    key = visit.request.POST.get("replace")
    if key:
        replace_link(visit, key)
    response = show(visit, _share_page(visit), follows=[])
    response["Cache-Control"] = "no-store"
    return response


def spectator_address(visit: Visit, page: str) -> str:
    """The spectator link, leading to one of this battle's pages."""
    link = access.link_for(visit.campaign, access.SPECTATOR)
    return f"{network.shareable_origin(visit.request)}{access.path_of(link)}?page=b/{visit.battle}/{page}/"


def replace_link(visit: Visit, key: str) -> None:
    """A link is named by its key, so asking twice replaces it once."""
    if not visit.viewer.is_gm:
        raise door.Forbidden("Only the GM can replace a link.")
    with door.locked(visit.campaign):
        if link := visit.campaign.links.filter(key=key).first():
            access.replace(visit.request, link)
            versions.touch(visit.campaign)


def _share_page(visit: Visit) -> SharePage:
    origin = network.shareable_origin(visit.request)
    forces = [force for force in visit.table.forces.values() if visit.viewer.commands(force.number)]
    has_display = visit.battle is not None and visit.pages.has_units
    return SharePage(
        title="Share links",
        only_local=network.is_only_local(origin),
        gm=shared_link_of(visit, origin, access.GM, "the GM") if visit.viewer.is_gm else None,
        players=[shared_link_of(visit, origin, access.player(force.number), force.name) for force in forces],
        spectators=shared_link_of(visit, origin, access.SPECTATOR, "spectators"),
        has_units=visit.pages.has_units,
        display_address=spectator_address(visit, "display") if has_display else "",
    )


def shared_link_of(visit: Visit, origin: str, viewer: Viewer, holder: str) -> SharedLink:
    link = access.link_for(visit.campaign, viewer)
    address = origin + access.path_of(link)
    return SharedLink(
        role=viewer.role,
        force=viewer.force,
        holder=holder,
        address=address,
        qr_code=_qr_code(address),
        key_to_replace=link.key if visit.viewer.is_gm else "",
    )


@lru_cache(maxsize=256)
def _qr_code(address: str) -> Markup:
    """Black on white in either theme, since some cameras read nothing else."""
    code = segno.make_qr(address, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=3, svgclass=None, lineclass=None))
