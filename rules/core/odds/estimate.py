"""Chances that depend on the state of a sheet, estimated by playing the order many times."""

from collections import Counter
from collections.abc import Callable, Iterable
from math import sqrt
from typing import NamedTuple

from rules.core.dice import Dice
from rules.core.table import Table


class Estimate(NamedTuple):
    times: int
    trials: int

    @property
    def chance(self) -> float:
        return self.times / self.trials

    @property
    def error(self) -> float:
        """Half of the 95% interval (Agresti and Coull), which is honest even when a thing never happened."""
        adjusted = (self.times + 2) / (self.trials + 4)
        return 1.96 * sqrt(adjusted * (1 - adjusted) / (self.trials + 4))


def estimate(
    table: Table, units: Iterable[int], play: Callable[[Table], Iterable[str]], trials: int = 2000
) -> Callable[[str], Estimate]:
    """Call `play` on fresh copies of `units`, and count the things that it says happened.

    The dice are seeded, so the same situation always shows the same figures. The table is left as it was.
    """
    originals = {number: table.units[number] for number in units}
    real_dice, table.dice = table.dice, Dice(seed=0)
    happened: Counter[str] = Counter()
    try:
        for _ in range(trials):
            table.dice.log.clear()
            for number, unit in originals.items():
                table.units[number] = unit.copy()
            happened.update(set(play(table)))
    finally:
        table.units.update(originals)
        table.dice = real_dice
    return lambda thing: Estimate(happened[thing], trials)
