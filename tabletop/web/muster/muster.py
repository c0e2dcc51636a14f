"""Muster: find units, add them to a force and crew them. It serves a battle and a campaign's roster alike."""

from django.http import HttpResponse
from msgspec import Struct

from rules.campaign.prices import Amount
from tabletop.catalog.designs import Catalog, Imported
from tabletop.play import topics
from tabletop.web.forms import Form
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.muster.muster_page import muster_page_of
from tabletop.web.muster.recruiting import Recruiting, enlist, must_pay, recruiting_of, upload
from tabletop.web.pages import show
from tabletop.web.visit import Visit


class Adding(Struct):
    add: str = ""  # a design's key in the catalogue
    quoted: Amount | None = None


@game_page
def muster(visit: Visit) -> HttpResponse:
    recruiting = recruiting_of(visit)
    imported = _add_units(visit, recruiting)
    page = muster_page_of(visit, recruiting, imported)
    # A buyer is shown their balance, which changes outside the battle too.
    follows = [topics.PLAY] if must_pay(visit, recruiting.free) else None
    return show(visit, page, tab=Tab.MUSTER, follows=follows)


def _add_units(visit: Visit, recruiting: Recruiting) -> Imported | None:
    """Enlist the design or read the files that were posted, if any. Returns what became of the files."""
    adding = Form(Adding, visit.request.POST).valid()
    if adding.add:
        enlist(visit, Catalog(visit.campaign.game, visit.campaign).design(adding.add), recruiting, quoted=adding.quoted)
        return None
    files = visit.request.FILES.getlist("files")
    return upload(visit, files, recruiting) if files else None
