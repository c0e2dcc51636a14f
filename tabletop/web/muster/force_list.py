"""A force coming in from MegaMek or MekBay, and going out to them."""

from django.http import HttpResponse
from msgspec import Struct

from rules.campaign.orders.muster import EnlistAll
from rules.campaign.roster import roster
from rules.classic.unit import ClassicUnit
from rules.core.documents import document_of
from rules.core.errors import Refused, Unreadable
from tabletop.catalog.designs import Catalog
from tabletop.catalog.force_lists import OWN_SECTIONS, Brought, from_link, from_mul
from tabletop.catalog.formats.mekbay import write_link
from tabletop.catalog.formats.mul import SECTIONS, write_mul
from tabletop.catalog.formats.mul.lists import LARGEST_LIST
from tabletop.web.campaign.overview import force_of
from tabletop.web.fields import nested, read_fields
from tabletop.web.guards import game_page
from tabletop.web.muster.muster import must_pay
from tabletop.web.responses import download
from tabletop.web.screens import show
from tabletop.web.visit import Visit


class Form(Struct):
    force: int = 0
    link: str = ""
    sections: list[str] = []
    free: bool = False
    hidden: bool = False


@game_page
def force_list(visit: Visit) -> HttpResponse:
    posted = nested(visit.request.POST)
    form = read_fields(posted or nested(visit.request.GET), Form)
    brought = _bring(visit, form) if "bring" in posted else None
    table = visit.table
    rosters = {number: roster(table, number) for number in table.forces}
    is_classic = table.game.key == "classic"
    return show(
        visit,
        "muster/force_list.html",
        form=form,
        brought=brought,
        forces={number: force.name for number, force in table.forces.items() if visit.viewer.commands(number)},
        sections={section: section in OWN_SECTIONS for section in SECTIONS},
        must_pay=must_pay(visit, waived=False),
        rosters=rosters,
        links={number: write_link(table.forces[number].name, units, is_classic) for number, units in rosters.items()},
    )


def _bring(visit: Visit, form: Form) -> Brought:
    catalog = Catalog(visit.campaign.game, visit.campaign)
    if upload := visit.request.FILES.get("file"):
        try:
            brought = from_mul(upload.read(LARGEST_LIST + 1), catalog, visit.campaign.game, form.sections)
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
    if visit.campaign.game != "classic":
        raise Refused("MegaMek's force lists are for Classic units.")
    units = [unit for unit in roster(visit.table, number) if isinstance(unit, ClassicUnit)]
    return download(write_mul(force.name, units), "application/xml", force.name, ".mul")
