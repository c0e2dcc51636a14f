"""Draws a unit for each place in a force, by weight, so that their prices add up to a total within a range."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

SWAPS_FOR_A_PLACE = 1500


class Place(NamedTuple):
    """The units that could fill one place in a force."""

    prices: Sequence[int]
    weights: Sequence[float]


class Totals:
    """Every total that some places can come to. A set of totals is an integer, with the bit of each one set."""

    def __init__(self, places: Sequence[Place]) -> None:
        self._of_first = [1]  # for no places, then the first, the first two and so on
        for place in places:
            totals = 0
            for price in set(place.prices):
                totals |= self._of_first[-1] << price
            self._of_first.append(totals)

    def can_reach(self, count: int, least: int, most: int) -> bool:
        """Whether the first `count` places can come to a total within a range."""
        above = self._from(count, least)
        return above is not None and above <= most

    def nearest(self, count: int, total: int) -> int:
        at_most = self._of_first[count] & ((1 << max(total + 1, 0)) - 1)
        below = at_most.bit_length() - 1 if at_most else None
        found = [near for near in (below, self._from(count, total)) if near is not None]
        return min(found, key=lambda near: abs(near - total))

    def span(self, count: int) -> tuple[int, int]:
        return self.nearest(count, 0), self._of_first[count].bit_length() - 1

    def _from(self, count: int, least: int) -> int | None:
        """The lowest total that is no less than `least`."""
        least = max(least, 0)
        higher = self._of_first[count] >> least
        return least + (higher & -higher).bit_length() - 1 if higher else None


def draw(places: Sequence[Place], totals: Totals, least: int, most: int, chance: Random) -> list[int]:
    """The index of a unit in each place. The range must be one that the places can reach."""
    picks = [0] * len(places)
    spent = 0
    for number, place in reversed(list(enumerate(places))):
        by_lot = sorted(range(len(place.prices)), key=lambda unit: chance.expovariate(place.weights[unit]))
        for unit in by_lot:
            total = spent + place.prices[unit]
            if totals.can_reach(number, least - total, most - total):
                picks[number], spent = unit, total
                break
    if len(places) > 1:
        _mix(places, picks, least, most, chance)
    return picks


def _mix(places: Sequence[Place], picks: list[int], least: int, most: int, chance: Random) -> None:
    """The last units drawn had to take whatever was left, so a tight budget gives a giant and some midgets.

    Redrawing pairs, and keeping the swaps that stay in range, tends to a fair draw from among the forces that fit.
    """
    offers = [chance.choices(range(len(place.prices)), place.weights, k=SWAPS_FOR_A_PLACE) for place in places]
    total = sum(place.prices[pick] for place, pick in zip(places, picks, strict=True))
    order = list(range(len(places)))
    for swap in range(SWAPS_FOR_A_PLACE):
        chance.shuffle(order)
        for pair in zip(order[::2], order[1::2], strict=False):
            change = sum(places[at].prices[offers[at][swap]] - places[at].prices[picks[at]] for at in pair)
            if least <= total + change <= most:
                total += change
                for at in pair:
                    picks[at] = offers[at][swap]
