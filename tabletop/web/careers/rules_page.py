"""The figures that careers are played by, which the GM can change."""

from django.http import HttpResponse

from rules.campaign.careers.book import Book, ColumnName, careers_of, presets_for
from rules.campaign.careers.training import STARTING_TOKENS
from rules.core.unit import Pilot
from tabletop.web.campaign.latest import LatestAction, latest_action_of
from tabletop.web.campaign.prices_page import Preset
from tabletop.web.campaign.terms import TERMS
from tabletop.web.fragments import ViewModel
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.visit import Visit

FIGURES = {
    "most": "Most careers in a force",
    "free": "Careers begun for nothing",
    "price": "The price of another",
    "starting_points": "A new pilot has to spend",
    "most_each": "Most for one, after a battle",
    "most_in_all": "Most for all, times scale (0: no limit)",
    "absent_percent": "Per cent for one who sat out",
    "best_pilot": "The most valuable pilot's bonus",
}
SWITCHES = {
    "from_profit": "Shares come out of what the bill leaves, and not the combat pay",
    "any_ability": "Any ability can be learnt, and not only Edge abilities",
}


class Level(ViewModel):
    label: int
    total: int
    handicap: int


class ColumnTable(ViewModel):
    name: str
    heading: str
    levels: tuple[Level, ...]
    has_handicaps: bool


class CareerRulesPage(Page):
    template = "careers/rules.html"

    may_change: bool
    presets: list[Preset]
    is_on: bool
    figures: list[tuple[str, str, int]]  # each field's name, label and value
    switches: list[tuple[str, str, bool]]
    columns: list[ColumnTable]
    latest: LatestAction


@game_page
def career_rules(visit: Visit) -> HttpResponse:
    book = careers_of(visit.table)
    page = CareerRulesPage(
        title="Pilots' careers",
        may_change=visit.viewer.is_gm and visit.campaign.ongoing,
        presets=[Preset(key, each.name, each.book == book) for key, each in presets_for(visit.game).items()],
        is_on=book is not None,
        figures=[(name, label, getattr(book, name)) for name, label in FIGURES.items() if book],
        switches=[(name, label, getattr(book, name)) for name, label in SWITCHES.items() if book],
        columns=_columns(visit, book) if book else [],
        latest=latest_action_of(visit),
    )
    return show(visit, page, tab=Tab.CAMPAIGN)


def _columns(visit: Visit, book: Book) -> list[ColumnTable]:
    regular = Pilot()
    scales: dict[ColumnName, tuple[str, int, int]] = {  # its heading, where it starts, and which way it goes
        "gunnery": (TERMS[visit.game].skills["gunnery"], regular.gunnery, -1),
        "piloting": ("Piloting", regular.piloting, -1),
        "tokens": ("Edge tokens", STARTING_TOKENS, 1),
        "abilities": ("Abilities", 0, 1),
    }
    tables = []
    for name, (heading, start, way) in scales.items():
        column = book.column(name)
        levels = [
            Level(start + way * step, total, column.handicap_at(step)) for step, total in enumerate(column.totals, 1)
        ]
        if levels:
            tables.append(ColumnTable(name, heading, tuple(levels), bool(column.handicaps)))
    return tables
