"""Special armours. The figures are from Tactical Operations and Interstellar Operations."""

from collections.abc import Mapping
from typing import Literal

from rules.classic.design import ArmorType
from rules.classic.hits import DamageType

CheckCause = Literal["through armor", "barrier", "structure", "piercing"]


class Armor:
    halves: Mapping[ArmorType, tuple[DamageType, ...]] = {
        "reflective": ("energy",),
        "reactive": ("missile", "area"),
        "ballistic-reinforced": ("ballistic", "missile"),
    }
    critical_modifiers: Mapping[ArmorType, int] = {"hardened": -2, "impact-resistant": 1}
    stops_piercing: tuple[ArmorType, ...] = ("hardened", "ferro-lamellor", "reactive", "anti-penetrative")

    def damage_felt(self, armor: ArmorType, damage_type: DamageType, points: int, armor_left: int) -> int:
        if damage_type in self.halves.get(armor, ()):
            return self.halved(points, armor_left)
        if armor == "ferro-lamellor":
            return points * 4 // 5
        if armor == "reflective" and damage_type in ("physical", "area"):
            return points + min(points, armor_left // 2)  # only what the armour itself takes is doubled
        if armor == "impact-resistant" and damage_type == "physical":
            return points - points // 3
        return points

    def halved(self, points: int, armor_left: int) -> int:
        return max(1, points // 2)

    def heat_felt(self, armor: ArmorType, points: int, energy: bool) -> int:
        if armor == "heat-dissipating":
            return points // 2
        if armor == "reflective" and energy and points:
            return max(1, points // 2)
        return points

    def check_modifier(self, armor: ArmorType, cause: CheckCause) -> int | None:
        """What the armour adds to a critical check. None if it prevents the check."""
        if cause == "piercing" and armor in self.stops_piercing:
            return None
        return self.critical_modifiers.get(armor, 0)
