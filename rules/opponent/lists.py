"""The orders and events of the automatic opponent, for `rules.registry`."""

from rules.core.automatic import Reasoned
from rules.core.log import Event
from rules.core.order import Order
from rules.opponent import orders

ORDERS: list[type[Order]] = [orders.GiveToApp, orders.NobodyInReach]

EVENTS: list[type[Event]] = [Reasoned, orders.GivenToApp, orders.NoBlowsStruck]
