"""MASC, superchargers, radical heat sinks and other systems that fail with use."""

from collections.abc import Mapping, Sequence
from typing import Literal

from rules.classic.heat import CANNOT_BE_MET
from rules.classic.movement import Booster
from rules.core.dice import Dice

Risky = Literal["blue-shield", "emergency-coolant", "viral-jammer"]  # whose effects are played by hand
Strained = Booster | Literal["radical-heat-sink"] | Risky

SAFE = 0  # no roll is made


class Strain:
    # Total Warfare and Interstellar Operations: the roll that avoids failure, on consecutive turns
    avoid_failure: Mapping[Strained, Sequence[int]] = {
        "masc": (3, 5, 7, 11, CANNOT_BE_MET),
        "supercharger": (3, 5, 7, 11, CANNOT_BE_MET),
        "radical-heat-sink": (3, 5, 7, 10, 11, CANNOT_BE_MET),
        "blue-shield": (*[SAFE] * 6, *range(3, CANNOT_BE_MET + 1)),
        "emergency-coolant": (3, 5, 7, 10, CANNOT_BE_MET),
        "viral-jammer": range(4, CANNOT_BE_MET + 1),
    }
    never_recover: Sequence[Strained] = ("blue-shield", "viral-jammer")
    first_rest = 2  # the steps back for a turn's rest that follows a use. Each further turn is one
    failure_takes_the_speed = False  # of the move in which a booster fails

    def masc_failure(self, dice: Dice, unit: int, legs: Sequence[str]) -> dict[str, int]:
        """The critical hits that each of these legs takes."""
        return dict.fromkeys(legs, 1)
