"""How a scenario bears on the turn: arrivals, the End Phase's question, forced withdrawal and the turn limit."""

from collections.abc import Mapping
from math import ceil
from typing import NamedTuple

from rules.core.log import UnitEvent
from rules.core.marks import LAST_TURN
from rules.core.phase import Phase
from rules.core.scenario import PARTS, Mission, Objective, Part
from rules.core.table import Battle, Table
from rules.core.unit import Unit


class Arrived(UnitEvent, tag="Arrived"):
    wording = "{unit} arrives"


class HeldBack(UnitEvent, tag="HeldBack"):
    wording = "{unit} is held back until turn {turn}"

    turn: int


class MustWithdraw(UnitEvent, tag="MustWithdraw"):
    tone = "warning"
    wording = "{unit} is crippled, and must withdraw by its home edge"


class Question(NamedTuple):
    """Who held a place as a turn ended?"""

    turn: int
    objective: Objective

    @property
    def key(self) -> str:
        return f"{self.turn}:{self.objective.name}"


def parts_in(table: Table, battle: Battle) -> Mapping[int, Part]:
    """The part that each force plays. One that is allied to neither side has none."""
    mission = battle.mission
    if mission is None:
        return {}
    if battle.over:
        return mission.parts
    allies = {force: part for part in PARTS for force in table.side_of(mission.force_of(part))}
    return allies | {mission.force_of(part): part for part in PARTS}


def part_of(table: Table, force: int) -> Part | None:
    return parts_in(table, table.battle).get(force)


def note_parts(table: Table) -> None:
    """As the battle ends, since the teams may change afterwards."""
    if table.battle.mission:
        table.battle.mission.parts = dict(parts_in(table, table.battle))


def moment(battle: Battle) -> int:
    """A number that rises with every phase."""
    return battle.turn * len(Phase) + list(Phase).index(battle.phase)


def turn_of(moment: int) -> int:
    return moment // len(Phase)


def turns_ended(battle: Battle) -> int:
    """A turn counts from its End Phase on."""
    return battle.turn if battle.phase is Phase.END else battle.turn - 1


def questions(battle: Battle) -> list[Question]:
    """All that have fallen due, oldest first."""
    objectives = battle.mission.scenario.objectives if battle.mission else ()
    places = [objective for objective in objectives if objective.kind == "hold"]
    turns = range(1, min(turns_ended(battle), LAST_TURN) + 1)
    return [Question(turn, place) for turn in turns for place in places if place.counts_on(turn)]


def open_questions(battle: Battle) -> list[Question]:
    holders = battle.mission.holders if battle.mission else {}
    return [question for question in questions(battle) if question.key not in holders]


def is_out_of_time(battle: Battle) -> bool:
    return battle.mission is not None and 0 < battle.mission.scenario.turns <= turns_ended(battle)


def holds_up_the_phase(battle: Battle) -> bool:
    """An End Phase waits for its question, and the last waits for the GM to give the result or play on."""
    if battle.mission is None or battle.phase is not Phase.END:
        return False
    return is_out_of_time(battle) or any(question.turn == battle.turn for question in open_questions(battle))


def must_withdraw(table: Table, unit: Unit) -> bool:
    """Whether it is crippled and still on the map, where forced withdrawal is played."""
    mission = table.battle.mission
    is_forced = table.rules.forced_withdrawal or (mission is not None and mission.scenario.forced_withdrawal)
    return is_forced and not (unit.is_destroyed or unit.marks.away) and table.game.is_crippled(unit, table.rules)


def hold_back(table: Table, mission: Mission) -> None:
    """Pick the units for each arrival that has none yet: the last that were mustered, though never a whole side's
    unless the arrival asks for all."""
    parts = parts_in(table, table.battle)
    for arrival in mission.scenario.arrivals:
        side = [unit for unit in table.fielded() if parts.get(unit.force) == arrival.side and not unit.hidden]
        side = [unit for unit in side if not unit.design.is_objective]
        if arrival.units or arrival.turn <= table.battle.turn:
            continue
        if any(unit.marks.arrives == arrival.turn for unit in side):
            continue
        present = [unit for unit in side if not unit.is_out]
        spare = len(present) if arrival.share == 100 else len(present) - 1
        for unit in present[::-1][: max(0, min(spare, ceil(len(side) * arrival.share / 100)))]:
            unit.marks.away, unit.marks.arrives = "waiting", arrival.turn
            table.log(HeldBack(unit.number, arrival.turn))


def close_mission_phase(table: Table) -> None:
    """Once the game has closed the phase."""
    battle, mission = table.battle, table.battle.mission
    if mission is None:
        return
    if (battle.turn, battle.phase) == (1, Phase.INITIATIVE):
        hold_back(table, mission)
    for unit in table.fielded():
        _note_loss(table, unit)
        if battle.phase is Phase.END and unit.marks.carrying and not unit.is_out:
            unit.marks.carried[battle.turn] = unit.marks.carrying


def is_lost(unit: Unit) -> bool:
    return unit.is_destroyed or unit.marks.away == "surrendered"


def _note_loss(table: Table, unit: Unit) -> None:
    marks = unit.marks
    if is_lost(unit):
        marks.lost_at = marks.lost_at or moment(table.battle)
        return
    marks.lost_at = 0
    if not table.game.is_crippled(unit, table.rules):
        marks.crippled_at = 0
    elif not marks.crippled_at:
        marks.crippled_at = moment(table.battle)
        if must_withdraw(table, unit) and not table.rules.forced_withdrawal:  # that rule has its own word for it
            table.log(MustWithdraw(unit.number))


def bring_on_arrivals(table: Table) -> None:
    """As a turn begins."""
    for unit in table.fielded():
        if unit.marks.away == "waiting" and unit.marks.arrives <= table.battle.turn:
            unit.marks.away = ""
            table.log(Arrived(unit.number))
