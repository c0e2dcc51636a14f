"""Whose go it is, in the words of the top bar and the table display."""

from collections import Counter
from typing import NamedTuple

from rules.core import seats, teams
from rules.core.conduct import (
    APP_SEAT,
    Go,
    awaited_seats,
    due_by_seat,
    is_always_awaited,
    is_calling_goes,
    is_contested,
    key_of,
    order_of_goes,
)
from rules.core.mission import holds_up_the_phase, open_questions
from rules.core.pace import Pace
from rules.core.phase import Phase
from rules.core.seats import Place
from rules.opponent.turn import is_the_apps_go
from tabletop.storage.versions import once_a_version
from tabletop.web.fragments import ViewModel
from tabletop.web.visit import Visit

MOST_NAMED = 2  # players who are waited for
VERBS = {Phase.MOVEMENT: "move", Phase.WEAPON_ATTACK: "fire"}
USUAL_VERB = "attack with"
LAST_CALLS = {  # to a seat that has no unit due, and has yet to say that it is done
    Phase.INITIATIVE: "Ready?",
    Phase.WEAPON_ATTACK: "Any more fire?",
    Phase.PHYSICAL_ATTACK: "Anyone in reach?",
    Phase.HEAT: "Any cooling?",
}
USUAL_LAST_CALL = "Anything more?"


class Progress(NamedTuple):
    """How far the phase has got. It is shared between requests, so it must not be edited."""

    goes: list[Go]
    due: Counter[Place]
    awaited: list[Place]
    is_contested: bool

    @property
    def go(self) -> Go | None:
        return next((go for go in self.goes if go.left), None)


class Call(ViewModel):
    """The end of `who` may be cut off to make room for `what`."""

    who: str
    what: str = ""
    is_yours: bool = False


class DoneButton(ViewModel):
    """For the macro `done_button` of shared/frame/done.html."""

    label: str
    place: Place
    turn: int
    phase: Phase
    done: bool = True
    is_urged: bool = False  # the seat has no unit left that is due


def is_conducted(visit: Visit) -> bool:
    """Whether there are phases under way here to call the goes of."""
    if visit.battle is None or not visit.has_players:
        return False
    return visit.table.battle.phased and not visit.table.battle.over


def has_calls(visit: Visit) -> bool:
    return is_conducted(visit) and is_calling_goes(visit.table.battle)


def progress_of(visit: Visit) -> Progress:
    """Every page shows it, so it is worked out once for all who see the same units."""
    table = visit.table

    def work_out() -> Progress:
        due = due_by_seat(table)
        awaited = list(due) if table.battle.pace is Pace.EVERY_PHASE else awaited_seats(table)
        return Progress(order_of_goes(table), due, awaited, is_contested(table))

    return once_a_version(visit.campaign, ("progress", visit.battle, frozenset(visit.loaded.unseen)), work_out)


def awaits_the_app(visit: Visit) -> bool:
    if not is_conducted(visit):
        return False
    progress = progress_of(visit)
    return is_the_apps_go(progress.go, progress.awaited)


def task_of(phase: Phase, units: int) -> str:
    return f"to {VERBS.get(phase, USUAL_VERB)} {units}"


def call_of(visit: Visit) -> Call | None:
    if not has_calls(visit):
        return None
    table, progress, own = visit.table, progress_of(visit), visit.place
    battle = table.battle
    if go := progress.go:
        task = task_of(battle.phase, go.left)
        if awaits_the_app(visit):
            return Call("The app", task)
        if own and own.force in go.side and progress.due[own]:
            return _own_go(visit, own, task)
        able = [place for place in progress.due if place.force in go.side]
        return Call(seats.name_of(table, able[0]) if len(able) == 1 else teams.name_of(table, go.side), task)
    if own and progress.due[own]:
        return _own_go(visit, own, task_of(battle.phase, progress.due[own]))
    if battle.resolving and visit.pending:
        return Call("Waiting for dice")
    if battle.resolving and own in progress.awaited:
        return Call("Read the results", is_yours=True)
    if own in progress.awaited:
        return Call(LAST_CALLS.get(battle.phase, USUAL_LAST_CALL), is_yours=True)
    if progress.awaited:
        return Call(f"Waiting for {names_of(visit, progress.awaited)}")
    if any(pending.giver is None for pending in visit.pending):
        return Call("Waiting for dice")
    if holds_up_the_phase(battle):
        return Call("Who holds it?" if open_questions(battle) else "Time is up")
    has_been_played = battle.pace is not Pace.EVERY_PHASE or bool(progress.goes)
    return Call("All are done") if has_been_played and progress.is_contested else None


def _own_go(visit: Visit, own: Place, task: str) -> Call:
    if progress_of(visit).due[own] == 1 and _could_miss_an_ambush(visit, own):
        return Call("Your go:", "hidden units first", is_yours=True)
    return Call("Your go", task, is_yours=True)


def _could_miss_an_ambush(visit: Visit, own: Place) -> bool:
    """The phase can end with the last of a seat's units in plain sight."""
    table = visit.table
    if table.battle.pace is not Pace.APP or key_of(own) not in table.battle.ambushers or is_always_awaited(table, own):
        return False
    return any(unit.hidden and table.game.is_due(table, unit) for unit in visit.own_units())


def names_of(visit: Visit, places: list[Place]) -> str:
    if len(places) > MOST_NAMED:
        return f"{len(places)} players"
    return " and ".join(seat_name(visit, place) for place in places)


def seat_name(visit: Visit, place: Place) -> str:
    name = seats.name_of(visit.table, place)
    return f"{name} (the app)" if place.seat == APP_SEAT else name


def done_button_of(visit: Visit, place: Place) -> DoneButton | None:
    """Once an ending has been undone or cancelled nobody is awaited, and any player can set play going again."""
    battle = visit.table.battle
    if battle.pace is Pace.EVERY_PHASE or place.seat == APP_SEAT or not visit.viewer.commands(place.force):
        return None
    progress = progress_of(visit)
    if place in progress.awaited:
        label = "Ready" if battle.phase is Phase.INITIATIVE else "Done"
        return DoneButton(label, place, battle.turn, battle.phase, is_urged=not progress.due[place])
    if holds_up_the_phase(battle):
        return None
    if battle.pace is Pace.APP and progress.is_contested and not progress.awaited and not visit.pending:
        return DoneButton("Go on", place, battle.turn, battle.phase, is_urged=True)
    return None
