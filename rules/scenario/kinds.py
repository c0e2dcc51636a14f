"""The kinds of objective: what each reads from the sheets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.core.game import Game
from rules.core.mission import is_lost, moment, questions, turn_of, turns_ended
from rules.core.scenario import Kind, Mission, Objective, Part, other_part
from rules.core.table import Battle
from rules.core.unit import Unit
from rules.core.wording import counted

BV_TO_A_POINT = 100  # rounded up
PV_TO_A_POINT = 10  # rounded down, but never to nothing


class Progress(NamedTuple):
    """How one side stands with one objective."""

    points: int
    is_met: bool  # for one that scores again and again, it has scored
    state: str  # such as "2 of 4 units"
    units: tuple[int, ...] = ()  # that have counted towards it
    at: int = 0  # the moment at which it was met, where that can decide who was first


@dataclass
class Field:
    """A battle as it is scored. No hidden unit is in it."""

    game: Game
    battle: Battle
    mission: Mission
    units: Mapping[Part, Sequence[Unit]]

    def fighters(self, part: Part) -> list[Unit]:
        return [unit for unit in self.units[part] if not unit.design.is_objective]

    def targets(self, part: Part) -> list[Unit]:
        """Its buildings and convoys."""
        return [unit for unit in self.units[part] if unit.design.is_objective]

    def commander(self, part: Part) -> Unit | None:
        """The unit that has been named, or else the most valuable. Nobody stands in for one that is hidden."""
        fighters = self.fighters(part)
        if named := self.mission.commanders.get(part):
            return next((unit for unit in fighters if unit.number == named), None)
        return max(fighters, key=lambda unit: unit.points or 0, default=None)

    def contenders(self, part: Part) -> Sequence[Unit]:
        """The units that keep a side in the battle: those that fight, and a convoy that it is to see through."""
        is_escort = any(each.kind == "escort" and each.is_for(part) for each in self.mission.scenario.objectives)
        return self.units[part] if is_escort else self.fighters(part)

    def is_crippled(self, unit: Unit) -> bool:
        return not unit.is_destroyed and self.game.is_crippled(unit, self.battle.rules)

    def loss_of(self, unit: Unit, objective: Objective) -> int:
        """As a percentage of a kill."""
        if not objective.counts_on(turn_of(self.counts_from(unit, objective))):
            return 0
        if is_lost(unit):
            return 100
        return objective.crippled if self.is_crippled(unit) else 0

    def counts_from(self, unit: Unit, objective: Objective) -> int:
        """The moment of its loss. One that has yet to be noted is of this phase."""
        if unit.marks.crippled_at and (objective.crippled == 100 or not is_lost(unit)):
            return unit.marks.crippled_at
        return unit.marks.lost_at or moment(self.battle)

    def worth(self, unit: Unit) -> int:
        """In victory points."""
        if self.game is ALPHA_STRIKE:
            return max(1, (unit.points or 0) // PV_TO_A_POINT)
        return ceil((unit.points or 0) / BV_TO_A_POINT)


class Counted(NamedTuple):
    unit: Unit
    percent: int = 100
    at: int = 0


def _tally(field: Field, objective: Objective, among: Sequence[Unit], tallied: Sequence[Counted]) -> Progress:
    """For each unit that counts, or once for a share of them all."""
    numbers = tuple(each.unit.number for each in tallied)
    by_value = objective.by == "value" and any(unit.points for unit in among)
    if objective.each:
        worths = ((field.worth(each.unit) if by_value else 1) * each.percent for each in tallied)
        points = sum(objective.points * worth // 100 for worth in worths)
        return Progress(points, bool(tallied), f"{len(tallied)} of {len(among)}", numbers)

    def weight(unit: Unit) -> int:
        return (unit.points or 0) if by_value else 1

    needed = ceil(sum(map(weight, among)) * objective.share / 100)
    reached, met_at = 0, None
    for each in sorted(tallied, key=lambda each: each.at):
        reached += weight(each.unit) * each.percent
        if met_at is None and reached >= needed * 100:
            met_at = each.at
    state = f"{reached // 100:,}{' ' + field.game.points_name if by_value else ''} ({needed:,} needed)"
    return Progress(0 if met_at is None else objective.points, met_at is not None, state, numbers, met_at or 0)


def _losses(field: Field, objective: Objective, units: Sequence[Unit]) -> list[Counted]:
    losses = (Counted(unit, field.loss_of(unit, objective), field.counts_from(unit, objective)) for unit in units)
    return [loss for loss in losses if loss.percent]


def _destroy(field: Field, objective: Objective, part: Part) -> Progress:
    enemies = field.fighters(other_part(part))
    return _tally(field, objective, enemies, _losses(field, objective, enemies))


def _demolish(field: Field, objective: Objective, part: Part) -> Progress:
    targets = field.targets(other_part(part))
    return _tally(field, objective, targets, _losses(field, objective, list(filter(is_lost, targets))))


def _hurt(field: Field, objective: Objective, part: Part) -> Progress:
    enemies = field.fighters(other_part(part))
    hurt = [Counted(unit) for unit in enemies if unit.is_destroyed or field.game.has_lost_structure(unit)]
    return _tally(field, objective, enemies, hurt)


def _commander(field: Field, objective: Objective, part: Part) -> Progress:
    commander = field.commander(other_part(part))
    if commander and (loss := field.loss_of(commander, objective)):
        at = field.counts_from(commander, objective)
        return Progress(objective.points * loss // 100, True, "down", (commander.number,), at)
    return Progress(0, False, "still in command")


def _exits(units: Sequence[Unit], objective: Objective) -> list[Counted]:
    exited = (unit for unit in units if unit.marks.away == "exited" and not unit.is_destroyed)
    return [Counted(unit) for unit in exited if objective.counts_on(unit.marks.left_on)]


def _exit(field: Field, objective: Objective, part: Part) -> Progress:
    return _tally(field, objective, field.fighters(part), _exits(field.fighters(part), objective))


def _escort(field: Field, objective: Objective, part: Part) -> Progress:
    return _tally(field, objective, field.targets(part), _exits(field.targets(part), objective))


def _rescue(field: Field, objective: Objective, part: Part) -> Progress:
    """By value, a crippled unit that gets home wins back half its worth, rounded up."""
    saved = [unit for unit in field.fighters(part) if unit.marks.away == "withdrawn" and field.is_crippled(unit)]
    worth = sum(ceil(field.worth(unit) / 2) if objective.by == "value" else 1 for unit in saved)
    return Progress(objective.points * worth, bool(saved), f"{len(saved)} home", tuple(unit.number for unit in saved))


def _scan(field: Field, objective: Objective, part: Part) -> Progress:
    enemies = field.units[other_part(part)]
    scanned = [unit for unit in enemies if unit.marks.scanned_on and objective.counts_on(unit.marks.scanned_on)]
    return _tally(field, objective, enemies, [Counted(unit) for unit in scanned])


def _carry(field: Field, objective: Objective, part: Part) -> Progress:
    home = (unit for unit in field.units[part] if unit.marks.has_left and not unit.is_destroyed)
    bearers = [unit for unit in home if unit.marks.carrying and objective.counts_on(unit.marks.left_on)]
    items = sum(unit.marks.carrying for unit in bearers)
    numbers = tuple(unit.number for unit in bearers)
    return Progress(objective.points * items, items > 0, f"{counted(items, 'item')} home", numbers)


def _keep(field: Field, objective: Objective, part: Part) -> Progress:
    held = {}
    for unit in field.units[part]:
        by_turn = dict(unit.marks.carried)
        if turns_ended(field.battle) == field.battle.turn and not (unit.is_destroyed or unit.marks.away):
            by_turn[field.battle.turn] = unit.marks.carrying
        if turns := sum(items for turn, items in by_turn.items() if objective.counts_on(turn)):
            held[unit.number] = turns
    total = sum(held.values())
    return Progress(objective.points * total, total > 0, f"held {counted(total, 'time')}", tuple(held))


def _hold(field: Field, objective: Objective, part: Part) -> Progress:
    asked = (question for question in questions(field.battle) if question.objective == objective)
    turns = [question.turn for question in asked if field.mission.holders.get(question.key) == part]
    state = f"held on turn{'s' if len(turns) > 1 else ''} {', '.join(map(str, turns))}" if turns else "not held"
    if not objective.running:
        return Progress(objective.points * len(turns), bool(turns), state)
    is_met = any(all(turn - back in turns for back in range(objective.running)) for turn in turns)
    return Progress(objective.points if is_met else 0, is_met, state)


def _deny(field: Field, objective: Objective, part: Part) -> Progress:
    """It stands to the side's credit for as long as the enemy has not met theirs."""
    (denied,) = (other for other in field.mission.scenario.objectives if other.name == objective.of)
    if progress_of(field, denied, other_part(part)).is_met:
        return Progress(0, False, "lost")
    return Progress(objective.points, True, "denied" if field.battle.over else "denied so far")


