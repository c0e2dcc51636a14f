"""What the app does by itself once an action has left every seat done. The door asks, and gives the orders."""

from rules.classic.orders.sheet import MarkSheet
from rules.core.conduct import all_are_done
from rules.core.order import Order
from rules.core.orders.dice import CallOff
from rules.core.orders.turn import EndPhase, EndTurn
from rules.core.pace import Pace
from rules.core.table import Table
from tabletop.play.access import GM, Viewer
from tabletop.play.seen import is_timeless


def is_cue(order: Order, table: Table, was_waiting: bool) -> bool:
    """Whether the order that has just run could be the last that play was waiting for.

    A mark by hand is not, so a phase whose end was taken back stays open while its sheets are put right.
    """
    if table.battle_number is None or table.battle.over or table.battle.pace is not Pace.APP:
        return False
    if isinstance(order, EndPhase | EndTurn | CallOff | MarkSheet):
        return False
    return was_waiting or not is_timeless(order)


def next_step(table: Table) -> tuple[Order, Viewer] | None:
    """It is given as the GM's, since hidden units have heat to shed too."""
    battle = table.battle
    if battle.phased and all_are_done(table):
        return EndPhase(turn=battle.turn, phase=battle.phase, by_itself=True), GM
    return None
