"""The one door. Every change in play locks its campaign, runs an order on the table and stores the action."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

import msgspec
from django.utils import timezone

from rules.core import log
from rules.core.dice import AnswerNeeded, AskingDice, answer
from rules.core.documents import Change
from rules.core.errors import Refused
from rules.core.order import AttackOrder, Order, UnitOrder
from rules.core.orders.dice import CallOff, entered_in_words
from rules.core.orders.ending import FinishBattle
from rules.core.orders.turn import EndPhase, EndTurn
from rules.core.table import Table
from rules.house.orders import SetPhases
from rules.registry import read_order
from tabletop.models import Action, Battle, Campaign, Force, PendingOrder
from tabletop.models.actions import HELD, Thrown, World, as_json
from tabletop.models.base import with_numbers
from tabletop.play.access import GM, Viewer, player
from tabletop.play.seen import check_changes, check_in_time
from tabletop.play.touched import touched_by
from tabletop.play.world import as_it_began, lend_lost_units, world_of
from tabletop.storage import ledger, store, versions
from tabletop.storage.actions import add_actions
from tabletop.storage.database import writing
from tabletop.storage.history import forces_of, pending_orders
from tabletop.storage.names import keep_names_apart

ENDINGS = (EndPhase, EndTurn, FinishBattle, SetPhases)  # they move play on, so never past an order that waits for dice


class Forbidden(Refused):
    """The viewer's link does not allow it."""


class StillWaiting(Refused):
    """An earlier order's dice must be entered first."""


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
    campaign: Campaign, battle: int | None, order: Order, viewer: Viewer = GM, key: str | None = None, seen: str = ""
) -> Action | PendingOrder:
    """Carry out an order, or start to if it needs real dice. The same `key` again gives the same result back.

    With `seen`, the moment that the sender's page showed, an order that has been overtaken is refused.
    """
    with locked(campaign):
        if key and (action := campaign.actions.filter(key=key).first()):
            return action
        return begin(campaign, battle, order, viewer, key, seen=seen)


def begin(
    campaign: Campaign,
    battle: int | None,
    order: Order,
    giver: Viewer,
    key: str | None = None,
    *,
    seen: str = "",
    thrown: Thrown | None = None,
) -> Action | PendingOrder:
    """For a locked campaign. With `thrown`, the order starts with those dice in, and asks again for the last entry."""
    pending = PendingOrder(campaign=campaign, key=key or secrets.token_hex(16), order_json=as_json(order))
    pending.world_json = as_json(thrown.world if thrown else None)
    waiting = with_numbers(campaign.pending_orders.all(), giver="given_by", battle_number="battle")
    for earlier in waiting:
        if earlier.key == key:
            return earlier
    for earlier in waiting:
        if earlier.battle_number != battle:
            continue
        if earlier.is_held:
            if isinstance(order, ENDINGS):
                earlier.delete()
        elif _repeats(order, giver, _order_of(campaign, earlier), giver_of(earlier)):
            raise StillWaiting("That is still waiting for dice.")
    answers, misread = _without_last_entry(thrown.answers, GM) if thrown else ([], None)
    return _attempt(campaign, battle, pending, order, giver, answers, misread, seen)


def _repeats(order: Order, giver: Viewer, earlier: Order, earlier_giver: Viewer) -> bool:
    """A unit makes one attack at a time, whatever its form says by now."""
    if isinstance(order, AttackOrder) and isinstance(earlier, AttackOrder):
        return order.unit == earlier.unit
    return order == earlier and (giver == earlier_giver or isinstance(order, UnitOrder))


def giver_of(given: Action | PendingOrder) -> Viewer:
    return GM if given.giver is None else player(given.giver)


def _order_of(campaign: Campaign, pending: PendingOrder) -> Order:
    return read_order(msgspec.json.decode(pending.order_json), campaign.game)


def _sent_before(campaign: Campaign, key: str) -> Action | PendingOrder | None:
    return campaign.actions.filter(key=key).first() or campaign.pending_orders.filter(key=key).first()


