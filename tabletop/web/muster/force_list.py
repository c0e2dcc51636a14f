"""A force coming in from MegaMek or MekBay, and going out to them."""

from django.http import HttpResponse
from msgspec import Struct

from rules.campaign.orders.muster import EnlistAll
from rules.campaign.roster import roster
from rules.classic.unit import ClassicUnit
from rules.core.documents import document_of
from rules.core.errors import Refused, Unreadable
from tabletop.catalog.designs import Catalog
from tabletop.catalog.force_lists import Brought, from_link, from_mul
from tabletop.catalog.formats.mul import write_mul
from tabletop.catalog.formats.mul.lists import LARGEST_LIST
from tabletop.web.campaign.overview import force_of
from tabletop.web.campaign.terms import TERMS
from tabletop.web.forms import Form
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.muster.force_list_page import force_lists_page_of
from tabletop.web.muster.recruiting import must_pay
from tabletop.web.pages import show
from tabletop.web.responses import download
from tabletop.web.visit import Visit


class Bringing(Struct):
    force: int = 0
    link: str = ""
    sections: list[str] = []
    free: bool = False
    hidden: bool = False


@game_page
def force_list(visit: Visit) -> HttpResponse:
    is_bringing = "bring" in visit.request.POST
    form = Form(Bringing, visit.request.POST if is_bringing else visit.request.GET).valid()
    brought = _bring(visit, form) if is_bringing else None
    return show(visit, force_lists_page_of(visit, form.force, brought), tab=Tab.MUSTER)


def _bring(visit: Visit, form: Bringing) -> Brought:
    catalog = Catalog(visit.campaign.game, visit.campaign)
    if upload := visit.request.FILES.get("file"):
        try:
            brought = from_mul(upload.read(LARGEST_LIST + 1), catalog, form.sections)
        except Unreadable as error:
            raise Unreadable(f"{upload.name}: {error}") from error
    elif form.link:
        brought = from_link(form.link, catalog)
    else:
        raise Refused("Choose a file, or paste a link.")
    for unit in brought.units:
        unit.hidden = visit.viewer.is_gm and (unit.hidden or form.hidden)
    if brought.units:
        bought = must_pay(visit, form.free)
        visit.give(EnlistAll(force=form.force, sheets=list(map(document_of, brought.units)), bought=bought))
    return brought


@game_page
def mul(visit: Visit, number: int) -> HttpResponse:
    force = force_of(visit, number)
    if not TERMS[visit.game].has_record_sheets:
        raise Refused("MegaMek's force lists are for Classic units.")
    units = [unit for unit in roster(visit.table, number) if isinstance(unit, ClassicUnit)]
    return download(write_mul(force.name, units), "application/xml", force.name, ".mul")
