"""The whole table on one screen: the GM's dashboard, which others see without its tools, and the table display."""

from itertools import islice

from django.http import HttpResponse

from rules.core.standings import standings
from tabletop.web.fragments import Fragment
from tabletop.web.games import Tab
from tabletop.web.guards import game_page, public_page
from tabletop.web.guidance import last_force_standing, prompt
from tabletop.web.pages import Page, show
from tabletop.web.stories import LogLine, log_line_of
from tabletop.web.table.display import display_page_of
from tabletop.web.table.forces import Forces, forces_in_play
from tabletop.web.table.progress import PhaseStep, StandingsChart, phase_track_of, result_of, standings_chart_of
from tabletop.web.table.tools import GmTools, Tool, gm_tools_of, has_tools, open_tool
from tabletop.web.visit import Visit

LOG_LINES = 12


class StateOfPlay(Fragment):
    template = "table/dashboard/state_of_play.html"

    phases: tuple[PhaseStep, ...]
    prompt: str
    offers_to_finish: bool


class LiveLog(Fragment):
    template = "table/dashboard/live_log.html"

    lines: tuple[LogLine, ...]
    log_url: str


class DashboardPage(Page):
    template = "table/dashboard.html"

    result: str
    state_of_play: StateOfPlay | None
    forces: Forces
    tools: GmTools | None
    chart: StandingsChart | None
    log: LiveLog
    report_url: str
    share_url: str
    display_url: str


@game_page
def dashboard(visit: Visit) -> HttpResponse:
    table, tool = visit.table, open_tool(visit)
    by_turn, yet_to_act = standings(table), table.game.yet_to_act(table)
    page = DashboardPage(
        title="Table",
        result=result_of(table),
        state_of_play=None if table.battle.over else _state_of_play(visit, tool),
        forces=forces_in_play(visit, by_turn, yet_to_act, tool=tool),
        tools=gm_tools_of(visit, tool) if has_tools(visit) else None,
        chart=standings_chart_of(table, by_turn),
        log=_live_log(visit),
        report_url=visit.url("report"),
        share_url=visit.url("share"),
        display_url=visit.url("display"),
    )
    return show(visit, page, tab=Tab.TABLE)


@public_page
def display(visit: Visit) -> HttpResponse:
    return show(visit, display_page_of(visit))


def _state_of_play(visit: Visit, tool: Tool | None) -> StateOfPlay:
    offers_to_finish = has_tools(visit) and tool is not Tool.FINISH and last_force_standing(visit) is not None
    return StateOfPlay(phase_track_of(visit.table), prompt(visit), offers_to_finish)


def _live_log(visit: Visit) -> LiveLog:
    stories = islice(visit.lately(), LOG_LINES)
    return LiveLog(tuple(log_line_of(visit, story) for story in stories), visit.url("log"))