def reply(
    campaign: Campaign, viewer: Viewer, key: str, step: int, verb: str, numbers: Sequence[int] = ()
) -> Action | PendingOrder | None:
    """Go on with a waiting order: "answer" with `numbers`, go "back" one entry, "roll_rest", or "cancel".

    An ending that is held back takes "roll_rest" and "cancel_others" for the orders that it is held by.
    `step` is the order's as the sender saw it, so a reply sent twice, or from two phones, is used once.
    """
    with locked(campaign):
        pending = _sent_before(campaign, key)
        if not isinstance(pending, PendingOrder) or step != pending.step:
            if numbers and not _was_entered(pending, step):
                raise Refused("That roll was not used: the order was cancelled, or the app has rolled for you.")
            return pending
        question, answers, misread = pending.question, pending.answers, None
        if not viewer.commands(pending.giver if verb == "cancel" else question.force):
            raise Forbidden("Those are another player's dice.")
        if verb == "cancel":
            return _call_off(campaign, pending, answers)
        if pending.is_held:
            _clear_the_way(campaign, pending, verb)
        elif verb == "answer":
            answers.append(answer(question, numbers))
        elif verb == "roll_rest":
            pending.handed_over.append(question.force)
        elif verb == "back":
            answers, misread = _without_last_entry(answers, viewer)
        return _resume(campaign, pending, answers, misread)


def _was_entered(given: Action | PendingOrder | None, step: int) -> bool:
    """Whether a player's own die stands at this step, or is yet to be asked for."""
    if isinstance(given, PendingOrder):
        return all(roll.real for roll in given.answers[step : step + 1])
    thrown = given.thrown if given else None
    return thrown is not None and any(roll.real for roll in thrown.answers[step : step + 1])


def _clear_the_way(campaign: Campaign, ending: PendingOrder, verb: str) -> None:
    for other in _others_waiting(campaign, ending.battle_number, ending):
        if verb == "roll_rest":
            other.handed_over = list(forces_of(campaign).values_list("number", flat=True))
            _resume(campaign, other, other.answers)
        elif verb == "cancel_others":
            _call_off(campaign, other, other.answers)


def _others_waiting(campaign: Campaign, battle: int | None, pending: PendingOrder) -> list[PendingOrder]:
    return [other for other in pending_orders(campaign, battle) if other.key != pending.key and not other.is_held]


def _resume(
    campaign: Campaign, pending: PendingOrder, answers: list[log.Roll], misread: log.Roll | None = None
) -> Action | PendingOrder | None:
    """An order that has become impossible is called off, so that no keypad is left that cannot go on."""
    order = _order_of(campaign, pending)
    try:
        return _attempt(campaign, pending.battle_number, pending, order, giver_of(pending), answers, misread)
    except Refused as refusal:
        return _call_off(campaign, pending, answers, str(refusal))


def _call_off(
    campaign: Campaign, pending: PendingOrder, answers: Sequence[log.Roll], reason: str = ""
) -> Action | PendingOrder | None:
    """The log is told of it, unless it was cancelled before any die was entered."""
    pending.delete()
    versions.touch(campaign)
    entered = [roll for roll in answers if roll.real]
    if not entered and not reason:
        return None
    notice = CallOff(
        title=pending.heading.partition("\n")[0],
        reason=reason,
        entered=entered_in_words(entered),
        about=log.units_among(*pending.heading_units, *(unit for roll in entered for unit in roll.units)),
    )
    return begin(campaign, pending.battle_number, notice, GM, pending.key)


def _without_last_entry(answers: Sequence[log.Roll], viewer: Viewer) -> tuple[list[log.Roll], log.Roll | None]:
    """The others, and that one. The app's own rolls after it are kept, so going back is no way to roll them again."""
    kept, last = list(answers), last_entry(answers, viewer)
    misread = None if last is None else kept.pop(last)
    return kept, misread


def last_entry(answers: Sequence[log.Roll], viewer: Viewer) -> int | None:
    """The position of the latest real throw, if it is this viewer's to correct."""
    last = max((place for place, roll in enumerate(answers) if roll.real), default=None)
    return last if last is not None and viewer.commands(answers[last].force) else None


