"""A scenario and its objectives in a player's words."""

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.core.game import Game
from rules.core.mission import is_lost, turn_of
from rules.core.planet.state import FAIR, Conditions
from rules.core.scenario import Objective, Scenario
from rules.core.table import Table
from rules.core.unit import Unit
from rules.core.wording import counted
from rules.scenario.kinds import BV_TO_A_POINT, KINDS, PV_TO_A_POINT


def _named(conditions: Conditions) -> list[str]:
    """Those that are out of the ordinary, whatever an edition makes of them."""
    keys = (conditions.light, FAIR.light), (conditions.weather, FAIR.weather), (conditions.wind, FAIR.wind)
    words = [key.replace("-", " ") for key, usual in keys if key != usual]
    if conditions.temperature != FAIR.temperature:
        words.append(f"{conditions.temperature} °C".replace("-", "−"))
    if conditions.gravity != FAIR.gravity:
        words.append(f"{conditions.gravity:g} G")
    if conditions.interference:
        words.append("electromagnetic interference")
    return words


def terms_of(scenario: Scenario, conditions: Conditions) -> str:
    """Such as "10 turns · full moon · forced withdrawal"."""
    terms = [counted(scenario.turns, "turn") if scenario.turns else "No turn limit", *_named(conditions)]
    if scenario.winning_score:
        terms.append(f"first to {counted(scenario.winning_score, 'point')}")
    if scenario.forced_withdrawal:
        terms.append("forced withdrawal")
    return " · ".join(terms)


def task_of(objective: Objective, game: Game) -> str:
    """Such as "Exit with 50% of your units, from turn 3: 300 points"."""
    kind = KINDS[objective.kind]
    amount = "each of" if objective.each else "all of" if objective.share == 100 else f"{objective.share}% of"
    kill = "destroy or cripple" if objective.crippled else "destroy"
    clauses = [kind.task.format(amount=amount, kill=kill, of=objective.of)]
    reward = counted(objective.points, "point")
    if "by" in kind.settings and objective.by == "value":
        step = (PV_TO_A_POINT if game is ALPHA_STRIKE else BV_TO_A_POINT) * (2 if objective.kind == "rescue" else 1)
        if objective.each or objective.kind == "rescue":
            reward += f" for each {step} {game.points_name}"
        else:
            clauses.append(f"by {game.points_name}")
    elif (objective.each and "each" in kind.settings) or objective.kind in ("rescue", "carry", "keep"):
        reward += " each"
    if "crippled" in kind.settings and 0 < objective.crippled < 100:
        clauses.append(f"a crippled unit counting {objective.crippled}%")
    if "first" in kind.settings and objective.first and not objective.each:
        clauses.append("before the enemy does")
    if objective.kind == "hold" and objective.running:
        clauses.append(f"for {counted(objective.running, 'turn')} running")
    elif objective.kind == "hold" and not 0 < objective.from_turn == objective.to_turn:
        reward += " a turn"
    if "from_turn" in kind.settings and (when := _when(objective)):
        clauses.append(when)
    task = ", ".join(clauses)
    return f"{task[0].upper()}{task[1:]}: {reward}{', and the battle' if objective.wins else ''}"


def _when(objective: Objective) -> str:
    first, last = objective.from_turn, objective.to_turn
    if first and last:
        return f"on turn {first}" if first == last else f"on turns {first} to {last}"
    return f"from turn {first}" if first else f"by turn {last}" if last else ""


def deed_of(table: Table, objective: Objective, unit: Unit) -> str:
    """Why the unit counts towards the objective."""
    marks = unit.marks
    match objective.kind:
        case "exit" | "escort":
            return f"{unit.name} left the map on turn {marks.left_on}"
        case "rescue":
            return f"{unit.name} got home on turn {marks.left_on}"
        case "carry":
            return f"{unit.name} brought {counted(marks.carrying, 'item')} home on turn {marks.left_on}"
        case "keep":
            return f"{unit.name} carried it"
        case "scan":
            return f"{unit.name} was scanned on turn {marks.scanned_on}"
        case "hurt":
            return f"{unit.name} lost structure"
    if not is_lost(unit):
        return f"{unit.name} was crippled on turn {turn_of(marks.crippled_at) or table.battle.turn}"
    fate = "was destroyed" if unit.is_destroyed else "surrendered"
    return f"{unit.name} {fate} on turn {turn_of(marks.lost_at) or table.battle.turn}"
