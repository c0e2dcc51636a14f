"""What the app does by itself once an action has left every seat done. The door asks, and gives the orders."""

from typing import NamedTuple

import msgspec

from rules.classic.orders.sheet import MarkSheet
from rules.core.conduct import all_are_done
from rules.core.declared_fire import is_declared_by, outstanding
from rules.core.errors import Refused, Unreadable
from rules.core.order import AttackOrder, Order
from rules.core.orders.declared_fire import CloseDeclarations, DropDeclaration
from rules.core.orders.dice import CallOff
from rules.core.orders.turn import EndPhase, EndTurn
from rules.core.pace import Pace
from rules.core.table import Table
from rules.core.unit import Declaration, Unit
from rules.registry import read_order
from tabletop.play.access import GM, Viewer, player
from tabletop.play.seen import is_timeless


class Step(NamedTuple):
    """The app's own orders are given as the GM's, since hidden units have heat to shed too."""

    order: Order
    giver: Viewer = GM


def is_cue(order: Order, table: Table, was_waiting: bool) -> bool:
    """Whether the order that has just run could be the last that play was waiting for.

    A mark by hand is not, so a phase whose end was taken back stays open while its sheets are put right.
    """
    if table.battle_number is None or table.battle.over:
        return False
    if isinstance(order, CallOff | MarkSheet | CloseDeclarations | DropDeclaration):
        return False
    if table.battle.resolving:  # the door goes through the declared attacks, and stops only for dice
        return was_waiting or not (isinstance(order, AttackOrder) or is_timeless(order))
    if table.battle.pace is not Pace.APP or isinstance(order, EndPhase | EndTurn):
        return False
    return was_waiting or not is_timeless(order)


def next_step(table: Table) -> Step | None:
    battle, declared = table.battle, outstanding(table)
    if declared and battle.resolving:
        return _attack(table, *declared[0])
    if not (battle.phased and battle.pace is Pace.APP and all_are_done(table)):
        return None
    return Step(CloseDeclarations() if declared else EndPhase(turn=battle.turn, phase=battle.phase, by_itself=True))


def _attack(table: Table, unit: Unit, declaration: Declaration) -> Step:
    """It is given by whoever declared it, so the dice are theirs. An imported file may hold anything in its place."""
    try:
        order = read_order(msgspec.json.decode(declaration.order, type=dict), table.game.key)
    except (msgspec.MsgspecError, Refused, Unreadable):
        order = None
    if not isinstance(order, AttackOrder) or order.unit != unit.number or not is_declared_by(order, declaration):
        return Step(DropDeclaration(unit=unit.number, reason="It cannot be read."))
    return Step(order, player(*declaration.giver) if declaration.giver else GM)


def in_place_of(step: Step, refusal: Refused) -> Step | None:
    if isinstance(step.order, AttackOrder):
        return Step(DropDeclaration(unit=step.order.unit, reason=str(refusal)))
    return None
