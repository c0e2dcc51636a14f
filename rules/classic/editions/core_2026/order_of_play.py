"""Who acts when (Core Rulebook, pp. 39, 41 and 49)."""

from collections.abc import Sequence
from math import ceil

from rules.core.log import Modifier
from rules.core.order_of_play import OrderOfPlay


class CoreOrderOfPlay(OrderOfPlay):
    immobile_units_take_a_move = False
    highest_initiative_die = 6

    def initiative_modifiers(self, modifiers: Sequence[Modifier]) -> list[Modifier]:
        """Only the highest bonus counts. A penalty always does."""
        bonuses = sorted((modifier for modifier in modifiers if modifier.value > 0), key=lambda bonus: -bonus.value)
        return bonuses[:1] + [modifier for modifier in modifiers if modifier.value < 0]

    def share(self, units_left: int, passes_left: int) -> int:
        """Rounding up brings the extras first."""
        return ceil(units_left / passes_left)
