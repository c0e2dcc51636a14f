"""Weapon to-hit numbers and electronics. Core Rulebook, pages 64 to 70 and 197 to 200."""

from msgspec.structs import replace

from rules.classic.editions.total_warfare.to_hit import ToHit
from rules.classic.equipment import Weapon
from rules.classic.hits import TARGET_IMMOBILE
from rules.classic.salvo import Bracket, Reach
from rules.classic.weapons.situation import Situation
from rules.core.log import Modifier

ARTILLERY = 4  # at any range
MOST_TERRAIN_CANCELLED = 2  # by semi-guided missiles


class CoreToHit(ToHit):
    secondary_elsewhere = ToHit.secondary_in_front
    arm_actuators = {"upper arm": 1}
    arms_to_fire_prone = 1

    aim_dice = 1
    aim_holds_on = range(4, 7)
    aims_past_cover = True

    jammed_c3 = 1
    ecm_question = "Other enemy ECM over either unit"
    can_mark_infantry = True
    energy_under_water = 2

    def reach(self, weapon: Weapon, reach: Reach, under_water: bool) -> Reach:
        if weapon.category == "artillery" and not weapon.name.endswith("Cannon"):
            return replace(reach, modifiers=(ARTILLERY,) * len(reach.modifiers))
        if weapon.category == "energy" and under_water:
            return replace(reach, limits=reach.limits[: Bracket.LONG])
        return reach

    def target_state(self, weapon: Weapon, modifiers: list[Modifier]) -> list[Modifier]:
        is_area_effect = weapon.category == "artillery"
        return [modifier for modifier in modifiers if not (is_area_effect and modifier == TARGET_IMMOBILE)]

    def ignores_cover(self, indirect: bool, homes_on_tag: bool) -> bool:
        return indirect or homes_on_tag

    def seen_by_pod(self, situation: Situation) -> Situation:
        return replace(situation, woods=0)

    def terrain(self, situation: Situation, homes_on_tag: bool) -> list[Modifier]:
        modifiers = super().terrain(situation, homes_on_tag=False)
        if homes_on_tag:
            woods = situation.woods + situation.target_woods
            modifiers.append(Modifier("semi-guided, on TAG", -min(woods, MOST_TERRAIN_CANCELLED)))
        return modifiers

    def pays_for_indirect_fire(self, homes_on_tag: bool) -> bool:
        return True

    def movement_cancelled_by_tag(self, target_movement: int) -> int:
        return 0
