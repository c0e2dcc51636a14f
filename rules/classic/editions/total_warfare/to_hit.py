"""Weapon to-hit numbers and electronics. The figures are from Total Warfare's Attack Modifiers Table."""

from collections.abc import Mapping

from rules.classic.design import System
from rules.classic.equipment import Weapon
from rules.classic.hits import PARTIAL_COVER
from rules.classic.salvo import Reach
from rules.classic.weapons.situation import Situation
from rules.core.log import Modifier


class ToHit:
    secondary_in_front = Modifier("secondary target", 1)
    secondary_elsewhere = Modifier("secondary target, outside the front arc", 2)
    superheavy_target = Modifier("superheavy target", -1)
    flak = Modifier("flak against a flying target", -2)
    hag_flak = Modifier("HAG flak against a flying target", -3)
    arm_actuators: Mapping[System, int] = {"upper arm": 1, "lower arm": 1}
    arms_to_fire_prone = 2

    # The roll with which an aimed shot finds its location
    aim_dice = 2
    aim_holds_on = range(6, 9)
    aims_past_cover = False  # so that the cover adds nothing, and a shot that strays never strikes it

    precision_cancels = 2  # points of the target movement modifier
    jammed_c3: int | None = None  # added for each bracket that the link gains; None if ECM cuts the link
    ecm_question = "Other enemy ECM in the way"
    can_mark_infantry = False  # with TAG or Narc
    energy_under_water = 0  # its own table of ranges is left to the players

    def reach(self, weapon: Weapon, reach: Reach, under_water: bool) -> Reach:
        return reach

    def target_state(self, weapon: Weapon, modifiers: list[Modifier]) -> list[Modifier]:
        """Those of the modifiers for a prone or immobile target, and the like, that count for this weapon."""
        return modifiers

    def ignores_cover(self, indirect: bool, homes_on_tag: bool) -> bool:
        """The partial cover that the players tell of. That of the water in which a target stands always counts."""
        return False

    def seen_by_pod(self, situation: Situation) -> Situation:
        """The terrain that counts for indirect fire, when a Narc pod does the spotting."""
        return situation

    def terrain(self, situation: Situation, homes_on_tag: bool) -> list[Modifier]:
        if situation.indirect and homes_on_tag:
            return []
        modifiers = [Modifier("woods between", situation.woods), Modifier("target in woods", situation.target_woods)]
        if situation.cover:
            modifiers.append(PARTIAL_COVER)
        return modifiers

    def pays_for_indirect_fire(self, homes_on_tag: bool) -> bool:
        """Its +1, and the spotter's modifiers."""
        return not homes_on_tag

    def movement_cancelled_by_tag(self, target_movement: int) -> int:
        """For semi-guided missiles."""
        return target_movement
