"""The Muster page's search of the catalogue, and its other ways to add units."""

from urllib.parse import urlencode

from rules.campaign.prices import is_charged, prices_of
from rules.campaign.trade import buying_price
from rules.core.table import Table
from tabletop.catalog.designs import Imported
from tabletop.catalog.formats.units import READERS
from tabletop.catalog.search import Index, Listing, Query
from tabletop.catalog.stock import IMPORT_COMMAND, has_full_catalog
from tabletop.storage.ledger import balances
from tabletop.web.campaign.money import money
from tabletop.web.campaign.terms import TERMS
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.muster.forces import ForcePanel
from tabletop.web.muster.recruiting import Recruiting, must_pay
from tabletop.web.visit import Visit

MOST_RESULTS = 60
MOST_ERRORS_SHOWN = 10


class Recruiter(Fragment):
    """A force that units can be added to."""

    template = "muster/search/recruiter.html"

    force: int
    name: str
    is_chosen: bool
    units: int
    points: int
    unvalued: int  # units that the points leave out
    points_name: str
    funds: str  # blank unless units are paid for


class SearchBox(Fragment):
    template = "muster/search/box.html"

    words: str
    designs: int


class ChoiceFilter(ViewModel):
    name: str
    label: str
    options: tuple[str, ...]
    chosen: str


class RangeFilter(ViewModel):
    name: str
    label: str
    least: int | None
    most: int | None


class ClearFilters(Fragment):
    """Its address keeps the words that are searched for, so it changes as they are typed."""

    template = "muster/search/clear.html"

    url: str


class Filters(Fragment):
    template = "muster/search/filters.html"

    choices: tuple[ChoiceFilter, ...]
    ranges: tuple[RangeFilter, ...]
    count: int  # that are set
    clear: ClearFilters | None


class Stocking(ViewModel):
    """For the macro of muster/stocking.html."""

    suffixes: tuple[str, ...]
    command: str  # which fetches the catalogue; empty once it is there


class Result(ViewModel):
    key: str
    name: str
    facts: str
    price: str  # blank unless it is paid for
    cost: int
    is_uploaded: bool
    is_published: bool  # said only where a namesake is not
    by_hand: int
    points: int | None


class Results(Fragment):
    template = "muster/search/results.html"

    force: int
    points_name: str
    listed: tuple[Result, ...]
    found: int
    has_more: bool
    unvalued: int  # that a filter by points cannot judge
    stocking: Stocking


class UploadReport(Fragment):
    template = "muster/search/upload_report.html"

    summary: str = ""  # blank except in answer to an upload
    errors: tuple[str, ...] = ()


class OtherWays(Fragment):
    template = "muster/search/other_ways.html"

    card_form_url: str
    hidden: bool | None  # None when the choice is not offered
    free: bool | None
    lists_url: str


class SearchPanel(ViewModel):
    reinforce_url: str
    recruiters: list[Recruiter]
    box: SearchBox
    filters: Filters
    results: Results
    upload_report: UploadReport
    other_ways: OtherWays


def search_panel_of(
    visit: Visit,
    index: Index,
    query: Query,
    recruiting: Recruiting,
    forces: list[ForcePanel],
    imported: Imported | None,
) -> SearchPanel:
    has_roster = visit.battle is not None and visit.table.campaign.ongoing
    return SearchPanel(
        reinforce_url=visit.url("reinforce") if has_roster else "",
        recruiters=_recruiters(visit, recruiting, forces),
        box=SearchBox(query.q, len(index.listings)),
        filters=_filters(visit, index, query, recruiting),
        results=_results(visit, index.search(query), query, recruiting),
        upload_report=_upload_report(imported) if imported else UploadReport(),
        other_ways=_other_ways(visit, recruiting),
    )


def stocking_of() -> Stocking:
    return Stocking((*READERS, ".zip"), "" if has_full_catalog() else IMPORT_COMMAND)


