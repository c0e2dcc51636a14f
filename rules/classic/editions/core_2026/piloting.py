"""Piloting skill rolls, falls and consciousness. Core Rulebook, pages 110 to 117."""

from collections.abc import Sequence

from rules.classic.arithmetic import counting
from rules.classic.editions.total_warfare.piloting import Consciousness, Falls, Piloting
from rules.classic.footing import RollDue
from rules.classic.movement import Gait
from rules.core.log import Modifier


class CorePiloting(Piloting):
    standing_up = -1
    attempts_on_one_leg = None
    standing_heat = 0
    shutdown = None
    skid = {}

    def roll_for_water(self, depth: int, gait: Gait) -> RollDue | None:
        ways = {"ran": "running", "jumped": "jumping"}
        return RollDue(f"{ways[gait]} into water") if gait in ways else None

    def roll_for_recoil(self, weapon: str, tons: float) -> RollDue | None:
        return None


class CoreFalls(Falls):
    sides = ("rear", "front", "front", "front", "front", "front")
    facings = ("the same way",) * 6
    side_roll = "which side it falls on"
    injury_roll = "seatbelt check"
    always_hurts_if_immobile = True

    def damage(self, tons: float, levels: int, depth: int) -> int:
        """Water halves the whole of it."""
        dry = super().damage(tons, levels, depth=0)
        return dry // 2 if depth else dry

    def injury_modifiers(self, skill: int, failed: Sequence[Modifier], levels: int) -> list[Modifier]:
        return [Modifier("piloting", skill), *counting(Modifier("levels fallen", levels))]


class CoreConsciousness(Consciousness):
    comes_before_piloting = False

    def rolls(self, hits: int, new_hits: int) -> list[int]:
        """One, for the new total."""
        return super().rolls(hits, new_hits)[-1:]
