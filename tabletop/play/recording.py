"""What an action keeps of the order that it stands for: where play stood, what happened, and the dice entered."""

from collections.abc import Sequence

from django.utils import timezone

from rules.core import log
from rules.core.dice import OFFER, AskingDice
from rules.core.documents import Change
from rules.core.order import Order
from rules.core.orders.dice import entered_in_words
from rules.core.table import Table
from tabletop.models import Action, Campaign, PendingOrder
from tabletop.models.actions import Thrown, World, as_json


def blank_action(campaign: Campaign, pending: PendingOrder, order: Order, table: Table) -> Action:
    """An action is filed under the turn and the rules that it was given in."""
    action = Action(
        campaign=campaign,
        key=pending.key,
        battle_id=pending.battle_id,
        given_by_id=pending.given_by_id,
        seat=pending.seat,
        order_json=pending.order_json,
        time=timezone.now(),
        secret=order.is_secret,
    )
    if table.battle_number is not None:
        battle = table.battle
        action.turn, action.phase = battle.turn, str(battle.phase)
        action.rules_json = as_json(battle.rules)
    return action


def keep_entered_dice(action: Action, dice: AskingDice, table: Table, world: World | None) -> None:
    """The last can still be corrected, and the log tells of any that a change to a sheet has made needless."""
    if any(roll.real for roll in dice.answers):
        action.thrown_json = as_json(Thrown(dice.answers, world))
    for roll in dice.unused():
        if roll.real and roll.kind != OFFER:
            about = tuple(unit for unit in roll.units if unit in table.units)
            table.log(log.Advice(f"Entered, and then not needed: {entered_in_words([roll])}.", about=about))


def describe(action: Action, table: Table, lent: Sequence[int]) -> list[Change]:
    """Give an action its number, and all that happened and changed. Units that were `lent` leave the table again."""
    entries = table.dice.log
    gone = {number: table.units.pop(number) for number in lent if number in table.units}
    changes = table.changes()
    involved = {number for entry in entries for number in entry.units}
    involved |= {int(change.path[1]) for change in changes if change.path[0] == "unit"}
    units = [
        gone.get(number) or table.units.get(number) or table.units.as_stored(number) for number in sorted(involved)
    ]
    action.names = {str(unit.number): unit.name for unit in units}
    action.hidden = [unit.number for unit in units if unit.hidden]
    action.number = table.counters["action"] = table.counters.get("action", 0) + 1
    action.events_json = as_json([entry if isinstance(entry, log.Event) else None for entry in entries])
    action.changes_json, action.payments_json = as_json(changes), as_json(table.payments)
    return changes


def forget_old_throws(ending: Action) -> None:
    """Each holds whole sheets, and a roll from an earlier turn is past correcting."""
    earlier = Action.objects.filter(campaign=ending.campaign_id, battle=ending.battle_id, turn__lt=ending.turn)
    earlier.exclude(thrown_json="null").update(thrown_json="null")
