"""The scenario's own page: the briefing, the objectives, the marks on every unit, and who has held what."""

from django.http import HttpResponse

from rules.core.mission import parts_in, questions
from rules.core.scenario import Arrival, Mission
from rules.core.wording import counted, listed
from rules.scenario.limits import limit_of
from rules.scenario.scoring import Score, name_of_side
from rules.scenario.shipped import SCENARIOS
from rules.scenario.wording import terms_of
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.scenario.bar import Asked, answers_of, scores_of
from tabletop.web.scenario.marks import UnitMarks, marks_of
from tabletop.web.scenario.objectives import SideObjectives, objectives_of
from tabletop.web.valuing import total_of
from tabletop.web.visit import Visit


class Offer(ViewModel):
    """For the macro `offers` of scenario/parts.html."""

    name: str
    about: str
    url: str


class SideBrief(Fragment):
    template = "scenario/side.html"

    part: str
    objectives: SideObjectives
    secret: str
    is_secret_folded: bool  # for a GM, who may be playing the other side
    strength: str
    is_over_limit: bool
    arrivals: tuple[str, ...]


class Answers(Fragment):
    template = "scenario/answers.html"

    questions: tuple[Asked, ...]


class ScenarioPage(Page):
    template = "scenario/page.html"

    briefing: str = ""
    terms: str = ""
    sides: tuple[SideBrief, ...] = ()
    units: tuple[tuple[UnitMarks, ...], ...] = ()  # by side
    answers: Answers | None = None
    offers: tuple[Offer, ...] = ()
    editor_url: str = ""  # for the GM


def offers_at(editor_url: str) -> tuple[Offer, ...]:
    return tuple(Offer(each.name, each.about, f"{editor_url}?scenario={key}") for key, each in SCENARIOS.items())


@game_page
def scenario(visit: Visit) -> HttpResponse:
    mission = visit.table.battle.mission
    editor_url = visit.url("edit_scenario") if visit.viewer.is_gm and visit.is_open else ""
    offers = offers_at(editor_url) if editor_url else ()
    if mission is None:
        return show(visit, ScenarioPage("Scenario", offers=offers, editor_url=editor_url), follows=[])
    sides = zip(scores_of(visit), objectives_of(visit), strict=True)
    page = ScenarioPage(
        title=mission.scenario.name,
        briefing=mission.scenario.briefing,
        terms=terms_of(mission.scenario, visit.table.battle.conditions),
        sides=tuple(_side(visit, mission, score, objectives) for score, objectives in sides),
        units=tuple(_marks(visit, score) for score in scores_of(visit)),
        answers=_answers(visit, mission),
        offers=offers,
        editor_url=editor_url,
    )
    return show(visit, page)


def _side(visit: Visit, mission: Mission, score: Score, objectives: SideObjectives) -> SideBrief:
    table, brief = visit.table, mission.scenario.brief(score.part)
    is_ours = parts_in(table, table.battle).get(visit.viewer.force or 0) == score.part
    fighters = [unit for unit in table.fielded() if unit.force in score.forces and not unit.design.is_objective]
    points, limit = total_of(visit.game, fighters).points, limit_of(brief, visit.game)
    strength = f"{points:,} of {limit:,}" if limit else f"{points:,}"
    number = f"{len(fighters)} of {counted(brief.most_units, 'unit')}" if brief.most_units else ""
    arrivals = (arrival for arrival in mission.scenario.arrivals if arrival.side == score.part)
    return SideBrief(
        part=score.part,
        objectives=objectives,
        secret=brief.secret if is_ours or visit.viewer.is_gm or table.battle.over else "",
        is_secret_folded=visit.viewer.is_gm and not table.battle.over,
        strength=f"{strength} {visit.game.points_name} · {number or counted(len(fighters), 'unit')}",
        is_over_limit=0 < limit < points or 0 < brief.most_units < len(fighters),
        arrivals=tuple(_arrival(arrival, name_of_side(table, score)) for arrival in arrivals),
    )


def _marks(visit: Visit, score: Score) -> tuple[UnitMarks, ...]:
    return tuple(marks_of(visit, unit, unit.name) for unit in visit.table.fielded() if unit.force in score.forces)


def _arrival(arrival: Arrival, side: str) -> str:
    who = listed(arrival.units) if arrival.units else f"{arrival.share}% of {side}"
    return f"Arriving on turn {arrival.turn}: {who}" + (f", by {arrival.where}" if arrival.where else "")


def _answers(visit: Visit, mission: Mission) -> Answers:
    """Those that have been given, newest first, to be put right."""
    given = []
    for question in questions(visit.table.battle)[::-1] if visit.is_open else ():
        if holder := mission.holders.get(question.key):
            name = question.objective.name
            given.append(Asked(name, question.turn, f"{name}, turn {question.turn}", answers_of(visit), holder))
    return Answers(tuple(given))
