"""The battle report, and the download of the log."""

from itertools import groupby

from django.http import HttpResponse, StreamingHttpResponse
from django.utils.text import slugify

from rules.core.report import Moment, Report
from rules.core.standings import standings
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.responses import streamed
from tabletop.web.scenario.objectives import ObjectivesReport, objectives_report_of
from tabletop.web.table.force_report import ForceReport, force_report_of
from tabletop.web.table.progress import StandingsChart, result_of, standings_chart_of
from tabletop.web.table.share import spectator_address
from tabletop.web.table.spreadsheet import csv_chunks
from tabletop.web.table.summary import summary_of
from tabletop.web.visit import Visit


class Verdict(Fragment):
    template = "table/report/verdict.html"

    battle_name: str
    turn: int
    result: str
    winner: int | None
    is_campaign: bool
    campaign_url: str
    finish_url: str
    csv_url: str


class TurningPoint(ViewModel):
    heading: str
    text: str
    detail: str


class Turn(ViewModel):
    number: int
    moments: tuple[TurningPoint, ...]


class TurningPoints(Fragment):
    template = "table/report/turning_points.html"

    turns: tuple[Turn, ...]
    is_over: bool


class ReportPage(Page):
    template = "table/report.html"

    verdict: Verdict
    objectives: ObjectivesReport | None
    chart: StandingsChart | None
    turning_points: TurningPoints
    forces: list[ForceReport]
    address: str


@game_page
def report(visit: Visit) -> HttpResponse:
    table, summary = visit.table, summary_of(visit)
    by_turn = standings(table)
    fielded = [force for number, force in table.forces.items() if table.fielded(number) or summary.removed_from(number)]
    page = ReportPage(
        title="Battle report",
        verdict=_verdict(visit),
        objectives=objectives_report_of(visit),
        chart=standings_chart_of(table, by_turn),
        turning_points=TurningPoints(turns_of(summary), table.battle.over),
        forces=[force_report_of(visit, force, summary, by_turn) for force in fielded],
        address=spectator_address(visit, "report"),
    )
    return show(visit, page)


@game_page
def log_csv(visit: Visit) -> StreamingHttpResponse:
    name = visit.campaign.name if visit.battle is None else visit.table.battle.name
    filename = f"{slugify(name) or 'battle'}-log.csv"
    return streamed(visit.request, csv_chunks(visit), "text/csv; charset=utf-8", filename)


def _verdict(visit: Visit) -> Verdict:
    battle, is_gm, is_campaign = visit.table.battle, visit.viewer.is_gm, visit.campaign.ongoing
    return Verdict(
        battle_name=battle.name,
        turn=battle.turn,
        result=result_of(visit.table),
        winner=battle.winner,
        is_campaign=is_campaign,
        campaign_url=visit.campaign_url("campaign") if battle.over and (is_gm or is_campaign) else "",
        finish_url=visit.url("dashboard") + "?tool=finish" if is_gm and not battle.over else "",
        csv_url=visit.url("log_csv"),
    )


def turns_of(summary: Report) -> tuple[Turn, ...]:
    turns = groupby(summary.turning_points, key=lambda moment: moment.turn)
    return tuple(Turn(number, tuple(map(_turning_point, moments))) for number, moments in turns)


def _turning_point(moment: Moment) -> TurningPoint:
    return TurningPoint(moment.heading, moment.text, moment.detail)
