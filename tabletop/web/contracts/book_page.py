"""The figures that contracts are played by, for all to read and the GM to change."""

from django.http import HttpResponse

from rules.campaign.contracts.book import BOOKS, EMPLOYERS, TERM_NAMES, TYPES, Book, Modifiers, book_in_use
from rules.core.contracts import MOST_STEPS
from tabletop.web.campaign.latest import LatestAction, latest_action_of
from tabletop.web.campaign.prices_page import Preset
from tabletop.web.forms import Form, NumberField
from tabletop.web.fragments import ViewModel
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.visit import Visit

SWITCHES = {
    "shares_salvage": "Salvage goes by the contract's share",
    "repairs_take_time": "Repairs beyond armour take the rest of the month",
    "rolls_complications": "Roll for complications before a track",
    "combat_pay_follows_term": "The pay term multiplies combat pay too",
    "spends_reputation": "Negotiating uses reputation up",
}
SECTIONS = {
    "For each point of scale": {
        "bv": "BV to a track",
        "pv": "PV to a track",
        "units": "Units (0: any number)",
        "support_points": "Battlefield Support points",
        "largest_scale": "The largest scale",
    },
    "Offers and negotiation": {
        "offers_a_month": "Offers that a player rolls in a month",
        "expedition_months": "An expedition's months: 3 or 6",
        "reputation_steps": "Reputation to use, times scale",
        "rise": "Steps that a term can rise, times scale",
        "swaps": "Swaps of two steps for one",
    },
    "Combat pay and losses, in %": {
        "half_pay": "A defeat or a draw",
        "full_pay": "A win",
        "bonus_pay": "Every objective",
        "loss_value": "A lost unit's worth, of its price",
    },
    "Time": {"travel_months": "Months of travel", "wounds_a_month": "Wounds healed in a month (0: at once)"},
    "Reputation": {
        "success": "Gained by a success",
        "breach": "Lost by a breach",
        "breach_share": "Or this % of it, if more",
        "escape": "Lost by the escape clause",
        "escape_below": "Which opens under this % of the scale",
        "debt": "Lost by debt, each half year",
    },
    "Salvage and complications": {
        "exchange_step": "The step that is Exchange",
        "complication": "The roll for one complication",
        "two_complications": "For two",
    },
}
COLUMNS = {
    "pay": "Pay",
    "support": "Support",
    "battle_loss": "Battle loss",
    "salvage": "Salvage",
    "transport": "Transport",
    "command": "Command",
}


class Cell(ViewModel):
    name: str
    label: str
    value: str


class Grid(ViewModel):
    heading: str
    note: str
    corner: str
    columns: list[str]
    rows: dict[str, list[Cell]]


class Figures(ViewModel):
    switches: list[tuple[str, str, bool]]  # each one's field, its label and whether it is on
    sections: dict[str, list[tuple[str, NumberField]]]  # by heading, each field after its label
    grids: list[Grid]


class BookPage(Page):
    template = "contracts/book.html"

    may_change: bool
    books: list[Preset]
    figures: Figures | None
    latest: LatestAction


@game_page
def contract_rules(visit: Visit) -> HttpResponse:
    book = book_in_use(visit.table)
    page = BookPage(
        title="Rules for contracts",
        may_change=visit.viewer.is_gm,
        books=[Preset(key, each.name, each.book == book) for key, each in BOOKS.items()],
        figures=_figures(book, visit.table.campaign.contract_rules) if book else None,
        latest=latest_action_of(visit),
    )
    return show(visit, page, tab=Tab.LEDGER)


def _figures(book: Book, stored: dict[str, object]) -> Figures:
    form = Form(Book, stored)
    return Figures(
        switches=[(name, label, getattr(book, name)) for name, label in SWITCHES.items()],
        sections={
            heading: [(label, form.number(name)) for name, label in labels.items()]
            for heading, labels in SECTIONS.items()
        },
        grids=[_steps(book), _modifiers(book)],
    )


def _steps(book: Book) -> Grid:
    rows = {
        str(step): [
            Cell(f"{term}.{step}", f"{label}, step {step}", str(book.column(term).get(step, "")))
            for term, label in COLUMNS.items()
        ]
        for step in range(1, MOST_STEPS + 1)
    }
    note = (
        "In %, but for command: 0 is Independent, 1 Liaison, 2 House and 3 Integrated. No term can end on a blank. "
        "A contract that is signed keeps its terms."
    )
    return Grid("The steps table", note, "Step", list(COLUMNS.values()), rows)


def _modifiers(book: Book) -> Grid:
    rows = {}
    for name in EMPLOYERS | TYPES:
        shifts = book.modifiers.get(name, Modifiers())
        rows[name] = [
            Cell(f"modifiers.{name}.{term}", f"{label}, {name}", str(getattr(shifts, term)))
            for term, label in TERM_NAMES.items()
        ]
    note = "The steps that each adds to the terms of an offer that is rolled."
    return Grid("Employers and types", note, "Who or what", list(TERM_NAMES.values()), rows)
