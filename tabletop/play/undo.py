"""Undo puts back an action's "before" values, and redo its "after" values. Neither rolls a die."""

import re
import secrets

import msgspec
from django.db.models import Q, QuerySet
from msgspec import UNSET

from rules.campaign.soundness import soundly
from rules.core.documents import Change, Conflict
from rules.core.errors import Refused
from rules.core.seats import name_of, place_in
from rules.core.table import Payment, Table
from rules.registry import read_order
from tabletop.models import Action, Campaign, PendingOrder
from tabletop.models.actions import MOST_REVERSALS, Reversal, as_json
from tabletop.models.base import with_numbers
from tabletop.play import door, endings
from tabletop.play.access import Viewer
from tabletop.play.door import Forbidden, locked
from tabletop.play.story import Sight, stories_of
from tabletop.play.touched import touched_by
from tabletop.play.waiting import last_entry
from tabletop.storage import ledger, store
from tabletop.storage.inferred import unit_of_line
from tabletop.storage.names import keep_names_apart
from tabletop.storage.versions import Touched

CLOCK = (("turn",), ("phase",), ("phased",), ("over",))  # the fields of a battle that say where play stands


def set_undone(campaign: Campaign, viewer: Viewer, number: int, undone: bool) -> Action:
    """Undo or redo an action. Asking for the state that it is already in changes nothing."""
    with locked(campaign):
        action = _action(campaign, number)
        if action is not None and undone and viewer.plays and endings.came_by_itself(action):
            if not action.undone:
                _reverse(campaign, viewer, action)
            return action
        if action is None or not viewer.answers_for(action):
            raise Forbidden("You can undo only your own actions.")
        if action.undone == undone:
            return action
        later_by_them = _later(action).filter(given_by=action.given_by_id, seat=action.seat, undone=False)
        if not viewer.is_gm and later_by_them.exists():
            raise Forbidden("You can undo only your latest action. The GM can undo any.")
        if undone:
            _open_its_phase(campaign, viewer, action)
        _reverse(campaign, viewer, action)
        return action


def correct_last_roll(campaign: Campaign, viewer: Viewer, number: int) -> Action | PendingOrder:
    """Undo an action that was finished with real dice, and ask for the last of them again. The others stay in."""
    with locked(campaign):
        action = _action(campaign, number)
        thrown = action.thrown if action else None
        if action is None or thrown is None or last_entry(thrown.answers, viewer) is None:
            raise Forbidden("You can correct only a roll that you entered.")
        if action.undone:
            return action
        _open_its_phase(campaign, viewer, action)
        if clock_of(_reverse(campaign, viewer, action)) != (action.turn, action.phase):
            raise Refused("Play has moved on since that roll.")
        order = read_order(msgspec.json.decode(action.order_json), campaign.game)
        key = _correcting(action) + secrets.token_hex(16)
        return door.begin(campaign, action.battle_number, order, door.giver_of(action), key, thrown=thrown)


def _open_its_phase(campaign: Campaign, viewer: Viewer, action: Action) -> None:
    """Take back the end of the phase as well, if that came by itself and nothing has been played since."""
    if _waiting(action).exists() and endings.belongs_to_its_phase(action, campaign.game):
        door.call_off_ending(campaign, action.battle_number)
    ending = endings.latest_ending(campaign, action.battle_number)
    if ending is None or not endings.led_to(action, ending, campaign.game):
        return
    if not endings.played_since(ending).exists() and not _waiting(action).exists():
        _reverse(campaign, viewer, ending)


def _correcting(action: Action) -> str:
    """How the key of an order starts that stands in for this action, or for the one that this corrected."""
    first = re.match(r"correcting-[0-9]+-", action.key)
    return first[0] if first else f"correcting-{action.number}-"


def _action(campaign: Campaign, number: int) -> Action | None:
    return with_numbers(campaign.actions.filter(number=number), battle_number="battle", giver="given_by").first()


def _reverse(campaign: Campaign, viewer: Viewer, action: Action) -> Table:
    changes = action.changes if action.undone else [change.reversed() for change in action.changes]
    loaded = load_for(campaign, action.battle_number, changes)
    table = loaded.table
    check_reversal(action, changes, viewer, table)
    try:
        apply_soundly(changes, table)
    except Conflict as conflict:
        raise Refused(_in_the_way(action, conflict.change, viewer, table)) from conflict
    action.undone = not action.undone
    by = name_of(table, place_in(table.force(viewer.force), viewer.seat)) if viewer.force else ""
    action.reversals_json = as_json(
        [*action.reversals, Reversal(action.undone, by, *clock_of(table))][-MOST_REVERSALS:]
    )
    action.save(update_fields=["undone", "reversals_json"])
    # The GM's pages all look again, since the end of a phase may have become free to undo.
    store.save(campaign, loaded, Touched(touched_by(action, changes, table).topics, is_secret=True))
    ledger.post(action, [_repayment(action, paid) for paid in action.payments], loaded.ids)
    keep_names_apart(campaign, table)
    return table


def load_for(campaign: Campaign, battle: int | None, changes: list[Change]) -> store.Loaded:
    battles = {int(change.path[1]) for change in changes if change.path[0] == "battle"}
    return store.load(campaign, battle, with_roster=True, other_battles=battles)