def _attempt(
    campaign: Campaign,
    battle: int | None,
    pending: PendingOrder,
    order: Order,
    giver: Viewer,
    answers: list[log.Roll],
    misread: log.Roll | None = None,
    seen: str = "",
) -> Action | PendingOrder:
    world, was_waiting = pending.world, pending.id is not None
    loaded = store.load(
        campaign, battle, with_hidden=giver.is_gm, with_roster=order.needs_roster, known=world.units if world else ()
    )
    table = loaded.table
    lent = lend_lost_units(world, table) if world else []
    if not was_waiting and not giver.may_give(order, table):
        raise Forbidden("Your link does not allow that.")
    if battle is not None and (battle not in table.battles or (table.battle.over and not order.outlasts_battle)):
        raise Refused("This battle is over.")
    if seen:
        check_in_time(order, seen, campaign, table)
    pending.battle_id = loaded.ids.of_any(Battle, battle)
    pending.given_by_id = loaded.ids.of_any(Force, giver.force)
    asking = {number for number, force in table.forces.items() if force.real_dice} - set(pending.handed_over)
    dice = table.dice = AskingDice(asking, answers, misread)
    with as_it_began(world, table) if world else nullcontext():
        action = _blank_action(campaign, pending, order, table)
        needed = _run(order, table)
    action.giver = giver.force

    is_ending = isinstance(order, ENDINGS)
    others = _others_waiting(campaign, battle, pending) if needed or is_ending else []
    if is_ending and others:
        return _wait(campaign, pending, table, AnswerNeeded(log.Roll(HELD, "other orders' dice")), answers)
    if needed:
        if not was_waiting and any(isinstance(_order_of(campaign, other), ENDINGS) for other in others):
            raise StillWaiting("The phase is ending, and its dice must be in first.")
        pending.world_json = as_json(world or world_of(table, with_units=not is_ending))
        return _wait(campaign, pending, table, needed, dice.answers)

    if was_waiting:
        pending.delete()
    if answers:
        _keep_entered_dice(action, dice, table, world)
    changes = _describe(action, table, lent)
    if seen:
        check_changes(order, seen, action, changes)
    if is_ending:
        _forget_old_throws(action)
    touched = versions.EVERYTHING if was_waiting or is_ending else touched_by(action, changes, table)
    # The table first, so that any new force or unit has a row for the action to refer to.
    store.save(campaign, loaded, touched)
    add_actions([(action, [entry for entry in dice.log if isinstance(entry, log.Roll)])], loaded.ids)
    ledger.post(action, table.payments, loaded.ids)
    keep_names_apart(campaign, table)
    return action


def _run(order: Order, table: Table) -> AnswerNeeded | None:
    try:
        order.carry_out(table)
    except AnswerNeeded as needed:
        return needed
    return None


def _wait(
    campaign: Campaign, pending: PendingOrder, table: Table, needed: AnswerNeeded, answers: Sequence[log.Roll]
) -> PendingOrder:
    pending.answers_json = as_json(answers)
    pending.question_json, pending.options = as_json(needed.roll), needed.options
    heading = _heading(table, needed.roll)
    names = {number: unit.name for number, unit in table.units.opened.items()}
    pending.heading = "\n".join(event.under_way(names) for event in heading)
    pending.heading_units = sorted({unit for event in heading for unit in event.units})
    pending.save()
    versions.touch(campaign)
    return pending


def _keep_entered_dice(action: Action, dice: AskingDice, table: Table, world: World | None) -> None:
    """The last can still be corrected, and the log tells of any that a change to a sheet has made needless."""
    if any(roll.real for roll in dice.answers):
        action.thrown_json = as_json(Thrown(dice.answers, world))
    for roll in dice.unused():
        if roll.real:
            about = tuple(unit for unit in roll.units if unit in table.units)
            table.log(log.Advice(f"Entered, and then not needed: {entered_in_words([roll])}.", about=about))


def _forget_old_throws(ending: Action) -> None:
    """Each holds whole sheets, and a roll from an earlier turn is past correcting."""
    earlier = Action.objects.filter(campaign=ending.campaign_id, battle=ending.battle_id, turn__lt=ending.turn)
    earlier.exclude(thrown_json="null").update(thrown_json="null")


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


def _describe(action: Action, table: Table, lent: Sequence[int]) -> list[Change]:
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
