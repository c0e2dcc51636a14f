"""The page behind the top bar: the order of play, who is done, what has happened, and how the last phase ended."""

from django.http import Http404, HttpResponse

from rules.core import teams
from rules.core.conduct import APP_SEAT, acting_place, in_the_open, is_always_awaited
from rules.core.pace import Pace
from rules.core.seats import Place
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.goes import DoneButton, done_button_of, is_conducted, progress_of, seat_name, task_of
from tabletop.web.guards import game_page
from tabletop.web.guidance import last_phase_end, prompt
from tabletop.web.pages import Page, show
from tabletop.web.stories import LogLine, ShortStory, log_line_of, short_story_of
from tabletop.web.table.progress import PhaseStep, phase_track_of
from tabletop.web.visit import Visit

MOST_LINES = 24  # of this phase's actions


class GoLine(ViewModel):
    force: int
    side: str
    units: int
    is_over: bool
    is_current: bool


class Goes(Fragment):
    template = "table/this_turn/goes.html"

    phases: tuple[PhaseStep, ...]
    prompt: str
    goes: tuple[GoLine, ...]


class SeatLine(ViewModel):
    force: int
    name: str
    state: str
    button: DoneButton | None


class WaitSwitch(ViewModel):
    place: Place
    waits: bool


class Players(Fragment):
    template = "table/this_turn/players.html"

    seats: tuple[SeatLine, ...]
    switch: WaitSwitch | None


class PlayedSoFar(Fragment):
    template = "table/this_turn/played.html"

    lines: tuple[LogLine, ...]


class TurnPage(Page):
    template = "table/this_turn.html"

    goes: Goes
    players: Players
    played: PlayedSoFar
    ended: ShortStory | None
    log_url: str


@game_page
def this_turn(visit: Visit) -> HttpResponse:
    if not visit.has_players:
        raise Http404
    ended = last_phase_end(visit)
    page = TurnPage(
        title="This turn",
        goes=Goes(phase_track_of(visit.table), prompt(visit), _go_lines(visit) if is_conducted(visit) else ()),
        players=_players(visit) if is_conducted(visit) else Players((), None),
        played=_played_so_far(visit),
        ended=short_story_of(visit, ended) if ended else None,
        log_url=visit.url("log"),
    )
    return show(visit, page)


def _played_so_far(visit: Visit) -> PlayedSoFar:
    battle = visit.table.battle
    stories = visit.newest(visit.actions.filter(turn=battle.turn, phase=battle.phase, undone=False), MOST_LINES)
    return PlayedSoFar(tuple(log_line_of(visit, story) for story in stories))


def _go_lines(visit: Visit) -> tuple[GoLine, ...]:
    progress = progress_of(visit)
    return tuple(
        GoLine(go.side[0], teams.name_of(visit.table, go.side), go.units, not go.left, go is progress.go)
        for go in progress.goes
    )


def _players(visit: Visit) -> Players:
    table, own = visit.table, visit.place
    if table.battle.pace is Pace.EVERY_PHASE:
        return Players((), None)
    playing = {acting_place(table, unit) for unit in in_the_open(table) if not unit.is_out}
    places = sorted({*playing, *progress_of(visit).awaited, *([own] if own else [])})
    switch = WaitSwitch(own, is_always_awaited(table, own)) if own else None
    return Players(tuple(_seat_line(visit, place) for place in places), switch)


def _seat_line(visit: Visit, place: Place) -> SeatLine:
    battle, progress = visit.table.battle, progress_of(visit)
    name = seat_name(visit, place)
    if place in progress.awaited:
        due = progress.due[place]
        state = f"yet {task_of(battle.phase, due)}" if due else "yet to say"
        return SeatLine(place.force, name, state, done_button_of(visit, place))
    not_yet = DoneButton("Not yet", place, battle.turn, battle.phase, done=False)
    may_say = place.seat != APP_SEAT and visit.viewer.commands(place.force)
    return SeatLine(place.force, name, "done", not_yet if may_say else None)
