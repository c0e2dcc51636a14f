"""The orders and events of contracts, for `rules.campaign.lists`."""

from rules.campaign import gms_forces
from rules.campaign.contracts import orders, service
from rules.core.log import Event
from rules.core.order import Order

ORDERS: list[type[Order]] = [
    gms_forces.ClearUp,
    gms_forces.SetKeeper,
    orders.EndMonth,
    orders.LeaveContract,
    orders.RollOffer,
    orders.SetContractRules,
    orders.SignContract,
    orders.UseContracts,
    orders.WithdrawOffer,
    orders.WriteOffer,
]

EVENTS: list[type[Event]] = [
    gms_forces.ClearedUp,
    gms_forces.KeeperSet,
    orders.ContractRulesSet,
    orders.ContractSigned,
    orders.MonthEnded,
    orders.OfferMade,
    orders.OffersSought,
    orders.OfferWithdrawn,
    service.ContractEnded,
    service.DebtTold,
]
