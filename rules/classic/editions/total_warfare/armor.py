"""Special armours. The figures are from Tactical Operations and Interstellar Operations."""

from collections.abc import Mapping
from typing import Literal

from rules.classic.design import ArmorType
from rules.classic.hits import DamageType, Hit

CheckCause = Literal["through armor", "forced", "barrier", "structure", "piercing"]

EATEN_BY_ACID: tuple[ArmorType, ...] = ("reactive", "reflective", "ferro-lamellor", "ballistic-reinforced")


class Armor:
    halves: Mapping[ArmorType, tuple[DamageType, ...]] = {
        "reflective": ("energy",),
        "reactive": ("missile", "area"),
        "ballistic-reinforced": ("ballistic", "missile"),
    }
    critical_modifiers: Mapping[ArmorType, int] = {"hardened": -2, "impact-resistant": 1}
    stops_piercing: tuple[ArmorType, ...] = ("hardened", "ferro-lamellor", "reactive", "anti-penetrative")
    stops_lances: tuple[ArmorType, ...] = ("hardened", "ferro-lamellor")

    def counts_as_standard(self, armor: ArmorType, hit: Hit) -> bool:
        """For the damage of this hit, though not for its critical checks."""
        return False

    def damage_felt(self, armor: ArmorType, hit: Hit, points: int, armor_left: int) -> int:
        damage_type = hit.damage_type
        if hit.is_acid and armor in EATEN_BY_ACID:
            return points
        if damage_type in self.halves.get(armor, ()):
            return self.halved(points, armor_left)
        if armor == "ferro-lamellor":
            return points * 4 // 5
        if armor == "reflective" and damage_type in ("physical", "fall", "area"):
            return points + min(points, armor_left // 2)  # only what the armour itself takes is doubled
        if armor == "impact-resistant" and damage_type in ("physical", "fall"):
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
