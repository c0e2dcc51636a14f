"""The gyro and the legs. Core Rulebook, pages 90, 98 to 99, 111 and, for quads, 238."""

from collections.abc import Collection, Iterator, Sequence

from rules.classic.arithmetic import counting
from rules.classic.design import MechDesign
from rules.classic.editions.total_warfare.legs import Legs
from rules.classic.footing import Footing, LegHit, RollDue
from rules.classic.hits import place_name
from rules.classic.movement import Movement
from rules.core.log import Modifier

QUAD_LEGS_TO_SPARE = 2  # each costs 1 MP and adds 1 to piloting rolls
LANDING_ON_HEAVY_DUTY_GYRO = 2  # in place of what its hits add


class CoreLegs(Legs):
    gyro_modifiers = (0, 2, 2)
    heavy_duty_gyro_modifiers = (0, 1, 2, 3, 3)

    actuator_modifiers = {"hip": 1, "upper leg": 1, "lower leg": 1, "foot": 0}
    lost_leg_modifier = 4

    def is_gyro_damaged(self, footing: Footing) -> bool:
        """A heavy-duty gyro calls for a roll only on landing."""
        return footing.gyro_hits > 0 and footing.design.gyro != "heavy-duty"

    def hits_that_count(self, footing: Footing) -> list[LegHit]:
        """All of them, but for a quad's first hip hit."""
        hips = [hit for hit in footing.hits if hit.actuator == "hip"]
        forgiven = hips[:1] if footing.design.config == "quad" else []
        return [hit for hit in footing.hits if hit not in forgiven]

    def legs_short(self, footing: Footing) -> int:
        spare = QUAD_LEGS_TO_SPARE if footing.design.config == "quad" else 0
        return max(0, footing.legs_lost - spare)

    def leg_modifiers(self, footing: Footing) -> list[Modifier]:
        spare_legs_lost = 0 if self.legs_short(footing) else footing.legs_lost
        return counting(Modifier("leg destroyed", spare_legs_lost)) + super().leg_modifiers(footing)

    def walking_steps(self, footing: Footing) -> Iterator[tuple[str, int]]:
        """Only the loss of its legs takes a 'Mech's last MP."""
        if self.legs_short(footing):
            yield from super().walking_steps(footing)
            return
        least = min(footing.design.walk, 1)
        walk = footing.design.walk - footing.legs_lost
        yield "leg destroyed", max(least, walk)
        for hit in self.hits_that_count(footing):
            walk -= 1
            yield f"{hit.actuator} hit", max(least, walk)

    def can_run(self, footing: Footing) -> bool:
        return not self.is_gyro_destroyed(footing)

    def is_immobilised(self, design: MechDesign, lost: Collection[str]) -> bool:
        legs_lost = sum(leg in lost for leg in design.legs)
        return self.legs_short(Footing(design, 0, legs_lost, [])) > 1

    def roll_for_actuator_hit(self, footing: Footing, hit: LegHit, already_due: Sequence[RollDue]) -> RollDue | None:
        """One for a leg, however many of its actuators are hit."""
        due = RollDue(f"{place_name(hit.leg)} actuator hit", cause="damage")
        calls_for_one = hit.actuator != "foot" and hit in self.hits_that_count(footing)
        return due if calls_for_one and due not in already_due else None

    def rolls_for_moving(self, footing: Footing, movement: Movement) -> list[RollDue]:
        if movement.gait == "jumped":
            return self._rolls_for_landing(footing)
        return self._rolls_for_running(footing) if movement.gait == "ran" and movement.hexes else []

    def _rolls_for_running(self, footing: Footing) -> list[RollDue]:
        hips = [hit.leg for hit in self.hits_that_count(footing) if hit.actuator == "hip"]
        rolls = [RollDue("running with a damaged gyro")] if self.is_gyro_damaged(footing) else []
        rolls += [RollDue(f"running with a damaged hip, {place_name(leg)}") for leg in hips]
        if footing.legs_lost >= (QUAD_LEGS_TO_SPARE if footing.design.config == "quad" else 1):
            rolls.append(RollDue("running with a leg lost"))
        return rolls

    def _rolls_for_landing(self, footing: Footing) -> list[RollDue]:
        rolls = []
        if footing.gyro_hits:
            is_heavy_duty = footing.design.gyro == "heavy-duty"
            modifier = LANDING_ON_HEAVY_DUTY_GYRO - self.gyro_modifier(footing).value if is_heavy_duty else 0
            rolls.append(RollDue("landing with a damaged gyro", modifier))
        for leg in dict.fromkeys(hit.leg for hit in self.hits_that_count(footing)):
            rolls.append(RollDue(f"landing on a damaged {place_name(leg)}"))
        return rolls + [RollDue("landing with a leg lost")] * footing.legs_lost