def _recruiters(visit: Visit, recruiting: Recruiting, forces: list[ForcePanel]) -> list[Recruiter]:
    funds = balances(visit.campaign, with_hidden=visit.viewer.is_gm) if must_pay(visit, recruiting.free) else None
    return [
        Recruiter(
            force=force.number,
            name=force.name,
            is_chosen=force.number == recruiting.force,
            units=len(force.units),
            points=force.total.points,
            unvalued=force.total.unvalued,
            points_name=visit.game.points_name,
            funds="" if funds is None else _funds(visit.table, funds[force.number]),
        )
        for force in forces
        if visit.viewer.commands(force.number)
    ]


def _funds(table: Table, balance: int) -> str:
    amount = money(abs(balance), prices_of(table))
    return f"{amount} in debt" if balance < 0 else f"{amount} to spend"


def _filters(visit: Visit, index: Index, query: Query, recruiting: Recruiting) -> Filters:
    return Filters(
        choices=(
            ChoiceFilter("type", "Type", tuple(index.choices["type"]), query.type),
            ChoiceFilter("tech", "Tech base", tuple(index.choices["tech"]), query.tech),
            ChoiceFilter("role", "Role", tuple(index.choices["role"]), query.role),
        ),
        ranges=(
            RangeFilter("tons", "Tons", query.tons_from, query.tons_to),
            RangeFilter("year", "Year", query.year_from, query.year_to),
            RangeFilter("points", visit.game.points_name, query.points_from, query.points_to),
        ),
        count=query.filter_count,
        clear=_clear_filters(query, recruiting) if query.filter_count else None,
    )


def _clear_filters(query: Query, recruiting: Recruiting) -> ClearFilters:
    kept = {
        "force": recruiting.force,
        "q": query.q,
        "hidden": str(recruiting.hidden).lower(),
        "free": str(recruiting.free).lower(),
    }
    return ClearFilters(f"?{urlencode(kept)}")


def _results(visit: Visit, found: list[Listing], query: Query, recruiting: Recruiting) -> Results:
    is_buying = must_pay(visit, recruiting.free)
    listed = found[:MOST_RESULTS]
    unpublished = {listing.name for listing in listed if listing.points_source != "published"}
    return Results(
        force=recruiting.force,
        points_name=visit.game.points_name,
        listed=tuple(_result(visit.table, listing, is_buying, unpublished) for listing in listed),
        found=len(found),
        has_more=len(found) > MOST_RESULTS,
        unvalued=sum(listing.points is None for listing in found) if query.limits_points else 0,
        stocking=stocking_of(),
    )


def _result(table: Table, listing: Listing, is_buying: bool, unpublished: set[str]) -> Result:
    facts = [
        f"{listing.tons:g} t" if listing.tons else "",
        listing.role or listing.type_name,
        listing.tech.replace("Inner Sphere", "IS"),
        str(listing.year or ""),
    ]
    cost = buying_price(table, listing.tons, listing.tech, listing.points) if is_buying else 0
    return Result(
        key=listing.key,
        name=listing.name,
        facts=" · ".join(fact for fact in facts if fact),
        price=money(cost, prices_of(table)) if is_buying else "",
        cost=cost,
        is_uploaded=listing.source == "library",
        is_published=listing.points_source == "published" and listing.name in unpublished,
        by_hand=listing.by_hand,
        points=listing.points,
    )


def _upload_report(imported: Imported) -> UploadReport:
    errors = imported.errors + imported.notes
    return UploadReport(f"{imported.summary} {imported.passed_over}".strip(), tuple(errors[:MOST_ERRORS_SHOWN]))


def _card_form_url(visit: Visit, recruiting: Recruiting) -> str:
    url = f"{visit.url('card_form')}?force={recruiting.force}"
    return f"{url}&hidden=true" if recruiting.hidden else url


def _other_ways(visit: Visit, recruiting: Recruiting) -> OtherWays:
    is_gm, in_battle = visit.viewer.is_gm, visit.battle is not None
    may_type_card = TERMS[visit.game].has_typed_cards and in_battle and not must_pay(visit, recruiting.free)
    return OtherWays(
        card_form_url=_card_form_url(visit, recruiting) if may_type_card else "",
        hidden=recruiting.hidden if is_gm and in_battle else None,
        free=recruiting.free if is_gm and not in_battle and is_charged(visit.table) else None,
        lists_url=f"{visit.url('force_list')}?force={recruiting.force}",
    )
