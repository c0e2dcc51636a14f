"""The marks on one unit, for its sheet and for the scenario's page. Only those that the scenario reads are offered."""

from markupsafe import Markup

from rules.core.marks import MOST_CARRIED
from rules.core.mission import must_withdraw, part_of
from rules.core.scenario import Kind, Mission, Part, Scenario, other_part
from rules.core.unit import Unit
from rules.scenario.scoring import field_of
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.templating import order
from tabletop.web.visit import Visit

WAYS_OUT = {"exited": "Exit the map", "withdrawn": "Withdraw", "surrendered": "Surrender"}


class MarkButton(ViewModel):
    label: str
    vals: Markup
    is_pressed: bool | None = None  # for a switch


class UnitMarks(Fragment):
    template = "scenario/marks.html"

    unit: int
    heading: str
    name: str
    states: tuple[str, ...]
    buttons: tuple[MarkButton, ...]
    is_urgent: bool  # the unit is off the map, or must get off it


def sheet_marks_of(visit: Visit, unit: Unit) -> UnitMarks | None:
    """None in a battle without a scenario, unless the unit has left it."""
    if visit.battle is None or not (visit.table.battle.mission or unit.marks.away):
        return None
    marks = marks_of(visit, unit, "On the map" if not unit.marks.away else "Off the map")
    return marks if marks.states or marks.buttons else None


def marks_of(visit: Visit, unit: Unit, heading: str) -> UnitMarks:
    table, mission = visit.table, visit.table.battle.mission
    part = part_of(table, unit.force)
    is_fleeing = not table.battle.over and must_withdraw(table, unit)
    states = ["destroyed"] if unit.is_destroyed else unit.marks.in_words()
    if is_fleeing:
        states.append("must withdraw")
    buttons = _whereabouts(unit) if visit.may_play(unit) else []
    if mission and part:
        is_commander = _is_known_commander(visit, mission, part, unit)
        if is_commander:
            states.append("commander")
        if visit.may_play(unit):
            buttons += _own_marks(visit, mission.scenario, part, unit, is_commander)
        if visit.is_open and _has(mission.scenario, other_part(part), "scan"):
            is_scanned = bool(unit.marks.scanned_on)
            scan = order("mark_scanned", unit=unit.number, scanned=not is_scanned)
            buttons.append(MarkButton("Scanned", scan, is_scanned))
    is_urgent = is_fleeing or bool(unit.marks.away)
    return UnitMarks(unit.number, heading, unit.name, tuple(states), tuple(buttons), is_urgent)


def ways_off(visit: Visit, unit: Unit) -> list[MarkButton]:
    """For the Move screen: only those that the scenario gives this unit a reason to take."""
    mission, part = visit.table.battle.mission, part_of(visit.table, unit.force)
    if mission is None or part is None or unit.is_destroyed or unit.is_building:
        return []
    kinds: tuple[Kind, ...] = ("escort",) if unit.design.is_objective else ("exit", "carry")
    reasons = {"exited": _has(mission.scenario, part, *kinds), "withdrawn": must_withdraw(visit.table, unit)}
    return [MarkButton(WAYS_OUT[how], order("leave", unit=unit.number, how=how)) for how in reasons if reasons[how]]


def _has(scenario: Scenario, part: Part, *kinds: Kind) -> bool:
    return any(objective.kind in kinds and objective.is_for(part) for objective in scenario.objectives)


def _is_known_commander(visit: Visit, mission: Mission, part: Part, unit: Unit) -> bool:
    objectives = mission.scenario.objectives
    hunts = [each for each in objectives if each.kind == "commander" and each.is_for(other_part(part))]
    if not hunts:
        return False
    is_ours = visit.viewer.is_gm or part_of(visit.table, visit.viewer.force or 0) == part
    if any(hunt.secret for hunt in hunts) and not (is_ours or visit.table.battle.over):
        return False
    if named := mission.commanders.get(part):
        return named == unit.number
    field = field_of(visit.table)
    commander = field.commander(part) if field else None
    return commander is not None and commander.number == unit.number


def _whereabouts(unit: Unit) -> list[MarkButton]:
    if unit.marks.away == "waiting":
        return [MarkButton("Arrive now", order("set_arrival", unit=unit.number))]
    if unit.marks.away:
        return [MarkButton("Back on the map", order("leave", unit=unit.number))]
    if unit.is_destroyed or unit.is_building:
        return []
    return [MarkButton(label, order("leave", unit=unit.number, how=how)) for how, label in WAYS_OUT.items()]


def _own_marks(visit: Visit, scenario: Scenario, part: Part, unit: Unit, is_commander: bool) -> list[MarkButton]:
    if unit.is_destroyed or unit.design.is_objective:
        return []
    buttons, number, load, turn = [], unit.number, unit.marks.carrying, visit.table.battle.turn
    if _has(scenario, part, "carry", "keep") and not unit.marks.away:
        if load < MOST_CARRIED:
            buttons.append(MarkButton("Pick up an item", order("set_load", unit=number, items=load + 1)))
        if load:
            buttons.append(MarkButton("Drop an item", order("set_load", unit=number, items=load - 1)))
    if _has(scenario, other_part(part), "commander") and not is_commander and (turn == 1 or visit.viewer.is_gm):
        buttons.append(MarkButton("Make commander", order("name_commander", unit=number)))
    if turn == 1:
        turns = {arrival.turn for arrival in scenario.arrivals if arrival.side == part} - {unit.marks.arrives}
        for later in sorted(turns):
            buttons.append(MarkButton(f"Arrive on turn {later}", order("set_arrival", unit=number, turn=later)))
    return buttons
