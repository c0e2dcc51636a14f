"""An order from a page says where play stood for its sender. If that has changed, the order is refused."""

from rules.campaign.orders.books import ChargePrices, RenameCampaign, WriteNotes
from rules.campaign.orders.muster import AddForce, Enlist, EnlistAll, RenameForce, SetPilot, SetPoints
from rules.core import table
from rules.core.errors import Refused
from rules.core.order import Order
from rules.core.orders.dice import ChooseDice
from rules.core.orders.referee import AddNote, RollFreeDice, SetHidden
from rules.house.orders import SetPhases, SetRules
from tabletop.models import Action, Battle, Campaign, PendingOrder
from tabletop.play import door
from tabletop.play.access import Viewer

# These mean the same in any turn and phase.
TIMELESS = (
    *(AddNote, WriteNotes, RenameCampaign, RenameForce, ChooseDice, RollFreeDice),
    *(AddForce, Enlist, EnlistAll, SetPilot, SetPoints),
)
# These name the position to put a switch in, so one that changes nothing was given on a switch that has since moved.
SWITCHES = (SetHidden, ChooseDice, SetPhases, SetRules, ChargePrices)

ADVICE = "Look again, and repeat it if you still mean it."


def moment_of(campaign: Campaign, battle: Battle | table.Battle | None) -> str:
    """Where play stands: a battle's turn and phase, or for a campaign's own pages, how many battles have begun."""
    if battle is None:
        return f"battles={campaign.counters.get('battle', 0)}"
    return f"turn={battle.turn};phase={battle.phase}"


def give_as_seen(
    campaign: Campaign, battle: int | None, order: Order, viewer: Viewer, key: str, seen: str
) -> Action | PendingOrder:
    """`door.give`, for a sender whose page showed the moment `seen`."""
    with door.locked(campaign):
        if not isinstance(order, TIMELESS):
            _check_moment(campaign, battle, key, seen)
        outcome = door.give(campaign, battle, order, viewer, key)
        if isinstance(order, SWITCHES) and isinstance(outcome, Action) and not outcome.changes:
            raise Refused("That has been done already.")
        return outcome


def _check_moment(campaign: Campaign, number: int | None, key: str, seen: str) -> None:
    battle = None if number is None else Battle.objects.filter(campaign=campaign, number=number).first()
    if seen == moment_of(campaign, battle):
        return
    if campaign.actions.filter(key=key).exists() or campaign.pending_orders.filter(key=key).exists():
        return  # it came in time, and only its answer was lost
    if number is None:
        raise Refused(f"Another battle has begun since. {ADVICE}")
    if battle is None or battle.over:
        raise Refused("This battle is over.")
    raise Refused(f"Play has already moved on to the {battle.phase} Phase of turn {battle.turn}. {ADVICE}")
