"""How sides take it in turns to act. An edition holds one of these, and may subclass it."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from rules.core.log import Modifier
from rules.core.phase import Phase


class Slot(NamedTuple):
    """One side's go."""

    place: int  # of the side in the initiative order, from the loser's 0
    units: int


class OrderOfPlay:
    """Total Warfare's, which Alpha Strike shares."""

    immobile_units_take_a_move: ClassVar[bool] = True
    highest_initiative_die: ClassVar[int] = 0  # where that option is in force

    def initiative_modifiers(self, modifiers: Sequence[Modifier]) -> list[Modifier]:
        """Those of a side's modifiers that count."""
        return list(modifiers)

    def share(self, units_left: int, passes_left: int) -> int:
        """How many units a side acts with at once. Rounding down leaves the extras until last."""
        return units_left // passes_left

    def slots(self, phase: Phase, units: Sequence[int]) -> list[Slot]:
        """Every go of a phase, from the number of units that each side has, the loser first.

        The smallest side sets the number of passes. In Alpha Strike, a side makes all its attacks in one.
        """
        left = list(units)
        passes = 1 if phase is Phase.COMBAT else min(filter(None, units), default=0)
        slots = []
        for passes_left in range(passes, 0, -1):
            for place in range(len(left)):
                if share := self.share(left[place], passes_left):
                    slots.append(Slot(place, share))
                    left[place] -= share
        return slots
