"""The types of unit that a force can be made of, and their weight classes."""

from bisect import bisect_right
from typing import NamedTuple

WEIGHT_CLASSES = ("light", "medium", "heavy", "assault")


class UnitType(NamedTuple):
    plural: str
    in_tables: str  # MegaMek's word
    type_names: tuple[str, ...]  # the catalogue's, the one built for war first
    class_limits: tuple[int, ...] = ()  # the tons at which each weight class after the light begins

    def weight_class(self, tons: float) -> str | None:
        return WEIGHT_CLASSES[bisect_right(self.class_limits, tons)] if self.class_limits else None


MECH = UnitType("'Mechs", "Mek", ("BattleMech", "IndustrialMech"), (40, 60, 80))
VEHICLE = UnitType("vehicles", "Tank", ("Combat vehicle", "Support vehicle"), (40, 60, 80))
VTOL = UnitType("VTOLs", "VTOL", ("VTOL",))
BATTLE_ARMOR = UnitType("battle armour", "BattleArmor", ("Battle armour",))
INFANTRY = UnitType("infantry", "Infantry", ("Infantry",))
PROTOMECH = UnitType("ProtoMechs", "ProtoMek", ("ProtoMech",))
FIGHTER = UnitType("aerospace fighters", "Aero", ("Aerospace fighter",), (50, 75))

UNIT_TYPES = {
    "mech": MECH,
    "vehicle": VEHICLE,
    "vtol": VTOL,
    "battle-armor": BATTLE_ARMOR,
    "infantry": INFANTRY,
    "protomech": PROTOMECH,
    "fighter": FIGHTER,
}
