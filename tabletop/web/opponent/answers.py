"""Turning a player's answer into the order that the app decides on."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from rules.classic.unit import ClassicUnit
from rules.core.errors import Refused
from rules.core.order import Order
from rules.core.orders.terrain import EnterWoods
from rules.core.position import Woods
from rules.core.table import Table
from rules.opponent.classic import ClassicTactics
from rules.opponent.tactics import Measured, Tactics
from rules.opponent.turn import automatic_units, tasks
from rules.scenario.orders import Leave
from tabletop.play import door
from tabletop.web.forms import Form, nested
from tabletop.web.visit import Visit

OVERRULED = "A player overruled it."
TARGET_GONE = "That target is no longer there."


class Answer(Struct):
    answer: Literal["move", "leave", "attack", "no_shot", "strike"]
    actor: int
    target: int = 0
    mode: Annotated[str, Meta(max_length=20)] = ""
    hexes: int = 0
    ends_in: Woods | None = None


def carry_out_answer(visit: Visit) -> None:
    """It is decided under the lock, so of two phones that answer one question, only the first is acted on."""
    fields = nested(visit.request.POST)
    answer = Form(Answer, fields).valid()
    with door.locked(visit.campaign):
        for place, order in enumerate(_orders(visit.table, answer, fields)):
            visit.give(order, key_suffix=f"-{place}")


def _orders(table: Table, answer: Answer, fields: dict[str, Any]) -> list[Order]:
    """None for a question that has been answered already."""
    if answer.answer == "strike":
        return _strike(table, answer)
    task = next((task for task in tasks(table) if task.tactics.unit.number == answer.actor), None)
    if task is None or task.is_a_move != (answer.answer in ("move", "leave")):
        return []
    tactics = task.tactics
    if task.is_a_move:
        return _move(tactics, answer)
    if answer.answer == "no_shot":
        return [tactics.hold_fire("It has no shot.")]
    for shooting in tactics.shootings():
        if shooting.preference.target.number == answer.target:
            return [tactics.attack(shooting.preference.target, Form(Measured, fields).valid())]
    raise Refused(TARGET_GONE)


def _move(tactics: Tactics[Any], answer: Answer) -> list[Order]:
    unit, instruction = tactics.unit, tactics.instruction()
    if answer.answer == "leave":
        if not (instruction.errand and instruction.errand.way_out):
            raise Refused(f"{unit.name} is not making for an edge.")
        return [Leave(unit=unit.number, how=instruction.errand.way_out, why=instruction.why)]
    options = [option for gait in tactics.every_move().values() for option in gait]
    option = next((each for each in options if (each.mode, each.hexes) == (answer.mode, answer.hexes)), None)
    if option is None:
        raise Refused(f"{unit.name} cannot make that move.")
    move = tactics.move(option, instruction.why if option in instruction.options else OVERRULED)
    if answer.ends_in is None or not (answer.ends_in or unit.position.woods):
        return [move]
    return [EnterWoods(unit=unit.number, woods=answer.ends_in), move]


def _strike(table: Table, answer: Answer) -> list[Order]:
    unit = next((unit for unit in automatic_units(table) if unit.number == answer.actor), None)
    if not isinstance(unit, ClassicUnit) or unit.blows_struck:
        return []
    for target, strike in ClassicTactics(table, unit).strikes():
        if target.number == answer.target:
            return [strike.order]
    raise Refused(TARGET_GONE)
