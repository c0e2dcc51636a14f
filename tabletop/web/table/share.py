"""The share page: the viewer's own link and every weaker one."""

from functools import lru_cache
from typing import NamedTuple

import segno
from django.http import HttpResponse
from markupsafe import Markup

from tabletop.models import Link
from tabletop.play import access, door
from tabletop.server import network
from tabletop.storage import store
from tabletop.web.guards import game_page
from tabletop.web.screens import show
from tabletop.web.visit import Visit


class Shared(NamedTuple):
    link: Link
    address: str


@game_page
def share(visit: Visit) -> HttpResponse:
    if visit.request.method == "POST" and (key := visit.request.POST.get("replace")):
        _replace(visit, key)
    origin = network.shareable_origin(visit.request)
    players = [access.player(force) for force in visit.table.forces if visit.viewer.commands(force)]
    viewers = [*players, access.SPECTATOR, *([access.GM] if visit.viewer.is_gm else [])]
    links = [access.link_for(visit.campaign, viewer) for viewer in viewers]
    shared = [Shared(link, origin + access.path_of(link)) for link in links]
    response = show(visit, "table/share.html", shared=shared, only_local=network.is_only_local(origin))
    response["Cache-Control"] = "no-store"
    return response


def _replace(visit: Visit, key: str) -> None:
    """A link is named by its key, so asking twice replaces it once."""
    if not visit.viewer.is_gm:
        raise door.Forbidden("Only the GM can replace a link.")
    with door.locked(visit.campaign):
        if link := visit.campaign.links.filter(key=key).first():
            access.replace(visit.request, link)
            store.touch(visit.campaign)


@lru_cache(maxsize=256)
def qr_code(address: str) -> Markup:
    """Black on white in either theme, since some cameras read nothing else."""
    code = segno.make_qr(address, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=3, svgclass=None, lineclass=None))


def spectator_address(visit: Visit, page: str) -> str:
    """The spectator link, leading to one of this battle's pages."""
    link = access.link_for(visit.campaign, access.SPECTATOR)
    return f"{network.shareable_origin(visit.request)}{access.path_of(link)}?page=b/{visit.battle}/{page}/"


template_globals = [qr_code, spectator_address]
