"""What a force's page shows: its units, its spare pilots, its contract and what it has retired."""

from rules.campaign.careers.book import Book, careers_of
from rules.campaign.prices import Prices, prices_of
from rules.campaign.roster import intact, roster
from rules.core.table import Force
from rules.core.unit import Pilot
from tabletop.storage.history import retired_units, unsettled
from tabletop.web.campaign.latest import LatestAction, latest_action_of
from tabletop.web.campaign.lines import PilotLine, pilot_line_of
from tabletop.web.campaign.money import Balance, balance_worth_showing, money, with_cost
from tabletop.web.campaign.paging import Pager, page_of
from tabletop.web.campaign.roster_units import RosterList, roster_list_of
from tabletop.web.campaign.terms import TERMS
from tabletop.web.careers.panels import Careers, career_url, careers_panel_of
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.pages import Page
from tabletop.web.valuing import Total, total_of
from tabletop.web.visit import Visit

RETIRED_TO_A_PAGE = 20
KEEPERS = {"": "A player's", "kept": "The GM's, and kept", "thrown_away": "The GM's, and thrown away after a battle"}


class ForceHeading(Fragment):
    template = "campaign/force/heading.html"

    name: str
    total: Total
    points_name: str
    month: int
    balance: Balance | None


class Spare(ViewModel):
    name: str  # as it is stored, which the order to dismiss checks
    line: PilotLine
    url: str


class HiredSkill(ViewModel):
    field: str
    label: str
    regular: int
    price: int  # of each level better than regular


class Hiring(ViewModel):
    skills: tuple[HiredSkill, ...]
    price: str  # blank when prices are off
    currency: str
    may_name_price: bool
    shown: tuple[tuple[str, int], ...]  # the prices that the form sends back, so that no other sum is paid
    career: tuple[str, int] | None  # the label and the price of hiring one with a career


class Spares(Fragment):
    template = "campaign/force/spares.html"

    force: int
    pilots: tuple[Spare, ...]
    hidden_pilots: tuple[Spare, ...]  # for the GM
    hiring: Hiring | None  # for those who command the force


class Contract(Fragment):
    template = "campaign/force/contract.html"

    force: int
    may_change: bool
    employer: str
    scale: int
    pay_percent: int
    support_percent: int
    reputation: int
    month: int
    gms: str
    keepers: tuple[tuple[str, str], ...] = tuple(KEEPERS.items())


class RetiredUnits(Fragment):
    template = "campaign/force/retired.html"

    units: tuple[tuple[int, str], ...]  # each one's number and name
    may_recall: bool
    pager: Pager


class ForcePage(Page):
    template = "campaign/force.html"

    number: int
    is_commanded: bool
    is_unsettled: bool
    is_charged: bool
    settlement_url: str
    muster_url: str
    lists_url: str
    print_url: str
    heading: ForceHeading
    roster: RosterList
    careers: Careers
    spares: Spares
    contract: Contract
    retired: RetiredUnits
    latest: LatestAction


def force_page_of(visit: Visit, force: Force) -> ForcePage:
    prices, units = prices_of(visit.table, force.number), roster(visit.table, force.number)
    funds = visit.balances()
    balance = None if force.gms else balance_worth_showing(funds[force.number], prices)
    total = total_of(visit.game, intact(units))
    query = f"?force={force.number}"
    return ForcePage(
        title=force.name,
        number=force.number,
        is_commanded=visit.viewer.commands(force.number),
        is_unsettled=bool(unsettled(visit.campaign, [force])),
        is_charged=prices.charged,
        settlement_url=visit.url("settlement", force.number),
        muster_url=visit.url("muster") + query,
        lists_url=visit.url("force_list") + query,
        print_url=visit.url("print") + query,
        heading=ForceHeading(force.name, total, visit.game.points_name, force.month, balance),
        roster=roster_list_of(visit, force, units),
        careers=careers_panel_of(visit, force),
        spares=_spares(visit, force, prices),
        contract=_contract(visit, force),
        retired=_retired(visit, force),
        latest=latest_action_of(visit, docks=True),
    )


def _spares(visit: Visit, force: Force, prices: Prices) -> Spares:
    def listed(pilots: list[Pilot], kind: str) -> tuple[Spare, ...]:
        return tuple(
            Spare(pilot.name, pilot_line_of(visit.game, pilot), career_url(visit, force.number, f"{kind}:{place}"))
            for place, pilot in enumerate(pilots)
        )

    book = careers_of(visit.table, force.number)
    return Spares(
        force=force.number,
        pilots=listed(force.spare_pilots, "spare"),
        hidden_pilots=listed(force.hidden_pilots, "hidden") if visit.viewer.is_gm else (),
        hiring=_hiring(visit, prices, book) if visit.viewer.commands(force.number) else None,
    )


def _hiring(visit: Visit, prices: Prices, book: Book | None) -> Hiring:
    """Where pilots have careers, they are hired as regulars."""
    regular = Pilot()
    return Hiring(
        skills=tuple(
            HiredSkill(field, label, getattr(regular, field), getattr(prices, field))
            for field, label in TERMS[visit.game].skills.items()
            if book is None
        ),
        price=money(prices.hire, prices) if prices.charged else "",
        currency=prices.currency,
        may_name_price=prices.charged and visit.viewer.is_gm,
        shown=tuple((name, int(getattr(prices, name))) for name in ("charged", "hire", "gunnery", "piloting")),
        career=(with_cost("With a career", book.price, prices), book.price) if book else None,
    )


def _contract(visit: Visit, force: Force) -> Contract:
    return Contract(
        force=force.number,
        may_change=visit.viewer.is_gm,
        employer=force.employer,
        scale=force.scale,
        pay_percent=force.pay_percent,
        support_percent=force.support_percent,
        reputation=force.reputation,
        month=force.month,
        gms=force.gms,
    )


def _retired(visit: Visit, force: Force) -> RetiredUnits:
    rows = retired_units(visit.campaign, force.number)
    if not visit.viewer.is_gm:
        rows = rows.filter(hidden=False)
    units, pager = page_of(visit, rows.only("number", "name"), RETIRED_TO_A_PAGE, "retired")
    return RetiredUnits(tuple((unit.number, unit.name) for unit in units), visit.viewer.commands(force.number), pager)
