"""The Muster page's search of the catalogue, and its other ways to add units."""

from rules.campaign.prices import is_charged, prices_of
from rules.core.table import Table
from rules.core.wording import counted
from tabletop.catalog.availability.tables import current_tables
from tabletop.catalog.designs import Catalog, Imported
from tabletop.catalog.search import Query
from tabletop.web.campaign.money import money
from tabletop.web.campaign.terms import TERMS
from tabletop.web.forms import Form
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.muster.browsing import Browsing, sections_of
from tabletop.web.muster.budget import BudgetField, ForceTotal, budget_field_of
from tabletop.web.muster.filters import Filters, Place, SearchBox, filters_of, place_of, search_box_of
from tabletop.web.muster.forces import ForcePanel
from tabletop.web.muster.miniatures import spare_miniatures
from tabletop.web.muster.objective_form import offers_objective_form
from tabletop.web.muster.preview import Comparing, Preview, comparing_of, preview_of
from tabletop.web.muster.recruiting import Recruiting, may_hide, must_pay
from tabletop.web.muster.results import Results, results_of
from tabletop.web.muster.wanted import may_generate
from tabletop.web.support.asset_form import offers_asset_form
from tabletop.web.visit import Visit

MOST_ERRORS_SHOWN = 10


class Recruiter(Fragment):
    """A force that units can be added to."""

    template = "muster/search/recruiter.html"

    force: int
    name: str
    is_chosen: bool
    units: int
    total: ForceTotal
    funds: str  # blank unless units are paid for


class WayToGenerator(Fragment):
    template = "muster/search/to_generator.html"

    url: str  # blank for someone who would have to pay for its units


class Fits(Fragment):
    template = "muster/search/fits.html"

    is_offered: bool  # there is a budget
    is_chosen: bool


class Looking(Fragment):
    """The panel that a design is looked at in. On a phone it covers the page, so it repeats how the force stands."""

    template = "muster/search/looking.html"

    preview: Preview | None = None
    force: int = 0
    standing: str = ""


class UploadReport(Fragment):
    template = "muster/search/upload_report.html"

    summary: str = ""  # blank except in answer to an upload
    errors: tuple[str, ...] = ()


class OtherWays(Fragment):
    template = "muster/search/other_ways.html"

    card_form_url: str
    asset_form_url: str
    objective_form_url: str
    hidden: bool | None  # None when the choice is not offered
    free: bool | None
    lists_url: str


class SearchPanel(ViewModel):
    reinforce_url: str
    budget: BudgetField | None
    to_generator: WayToGenerator
    recruiters: list[Recruiter]
    box: SearchBox
    filters: Filters
    place: Place
    fits: Fits
    comparing: Comparing
    results: Results
    looking: Looking
    upload_report: UploadReport
    other_ways: OtherWays


def search_panel_of(
    visit: Visit, recruiting: Recruiting, forces: list[ForcePanel], imported: Imported | None
) -> SearchPanel:
    query, browsing = Form(Query, visit.request.GET).valid(), Form(Browsing, visit.request.GET).valid()
    catalog, tables = Catalog(visit.campaign.game, visit.campaign), current_tables()
    recruiters = _recruiters(visit, recruiting, forces)
    chosen = next(recruiter for recruiter in recruiters if recruiter.is_chosen)
    spare = spare_miniatures(visit, catalog.index, chosen.force) if browsing.owned else None
    sections = sections_of(catalog.index, tables, query, browsing, chosen.total.left, visit.game.points_name, spare)
    preview = preview_of(visit, catalog, browsing, must_pay(visit, recruiting.free))
    has_roster = visit.battle is not None and visit.table.campaign.ongoing
    return SearchPanel(
        reinforce_url=visit.url("reinforce") if has_roster else "",
        budget=budget_field_of(visit),
        to_generator=_way_to_generator(visit, recruiting),
        recruiters=recruiters,
        box=search_box_of(visit, catalog.index, query),
        filters=filters_of(visit, catalog.index, tables, query, browsing, recruiting),
        place=place_of(browsing),
        fits=Fits(chosen.total.left is not None, browsing.fits),
        comparing=comparing_of(catalog, browsing),
        results=results_of(visit, tables, sections, query, browsing, recruiting),
        looking=Looking(preview, chosen.force, _standing(chosen)) if preview else Looking(),
        upload_report=_upload_report(imported) if imported else UploadReport(),
        other_ways=_other_ways(visit, recruiting),
    )


def _way_to_generator(visit: Visit, recruiting: Recruiting) -> WayToGenerator:
    if not may_generate(visit):
        return WayToGenerator("")
    url = f"{visit.url('generate')}?force={recruiting.force}"
    return WayToGenerator(f"{url}&hidden=true" if recruiting.hidden else url)


def _standing(force: Recruiter) -> str:
    total = force.total
    parts = [force.name, counted(force.units, "unit"), f"{total.points:,} {total.points_name}", total.standing]
    return " · ".join(filter(None, [*parts, force.funds]))


def _recruiters(visit: Visit, recruiting: Recruiting, forces: list[ForcePanel]) -> list[Recruiter]:
    funds = visit.balances() if must_pay(visit, recruiting.free) else None
    purses = {number for number, force in visit.table.forces.items() if not force.gms}
    return [
        Recruiter(
            force=force.number,
            name=force.name,
            is_chosen=force.number == recruiting.force,
            units=len(force.units),
            total=force.total,
            funds=_funds(visit.table, funds[force.number]) if funds is not None and force.number in purses else "",
        )
        for force in forces
        if visit.viewer.commands(force.number)
    ]


def _funds(table: Table, balance: int) -> str:
    amount = money(abs(balance), prices_of(table))
    return f"{amount} in debt" if balance < 0 else f"{amount} to spend"


def _upload_report(imported: Imported) -> UploadReport:
    errors = imported.errors + imported.notes
    return UploadReport(f"{imported.summary} {imported.passed_over}".strip(), tuple(errors[:MOST_ERRORS_SHOWN]))


def _form_url(visit: Visit, form: str, recruiting: Recruiting) -> str:
    url = f"{visit.url(form)}?force={recruiting.force}"
    return f"{url}&hidden=true" if recruiting.hidden else url


def _other_ways(visit: Visit, recruiting: Recruiting) -> OtherWays:
    is_gm, in_battle = visit.viewer.is_gm, visit.battle is not None
    may_type_card = TERMS[visit.game].has_typed_cards and in_battle and not must_pay(visit, recruiting.free)
    return OtherWays(
        hidden=recruiting.hidden if may_hide(visit) else None,
        card_form_url=_form_url(visit, "card_form", recruiting) if may_type_card else "",
        objective_form_url=_form_url(visit, "objective_form", recruiting)
        if in_battle and offers_objective_form(visit)
        else "",
        asset_form_url=_form_url(visit, "asset_form", recruiting) if in_battle and offers_asset_form(visit) else "",
        free=recruiting.free if is_gm and not in_battle and is_charged(visit.table) else None,
        lists_url=f"{visit.url('force_list')}?force={recruiting.force}",
    )
