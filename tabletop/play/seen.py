"""An order from a page says where play stood for its sender. The door asks here whether it has come too late."""

from rules.alpha_strike.orders.marks import ClearCritical, DamageCard, MarkBeacon, MarkCritical, MarkPips
from rules.alpha_strike.orders.turn import Board, EnterWater, Land
from rules.alpha_strike.orders.turn import Move as MoveCard
from rules.campaign.orders.abilities import AddAbility, RemoveAbility, SetEdge
from rules.campaign.orders.books import ChargePrices, RenameCampaign, WriteNotes
from rules.campaign.orders.budget import SetBudget
from rules.campaign.orders.formations import (
    Disband,
    FormUp,
    RenameFormation,
    SetFormationType,
    SetGroup,
    SetGrouping,
    SetSkills,
)
from rules.campaign.orders.muster import AddForce, Enlist, EnlistAll, RenameForce, SetPilot, SetPoints
from rules.classic.orders.sheet import ApplyDamage, Critical, MarkSheet
from rules.classic.orders.turn import Move
from rules.classic.orders.vehicles import MarkVehicle, VehicleCritical
from rules.classic.quirks.orders import SetQuirk
from rules.classic.support.orders import BuyStrike, ListStrike, ReturnStrike, SetSupportPoints, UnlistStrike
from rules.core.documents import Change
from rules.core.errors import Refused
from rules.core.formations.orders import AssignBonus, SetCommandAbility
from rules.core.order import Order
from rules.core.orders.deployment import DeployHidden
from rules.core.orders.dice import ChooseDice
from rules.core.orders.guide import StopGuide
from rules.core.orders.referee import AddNote, RollFreeDice, SetHidden
from rules.core.orders.seats import GiveUpSeat, SeatUnit, TakeSeat
from rules.core.orders.standing import RemoveModifier
from rules.core.orders.teams import SetTeam
from rules.core.orders.terrain import EnterWoods
from rules.core.pace import Pace
from rules.core.phase import Phase
from rules.core.pilots.orders import ChooseQuarry, MarkUses
from rules.core.planet.orders import SetConditions
from rules.core.table import Battle, Table
from rules.house.orders import SetPhases, SetRules
from rules.opponent.orders import GiveToApp
from tabletop.models import Action, Campaign

# These mean the same in any turn and phase.
TIMELESS = (
    *(GiveToApp, TakeSeat, SeatUnit, GiveUpSeat),
    *(AddNote, WriteNotes, RenameCampaign, RenameForce, SetTeam, ChooseDice, RollFreeDice),
    *(AddForce, Enlist, EnlistAll, SetBudget, SetPilot, SetPoints),
    *(Disband, FormUp, RenameFormation, SetFormationType, SetGroup, SetGrouping, SetSkills),
    *(AssignBonus, SetCommandAbility),
    *(RemoveModifier, SetConditions, StopGuide, SetQuirk),
    *(AddAbility, RemoveAbility, SetEdge, ChooseQuarry, MarkUses),
    *(ListStrike, UnlistStrike, SetSupportPoints, BuyStrike, ReturnStrike),
    *(ApplyDamage, Critical, VehicleCritical),
    *(DamageCard, MarkPips, MarkCritical, ClearCritical, MarkBeacon),
)
# These name the position to put a switch in, so one that changes nothing was given on a switch that has since moved.
SWITCHES = (GiveToApp, DeployHidden, SetHidden, ChooseDice, SetPhases, SetRules, ChargePrices)
# These say how much is left, so a late one could rub out damage that its sender never saw.
TALLIES = (MarkSheet, MarkPips)
# These say where a unit went, and giving one again corrects it.
MOVES = (Move, MoveCard, EnterWoods, EnterWater, Board, Land)

ADVICE = "Look again, and repeat it if you still mean it."


def moment_of(campaign: Campaign, battle: Battle | None) -> str:
    """Where play stands: a battle's turn and phase, or for a campaign's own pages, how many battles have begun."""
    if battle is None:
        return f"battles={campaign.counters.get('battle', 0)}"
    return _moment(battle.turn, battle.phase)


def _moment(turn: int, phase: str) -> str:
    return f"turn={turn};phase={phase}"


def check_in_time(order: Order, seen: str, campaign: Campaign, table: Table) -> None:
    battle = None if table.battle_number is None else table.battle
    if seen == moment_of(campaign, battle) or is_timeless(order):
        return
    if battle is not None and _is_last_word_on_a_move(order, seen, battle, table):
        return
    if battle is None:
        raise Refused(f"Another battle has begun since. {ADVICE}")
    raise Refused(f"Play has already moved on to the {table.phase_name} Phase of turn {battle.turn}. {ADVICE}")


def _is_last_word_on_a_move(order: Order, seen: str, battle: Battle, table: Table) -> bool:
    """The Movement Phase ends by itself on the last move, which may be only the first of a player's quick taps."""
    has_just_ended = seen == _moment(battle.turn, Phase.MOVEMENT) and battle.phase is table.game.attack_phase
    return battle.pace is Pace.APP and has_just_ended and isinstance(order, MOVES)


def check_changes(order: Order, seen: str, action: Action, changes: list[Change]) -> None:
    """Once the order has run, and before its action is stored."""
    if isinstance(order, SWITCHES) and not changes:
        raise Refused("That has been done already.")
    is_late = action.battle_id is not None and seen != _moment(action.turn, action.phase)
    if is_late and isinstance(order, TALLIES) and _was_changed_by_others(seen, action, changes):
        raise Refused(f"That part of the sheet has changed since. {ADVICE}")


def _was_changed_by_others(seen: str, action: Action, changes: list[Change]) -> bool:
    standing = Action.objects.filter(campaign=action.campaign_id, battle=action.battle_id, undone=False)
    for other in standing.order_by("-number").iterator(chunk_size=50):
        if _moment(other.turn, other.phase) == seen:
            break
        is_anothers = other.given_by_id != action.given_by_id
        if is_anothers and any(theirs.overlaps(ours) for theirs in other.changes for ours in changes):
            return True
    return False


def is_timeless(order: Order) -> bool:
    """A mark by hand is, unless it sets something that the turn itself changes."""
    if isinstance(order, MarkSheet):
        return all(value is None for value in (order.heat, order.heat_built, order.shut_down, order.unconscious))
    if isinstance(order, MarkVehicle):
        return order.stunned is None and order.stuns_due is None
    return isinstance(order, TIMELESS)