class KindOfObjective(NamedTuple):
    label: str
    score: Callable[[Field, Objective, Part], Progress]
    settings: tuple[str, ...]  # the fields of an objective that it reads, beside its side, its points and `wins`
    task: str  # {amount} is "each" or a share


SHARE = ("each", "share", "by")
TURNS = ("from_turn", "to_turn")

KINDS: dict[Kind, KindOfObjective] = {
    "destroy": KindOfObjective(
        "Destroy or cripple", _destroy, (*SHARE, "crippled", "first", *TURNS), "{kill} {amount} the enemy’s units"
    ),
    "hurt": KindOfObjective("Hurt the enemy", _hurt, SHARE, "damage the structure of {amount} the enemy’s units"),
    "commander": KindOfObjective(
        "Kill the commander", _commander, ("crippled", "first", "secret", *TURNS), "{kill} the enemy’s commander"
    ),
    "hold": KindOfObjective("Hold a place", _hold, ("running", *TURNS), "hold it in the End Phase"),
    "exit": KindOfObjective("Leave the map", _exit, (*SHARE, *TURNS), "exit with {amount} your units"),
    "rescue": KindOfObjective("Bring the crippled home", _rescue, ("by",), "withdraw each of your crippled units"),
    "scan": KindOfObjective("Scan", _scan, (*SHARE, *TURNS), "scan {amount} the enemy’s units"),
    "carry": KindOfObjective("Carry items home", _carry, TURNS, "carry each item off the map"),
    "keep": KindOfObjective("Keep hold of items", _keep, TURNS, "carry each item in each End Phase"),
    "demolish": KindOfObjective(
        "Destroy buildings or a convoy", _demolish, ("each", "share", *TURNS), "destroy {amount} the targets"
    ),
    "escort": KindOfObjective(
        "Escort a convoy", _escort, ("each", "share", *TURNS), "exit with {amount} the convoy’s vehicles"
    ),
    "deny": KindOfObjective("Deny the enemy", _deny, ("of",), "keep the enemy from “{of}”"),
}


def progress_of(field: Field, objective: Objective, part: Part) -> Progress:
    """If both sides reach a "first to" in one phase, neither scores."""
    kind = KINDS[objective.kind]
    ours = kind.score(field, objective, part)
    if objective.first and "first" in kind.settings and ours.is_met and not objective.each:
        theirs = kind.score(field, objective, other_part(part))
        if theirs.is_met and theirs.at <= ours.at:
            return Progress(0, False, f"{ours.state}, but not first", ours.units)
    return ours
