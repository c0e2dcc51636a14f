"""Explosions are capped, and what the cap holds back blows out armour. Core Rulebook, pages 95 to 97."""

from rules.classic.design import TORSOS, MechDesign
from rules.classic.editions.total_warfare.explosions import Blast, Explosions
from rules.classic.equipment import Equipment, Gear, Weapon

POINTS_A_SLOT = 2
MOST_DAMAGE = 20
MOST_DAMAGE_WITH = {"case": 10, "case-ii": 1}
MOST_ARMOR_VENTED = 10


class CoreExplosions(Explosions):
    pilot_hits = 1
    case_ii_check_modifier = -1
    case_ii_cancels_on = None

    def of_item(self, item: Equipment, slots: int) -> int:
        is_anti_infantry_pod = isinstance(item, Weapon) and item.behavior == "b-pod"
        return POINTS_A_SLOT * slots if item.explosion and not is_anti_infantry_pod else 0

    def of_charged_ppc(self, ppc: Weapon, capacitor: Gear, slots: int) -> int:
        return POINTS_A_SLOT * slots

    def of_charged_laser(self, slots: int) -> int:
        return POINTS_A_SLOT * slots

    def of_jammed_rotary(self, cannon: Weapon) -> int:
        return 0

    def blast(self, design: MechDesign, code: str, arriving: int, whole: int) -> Blast:
        if case := design.case_at(code):
            structure = min(arriving, MOST_DAMAGE_WITH[case])
            return Blast(structure, armor_if_it_stands=min(arriving - structure, MOST_ARMOR_VENTED))
        all_its_armor = design.armor[f"{code}R" if code in TORSOS else code]
        return Blast(min(arriving, MOST_DAMAGE), armor_if_it_stands=all_its_armor if whole > MOST_DAMAGE else 0)
