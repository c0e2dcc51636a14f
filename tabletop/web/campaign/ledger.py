"""The ledger, and the prices behind it."""

from typing import Annotated

from django.http import HttpResponse
from msgspec import Meta, Struct

from rules.campaign.prices import prices_of
from tabletop.models import LedgerLine
from tabletop.storage.ledger import lines_of
from tabletop.web.campaign.latest import LatestAction, latest_action_of
from tabletop.web.campaign.money import Balance, balance_of, change, figure
from tabletop.web.campaign.paging import Pager
from tabletop.web.campaign.prices_page import prices_page_of
from tabletop.web.forms import Form
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.visit import Visit

LINES_TO_A_PAGE = 50

Number = Annotated[int, Meta(ge=0, lt=2**31)]


class Place(Struct):
    """Lines have no numbers of their own, so they are paged by how many to skip."""

    skip: Number = 0
    force: Number | None = None


class Purse(Fragment):
    template = "campaign/ledger/purse.html"

    force: int
    name: str
    balance: Balance
    is_chosen: bool


class Entry(ViewModel):
    force: int
    force_name: str
    reason: str
    amount: str
    is_income: bool
    balance: str


class Entries(Fragment):
    template = "campaign/ledger/entries.html"

    entries: tuple[Entry, ...]


class LedgerPage(Page):
    template = "campaign/ledger.html"

    prices_url: str
    contracts_url: str
    is_charged: bool
    purses: list[Purse]
    may_adjust: bool
    latest: LatestAction
    entries: Entries
    pager: Pager


@game_page
def ledger(visit: Visit) -> HttpResponse:
    place = Form(Place, visit.request.GET).valid()
    prices, funds = prices_of(visit.table), visit.balances()
    older = place.skip + LINES_TO_A_PAGE
    seen = lines_of(visit.campaign, place.force, with_hidden=visit.viewer.is_gm, seen_by=visit.viewer.force)
    lines = list(seen[place.skip : older + 1])
    whose = f"force={place.force or ''}"
    page = LedgerPage(
        title="Ledger",
        prices_url=visit.url("prices"),
        contracts_url=visit.url("contract_rules"),
        is_charged=prices.charged,
        purses=[
            Purse(number, force.name, balance_of(funds[number], prices), is_chosen=number == place.force)
            for number, force in visit.table.forces.items()
            if not force.gms
        ],
        may_adjust=visit.viewer.is_gm and bool(visit.table.forces),
        latest=latest_action_of(visit),
        entries=_entries(visit, lines[:LINES_TO_A_PAGE]),
        pager=Pager(
            newest_url=f"?{whose}" if place.skip else "",
            older_url=f"?skip={older}&{whose}" if len(lines) > LINES_TO_A_PAGE else "",
        ),
    )
    return show(visit, page, tab=Tab.LEDGER)


@game_page
def prices(visit: Visit) -> HttpResponse:
    return show(visit, prices_page_of(visit), tab=Tab.LEDGER)


def _entries(visit: Visit, lines: list[LedgerLine]) -> Entries:
    """The lines are newest first, so each force's balance is worked backwards."""
    if not lines:
        return Entries(())
    running = visit.balances(before=lines[0].id + 1)
    entries = []
    for line in lines:
        force = visit.table.forces.get(line.force_number)
        entries.append(
            Entry(
                force=line.force_number,
                force_name=force.name if force else "A force that has gone",
                reason=line.reason,
                amount=change(line.amount),
                is_income=line.amount > 0,
                balance=figure(running[line.force_number]),
            )
        )
        running[line.force_number] -= line.amount
    return Entries(tuple(entries))
