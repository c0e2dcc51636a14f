"""The miniatures that a player owns. The list is their browser's: it serves in every game, and nobody else sees it."""

from collections import Counter

from django.http import HttpResponse

from rules.core.errors import Refused
from tabletop.catalog.designs import Catalog
from tabletop.catalog.miniatures import LONGEST_LIST, read_miniatures
from tabletop.catalog.search import Index
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.valuing import counted_in
from tabletop.web.visit import Visit


class MiniaturesPage(Page):
    template = "muster/miniatures.html"

    text: str
    owned: int
    unknown: list[str]
    muster_url: str
    longest: int = LONGEST_LIST


@game_page
def miniatures(visit: Visit) -> HttpResponse:
    if "miniatures" in visit.request.POST:
        text = "\n".join(visit.request.POST["miniatures"].splitlines())
        if len(text) > LONGEST_LIST:
            raise Refused(f"The list can be at most {LONGEST_LIST:,} letters long.")
        visit.request.session["miniatures"] = text
    text = list_of(visit)
    owned = read_miniatures(text, Catalog(visit.campaign.game, visit.campaign).index)
    query = visit.request.GET.copy()
    query["owned"] = "true" if owned.counts else "false"
    page = MiniaturesPage(
        title="My miniatures",
        text=text,
        owned=owned.counts.total(),
        unknown=owned.unknown,
        muster_url=f"{visit.url('muster')}?{query.urlencode()}",
    )
    return show(visit, page, tab=Tab.MUSTER, follows=[])


def list_of(visit: Visit) -> str:
    text: str = visit.request.session.get("miniatures", "")
    return text


def spare_miniatures(visit: Visit, index: Index, force: int) -> Counter[str]:
    """By chassis, those that the force does not use already."""
    return read_miniatures(list_of(visit), index).spare(unit.design for unit in counted_in(visit, force))
