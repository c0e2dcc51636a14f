"""The Move screen. Once the phase is over, it leads on to whatever its player has to do next."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpResponse
from markupsafe import Markup
from msgspec import Struct, structs

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.classic.game import CLASSIC
from rules.core.game import Game
from rules.core.phase import Phase
from rules.core.unit import Unit
from tabletop.play.story import Story
from tabletop.web.classic.panels.turn import MOST_TOLD_OF_A_PHASE
from tabletop.web.classic.result import Earlier, earlier_of, lead_on, story_followed
from tabletop.web.forms import Form, nested
from tabletop.web.fragments import Fragment
from tabletop.web.frame import Link
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.guidance import last_phase_end, prompt
from tabletop.web.moves.alpha_strike import card_row_of
from tabletop.web.moves.classic import classic_row_of, posted_move
from tabletop.web.moves.rows import Key, Row
from tabletop.web.names import short_names
from tabletop.web.onward import screen_due, units_due
from tabletop.web.pages import Page, show
from tabletop.web.scenario.marks import ways_off
from tabletop.web.seats.names import own_share
from tabletop.web.stories import LogLine, log_line_of
from tabletop.web.templating import order
from tabletop.web.visit import LOOKS_BACK, Visit

ROWS: dict[Game, Callable[[Visit, Any, str], Row]] = {CLASSIC: classic_row_of, ALPHA_STRIKE: card_row_of}


class Wish(Struct):
    stay: bool = False  # its player has come to correct a move


class Foot(Fragment):
    template = "moves/foot.html"

    prompt: str
    lines: tuple[LogLine, ...]
    move_rest: Markup | None
    onward: Link | None


class MovePage(Page):
    template = "moves/page.html"

    earlier: Earlier | None
    rows: list[Row]
    foot: Foot


@game_page
def move(visit: Visit) -> HttpResponse:
    if visit.game not in ROWS:
        raise Http404
    if "mover" in visit.request.POST and (posted := posted_move(visit, nested(visit.request.POST))):
        visit.give(posted)
    onward, latest = screen_due(visit), _latest_move(visit)
    if onward == visit.url("move"):
        onward = None
    if onward and not Form(Wish, visit.request.GET).valid().stay:
        return lead_on(visit, onward, latest.action.number if latest and latest.news() else 0)
    units = [unit for unit in visit.own_units() if not unit.is_out] if visit.is_open else []
    names = short_names(units)
    page = MovePage(
        title="Move",
        earlier=earlier_of(visit, story_followed(visit)),
        rows=[_row(visit, unit, names[unit.number]) for unit in units],
        foot=Foot(prompt(visit), _lines(visit, latest), _move_rest(visit), _link(onward)),
    )
    return show(visit, page, tab=Tab.UNITS)


def _row(visit: Visit, unit: Unit, name: str) -> Row:
    keys = tuple(Key(way.label, "", way.vals, is_chosen=False) for way in ways_off(visit, unit))
    return structs.replace(ROWS[visit.game](visit, unit, name), ways_off=keys)


def _latest_move(visit: Visit) -> Story | None:
    """The last thing that one of the viewer's units did in this turn's Movement Phase."""
    own = {unit.number for unit in visit.own_units()}
    moves = visit.actions.filter(turn=visit.table.battle.turn, phase=Phase.MOVEMENT)
    stories = (story for story in visit.newest(moves, LOOKS_BACK) if not own.isdisjoint(story.entries[0].units))
    latest = next(stories, None)
    return visit.stories([latest.action])[0] if latest else None


def _lines(visit: Visit, latest: Story | None) -> tuple[LogLine, ...]:
    """That move, which can be undone here, or until there is one, what the last phase left behind."""
    if latest:
        return (log_line_of(visit, latest),)
    ended = last_phase_end(visit)
    return (log_line_of(visit, ended, most=MOST_TOLD_OF_A_PHASE),) if ended and ended.news() else ()


def _move_rest(visit: Visit) -> Markup | None:
    """In Alpha Strike most units simply move."""
    if visit.game is not ALPHA_STRIKE or visit.table.battle.phase is not Phase.MOVEMENT:
        return None
    forces = {unit.force for unit in units_due(visit)}
    return order("move_rest", **own_share(visit, forces.pop())) if len(forces) == 1 else None


def _link(onward: str | None) -> Link | None:
    return Link("On to the attack", f"{onward}?follows=0") if onward else None
