"""The one door. Every change in play locks its campaign, runs an order on the table and stores the action."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec
from django.utils import timezone

from rules.core import log
from rules.core.dice import AnswerNeeded, AskingDice, answer
from rules.core.documents import Change
from rules.core.errors import Refused
from rules.core.order import Order
from rules.core.table import Table
from rules.registry import read_order
from tabletop.models import Action, Battle, Campaign, Force, PendingOrder
from tabletop.models.actions import as_json
from tabletop.models.base import number_of
from tabletop.play.access import GM, Viewer, player
from tabletop.play.touched import touched_by
from tabletop.storage import ledger, store, versions
from tabletop.storage.actions import add_actions
from tabletop.storage.database import writing


class Forbidden(Refused):
    """The viewer's link does not allow it."""


@contextmanager
def locked(campaign: Campaign) -> Iterator[None]:
    """Hold the campaign against other writers, with its row read afresh."""
    with writing():
        try:
            campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update())
        except Campaign.DoesNotExist:
            raise Refused("This game has been deleted.") from None
        yield


def give(
    campaign: Campaign, battle: int | None, order: Order, viewer: Viewer = GM, key: str | None = None
) -> Action | PendingOrder:
    """Carry out an order, or start to if it needs real dice. The same `key` again gives the same result back."""
    with locked(campaign):
        if key and (earlier := _sent_before(campaign, key)):
            return earlier
        pending = PendingOrder(campaign=campaign, key=key or secrets.token_hex(16), order_json=as_json(order))
        return _attempt(campaign, battle, pending, order, viewer, [])


def _sent_before(campaign: Campaign, key: str) -> Action | PendingOrder | None:
    return campaign.actions.filter(key=key).first() or campaign.pending_orders.filter(key=key).first()


def reply(
    campaign: Campaign, viewer: Viewer, key: str, step: int, verb: str, numbers: Sequence[int] = ()
) -> Action | PendingOrder | None:
    """Go on with a waiting order: "answer" with `numbers`, go "back" one entry, "roll_rest", or "cancel".

    `step` counts the answers that the sender had seen, so a reply sent twice, or from two phones, is used once.
    """
    with locked(campaign):
        pending = _sent_before(campaign, key)
        if not isinstance(pending, PendingOrder) or step != len(answers := pending.answers):
            return pending
        question = pending.question
        giver = GM if pending.giver is None else player(pending.giver)
        if not viewer.commands(pending.giver if verb == "cancel" else question.force):
            raise Forbidden("Those are another player's dice.")
        if verb == "cancel":
            pending.delete()
            versions.touch(campaign)
            return None
        if verb == "answer":
            answers.append(answer(question, numbers))
        elif verb == "roll_rest":
            pending.handed_over.append(question.force)
        elif (last := last_entry(answers, viewer)) is not None:
            # The app's own rolls after it are kept, so that going back is no way to roll them again.
            answers[last:] = [roll for roll in answers[last:] if not roll.real]
        order = read_order(msgspec.json.decode(pending.order_json), campaign.game)
        return _attempt(campaign, number_of(pending.battle), pending, order, giver, answers)


def last_entry(answers: Sequence[log.Roll], viewer: Viewer) -> int | None:
    """The position of the latest real throw, if it is this viewer's to correct."""
    last = max((place for place, roll in enumerate(answers) if roll.real), default=None)
    return last if last is not None and viewer.commands(answers[last].force) else None


def _attempt(
    campaign: Campaign, battle: int | None, pending: PendingOrder, order: Order, giver: Viewer, answers: list[log.Roll]
) -> Action | PendingOrder:
    loaded = store.load(campaign, battle, with_hidden=giver.is_gm, with_roster=order.needs_roster)
    table = loaded.table
    if not giver.may_give(order, table):
        raise Forbidden("Your link does not allow that.")
    if battle is not None and (battle not in table.battles or (table.battle.over and not order.outlasts_battle)):
        raise Refused("This battle is over.")
    pending.battle_id = loaded.ids.of_any(Battle, battle)
    pending.given_by_id = loaded.ids.of_any(Force, giver.force)
    action = _blank_action(campaign, pending, order, table)
    action.giver = giver.force
    asking = {number for number, force in table.forces.items() if force.real_dice} - set(pending.handed_over)
    dice = table.dice = AskingDice(asking, answers)
    try:
        order.carry_out(table)
    except AnswerNeeded as needed:
        pending.answers_json = as_json([*dice.answers, *dice.unused()])
        pending.question_json, pending.options = as_json(needed.roll), needed.options
        heading = _heading(table, needed.roll)
        names = {number: unit.name for number, unit in table.units.opened.items()}
        pending.heading = "\n".join(event.under_way(names) for event in heading)
        pending.heading_units = sorted({unit for event in heading for unit in event.units})
        pending.save()
        versions.touch(campaign)
        return pending
    was_waiting = pending.id is not None
    if was_waiting:
        pending.delete()
    changes = table.changes()
    _describe(action, changes, table)
    touched = versions.EVERYTHING if was_waiting else touched_by(action, changes, table)
    # The table first, so that any new force or unit has a row for the action to refer to.
    store.save(campaign, loaded, touched)
    add_actions([(action, [entry for entry in dice.log if isinstance(entry, log.Roll)])], loaded.ids)
    ledger.post(action, table.payments, loaded.ids)
    return action


def _blank_action(campaign: Campaign, pending: PendingOrder, order: Order, table: Table) -> Action:
    """An action is filed under the turn and the rules that it was given in."""
    action = Action(
        campaign=campaign,
        key=pending.key,
        battle_id=pending.battle_id,
        given_by_id=pending.given_by_id,
        order_json=pending.order_json,
        time=timezone.now(),
        secret=order.is_secret,
    )
    if table.battle_number is not None:
        battle = table.battle
        action.turn, action.phase = battle.turn, str(battle.phase)
        action.rules_json = as_json(battle.rules)
    return action


def _heading(table: Table, question: log.Roll) -> list[log.Event]:
    """The title of the order and the part of it under way, for the player who is asked."""
    title, *events = [entry for entry in table.dice.log if isinstance(entry, log.Event)]
    parts = [event for event in events if event.weight is log.Weight.HEADING][-1:]
    return [title, *(part for part in parts if part.units[:1] in ((), (question.unit,)))]


def _describe(action: Action, changes: list[Change], table: Table) -> None:
    """Give an action its number, and all that happened and changed on the table."""
    entries = table.dice.log
    involved = {number for entry in entries for number in entry.units}
    involved |= {int(change.path[1]) for change in changes if change.path[0] == "unit"}
    units = [table.units.get(number) or table.units.as_stored(number) for number in sorted(involved)]
    action.names = {str(unit.number): unit.name for unit in units}
    action.hidden = [unit.number for unit in units if unit.hidden]
    action.number = table.counters["action"] = table.counters.get("action", 0) + 1
    action.events_json = as_json([entry if isinstance(entry, log.Event) else None for entry in entries])
    action.changes_json, action.payments_json = as_json(changes), as_json(table.payments)
