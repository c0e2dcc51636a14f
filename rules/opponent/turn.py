"""The app's place in the order of play."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.classic.unit import ClassicUnit
from rules.core.automatic import is_automatic
from rules.core.conduct import APP_SEAT, Go, in_the_open
from rules.core.phase import Phase
from rules.core.seats import Place
from rules.core.table import Table
from rules.core.unit import Unit
from rules.opponent.alpha_strike import AlphaStrikeTactics
from rules.opponent.classic import ClassicTactics
from rules.opponent.tactics import Tactics


class Task(NamedTuple):
    tactics: Tactics[Any]
    is_a_move: bool  # or else an attack


def tactics_of(table: Table, unit: Unit) -> Tactics[Any]:
    if isinstance(unit, AlphaStrikeUnit):
        return AlphaStrikeTactics(table, unit)
    return ClassicTactics(table, table.unit(unit.number, ClassicUnit))


def automatic_units(table: Table) -> list[Unit]:
    return [unit for unit in in_the_open(table) if is_automatic(table, unit) and not unit.is_out]


def tasks(table: Table, go: Go | None = None) -> list[Task]:
    """What its units have yet to do, in the order that they would do it. Without phases, each moves and then fires."""
    battle = table.battle
    if battle.over or battle.resolving:
        return []
    phases = [battle.phase] if battle.phased else [Phase.MOVEMENT, table.game.attack_phase]
    found = []
    for unit in automatic_units(table):
        tactics = tactics_of(table, unit)
        if due := [phase for phase in phases if tactics.is_due(phase)]:
            found.append(Task(tactics, due[0] is Phase.MOVEMENT))

    def place(task: Task) -> tuple[bool, bool, int]:
        is_called = go is not None and task.tactics.unit.force in go.side
        return not is_called, not task.is_a_move, task.tactics.speed

    return sorted(found, key=place)


def is_the_apps_go(go: Go | None, awaited: Iterable[Place]) -> bool:
    """Within a side the app's units act first. Where no go is called, it acts whenever it is waited for."""
    return any(place.seat == APP_SEAT and (go is None or place.force in go.side) for place in awaited)
