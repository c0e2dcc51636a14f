"""The one door. Every change in play locks its campaign, runs an order on the table and stores the action."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial

import msgspec

from rules.core import log
from rules.core.automatic import is_the_apps_roll
from rules.core.declared_fire import carry_out_or_declare
from rules.core.dice import OFFER, WAIVER, AnswerNeeded, AskingDice, waiver
from rules.core.errors import Refused
from rules.core.handful import Cell, stage_of
from rules.core.order import AttackOrder, Order, UnitOrder
from rules.core.orders.deployment import take_newcomers
from rules.core.orders.dice import CallOff, entered_in_words
from rules.core.orders.ending import FinishBattle
from rules.core.orders.turn import EndPhase, EndTurn
from rules.core.seats import Place
from rules.core.table import Table
from rules.house.orders import SetPhases
from rules.registry import read_order
from tabletop.models import Action, Battle, Campaign, Force, PendingOrder
from tabletop.models.actions import HELD, Thrown, World, as_json
from tabletop.models.base import with_numbers
from tabletop.play import conductor, recording, waiting
from tabletop.play.access import GM, Viewer, player
from tabletop.play.endings import came_by_itself
from tabletop.play.seen import check_changes, check_in_time
from tabletop.play.touched import touched_by
from tabletop.play.world import as_it_began, lend_lost_units, world_of
from tabletop.storage import ledger, store, versions
from tabletop.storage.actions import add_action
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
    pending.world_json, pending.seat = as_json(thrown.world if thrown else None), giver.seat
    if giver.force and isinstance(order, UnitOrder):  # whoever acts for a teammate throws for them
        pending.stand_ins_json = as_json({giver.force: giver.seat})
    earlier_orders = with_numbers(campaign.pending_orders.all(), giver="given_by", battle_number="battle")
    for earlier in earlier_orders:
        if earlier.key == key:
            return earlier
    for earlier in earlier_orders:
        if earlier.battle_number != battle:
            continue
        if earlier.is_held:
            if isinstance(order, ENDINGS):
                earlier.delete()
        elif _repeats(order, giver, _order_of(campaign, earlier), giver_of(earlier)):
            raise StillWaiting("That is still waiting for dice.")
    answers, misread = waiting.without_last_entry(thrown.answers, GM) if thrown else ([], [])
    return _attempt(campaign, battle, pending, order, giver, answers, misread, seen)


def _repeats(order: Order, giver: Viewer, earlier: Order, earlier_giver: Viewer) -> bool:
    """A unit makes one attack at a time, whatever its form says by now."""
    if isinstance(order, AttackOrder) and isinstance(earlier, AttackOrder):
        return order.unit == earlier.unit
    return order == earlier and (giver == earlier_giver or isinstance(order, UnitOrder))


def giver_of(given: Action | PendingOrder) -> Viewer:
    return GM if given.giver is None else player(given.giver, given.seat)


def _order_of(campaign: Campaign, pending: PendingOrder) -> Order:
    return read_order(msgspec.json.decode(pending.order_json), campaign.game)


def _sent_before(campaign: Campaign, key: str) -> Action | PendingOrder | None:
    return campaign.actions.filter(key=key).first() or campaign.pending_orders.filter(key=key).first()


def reply(
    campaign: Campaign, viewer: Viewer, key: str, step: int, verb: str, numbers: Sequence[int] = (), tap: str = ""
) -> Action | PendingOrder | None:
    """Go on with a waiting order: "answer" with `numbers`, go "back" one entry, "roll_rest", or "cancel".

    At an offer, "roll_rest" declines it and any more, and leaves the dice with whoever was throwing them.
    A handful also takes the "hits" of a row and "rest_missed", and a teammate can "take_over" the throwing.
    An ending that is held back takes "roll_rest" and "cancel_others" for the orders that it is held by.
    `step` is the order's as the sender saw it and `tap` the reply's own key, so a reply sent twice is used once.
    """
    with locked(campaign):
        pending = _sent_before(campaign, key)
        if not isinstance(pending, PendingOrder) or not waiting.is_current(pending, step, tap):
            if (numbers or verb == "rest_missed") and not waiting.was_entered(pending, step):
                raise Refused("That roll was not used: the order was cancelled, or the app has rolled for you.")
            return pending
        question, answers, handful = pending.question, pending.answers, pending.handful
        if not viewer.commands(pending.giver if verb == "cancel" else question.force):
            raise Forbidden("Those are another player's dice.")
        if verb == "cancel":
            return _call_off(campaign, pending, answers)
        if pending.is_held:
            _clear_the_way(campaign, pending, verb)
            return _resume(campaign, pending, answers)
        if verb == "roll_rest" and question.kind == OFFER:
            return _resume(campaign, pending, [*answers, waiver(question.force)])
        if verb == "roll_rest":
            pending.handed_over.append(question.force)
            return _resume(campaign, pending, answers)
        if verb == "back" and not handful.entered:
            return _resume(campaign, pending, *waiting.without_last_entry(answers, viewer))

        if verb == "answer":
            waiting.enter_numbers(handful, answers, numbers)
        elif verb == "hits":
            waiting.enter_hits(handful, answers, numbers)
        elif verb == "rest_missed":
            waiting.enter_misses(handful, answers)
        elif verb == "back":
            waiting.rub_out_last(handful, answers)
        elif verb == "take_over" and viewer.force:
            pending.stand_ins_json = as_json(pending.stand_ins | {viewer.force: viewer.seat})
        if not handful.blanks:
            return _resume(campaign, pending, answers)
        handful.taps.append(tap)
        return waiting.keep_waiting(campaign, pending, handful, answers)


def _clear_the_way(campaign: Campaign, ending: PendingOrder, verb: str) -> None:
    for other in _others_waiting(campaign, ending.battle_number, ending):
        if verb == "roll_rest":
            other.handed_over = list(forces_of(campaign).values_list("number", flat=True))
            _resume(campaign, other, [*other.answers, *map(waiver, other.handed_over)])
        elif verb == "cancel_others":
            _call_off(campaign, other, other.answers)


def _others_waiting(campaign: Campaign, battle: int | None, pending: PendingOrder) -> list[PendingOrder]:
    return [other for other in pending_orders(campaign, battle) if other.key != pending.key and not other.is_held]


def _resume(
    campaign: Campaign, pending: PendingOrder, answers: list[log.Roll], misread: Sequence[log.Roll] = ()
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
    """The log is told of it, unless it was cancelled before any die was entered, or shown with an offer."""
    pending.delete()
    versions.touch(campaign)
    were_shown = any(roll.kind == OFFER for roll in (*answers, pending.question))
    entered = [roll for roll in answers if (roll.real or were_shown) and roll.kind not in (OFFER, WAIVER)]
    if not entered and not reason:
        return None
    notice = CallOff(
        title=pending.heading.partition("\n")[0],
        reason=reason,
        entered=entered_in_words(entered),
        about=log.units_among(*pending.heading_units, *(unit for roll in entered for unit in roll.units)),
    )
    return begin(campaign, pending.battle_number, notice, GM, pending.key)


def call_off_ending(campaign: Campaign, battle: int | None) -> None:
    """For a locked campaign, if its phase is ending by itself and waits for dice."""
    for pending in filter(came_by_itself, pending_orders(campaign, battle)):
        _call_off(campaign, pending, pending.answers)


def _attempt(
    campaign: Campaign,
    battle: int | None,
    pending: PendingOrder,
    order: Order,
    giver: Viewer,
    answers: list[log.Roll],
    misread: Sequence[log.Roll] = (),
    seen: str = "",
) -> Action | PendingOrder:
    world, was_waiting = pending.world, pending.id is not None
    loaded = _load(campaign, battle, order, giver, world)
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
    asking = waiting.forces_asked(pending, table)
    throws = waiting.rolls_asked(pending, table)
    dice = table.dice = AskingDice(asking, answers, misread, throws, partial(is_the_apps_roll, table))
    with as_it_began(world, table) if world else nullcontext():
        action = recording.blank_action(campaign, pending, order, table)
        needed = _run(order, table, giver)
    action.giver = giver.force

    is_ending = isinstance(order, ENDINGS)
    others = _others_waiting(campaign, battle, pending) if needed or is_ending else []
    if is_ending and others:
        return waiting.wait(campaign, pending, table, AnswerNeeded(log.Roll(HELD, "other orders' dice")), answers)
    if needed:
        if not was_waiting and any(isinstance(_order_of(campaign, other), ENDINGS) for other in others):
            raise StillWaiting("The phase is ending, and its dice must be in first.")
        pending.world_json = as_json(world or world_of(table, with_units=not is_ending))
        cells: list[Cell] = []
        if stage_of(needed.roll) is not None:
            spare = _load(campaign, battle, order, giver, world).table
            cells = waiting.look_ahead(pending, order, spare, dice.answers, misread)
        return waiting.wait(campaign, pending, table, needed, dice.answers, cells)

    if was_waiting:
        pending.delete()
    if answers:
        recording.keep_entered_dice(action, dice, table, world)
    if giver.force:
        take_newcomers(table, Place(giver.force, giver.seat), lent)
    changes = recording.describe(action, table, lent)
    if seen:
        check_changes(order, seen, action, changes)
    if is_ending:
        recording.forget_old_throws(action)
    touched = versions.EVERYTHING if was_waiting or is_ending else touched_by(action, changes, table)
    # The table first, so that any new force or unit has a row for the action to refer to.
    store.save(campaign, loaded, touched)
    add_action(action, [entry for entry in dice.log if isinstance(entry, log.Roll)], loaded.ids)
    ledger.post(action, table.payments, loaded.ids)
    keep_names_apart(campaign, table)
    if conductor.is_cue(order, table, was_waiting):
        _carry_on(campaign, table)
    return action


def _carry_on(campaign: Campaign, table: Table) -> None:
    """Play never moves on past an order that waits for dice. The last of those to finish is the next cue."""
    battle, step = table.battle_number, conductor.next_step(table)
    while step and not pending_orders(campaign, battle):
        try:
            begin(campaign, battle, step.order, step.giver)
        except Refused as refusal:
            step = conductor.in_place_of(step, refusal)
        else:
            is_last = isinstance(step.order, EndPhase)
            step = None if is_last else conductor.next_step(store.load(campaign, battle).table)


def _load(campaign: Campaign, battle: int | None, order: Order, giver: Viewer, world: World | None) -> store.Loaded:
    known = world.units if world else ()
    return store.load(
        campaign,
        battle,
        with_hidden=giver.is_gm,
        seen_by=giver.force,
        with_roster=order.needs_roster,
        other_battles=order.other_battles,
        known=known,
    )


def _run(order: Order, table: Table, giver: Viewer) -> AnswerNeeded | None:
    try:
        carry_out_or_declare(order, table, Place(giver.force, giver.seat) if giver.force else None)
    except AnswerNeeded as needed:
        return needed
    return None
