"""MASC and the like share one table, on which failure is never certain. Core Rulebook, pages 180 and 204."""

from collections.abc import Sequence

from rules.classic.editions.total_warfare.strain import SAFE, Strain
from rules.classic.hits import criticals_on, place_name
from rules.core.dice import Dice

ESCALATING_FAILURE = (3, 5, 7, 10, 11)


class CoreStrain(Strain):
    avoid_failure = {
        **dict.fromkeys(Strain.avoid_failure, ESCALATING_FAILURE),
        "blue-shield": (*[SAFE] * 5, *ESCALATING_FAILURE),
    }
    first_rest = 1
    failure_takes_the_speed = True

    def masc_failure(self, dice: Dice, unit: int, legs: Sequence[str]) -> dict[str, int]:
        """A critical check, whose hits are all in one leg."""
        roll = dice.roll("critical", "leg damage from the MASC", about=(unit,))
        count = criticals_on(roll.total)
        roll.effect = f"critical hits: {count}"
        return {_random_leg(dice, unit, legs): count} if count and legs else {}


def _random_leg(dice: Dice, unit: int, legs: Sequence[str]) -> str:
    """The legs share the faces of one die equally, and a face that is left over is rolled again."""
    while len(legs) > 1:
        roll = dice.roll("location", "which leg", 1, about=(unit,))
        index = (roll.total - 1) // (roll.sides // len(legs))
        if index < len(legs):
            roll.effect = place_name(legs[index])
            return legs[index]
        roll.effect = "roll again"
    return legs[0]
