"""Generate a force, or the rest of one, look it over, and take it."""

import re
from typing import Annotated

from django.http import HttpResponse
from msgspec import Meta, Struct

from rules.campaign.orders.budget import EnlistGenerated
from rules.campaign.orders.roster import Limit
from rules.core.documents import document_of
from rules.core.errors import Refused
from rules.core.formations.types import FORMATION_TYPES, GROUPINGS
from rules.core.unit import LONGEST_NAME, Name
from tabletop.catalog.availability.tables import Tables, current_tables
from tabletop.catalog.designs import Catalog
from tabletop.catalog.generator.wishes import MOST_UNITS
from tabletop.play.new_game import EMPTY_FORCES
from tabletop.web.forms import Form
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.muster.draft import Draft, draft_of, read_token, unit_of
from tabletop.web.muster.recruiting import Recruiting, recruiting_of
from tabletop.web.muster.wanted import Wanted, WishForm, may_generate, wish_form_of, with_defaults
from tabletop.web.pages import Page, show
from tabletop.web.responses import go_to
from tabletop.web.visit import Visit


class Taken(Struct):
    token: Annotated[str, Meta(max_length=600)]
    group: Name = ""


class Taking(Struct, kw_only=True):
    take: Annotated[list[Taken], Meta(min_length=1, max_length=MOST_UNITS)]
    joining: dict[int, Name] = {}
    beside: Annotated[int, Meta(ge=0, le=9999)]
    faction: Name
    year: Annotated[int, Meta(ge=2005, le=9999)]
    budget: Limit = 0
    grouping: Name
    formation: Name = ""


class GeneratorPage(Page):
    template = "muster/generator/page.html"

    muster_url: str
    wish: WishForm
    draft: Draft


@game_page
def generate(visit: Visit) -> HttpResponse:
    recruiting = recruiting_of(visit)
    if not (recruiting.force and visit.pages.has_units and may_generate(visit)):
        return go_to(visit.request, visit.url("muster"))
    catalog, tables = Catalog(visit.campaign.game, visit.campaign), current_tables()
    if "beside" in visit.request.POST:
        _take(visit, Form(Taking, visit.request.POST).valid(), recruiting, catalog, tables)
        return go_to(visit.request, f"{visit.url('muster')}?force={_next_force(visit, recruiting.force)}")
    form = Form(Wanted, visit.request.GET)
    wanted = with_defaults(visit, form, recruiting.force, tables)
    page = GeneratorPage(
        title="Generate a force",
        muster_url=f"{visit.url('muster')}?force={recruiting.force}",
        wish=wish_form_of(visit, form, wanted, recruiting, catalog.index, tables),
        draft=draft_of(visit, wanted, recruiting, catalog, tables),
    )
    return show(visit, page, tab=Tab.MUSTER)


def _take(visit: Visit, taking: Taking, recruiting: Recruiting, catalog: Catalog, tables: Tables) -> None:
    if taking.grouping not in GROUPINGS or taking.formation not in ("", *FORMATION_TYPES):
        raise Refused("There is no such formation.")
    faction = tables.factions.find(taking.faction)
    sheets = []
    for taken in taking.take:
        unit = unit_of(read_token(taken.token, catalog), catalog, 0, recruiting.force)
        unit.hidden = recruiting.hidden
        if taken.group:
            unit.group, unit.grouping, unit.formation = taken.group, taking.grouping, taking.formation
        sheets.append(document_of(unit))
    order = EnlistGenerated(
        force=recruiting.force,
        sheets=sheets,
        beside=taking.beside,
        faction=faction.key,
        year=taking.year,
        name=_new_name(visit, recruiting.force, faction.name_in(taking.year)[:LONGEST_NAME]),
        budget=taking.budget if visit.viewer.is_gm and visit.battle is not None else 0,
        joining=taking.joining,
    )
    visit.give(order)


def _new_name(visit: Visit, force: int, faction: str) -> str:
    """A force that nobody has named takes its faction's name, unless another has it."""
    name = visit.table.forces[force].name
    is_unnamed = name in dict(EMPTY_FORCES) or re.fullmatch("Force [0-9]+", name)
    return faction if is_unnamed and all(other.name != faction for other in visit.table.forces.values()) else ""


def _next_force(visit: Visit, force: int) -> int:
    """One that still has no units, so that it is a tap away."""
    empty = (other for other in visit.table.forces if visit.viewer.commands(other) and not visit.table.fielded(other))
    return next(empty, force)
