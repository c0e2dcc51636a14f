"""Piloting skill rolls, falls, and the pilot's consciousness."""

from collections.abc import Mapping, Sequence
from math import ceil

from rules.classic.arithmetic import counting, step_reached
from rules.classic.footing import RollDue
from rules.classic.hits import SIDE_AFTER_FALL, Side
from rules.classic.movement import Gait
from rules.core.log import Modifier


class Piloting:
    """Total Warfare, Piloting/Driving Skill Roll Table. Where a roll may be None, that means that none is made."""

    standing_up = 0
    standing_mp = 2  # for each attempt
    attempts_on_one_leg: int | None = 1  # in a turn
    standing_heat = 1  # for each attempt
    shutdown: int | None = 3  # on every roll of that phase
    water: Mapping[int, int] = {1: -1, 2: 0, 3: 1}  # by depth
    skid: Mapping[int, int] = {0: -1, 3: 0, 5: 1, 8: 2, 11: 4, 18: 5, 25: 6}  # by hexes moved; empty if none can skid
    recoil: Mapping[int, int] = {0: 2, 36: 1, 56: 0, 76: -1}  # by tons: light, medium, heavy and assault

    def roll_for_water(self, depth: int, gait: Gait) -> RollDue | None:
        return RollDue(f"entering depth {depth} water", step_reached(self.water, depth))

    def roll_for_pavement(self, hexes_run: int) -> RollDue | None:
        """Failure is a skid."""
        return RollDue("turning on pavement", step_reached(self.skid, hexes_run)) if self.skid else None

    def roll_for_recoil(self, weapon: str, tons: float) -> RollDue | None:
        return RollDue(f"fired a {weapon} on the move", step_reached(self.recoil, ceil(tons)))

    def modifiers_of(self, roll: RollDue, all_due: Sequence[RollDue]) -> list[Modifier]:
        """What the phase's causes of rolls add to one of them."""
        causes = [roll, *(due for due in all_due if due.carries and due != roll)]
        return counting(*(Modifier(due.reason, due.modifier) for due in causes))


class Falls:
    # Total Warfare, Facing After a Fall Table: by 1d6
    sides: Sequence[Side] = SIDE_AFTER_FALL
    facings: Sequence[str] = (
        "the same way",
        "one hexside to the right",
        "two hexsides to the right",
        "the opposite way",
        "two hexsides to the left",
        "one hexside to the left",
    )
    side_roll = "facing after the fall"
    injury_roll = "avoid injury in the fall"
    always_hurts_if_immobile = False

    def damage(self, tons: float, levels: int, depth: int) -> int:
        """`levels` are counted to the bottom of any water. Its surface and its bed each do half damage."""
        each = ceil(tons / 10)
        if not depth:
            return each * (levels + 1)
        above = levels - depth
        at_surface = each * (above + 1) // 2 if above > 0 else 0
        return at_surface + each * (min(levels, depth) + 1) // 2

    def injury_modifiers(self, skill: int, failed: Sequence[Modifier], levels: int) -> list[Modifier]:
        """The working of the pilot's roll against injury. `failed` is that of the roll that led to the fall."""
        return [*failed, *counting(Modifier("levels fallen", max(0, levels - 1)))]


class Consciousness:
    numbers: Mapping[int, int] = {1: 3, 2: 5, 3: 7, 4: 10, 5: 11}  # Warrior Consciousness Table, by hits taken
    comes_before_piloting = True  # as well as after it, since a fall can wound again

    def rolls(self, hits: int, new_hits: int) -> list[int]:
        """The target numbers: one roll for each new hit."""
        return [target for total, target in self.numbers.items() if hits - new_hits < total <= hits]
