"""Alpha Strike: a force as a grid of cards, and one card to mark by hand."""

from collections.abc import Iterable

from django.http import HttpResponse
from msgspec import Struct

from rules.alpha_strike.game import ALPHA_STRIKE, is_due
from rules.alpha_strike.heat import heat_after_end_phase
from rules.alpha_strike.questions import modes_of
from rules.alpha_strike.unit import AlphaStrikeUnit
from tabletop.play import topics
from tabletop.web.alpha_strike.card_page import card_page_of
from tabletop.web.alpha_strike.force import force_page_of
from tabletop.web.forms import Form
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.pages import show
from tabletop.web.visit import Visit


class Shown(Struct):
    force: int | None = None


@game_page
def cards(visit: Visit) -> HttpResponse:
    visit.require(ALPHA_STRIKE)
    shown = Form(Shown, visit.request.GET).valid()
    return show(visit, force_page_of(visit, shown.force), tab=Tab.UNITS)


@game_page
def card(visit: Visit, number: int) -> HttpResponse:
    unit = visit.unit(number, AlphaStrikeUnit)
    follows = [topics.unit(number), topics.roll_call(visit.table.battle.number)]
    return show(visit, card_page_of(visit, unit), tab=Tab.UNITS, follows=follows)


def unit_names(units: Iterable[AlphaStrikeUnit], blank: str = "") -> dict[int | str, str]:
    """TEMPORARY. The options of a list to pick a unit from."""
    options: dict[int | str, str] = {"": blank} if blank else {}
    return options | {unit.number: unit.name for unit in units}


template_globals = [modes_of, is_due, heat_after_end_phase, unit_names]  # TEMPORARY
