"""Physical attacks. Core Rulebook, pages 76 to 83 and 194 to 196."""

from math import ceil

from rules.classic.design import ClassicDesign, MechDesign
from rules.classic.editions.total_warfare.physical import Breakage, PhysicalAttacks
from rules.classic.footing import RollDue
from rules.classic.movement import Movement
from rules.core.log import total_of

SKILL_OF_THE_IMMOBILE = 4
QUAD_PAIRS = (("FRL", "FLL"), ("RRL", "RLL"))


class CorePhysicalAttacks(PhysicalAttacks):
    punch = PhysicalAttacks.punch._replace(to_hit=-1)
    kick = PhysicalAttacks.kick._replace(to_hit=-1)
    weapons = {
        **PhysicalAttacks.weapons,
        "claw": PhysicalAttacks.weapons["claw"]._replace(to_hit=0),
        "lance": PhysicalAttacks.weapons["lance"]._replace(pierces_on=9),
    }
    lance_pierces_in_a_charge_on = 5
    blade_pierces_on = 10
    blade_breaks = spikes_break = Breakage(1, range(1, 2))
    kick_to_the_rear = 0
    talons_for_death_from_above = 2

    target_rolls = {**PhysicalAttacks.target_rolls, "club": RollDue("clubbed")}
    attacker_rolls = {
        **PhysicalAttacks.attacker_rolls,
        "death-from-above": RollDue("made a death from above", 2, carries=True),
    }
    rolls_after_a_miss = {"kick": PhysicalAttacks.rolls_after_a_miss["kick"]}

    def hips_needed_to_kick(self, design: MechDesign, leg: str) -> tuple[str, ...]:
        """Those of its own pair, for a quad."""
        return next((pair for pair in QUAD_PAIRS if leg in pair), design.legs)

    def charge_damage(self, charger: ClassicDesign, hexes: int) -> int:
        """By the target movement modifier of the run-up, with the target's hex. A vehicle rams as it always has."""
        if not isinstance(charger, MechDesign):
            return super().charge_damage(charger, hexes)
        speed = total_of(Movement("ran", hexes + 1).target_modifiers())
        return ceil(charger.tons * (speed + 1) / 5)

    def skill_of_target(self, piloting: int, is_immobile: bool) -> int:
        return SKILL_OF_THE_IMMOBILE if is_immobile else piloting
