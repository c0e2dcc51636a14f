"""The orders and events of scenarios, for `rules.registry`."""

from rules.core.log import Event
from rules.core.mission import Arrived, HeldBack, MustWithdraw
from rules.core.order import Order
from rules.scenario import orders

ORDERS: list[type[Order]] = [
    orders.DropScenario,
    orders.Leave,
    orders.MarkScanned,
    orders.NameCommander,
    orders.SayWhoHolds,
    orders.SetArrival,
    orders.SetLoad,
    orders.SetScenario,
]

EVENTS: list[type[Event]] = [
    Arrived,
    HeldBack,
    MustWithdraw,
    orders.CommanderNamed,
    orders.LoadSet,
    orders.PlaceHeld,
    orders.ScenarioDropped,
    orders.ScenarioSet,
    orders.UnitScanned,
    orders.WhereaboutsSet,
]
