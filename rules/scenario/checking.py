"""Checks that the parts of a scenario fit together."""

from rules.core.errors import Unreadable
from rules.core.scenario import Objective, Scenario


def check_scenario(scenario: Scenario) -> None:
    """Raises `Unreadable`, naming the first part that does not."""
    if not scenario.name.strip():
        raise Unreadable("The scenario needs a name.")
    names = [objective.name for objective in scenario.objectives]
    for objective in scenario.objectives:
        if names.count(objective.name) > 1:
            raise Unreadable(f"Two objectives are called “{objective.name}”.")
        if fault := _fault_of(objective, scenario):
            raise Unreadable(f"The objective “{objective.name}” {fault}.")
    for arrival in scenario.arrivals:
        if 0 < scenario.turns < arrival.turn:
            raise Unreadable(f"The arrival on turn {arrival.turn} comes after the last turn.")


def _fault_of(objective: Objective, scenario: Scenario) -> str:
    if 0 < objective.to_turn < objective.from_turn:
        return "ends before it begins"
    if 0 < scenario.turns < objective.from_turn:
        return "begins after the last turn"
    if objective.kind != "deny":
        return ""
    denied = next((other for other in scenario.objectives if other.name == objective.of), None)
    if denied is None:
        return f"denies “{objective.of}”, and there is no such objective"
    if denied.kind == "deny" or denied.side not in ("both", _enemy_of(objective)):
        return f"denies “{objective.of}”, which is not something that the enemy sets out to do"
    return ""


def _enemy_of(objective: Objective) -> str:
    return {"attacker": "defender", "defender": "attacker", "both": "both"}[objective.side]
