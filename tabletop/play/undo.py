"""Undo puts back an action's "before" values, and redo its "after" values. Neither rolls a die."""

from django.db.models import QuerySet

from rules.campaign.soundness import soundly
from rules.core.documents import Change, Conflict
from rules.core.errors import Refused
from rules.core.table import Payment, Table
from tabletop.models import Action, Campaign
from tabletop.models.base import with_numbers
from tabletop.play.access import Viewer
from tabletop.play.door import Forbidden, locked
from tabletop.play.story import Sight, stories_of
from tabletop.play.touched import touched_by
from tabletop.storage import ledger, store
from tabletop.storage.inferred import unit_of_line


def set_undone(campaign: Campaign, viewer: Viewer, number: int, undone: bool) -> Action:
    """Undo or redo an action. Asking for the state that it is already in changes nothing."""
    with locked(campaign):
        action = with_numbers(campaign.actions.filter(number=number), battle_number="battle", giver="given_by").first()
        if action is None or not (viewer.is_gm or (viewer.force and viewer.force == action.giver)):
            raise Forbidden("You can undo only your own actions.")
        if action.undone == undone:
            return action
        if not viewer.is_gm and _later(action).filter(given_by=action.given_by_id, undone=False).exists():
            raise Forbidden("You can undo only your latest action. The GM can undo any.")
        changes = [change.reversed() for change in action.changes] if undone else action.changes
        battles = {int(change.path[1]) for change in changes if change.path[0] == "battle"}
        loaded = store.load(campaign, action.battle_number, with_roster=True, other_battles=battles)
        _check_battle_is_open(loaded.table, changes)
        try:
            with soundly(loaded.table):
                loaded.table.apply(changes)
        except Conflict as conflict:
            raise Refused(_in_the_way(action, conflict.change, viewer, loaded.table)) from conflict
        _check_nothing_is_stranded(action, loaded.table)
        action.undone = undone
        action.save(update_fields=["undone"])
        store.save(campaign, loaded, touched_by(action, changes, loaded.table))
        ledger.post(action, [_repayment(action, paid) for paid in action.payments], loaded.ids)
        return action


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


def _check_nothing_is_stranded(action: Action, table: Table) -> None:
    if any(unit.force not in table.forces for unit in table.units.values()):
        raise Refused("That would leave units with no force. Undo or remove them first.")
    standing = _later(action).filter(undone=False)
    if table.forces.stored.keys() - table.forces.keys() and standing.exists():
        raise Refused("That force may have taken part in later actions. Undo those first.")
    removed = table.battles.stored.keys() - table.battles.keys()
    if removed and standing.filter(battle__number__in=removed).exists():
        raise Refused("That battle has been played in. Undo its actions first.")


def _in_the_way(action: Action, change: Change, viewer: Viewer, table: Table) -> str:
    hidden = {number for number, unit in table.units.items() if unit.hidden and not viewer.is_gm}
    sight = Sight(viewer.is_gm, table.units.keys() - hidden, hidden)
    for later in _later(action).filter(undone=False).iterator():
        if any(change.overlaps(other) for other in later.changes):
            for story in stories_of([later], sight, with_rolls=False):
                return f"A later action is in the way. Undo “{story.title}” first."
            return "A later action by the GM is in the way."
    return "It builds on an earlier action that has been undone. Redo that first."
