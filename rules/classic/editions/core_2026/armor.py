"""Special armours. Core Rulebook, pages 191 to 192 and 201 to 202."""

from rules.classic.arithmetic import halved_up
from rules.classic.design import ArmorType
from rules.classic.editions.total_warfare.armor import EATEN_BY_ACID, Armor, CheckCause
from rules.classic.hits import Hit

HARDENED_CHECK = -2
ACID_DAMAGE = 3  # of each missile, while the armour has as many points


class CoreArmor(Armor):
    stops_piercing = ("hardened", "ballistic-reinforced", "anti-penetrative")
    stops_lances = ("anti-penetrative",)

    def counts_as_standard(self, armor: ArmorType, hit: Hit) -> bool:
        """Armour that stops a round's piercing takes its damage plainly."""
        return hit.piercing is not None and armor in self.stops_piercing

    def damage_felt(self, armor: ArmorType, hit: Hit, points: int, armor_left: int) -> int:
        if hit.is_acid and armor in EATEN_BY_ACID and armor_left >= ACID_DAMAGE:
            return ACID_DAMAGE
        if armor == "heat-dissipating" and hit.weapon and hit.weapon.heats:
            return halved_up(points)
        if armor == "impact-resistant" and hit.damage_type == "fall":
            return max(1, points // 2)
        if armor == "impact-resistant" and hit.damage_type == "physical":
            return max(1, points * 2 // 3)
        return super().damage_felt(armor, hit, points, armor_left)

    def halved(self, points: int, armor_left: int) -> int:
        """Each point of armour takes two of damage, and the structure takes the rest in full."""
        return max(halved_up(points), points - armor_left)

    def heat_felt(self, armor: ArmorType, points: int, energy: bool) -> int:
        return 0 if armor == "heat-dissipating" else points

    def check_modifier(self, armor: ArmorType, cause: CheckCause) -> int | None:
        if cause == "piercing" and armor in self.stops_piercing:
            return None
        if cause == "through armor" and armor == "anti-penetrative":
            return None
        return HARDENED_CHECK if armor == "hardened" and cause in ("through armor", "forced") else 0
