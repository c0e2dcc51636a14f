"""Each kind of unit that a list can hold."""

from typing import Any

from rules.classic.infantry.battle_armor import BattleArmor
from rules.classic.infantry.platoon import Platoon
from rules.classic.mech.unit import Mech
from rules.classic.unit import ClassicUnit
from rules.classic.vehicle.unit import Vehicle
from tabletop.catalog.formats.mul.infantry import BattleArmorKind, PlatoonKind
from tabletop.catalog.formats.mul.kind import Kind
from tabletop.catalog.formats.mul.mechs import MechKind
from tabletop.catalog.formats.mul.vehicles import VehicleKind

KINDS: dict[type[ClassicUnit], Kind[Any]] = {
    Mech: MechKind(),
    Vehicle: VehicleKind(),
    BattleArmor: BattleArmorKind(),
    Platoon: PlatoonKind(),
}


def can_be_listed(unit: ClassicUnit) -> bool:
    return type(unit) in KINDS
