"""The ledger, and the prices behind it."""

from collections import Counter
from typing import Annotated

from django.http import HttpResponse
from msgspec import Meta, Struct

from rules.campaign.prices import PRESETS, prices_of
from tabletop.storage.ledger import balances, lines_of
from tabletop.web.fields import nested, read_fields
from tabletop.web.guards import game_page
from tabletop.web.screens import show
from tabletop.web.visit import Visit

LINES_TO_A_PAGE = 50

Number = Annotated[int, Meta(ge=0, lt=2**31)]


class Place(Struct):
    """Lines have no numbers of their own, so they are paged by how many to skip."""

    skip: Number = 0
    force: Number | None = None


@game_page
def ledger(visit: Visit) -> HttpResponse:
    place = read_fields(nested(visit.request.GET), Place)
    lines = lines_of(visit.campaign, place.force)
    page = list(lines[place.skip : place.skip + LINES_TO_A_PAGE + 1])
    running = balances(visit.campaign, before=page[0].id + 1) if page else Counter()
    rows = []
    for line in page[:LINES_TO_A_PAGE]:
        rows.append((line, running[line.force_number]))
        running[line.force_number] -= line.amount
    return show(
        visit,
        "campaign/ledger.html",
        rows=rows,
        place=place,
        older=place.skip + LINES_TO_A_PAGE if len(page) > LINES_TO_A_PAGE else None,
        balances=balances(visit.campaign),
        prices=prices_of(visit.table),
    )


@game_page
def prices(visit: Visit) -> HttpResponse:
    return show(visit, "campaign/prices.html", prices=prices_of(visit.table), presets=PRESETS)
