"""Whom a unit would rather attack."""

from collections.abc import Callable
from math import sqrt
from typing import NamedTuple

from rules.core.conduct import in_the_open
from rules.core.mission import part_of
from rules.core.odds.exact import chance_to_roll
from rules.core.scenario import Objective, other_part
from rules.core.table import Table
from rules.core.unit import Unit
from rules.scenario.scoring import field_of

USUAL_MODIFIERS = 2  # for range and its own move, before either is known
LEAST_HEALTH = 0.25  # added to a target's, so that a wreck on legs is not worth everything
FOR_THE_OBJECTIVE = 4.0
LEAVING_ANYWAY = 0.5
NO_THREAT = 0.05


class Preference(NamedTuple):
    target: Unit
    why: str  # it names no unit


def enemies_of(table: Table, unit: Unit) -> list[Unit]:
    """Those in the open that are still worth an attack."""
    standing = (other for other in in_the_open(table) if not (other.is_out or other.is_destroyed))
    return [other for other in standing if table.are_enemies(unit.force, other.force)]


def objectives_of(table: Table, unit: Unit) -> list[Objective]:
    """Those that its side can still score, the weightiest first."""
    mission, part, turn = table.battle.mission, part_of(table, unit.force), table.battle.turn
    if mission is None or part is None:
        return []
    open_ones = [each for each in mission.scenario.objectives if each.is_for(part) and turn <= (each.to_turn or turn)]
    return sorted(open_ones, key=lambda each: (not each.wins, -each.points))


def rank(table: Table, unit: Unit, enemies: list[Unit], evasion_of: Callable[[Unit], int]) -> list[Preference]:
    """By the worth that an attack can expect to take off the table, with the objective before all."""
    wanted = _wanted(table, unit, enemies)
    richest = max((enemy.points or 1 for enemy in enemies), default=1)
    evasions = {enemy.number: evasion_of(enemy) for enemy in enemies}

    def appeal(enemy: Unit) -> float:
        chance = float(chance_to_roll(min(12, unit.pilot.gunnery + USUAL_MODIFIERS + evasions[enemy.number])))
        ease = chance / (enemy.health + LEAST_HEALTH)
        if enemy.number in wanted:
            return ease * FOR_THE_OBJECTIVE
        if enemy.design.is_objective:
            return ease * NO_THREAT
        worth = sqrt((enemy.points or richest) / richest)  # a dearer unit also takes longer to kill
        return ease * worth * (LEAVING_ANYWAY if table.game.is_crippled(enemy, table.rules) else 1)

    def why(enemy: Unit) -> str:
        others = [other for other in enemies if other is not enemy]
        if enemy.number in wanted:
            return wanted[enemy.number]
        if not others:
            return "the only target"
        if all(enemy.health < other.health for other in others):
            return "the most damaged"
        if all(evasions[enemy.number] < evasions[other.number] for other in others):
            return "the easiest to hit"
        return "the most dangerous" if all((enemy.points or 0) > (other.points or 0) for other in others) else ""

    return [Preference(enemy, why(enemy)) for enemy in sorted(enemies, key=appeal, reverse=True)]


def _wanted(table: Table, unit: Unit, enemies: list[Unit]) -> dict[int, str]:
    """The targets that the scenario singles out. A secret commander is not known to the app."""
    field, part = field_of(table), part_of(table, unit.force)
    if field is None or part is None:
        return {}
    wanted = {enemy.number: "it carries the prize" for enemy in enemies if enemy.marks.carrying}
    objectives = field.mission.scenario.objectives
    is_secret = any(each.kind == "commander" and each.secret for each in objectives)
    for objective in objectives_of(table, unit):
        denied = {each.kind for each in objectives if objective.kind == "deny" and each.name == objective.of}
        commander = field.commander(other_part(part))
        if objective.kind == "demolish" or "escort" in denied:
            wanted |= {enemy.number: "the objective" for enemy in enemies if enemy.design.is_objective}
        elif objective.kind == "commander" and commander and not is_secret:
            wanted[commander.number] = "the enemy’s commander"
    return wanted
