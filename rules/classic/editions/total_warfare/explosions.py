"""Explosions inside a 'Mech, and CASE. CASE II is from Tactical Operations."""

from typing import NamedTuple

from rules.classic.arithmetic import halved_up
from rules.classic.design import TORSOS, MechDesign
from rules.classic.equipment import Equipment, Gear, Weapon


class Blast(NamedTuple):
    """What an explosion does to one location. Armour comes off the rear of a torso."""

    structure: int
    armor_first: int = 0
    armor_if_it_stands: int = 0


class Explosions:
    pilot_hits = 2
    case_ii_check_modifier = 0
    case_ii_cancels_on: int | None = 8  # rolled for each critical hit; None if there is no such roll

    def of_item(self, item: Equipment, slots: int) -> int:
        """Of anything but ammunition."""
        return item.explosion

    def of_charged_ppc(self, ppc: Weapon, capacitor: Gear, slots: int) -> int:
        """`slots` counts those of both."""
        return ppc.damage + capacitor.value

    def of_charged_laser(self, slots: int) -> int:
        """A Bombast laser, in an edition where it can be charged."""
        return 0

    def of_jammed_rotary(self, cannon: Weapon) -> int:
        return cannon.damage

    def blast(self, design: MechDesign, code: str, arriving: int, whole: int) -> Blast:
        """`arriving` is what is left of the `whole` explosion when it reaches this location."""
        if design.case_at(code) != "case-ii":
            return Blast(arriving)
        vented = arriving - 1
        if code not in TORSOS:
            vented = min(vented, halved_up(design.armor[code]))
        return Blast(1, armor_first=vented)
