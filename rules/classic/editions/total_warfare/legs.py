"""What hits on the gyro and the legs do. The modifiers are from the Piloting/Driving Skill Roll Table."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from rules.classic.arithmetic import counting, halved_up
from rules.classic.design import Config, GyroType, MechDesign, System
from rules.classic.footing import Footing, LegHit, RollDue
from rules.classic.movement import Movement
from rules.core.log import Modifier


class Legs:
    # By hits taken. The last destroys it.
    gyro_modifiers: Sequence[int] = (0, 3, 6)
    heavy_duty_gyro_modifiers: Sequence[int] = (0, 1, 3, 6)

    actuator_modifiers: Mapping[System, int] = {"hip": 2, "upper leg": 1, "lower leg": 1, "foot": 1}
    lost_leg_modifier = 5
    all_legs_bonus: Mapping[Config, int] = {"quad": -2, "tripod": -1}

    # The gyro

    def modifiers_of(self, gyro: GyroType) -> Sequence[int]:
        return self.heavy_duty_gyro_modifiers if gyro == "heavy-duty" else self.gyro_modifiers

    def is_gyro_damaged(self, footing: Footing) -> bool:
        """Enough to call for rolls. A heavy-duty gyro takes one hit more."""
        return footing.gyro_hits >= (2 if footing.design.gyro == "heavy-duty" else 1)

    def is_gyro_destroyed(self, footing: Footing) -> bool:
        return footing.gyro_hits >= len(self.modifiers_of(footing.design.gyro)) - 1

    def gyro_modifier(self, footing: Footing) -> Modifier:
        by_hits = self.modifiers_of(footing.design.gyro)
        if self.is_gyro_destroyed(footing):
            return Modifier("gyro destroyed", by_hits[-1])
        return Modifier("gyro hit", by_hits[footing.gyro_hits])

    # The legs

    def hits_that_count(self, footing: Footing) -> list[LegHit]:
        """A hip hit replaces the earlier hits in its leg."""
        counted: list[LegHit] = []
        for hit in footing.hits:
            if hit.actuator == "hip":
                counted = [earlier for earlier in counted if earlier.leg != hit.leg]
            counted.append(hit)
        return counted

    def legs_short(self, footing: Footing) -> int:
        """Lost legs as a biped would count them: a quad has one to spare."""
        spare = 1 if footing.design.config == "quad" else 0
        return max(0, footing.legs_lost - spare)

    def leg_modifiers(self, footing: Footing) -> list[Modifier]:
        config = footing.design.config
        actuators = (hit.actuator for hit in self.hits_that_count(footing))
        return counting(
            Modifier("leg destroyed", self.legs_short(footing) * self.lost_leg_modifier),
            *(Modifier(f"{actuator} hit", self.actuator_modifiers[actuator]) for actuator in actuators),
            Modifier(config, 0 if footing.legs_lost else self.all_legs_bonus.get(config, 0)),
        )

    def walking_steps(self, footing: Footing) -> Iterator[tuple[str, int]]:
        """Each cause of lost walking MP in turn, with the MP that it leaves."""
        walk, short = footing.design.walk, self.legs_short(footing)
        if short:
            yield "leg destroyed", min(walk, 1) if short == 1 else 0
            return
        walk -= footing.legs_lost
        yield "leg destroyed", walk
        actuators = [hit.actuator for hit in self.hits_that_count(footing)]
        for actuator in actuators:
            walk = halved_up(walk) if actuator == "hip" else walk - 1
            yield f"{actuator} hit", walk
        if actuators.count("hip") == len(footing.design.legs) - footing.legs_lost:
            yield "every hip hit", 0

    def can_run(self, footing: Footing) -> bool:
        return not self.is_gyro_destroyed(footing) and not self.legs_short(footing)

    def is_immobilised(self, design: MechDesign, lost: Collection[str]) -> bool:
        """By the loss of these locations."""
        return all(limb in lost for limb in (*design.legs, *design.arms))

    # The rolls that they call for. `footing` includes the hit or the loss.

    def roll_for_gyro_hit(self, footing: Footing) -> RollDue | None:
        if self.is_gyro_destroyed(footing):
            return RollDue("gyro destroyed", falls=True)
        return RollDue("gyro hit", cause="damage") if self.is_gyro_damaged(footing) else None

    def roll_for_actuator_hit(self, footing: Footing, hit: LegHit, already_due: Sequence[RollDue]) -> RollDue | None:
        return RollDue(f"{hit.actuator} hit", cause="damage")

    def roll_for_lost_leg(self, footing: Footing) -> RollDue | None:
        return RollDue("leg destroyed", falls=True)

    def rolls_for_moving(self, footing: Footing, movement: Movement) -> list[RollDue]:
        is_unsteady = self.is_gyro_damaged(footing)
        if movement.gait == "ran" and (is_unsteady or any(hit.actuator == "hip" for hit in footing.hits)):
            return [RollDue("running with a damaged gyro or hip")]
        if movement.gait == "jumped" and (is_unsteady or footing.hits or footing.legs_lost):
            return [RollDue("landing with a damaged gyro or leg")]
        return []
