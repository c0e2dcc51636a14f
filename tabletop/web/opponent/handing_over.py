"""Giving forces and units to the app, and taking them back."""

from django.http import Http404, HttpResponse
from markupsafe import Markup

from rules.core.automatic import is_automatic
from rules.core.table import Force
from rules.opponent.turn import automatic_units
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.templating import order
from tabletop.web.visit import Visit


class Handover(ViewModel):
    label: str
    is_on: bool
    fields: Markup


class ForceHandover(Fragment):
    template = "opponent/force.html"

    number: int
    name: str
    may_change: bool
    whole: Handover
    units: tuple[Handover, ...]


class HandoverPage(Page):
    template = "opponent/forces.html"

    forces: list[ForceHandover]
    screen_url: str


@game_page
def automatic(visit: Visit) -> HttpResponse:
    if not visit.pages.has_units:
        raise Http404
    forces = [_force(visit, force) for force in visit.table.forces.values()]
    screen_url = f"{visit.url('opponent')}?stay=true" if visit.is_open and automatic_units(visit.table) else ""
    return show(visit, HandoverPage("Automatic opponent", forces, screen_url))


def _force(visit: Visit, force: Force) -> ForceHandover:
    table, number = visit.table, force.number
    units = []
    for unit in table.fielded(number):
        is_on = is_automatic(table, unit)
        units.append(Handover(unit.name, is_on, order("give_to_app", force=number, unit=unit.number, on=not is_on)))
    fields = order("give_to_app", force=number, on=not force.automatic)
    whole = Handover(f"The app runs {force.name}", force.automatic, fields)
    return ForceHandover(number, force.name, visit.is_open and visit.viewer.commands(number), whole, tuple(units))
