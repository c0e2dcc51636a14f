"""The orders and events of contracts, for `rules.campaign.lists`."""

from rules.campaign import gms_forces, paper
from rules.campaign.contracts import orders, service, tracks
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
    paper.EnterPaperBattle,
    tracks.BeginTrack,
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
    paper.PaperDamageEntered,
    paper.PlayedOnPaper,
    service.ContractEnded,
    service.DebtTold,
    tracks.Complicated,
    tracks.TrackBegun,
]
