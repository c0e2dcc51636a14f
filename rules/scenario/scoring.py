"""Each side's score, and the result that follows from it.

It is worked out afresh from the sheets and their marks, so undo needs nothing of its own. Hidden units count for
nothing, so every link is told the same score, and none betrays one.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.conduct import ATTACKING
from rules.core.mission import is_lost, is_out_of_time, open_questions, parts_in, turns_ended
from rules.core.scenario import PARTS, Objective, Part, other_part
from rules.core.table import Battle, Table
from rules.core.teams import name_of
from rules.core.unit import Unit
from rules.scenario.kinds import Field, Progress, progress_of


class Line(NamedTuple):
    objective: Objective
    progress: Progress


class Score(NamedTuple):
    part: Part
    forces: tuple[int, ...]  # the one that was given the part, and then its allies
    lines: tuple[Line, ...]

    @property
    def points(self) -> int:
        return sum(line.progress.points for line in self.lines)

    @property
    def met(self) -> list[Objective]:
        return [line.objective for line in self.lines if line.progress.is_met]

    @property
    def unmet(self) -> list[Objective]:
        return [line.objective for line in self.lines if not line.progress.is_met]


class Result(NamedTuple):
    """How the battle would end if it ended here."""

    scores: list[Score]
    winner: Score | None  # none for a draw
    why_over: str  # empty while there is more to play for
    how: str = ""  # it wins, if not on points


def field_of(table: Table, battle: Battle | None = None, as_it_will_end: bool = False) -> Field | None:
    """The table's battle, or any finished one. Its end reveals the units that are hidden only from the enemy."""
    battle = battle or table.battle
    if battle.mission is None:
        return None
    parts = parts_in(table, battle)
    seen = [unit for unit in _units_in(table, battle) if not unit.hidden or (as_it_will_end and unit.known_to_team)]
    units = {part: [unit for unit in seen if parts.get(unit.force) == part] for part in PARTS}
    return Field(table.game, battle, battle.mission, units)


def _units_in(table: Table, battle: Battle) -> Sequence[Unit]:
    if not battle.over:
        return [unit for unit in table.units.values() if unit.battle == battle.number]
    units = [table.game.read_unit(sheet) for sheet in battle.final_units]
    for unit in units:
        unit.play_under(battle.rules)
    return units


def scores(table: Table, battle: Battle | None = None) -> list[Score]:
    """The attacker's and the defender's, or none without a scenario."""
    field = field_of(table, battle)
    return _scores(table, field) if field else []


def score_of(table: Table, force: int, battle: Battle | None = None) -> Score | None:
    """That of the force's side, if it has a part in a scenario."""
    return next((score for score in scores(table, battle) if force in score.forces), None)


def _scores(table: Table, field: Field) -> list[Score]:
    parts, found = parts_in(table, field.battle), []
    for part in PARTS:
        allies = sorted(force for force in parts if parts[force] == part)
        objectives = (objective for objective in field.mission.scenario.objectives if objective.is_for(part))
        lines = tuple(Line(objective, progress_of(field, objective, part)) for objective in objectives)
        found.append(Score(part, tuple(dict.fromkeys([field.mission.force_of(part), *allies])), lines))
    return found


def name_of_side(table: Table, score: Score) -> str:
    forces = [force for force in score.forces if force in table.forces]
    return name_of(table, forces) if forces else f"The {score.part}"


def result_of(table: Table, field: Field) -> Result:
    """Most points win, unless a side has met a winning objective or wiped the other out.

    A tie goes to the side that has destroyed more.
    """
    both = _scores(table, field)
    why_over = _why_over(field, both)
    outright = [score for score in both if _winning_objective(field, score)]
    if len(outright) == 1:
        return Result(both, outright[0], why_over, "outright")
    survivors = [score for score in both if not _is_wiped_out(field, score.part)]
    if len(survivors) == 1:
        return Result(both, survivors[0], why_over, "outright")
    attacker, defender = both
    if attacker.points != defender.points:
        return Result(both, max(both, key=lambda score: score.points), why_over)
    destroyed = {score.part: _value_destroyed(field, score.part) for score in both}
    if destroyed["attacker"] == destroyed["defender"]:
        return Result(both, None, why_over)
    winner = max(both, key=lambda score: destroyed[score.part])
    return Result(both, winner, why_over, f"on {field.game.points_name} destroyed")


def _winning_objective(field: Field, score: Score) -> Objective | None:
    return next((objective for objective in score.met if objective.wins and _is_settled(field, objective)), None)


def _is_settled(field: Field, objective: Objective) -> bool:
    """The enemy is not denied until the time is up."""
    return objective.kind != "deny" or field.battle.over or is_out_of_time(field.battle)


def _is_wiped_out(field: Field, part: Part) -> bool:
    return bool(field.contenders(part)) and all(map(is_lost, field.contenders(part)))


def _value_destroyed(field: Field, part: Part) -> int:
    enemies = field.fighters(other_part(part))
    return sum(unit.points or 0 for unit in enemies if is_lost(unit))


def _may_shoot_back(field: Field) -> bool:
    """A unit has been destroyed in this phase, and its side has until the phase ends to answer."""
    if field.battle.phase not in ATTACKING:
        return False
    return any(unit.is_destroyed and not unit.is_out for part in PARTS for unit in field.units[part])


def _why_over(field: Field, both: Sequence[Score]) -> str:
    battle, scenario = field.battle, field.mission.scenario
    if _may_shoot_back(field):
        return ""
    achieved = {score.part: objective for score in both if (objective := _winning_objective(field, score))}
    if len(achieved) > 1:
        return "Both sides have achieved a winning objective"
    if achieved:
        part, objective = achieved.popitem()
        return f"The {part} has achieved “{objective.name}”"
    if open_questions(battle):
        return ""
    settled = (sum(line.progress.points for line in each.lines if _is_settled(field, line.objective)) for each in both)
    if 0 < scenario.winning_score <= max(settled):
        return f"A side has reached {scenario.winning_score} points"
    if is_out_of_time(battle):
        return "The last turn has been played"
    for part in PARTS:
        if field.contenders(part) and not any(unit.is_in_the_fight for unit in field.contenders(part)):
            return f"The {part} has no unit left on the map"
    return ""


def turns_left(battle: Battle) -> int | None:
    """Counting this one until its End Phase. None with no limit."""
    limit = battle.mission.scenario.turns if battle.mission else 0
    return max(0, limit - turns_ended(battle)) if limit else None
