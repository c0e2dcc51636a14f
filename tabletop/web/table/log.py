"""The log, a page at a time, and every die of one action."""

from typing import Annotated

from django.http import Http404, HttpResponse
from msgspec import Meta, Struct

from tabletop.play.story import Story
from tabletop.web.forms import Form
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show, show_part
from tabletop.web.stories import LogLine, log_line_of
from tabletop.web.table.every_die import every_die_of
from tabletop.web.visit import Visit

PAGE = 40

Number = Annotated[int, Meta(ge=0, lt=2**31)]


class Filter(Struct):
    unit: Number | None = None
    before: Number | None = None


class UnitChoice(ViewModel):
    number: int
    name: str
    is_chosen: bool


class HeadedLine(ViewModel):
    heading: str  # of the phase, over the first of its lines
    line: LogLine


class LogLines(Fragment):
    template = "table/log/lines.html"

    lines: tuple[HeadedLine, ...]


class Paging(Fragment):
    template = "table/log/paging.html"

    unit: int | None
    is_newest: bool
    older_than: int | None


class LogPage(Page):
    template = "table/log.html"

    units: list[UnitChoice]
    lines: LogLines
    paging: Paging


@game_page
def log(visit: Visit) -> HttpResponse:
    chosen = Form(Filter, visit.request.GET).valid()
    stories, older_than = _one_page(visit, chosen)
    page = LogPage(
        title="Log",
        units=[UnitChoice(number, unit.name, number == chosen.unit) for number, unit in visit.table.units.items()],
        lines=_lines(visit, stories),
        paging=Paging(chosen.unit, is_newest=not chosen.before, older_than=older_than),
    )
    return show(visit, page, tab=Tab.LOG)


@game_page
def every_die(visit: Visit, number: int) -> HttpResponse:
    stories = visit.stories(visit.actions.filter(number=number))
    if not stories:
        raise Http404
    return show_part("table/log/every_die.html", every_die_of(stories[0]))


def _one_page(visit: Visit, chosen: Filter) -> tuple[list[Story], int | None]:
    """Its stories, and if there are older ones, the action that they come before."""
    actions = visit.actions
    if chosen.unit is not None:
        if chosen.unit not in visit.table.units and not visit.viewer.is_gm:
            return [], None
        actions = visit.actions_involving(chosen.unit)
    if chosen.before is not None:
        actions = actions.filter(number__lt=chosen.before)
    stories = visit.newest(actions, PAGE + 1)
    return stories[:PAGE], stories[PAGE - 1].action.number if len(stories) > PAGE else None


def _lines(visit: Visit, stories: list[Story]) -> LogLines:
    lines, last_heading = [], ""
    for story in stories:
        action = story.action
        phase = visit.game.edition(action.rules).name_of(action.phase)
        heading = f"Turn {action.turn} · {phase}" if phase else last_heading
        lines.append(HeadedLine("" if heading == last_heading else heading, log_line_of(visit, story)))
        last_heading = heading
    return LogLines(tuple(lines))
