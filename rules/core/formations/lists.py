"""The orders and events of formation bonuses and command abilities, for `rules.registry`."""

from rules.core.formations.command import BankedWinSpent, BonusesDenied, InitiativeYielded, Overran
from rules.core.formations.events import BonusLapsed, BonusLost
from rules.core.formations.orders import (
    AssignBonus,
    BonusChosen,
    BonusGiven,
    BonusGivenUp,
    CommandAbilitySet,
    InitiativePlanned,
    PlanInitiative,
    SetCommandAbility,
)
from rules.core.log import Event
from rules.core.order import Order

ORDERS: list[type[Order]] = [AssignBonus, PlanInitiative, SetCommandAbility]

EVENTS: list[type[Event]] = [
    BankedWinSpent,
    BonusChosen,
    BonusesDenied,
    BonusGiven,
    BonusGivenUp,
    BonusLapsed,
    BonusLost,
    CommandAbilitySet,
    InitiativePlanned,
    InitiativeYielded,
    Overran,
]