def apply_soundly(changes: list[Change], table: Table) -> None:
    """Raises `Conflict` or `Refused`."""
    with soundly(table):
        table.apply(changes)
    if any(unit.force not in table.forces for unit in table.units.values()):
        raise Refused("That would leave units with no force. Undo or remove them first.")


def clock_of(table: Table) -> tuple[int, str]:
    """The turn and the phase, as an action is filed under them."""
    return (table.battle.turn, str(table.battle.phase)) if table.battle_number in table.battles else (0, "")


def moves_the_clock(changes: list[Change]) -> bool:
    return any(change.path[0] == "battle" and change.path[2:] in CLOCK for change in changes)


def check_reversal(action: Action, changes: list[Change], viewer: Viewer, table: Table) -> None:
    """All that can forbid an undo or a redo, but for the values that it starts from. It changes nothing."""
    _check_battle_is_open(table, changes)
    if action.undone:
        _check_redo(action, changes, viewer, table)
    if moves_the_clock(changes):
        if not viewer.is_gm and not endings.came_by_itself(action):
            raise Forbidden("Only the GM can take back the end of a phase.")
        _check_nothing_was_played_since(action, viewer, table)
    _check_nothing_is_stranded(action, changes)


def _repayment(action: Action, paid: Payment) -> Payment:
    """The line for a payment that has just been undone or redone."""
    sign, word = (-1, "Undone") if action.undone else (1, "Redone")
    unit = paid.unit or unit_of_line(paid.reason, action.names, action.hidden)
    return Payment(paid.force, sign * paid.amount, f"{word}: {paid.reason}", unit)


def _later(action: Action) -> QuerySet[Action]:
    return Action.objects.filter(campaign_id=action.campaign_id, number__gt=action.number).order_by("-number")


def _check_battle_is_open(table: Table, changes: list[Change]) -> None:
    if table.battle_number is None:
        return
    if table.battle_number not in table.battles:
        raise Refused("The battle that this belongs to has been undone. Redo that first.")
    if table.battle.over and not any(change.path[2:] in [("over",), ("final_units",)] for change in changes):
        raise Refused("This battle is over. Undo its ending first.")


def _check_redo(action: Action, changes: list[Change], viewer: Viewer, table: Table) -> None:
    """Redo takes back an undo, so it belongs to the phase of that undo, and a player cannot overrule the GM with it."""
    undos = action.reversals[-1:]
    if not viewer.is_gm and any(not undo.by for undo in undos):
        raise Forbidden("The GM undid that, so only the GM can redo it.")
    in_time = [(action.turn, action.phase), *((undo.turn, undo.phase) for undo in undos)]
    if changes and clock_of(table) not in in_time:
        raise Refused("Play has moved on since that was undone.")
    if _waiting(action).filter(key__startswith=_correcting(action)).exists():
        raise Refused("That is being rolled again. Finish it or cancel it first.")
    corrections = _later(action).filter(key__startswith=_correcting(action), order_json=action.order_json, undone=False)
    if action.thrown_json != "null" and corrections.exists():
        raise Refused("That has been rolled again. Undo the correction first.")


def _check_nothing_was_played_since(action: Action, viewer: Viewer, table: Table) -> None:
    if _waiting(action).exists():
        raise Refused("Dice are awaited. Finish that order or cancel it first.")
    later = endings.played_since(action).first()
    if later:
        raise Refused(_undo_first(later, viewer, table))


def _waiting(action: Action) -> QuerySet[PendingOrder]:
    return PendingOrder.objects.filter(campaign_id=action.campaign_id, battle=action.battle_id)


def _check_nothing_is_stranded(action: Action, changes: list[Change]) -> None:
    for change in changes:
        is_removal = len(change.path) == 2 and change.after is UNSET
        if is_removal and change.path[0] == "force" and _later(action).filter(undone=False).exists():
            raise Refused("That force may have taken part in later actions. Undo those first.")
        if is_removal and change.path[0] == "battle":
            in_it = Q(campaign_id=action.campaign_id, battle__number=change.path[1])
            if _later(action).filter(in_it, undone=False).exists() or PendingOrder.objects.filter(in_it).exists():
                raise Refused("That battle has been played in. Undo its actions first.")
        if change.path == ("campaign", "0", "ongoing") and not change.after and _has_campaign_gone_on(action):
            raise Refused("The campaign has gone on since. Undo what it has done first.")


def _has_campaign_gone_on(action: Action) -> bool:
    """Whether money has moved since, or anything has changed between battles."""
    between_battles = Q(battle=None) & ~Q(changes_json="[]")
    return _later(action).filter(between_battles | ~Q(payments_json="[]"), undone=False).exists()


def _in_the_way(action: Action, change: Change, viewer: Viewer, table: Table) -> str:
    for later in _later(action).filter(undone=False).iterator():
        if any(change.overlaps(other) for other in later.changes):
            return _undo_first(later, viewer, table)
    return "It builds on an earlier action that has been undone. Redo that first."


def _undo_first(later: Action, viewer: Viewer, table: Table) -> str:
    hidden = {number for number, unit in table.units.items() if not viewer.sees(unit, table)}
    sight = Sight(viewer.is_gm, table.units.keys() - hidden, hidden)
    for story in stories_of([later], sight, with_rolls=False):
        return f"A later action is in the way. Undo “{story.title}” first."
    return "A later action by the GM is in the way."
