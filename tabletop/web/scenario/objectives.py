"""Each side's objectives and how it stands with them, for the scenario's page and the battle report."""

from rules.core.table import Table
from rules.scenario.scoring import Line, Score, name_of_side
from rules.scenario.wording import deed_of, task_of
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.scenario.bar import scores_of, verdict_of
from tabletop.web.visit import Visit


class ObjectiveLine(ViewModel):
    name: str
    task: str
    state: str
    deeds: tuple[str, ...]  # what each unit that counts has done, or has had done to it
    points: int
    is_met: bool


class SideObjectives(Fragment):
    template = "scenario/objectives.html"

    part: str
    force: int
    name: str
    points: int
    lines: tuple[ObjectiveLine, ...]


class ObjectivesReport(Fragment):
    template = "scenario/report.html"

    name: str
    url: str
    verdict: str  # blank until the battle is over
    sides: tuple[SideObjectives, ...]


def objectives_of(visit: Visit) -> tuple[SideObjectives, ...]:
    return tuple(_side(visit.table, score) for score in scores_of(visit))


def objectives_report_of(visit: Visit) -> ObjectivesReport | None:
    mission = visit.table.battle.mission
    if mission is None:
        return None
    verdict = f"By the objectives: {verdict_of(visit)}." if visit.table.battle.over else ""
    return ObjectivesReport(mission.scenario.name, visit.url("scenario"), verdict, objectives_of(visit))


def _side(table: Table, score: Score) -> SideObjectives:
    lines = tuple(_line(table, line) for line in score.lines)
    return SideObjectives(score.part, score.forces[0], name_of_side(table, score), score.points, lines)


def _line(table: Table, line: Line) -> ObjectiveLine:
    objective, progress = line
    deeds = tuple(deed_of(table, objective, table.units[number]) for number in progress.units)
    return ObjectiveLine(
        objective.name, task_of(objective, table.game), progress.state, deeds, progress.points, progress.is_met
    )
