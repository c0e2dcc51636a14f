"""A force coming in from MegaMek, MekBay or a saved force, and going out to them."""

from django.http import HttpResponse
from django.urls import reverse
from msgspec import Struct

from rules.campaign.orders.muster import EnlistAll
from rules.campaign.prices import Amount
from rules.campaign.roster import roster
from rules.classic.unit import ClassicUnit
from rules.core.documents import document_of
from rules.core.errors import Refused, Unreadable
from rules.registry import GAMES
from tabletop.catalog.designs import Catalog
from tabletop.catalog.force_lists import Brought, can_bring, from_link, from_mul, from_saved_force
from tabletop.catalog.formats.mul import can_be_listed, write_mul
from tabletop.catalog.formats.mul.lists import LARGEST_LIST
from tabletop.models import Campaign
from tabletop.play import access, saved_forces
from tabletop.web.campaign.overview import force_of
from tabletop.web.campaign.terms import TERMS
from tabletop.web.forms import Form
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.muster.force_list_bill import bill_for, brought_on_bill
from tabletop.web.muster.force_list_page import force_lists_page_of
from tabletop.web.muster.recruiting import may_hide, must_pay
from tabletop.web.pages import show
from tabletop.web.responses import download, go_to
from tabletop.web.starting import start_once
from tabletop.web.visit import Visit


class Bringing(Struct):
    force: int = 0
    link: str = ""
    saved: str = ""  # the slug of a saved force that this browser holds a link to
    sections: list[str] = []
    free: bool = False
    hidden: bool = False


class Saving(Struct):
    save: int  # a force


class Buying(Struct):
    force: int
    sealed: str
    quoted: Amount


@game_page
def force_list(visit: Visit) -> HttpResponse:
    posted = visit.request.POST
    brought: Brought | None = None
    bill = None
    asked = Form(Bringing, visit.request.GET).valid()
    if "save" in posted:
        return _save(visit, Form(Saving, posted).valid().save)
    if "buy" in posted:
        buying = Form(Buying, posted).valid()
        force, brought = buying.force, brought_on_bill(visit, buying.sealed)
        _enlist(visit, force, brought, buying.quoted)
    elif "bring" in posted:
        form = Form(Bringing, posted).valid()
        force, brought = form.force, _read_list(visit, form)
        if brought.units and must_pay(visit, form.free) and visit.viewer.commands(force):
            if not visit.viewer.is_gm:
                _leave_out_what_has_no_price(brought)
            bill = bill_for(visit, force, brought)
            brought = None
        elif brought.units:
            _enlist(visit, force, brought)
    else:
        force = asked.force
    return show(visit, force_lists_page_of(visit, force, asked.saved, brought, bill), tab=Tab.MUSTER)


def _leave_out_what_has_no_price(brought: Brought) -> None:
    """Whoever wrote the list could give its pilots anything."""
    pilots = [unit.pilot for unit in brought.units]
    if any(pilot.abilities or pilot.edge or pilot.edge_tokens for pilot in pilots):
        brought.notes.append("Pilots' abilities and Edge are not for sale, and are left out. The GM can give them.")
    for pilot in pilots:
        pilot.abilities, pilot.edge, pilot.edge_tokens = [], 0, 0


def _save(visit: Visit, force: int) -> HttpResponse:
    table, address = visit.table, visit.request.META["REMOTE_ADDR"]
    saved = start_once(visit.request, lambda: saved_forces.save_force(table, force, roster(table, force), address))
    return go_to(visit.request, reverse("enter", args=(saved.slug,)))


def _enlist(visit: Visit, force: int, brought: Brought, quoted: int | None = None) -> None:
    sheets = list(map(document_of, brought.units))
    visit.give(
        EnlistAll(
            force=force,
            sheets=sheets,
            command_abilities=brought.command_abilities,
            bought=quoted is not None,
            quoted=quoted,
        )
    )


def _read_list(visit: Visit, form: Bringing) -> Brought:
    catalog = Catalog(visit.campaign.game, visit.campaign)
    if upload := visit.request.FILES.get("file"):
        rules = visit.table.latest_rules if visit.table.battle_number is None else visit.table.rules
        try:
            brought = from_mul(upload.read(LARGEST_LIST + 1), catalog, form.sections, rules)
        except Unreadable as error:
            raise Unreadable(f"{upload.name}: {error}") from error
    elif form.saved or saved_forces.is_link(form.link):
        brought = _read_saved_force(visit, form, catalog)
    elif form.link:
        brought = from_link(form.link, catalog)
    else:
        raise Refused("Choose a file, or paste a link.")
    for unit in brought.units:
        unit.hidden = (unit.hidden and visit.viewer.is_gm) or (form.hidden and may_hide(visit))
    return brought


def _read_saved_force(visit: Visit, form: Bringing, catalog: Catalog) -> Brought:
    saved = _held_force(visit, form.saved) if form.saved else saved_forces.linked_force(form.link)
    if not can_bring(GAMES[saved.game], visit.game):
        raise Refused(f"{saved.name} is a force for {GAMES[saved.game].name}, and this game is {visit.game.name}.")
    # Its owner could type any value, and here the value is the price.
    typed_values = visit.viewer.is_gm or not must_pay(visit, waived=False)
    brought = from_saved_force(saved_forces.units_of(saved), visit.game, catalog, typed_values)
    brought.command_abilities = saved_forces.command_abilities_of(saved)
    return brought


def _held_force(visit: Visit, slug: str) -> Campaign:
    link = access.admit(visit.request, slug)
    if link is None or not link.campaign.is_saved_force:
        raise Refused("This browser has no working link to that force.")
    return link.campaign


@game_page
def mul(visit: Visit, number: int) -> HttpResponse:
    force = force_of(visit, number)
    if not TERMS[visit.game].has_record_sheets:
        raise Refused("MegaMek's force lists are for Classic units.")
    units = [unit for unit in roster(visit.table, number) if isinstance(unit, ClassicUnit) and can_be_listed(unit)]
    return download(write_mul(force.name, units), "application/xml", force.name, ".mul")
