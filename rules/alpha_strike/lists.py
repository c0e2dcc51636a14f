"""The orders and events of Alpha Strike, for `rules.registry`."""

from rules.alpha_strike.area_attack import AreaAttacked, OutsideTheBlast
from rules.alpha_strike.combat import Attacked, Remark, RollRead
from rules.alpha_strike.criticals import Crashed, CriticalHit, CriticalSkipped, CriticalWasted, PipsLost
from rules.alpha_strike.damage import DamageAltered
from rules.alpha_strike.game import Removed, Withdraws
from rules.alpha_strike.heat import HeatReceived, HeatSettled, Restarted, ShutDown
from rules.alpha_strike.orders.marks import (
    CardMarked,
    ClearCritical,
    DamageCard,
    DamageDealt,
    MarkBeacon,
    MarkCard,
    MarkCritical,
    MarkHeat,
    MarkPips,
    RollCritical,
)
from rules.alpha_strike.orders.turn import (
    Acted,
    AreaAttack,
    Board,
    Boarded,
    EnterWater,
    HoldFire,
    Land,
    Move,
    MoveRest,
    PhysicalAttack,
    RestMoved,
    WeaponAttack,
)
from rules.alpha_strike.weapon_attack import Overheated
from rules.core.log import Event
from rules.core.order import Order

ORDERS: list[type[Order]] = [
    AreaAttack,
    Board,
    ClearCritical,
    DamageCard,
    EnterWater,
    HoldFire,
    Land,
    MarkBeacon,
    MarkCard,
    MarkCritical,
    MarkHeat,
    MarkPips,
    Move,
    MoveRest,
    PhysicalAttack,
    RollCritical,
    WeaponAttack,
]

EVENTS: list[type[Event]] = [
    Acted,
    AreaAttacked,
    Attacked,
    Boarded,
    CardMarked,
    Crashed,
    CriticalHit,
    CriticalSkipped,
    CriticalWasted,
    DamageAltered,
    DamageDealt,
    HeatReceived,
    HeatSettled,
    OutsideTheBlast,
    Overheated,
    PipsLost,
    Remark,
    Removed,
    RestMoved,
    Restarted,
    RollRead,
    ShutDown,
    Withdraws,
]
