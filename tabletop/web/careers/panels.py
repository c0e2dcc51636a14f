"""Careers on other pages: a force's named pilots and its roll of honour, and their share as it settles up."""

from markupsafe import Markup

from rules.campaign.careers.book import careers_of
from rules.campaign.careers.earnings import fought_in, named_pilots
from rules.campaign.careers.orders import has_uncounted_wounds
from rules.campaign.careers.training import handicap_of
from rules.campaign.prices import prices_of
from rules.campaign.settlement import Settlement
from rules.core.table import Force
from rules.core.unit import Pilot
from tabletop.web.campaign.lines import PilotLine, pilot_line_of, pilot_name
from tabletop.web.campaign.money import money
from tabletop.web.careers.dossier import fallen_of
from tabletop.web.careers.insignia import insignia_of
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.visit import Visit


class PilotRow(ViewModel):
    url: str
    insignia: Markup
    line: PilotLine
    note: str


class Careers(Fragment):
    template = "careers/force.html"

    pilots: tuple[PilotRow, ...] | None  # None when the force is played without careers
    handicap: str  # their average; blank for none
    rules_url: str
    fallen: tuple[PilotRow, ...]


class Shares(Fragment):
    template = "careers/shares.html"

    force_url: str
    has_pilots: bool
    currency: str
    most_each: int
    share: int | None
    candidates: tuple[tuple[int | str, str], ...]
    best: int | None
    in_wrecks: tuple[tuple[str, str], ...]  # the name and page of each whose fate no sheet tells


def career_url(visit: Visit, force: int, seat: str) -> str:
    return f"{visit.campaign_url('career', force)}?seat={seat}"


def careers_panel_of(visit: Visit, force: Force) -> Careers:
    def row(seat: str, pilot: Pilot, note: str) -> PilotRow:
        url = career_url(visit, force.number, seat)
        return PilotRow(url, insignia_of(pilot), pilot_line_of(visit.game, pilot), note)

    fallen = tuple(row(seat, each.pilot, f"Fell in {each.name}") for seat, each in fallen_of(visit, force).items())
    book, prices = careers_of(visit.table, force.number), prices_of(visit.table)
    if book is None:
        return Careers(None, "", "", fallen)
    named = named_pilots(visit.table, force.number)
    rows = []
    for pilot, career, unit in named:
        seat = f"unit:{unit.number}" if unit else f"spare:{force.spare_pilots.index(pilot)}"
        rows.append(row(seat, pilot, f"{unit.name if unit else 'No unit'} · {money(career.points, prices)} to spend"))
    handicaps = sum(handicap_of(book, each.pilot) for each in named)
    average = f"{round(handicaps / len(named), 1):g}" if handicaps else ""
    return Careers(tuple(rows), average, visit.url("career_rules"), fallen)


def shares_of(visit: Visit, force: Force, battle: int, plan: Settlement) -> Shares | None:
    book = careers_of(visit.table, force.number)
    if book is None:
        return None
    present = fought_in(visit.table, force.number, battle)
    candidates = tuple((unit, pilot_name(pilot)) for unit, pilot in present.items())
    named = named_pilots(visit.table, force.number)
    in_wrecks = tuple(
        (pilot_name(pilot), career_url(visit, force.number, f"unit:{unit.number}"))
        for pilot, _, unit in named
        if unit and unit.is_destroyed and has_uncounted_wounds(unit) and not pilot.hits
    )
    return Shares(
        force_url=visit.url("force", force.number),
        has_pilots=bool(named if book.absent_percent else present),
        currency=prices_of(visit.table).currency,
        most_each=book.most_each,
        share=plan.pilots_share,
        candidates=(*candidates, ("", "Nobody")) if candidates else (),
        best=plan.best_pilot,
        in_wrecks=in_wrecks,
    )
