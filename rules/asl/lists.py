"""The orders and events of Advanced Squad Leader, for `rules.registry`."""

from rules.asl.events import (
    CasualtiesSelected,
    ConcealmentStripped,
    FireTableConsulted,
    FireTableRead,
    GunChecked,
    OrdnanceAimed,
    OrdnanceFired,
    OrdnanceLanded,
    ResidualLeft,
    SmokePlaced,
    TargetAcquired,
    VehicleStruck,
)
from rules.asl.orders import AslShot
from rules.core.log import Event
from rules.core.order import Order

ORDERS: list[type[Order]] = [AslShot]

EVENTS: list[type[Event]] = [
    CasualtiesSelected,
    ConcealmentStripped,
    FireTableConsulted,
    FireTableRead,
    GunChecked,
    OrdnanceAimed,
    OrdnanceFired,
    OrdnanceLanded,
    ResidualLeft,
    SmokePlaced,
    TargetAcquired,
    VehicleStruck,
]
