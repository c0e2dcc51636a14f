"""A pilot's page: their record, and what they can do with their earnings."""

from typing import Annotated

from django.http import Http404, HttpResponse
from markupsafe import Markup
from msgspec import Meta, Struct

from rules.campaign.careers.book import Book, ColumnName, careers_of
from rules.campaign.careers.orders import career_price, has_uncounted_wounds, why_no_career
from rules.campaign.careers.training import handicap_of, learnable, next_price
from rules.campaign.prices import is_charged, prices_of
from rules.campaign.repairs import is_dead
from rules.core.pilots.career import Career
from rules.core.table import Force
from rules.core.unit import Pilot, Unit
from rules.core.wording import counted
from tabletop.web.campaign.latest import LatestAction, latest_action_of
from tabletop.web.campaign.lines import pilot_name
from tabletop.web.campaign.money import money, with_cost
from tabletop.web.campaign.overview import force_of
from tabletop.web.campaign.terms import TERMS
from tabletop.web.careers.dossier import Dossier, battle_names, dossier_of, fallen_of
from tabletop.web.careers.insignia import draw_insignia, other_insignia
from tabletop.web.forms import Form
from tabletop.web.fragments import ViewModel
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.visit import Visit


class Whereabouts(Struct):
    seat: Annotated[str, Meta(max_length=20)] = ""  # as "unit:3", "spare:0", "hidden:0" or "fallen:0"


class Step(ViewModel):
    column: str
    label: str
    price: int
    is_affordable: bool


class Lesson(ViewModel):
    ability: str
    title: str
    text: str


class Earnings(ViewModel):
    points: int
    to_spend: str
    spent: str
    handicap: int
    steps: tuple[Step, ...]
    next_ability: Step | None
    lessons: tuple[Lesson, ...]


class Beginning(ViewModel):
    label: str
    price: int
    starting_points: str
    needs_name: bool
    obstacle: str


class CareerPage(Page):
    template = "careers/career.html"

    force: int
    force_name: str
    force_url: str
    campaign_url: str
    unit: int | None  # only if the viewer can give it orders now
    whereabouts: str
    dossier: Dossier
    earnings: Earnings | None
    beginning: Beginning | None
    fates: tuple[tuple[str, str], ...]
    insignia: tuple[tuple[int, Markup], ...]
    latest: LatestAction


@game_page
def career(visit: Visit, number: int) -> HttpResponse:
    force = force_of(visit, number)
    pilot, unit, whereabouts = _find(visit, force, Form(Whereabouts, visit.request.GET).valid().seat)
    if unit and not (visit.viewer.owns(unit) and unit.battle is None and unit.design.fixed_skill is None):
        unit = None
    book = careers_of(visit.table, force.number)
    trainee = None if is_dead(pilot) else unit
    choices = other_insignia(pilot) if trainee and pilot.full_name else ()
    page = CareerPage(
        title=pilot_name(pilot),
        force=force.number,
        force_name=force.name,
        force_url=visit.url("force", force.number),
        campaign_url=visit.url("enter"),
        unit=unit.number if unit else None,
        whereabouts=whereabouts,
        dossier=dossier_of(visit, pilot, battle_names(visit)),
        earnings=_earnings(visit, book, pilot, pilot.career, trainee) if book and pilot.career else None,
        beginning=_beginning(visit, book, trainee) if book and trainee and not pilot.career else None,
        fates=_fates(visit, unit) if unit and has_uncounted_wounds(unit) else (),
        insignia=tuple((choice, draw_insignia(choice)) for choice in choices),
        latest=latest_action_of(visit, docks=True),
    )
    return show(visit, page, tab=Tab.CAMPAIGN)


def _find(visit: Visit, force: Force, seat: str) -> tuple[Pilot, Unit | None, str]:
    """The pilot, any unit that they have, and where they are in words."""
    for unit in visit.table.units.values():
        if unit.force == force.number and seat == f"unit:{unit.number}":
            return unit.pilot, unit, unit.name if unit.battle is None else f"{unit.name}, in battle"
    for kind, spares in ("spare", force.spare_pilots), ("hidden", force.hidden_pilots if visit.viewer.is_gm else []):
        for place, pilot in enumerate(spares):
            if seat == f"{kind}:{place}":
                return pilot, None, "needs a unit to fight or train"
    if fallen := fallen_of(visit, force).get(seat):
        return fallen.pilot, None, f"fell in {fallen.name}"
    raise Http404


def _earnings(visit: Visit, book: Book, pilot: Pilot, career: Career, trainee: Unit | None) -> Earnings:
    prices = prices_of(visit.table)
    skills = TERMS[visit.game].skills
    labels: dict[ColumnName, str] = {
        "gunnery": f"Train {skills['gunnery'].lower()} to {pilot.gunnery - 1}",
        "piloting": f"Train piloting to {pilot.piloting - 1}",
        "tokens": f"Go up to {counted(pilot.edge_tokens + 1, 'Edge token')}",
        "abilities": "Learn an ability",
    }
    steps = {}
    for column, label in labels.items():
        price = next_price(book, pilot, column)
        if trainee and price is not None:
            steps[column] = Step(column, f"{label} · {money(price, prices)}", price, price <= career.points)
    next_ability = steps.pop("abilities", None)
    return Earnings(
        points=career.points,
        to_spend=money(career.points, prices),
        spent=money(career.spent, prices),
        handicap=handicap_of(book, pilot),
        steps=tuple(steps.values()),
        next_ability=next_ability,
        lessons=_lessons(book, trainee, visit.game.key) if trainee and next_ability else (),
    )


def _lessons(book: Book, unit: Unit, game: str) -> tuple[Lesson, ...]:
    plays = ((held, held.ability.play_in(game)) for held in learnable(book, unit, game))
    lessons = (Lesson(held.text, held.title, play.text) for held, play in plays if play)
    return tuple(sorted(lessons, key=lambda lesson: lesson.title))


def _beginning(visit: Visit, book: Book, unit: Unit) -> Beginning:
    prices, price = prices_of(visit.table), career_price(visit.table, book, unit.force)
    return Beginning(
        label=with_cost("Begin a career", price, prices),
        price=price,
        starting_points=money(book.starting_points, prices),
        needs_name=not unit.pilot.full_name,
        obstacle=why_no_career(visit.table, book, unit.force, Pilot(name="Anyone")),
    )


def _fates(visit: Visit, unit: Unit) -> tuple[tuple[str, str], ...]:
    """A blank one is rolled for."""
    if unit.pilot.hits and is_charged(visit.table) and not visit.viewer.is_gm:
        return () if is_dead(unit.pilot) else (("killed", "Killed"),)
    return ("", "Roll 2D6"), ("unhurt", "Unhurt"), ("wounded", "Wounded"), ("killed", "Killed")
