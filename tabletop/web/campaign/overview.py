"""The campaign page, and a force's page."""

from collections import Counter
from typing import Annotated, Any

from django.http import Http404, HttpResponse
from msgspec import Meta, Struct

from rules.campaign import trade
from rules.campaign.orders.books import LONGEST_NOTES
from rules.campaign.prices import PRESETS, STARTING_FUNDS, is_charged, prices_of
from rules.campaign.repairs import is_dead
from rules.campaign.roster import condition_of, points_of, roster
from rules.core.orders.referee import LONGEST_NOTE
from rules.core.table import Force
from tabletop.storage.history import battles_of, retired_units, unsettled
from tabletop.storage.ledger import balances
from tabletop.web.fields import nested, read_fields
from tabletop.web.guards import game_page
from tabletop.web.screens import show
from tabletop.web.visit import Visit

BATTLES_TO_A_PAGE = 5
UNITS_TO_A_FORCE = 24  # on the campaign page; a force's own page has them all
WRECKS_TO_A_FORCE = 4
RETIRED_TO_A_PAGE = 20
SECRETS_SHOWN = 20  # the log has the rest


class Place(Struct):
    """Where a list that is shown newest first has been paged to."""

    before: Annotated[int, Meta(ge=0, lt=2**31)] | None = None


def force_of(visit: Visit, number: int) -> Force:
    if number not in visit.table.forces:
        raise Http404
    return visit.table.forces[number]


def _page(visit: Visit, rows: Any, size: int) -> tuple[list[Any], int | None]:
    """One page of numbered rows, and the number that the next starts before."""
    before = read_fields(nested(visit.request.GET), Place).before
    page = list((rows if before is None else rows.filter(number__lt=before)).order_by("-number")[: size + 1])
    return page[:size], page[size - 1].number if len(page) > size else None


@game_page
def campaign(visit: Visit) -> HttpResponse:
    rows = battles_of(visit.campaign).defer("details")
    battles, older = _page(visit, rows, BATTLES_TO_A_PAGE)
    context: dict[str, Any] = {"battles": battles, "older": older, "root": visit.campaign_url("enter")}
    if not visit.campaign.ongoing:
        return show(visit, "campaign/one_off.html", **context, presets=PRESETS, funds=STARTING_FUNDS)
    table = visit.table
    return show(
        visit,
        "campaign/campaign.html",
        **context,
        rosters={number: roster(table, number, UNITS_TO_A_FORCE, WRECKS_TO_A_FORCE) for number in table.forces},
        sizes=Counter(unit["force"] for unit in table.units.stored.values()),
        balances=balances(visit.campaign),
        prices=prices_of(table),
        unsettled=unsettled(visit.campaign, table.forces.values()),
        most_listed=UNITS_TO_A_FORCE,
        longest_notes=LONGEST_NOTES,
        longest_note=LONGEST_NOTE,
        secrets=visit.stories(visit.actions.filter(secret=True, undone=False)[:SECRETS_SHOWN])
        if visit.viewer.is_gm
        else [],
    )


@game_page
def force(visit: Visit, number: int) -> HttpResponse:
    table, shown = visit.table, force_of(visit, number)
    rows = retired_units(visit.campaign, number)
    rows = rows if visit.viewer.is_gm else rows.filter(hidden=False)
    retired, older = _page(visit, rows.values_list("number", "name", named=True), RETIRED_TO_A_PAGE)
    return show(
        visit,
        "campaign/force.html",
        force=shown,
        units=roster(table, number),
        selling_price=lambda unit: trade.selling_price(table, unit),
        is_unsettled=bool(unsettled(visit.campaign, [shown])),
        retired=retired,
        older=older,
        balance=balances(visit.campaign)[number],
        prices=prices_of(table),
    )


template_globals = [condition_of, is_charged, is_dead, points_of, trade.is_somebody]
