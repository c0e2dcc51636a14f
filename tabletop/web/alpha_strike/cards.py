"""Alpha Strike: a force as a grid of cards, and one card to mark by hand."""

from django.http import HttpResponse
from msgspec import Struct

from rules.alpha_strike.game import ALPHA_STRIKE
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
