"""Physical attacks. The figures are from Total Warfare and Tactical Operations."""

from collections.abc import Mapping
from math import ceil
from typing import NamedTuple

from rules.classic.design import ClassicDesign, MechDesign
from rules.classic.footing import RollDue
from rules.classic.hits import Chart


class BlowFigures(NamedTuple):
    """A row of the Physical Attack Modifiers and Damage Tables. Damage is tonnage over `divisor`, plus `bonus`."""

    to_hit: int
    divisor: int = 1
    rounds_up: bool = True
    bonus: int = 0
    chart: Chart = "normal"
    needs_hand: bool = True
    pierces_on: int = 0  # the roll for a point of structure, through armour that holds


class Breakage(NamedTuple):
    dice: int
    totals: range  # that break it


class PhysicalAttacks:
    punch = BlowFigures(0, 10, chart="punch")
    kick = BlowFigures(-2, 5, rounds_up=False, chart="kick")
    club = BlowFigures(-1, 5, rounds_up=False)
    weapons: Mapping[str, BlowFigures] = {
        "hatchet": BlowFigures(-1, 5, rounds_up=False),
        "sword": BlowFigures(-2, 10, bonus=1),
        "retractable-blade": BlowFigures(-2, 10, needs_hand=False),
        "mace": BlowFigures(1, 4),
        "claw": BlowFigures(1, 7, chart="punch", needs_hand=False),
        "lance": BlowFigures(1, 5, pierces_on=10),
    }
    lance_pierces_in_a_charge_on = 0
    blade_pierces_on = 0  # a retractable one that is extended for a punch; with 0, none can be
    blade_breaks: Breakage | None = None  # after such a punch
    spikes_break = Breakage(2, range(9, 13))
    tools_doubled_by_tsm = ("Backhoe",)  # the others are powered, as a vibroblade is
    push = -1
    kick_to_the_rear = 1
    talons_for_death_from_above = 1  # the legs that must have them

    # The piloting rolls that follow, by the kind of blow
    target_rolls: Mapping[str, RollDue] = {
        "kick": RollDue("kicked"),
        "push": RollDue("pushed"),
        "charge": RollDue("charged", 2, carries=True),
        "death-from-above": RollDue("hit by death from above", 2, carries=True),
    }
    attacker_rolls: Mapping[str, RollDue] = {
        "charge": RollDue("made a charge", 2, carries=True),
        "death-from-above": RollDue("made a death from above", 4, carries=True),
    }
    rolls_after_a_miss: Mapping[str, RollDue] = {
        "kick": RollDue("missed a kick"),
        "mace": RollDue("missed with a mace", 2, carries=True),
    }

    def hips_needed_to_kick(self, design: MechDesign, leg: str) -> tuple[str, ...]:
        """The legs whose hips must be sound, for a kick with this one."""
        return design.legs

    def charge_damage(self, charger: ClassicDesign, hexes: int) -> int:
        """`hexes` does not count the target's."""
        return ceil(charger.tons * hexes / 10)

    def skill_of_target(self, piloting: int, is_immobile: bool) -> int:
        """What a charge or a death from above sets the attacker's skill against."""
        return piloting
