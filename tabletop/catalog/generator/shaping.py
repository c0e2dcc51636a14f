"""Swaps the units of a drawn force, one at a time, until each of its formations is of the type that is wished for."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from math import exp
from random import Random
from typing import NamedTuple

from rules.core.formations.members import Member
from tabletop.catalog.generator.budget import Place

TRIES = 3000
COPIES = 0.15  # of the tries offer a comrade's design, since some types ask for matched units
SLACK = 0.3  # of the budget for a unit, which is as bad to be out by as to have one unit that does not suit
TEMPER = 0.2  # a swap that makes things worse by this much is still taken about one time in three


class Slots(NamedTuple):
    """One formation: the members that it has already, and the places that are drawn for it."""

    kept: list[Member]
    places: list[int]


class Shaped(NamedTuple):
    picks: list[int]  # the nearest to the type that is within the budget
    short_by: int  # units
    other_total: int | None  # the nearest total outside the budget at which every formation qualified


class Shaper:
    def __init__(
        self,
        places: Sequence[Place],
        formations: Sequence[Slots],
        member_at: Callable[[int, int], Member],
        short_by: Callable[[list[Member]], int],
    ) -> None:
        """`member_at` is given a place and a pick in it."""
        self.places, self.formations, self.member_at, self.short_by = places, formations, member_at, short_by
        self.running_weights = [list(accumulate(place.weights)) for place in places]
        self.formation_of = {at: number for number, slots in enumerate(formations) for at in slots.places}

    def shape(self, picks: list[int], least: int, most: int, chance: Random) -> Shaped:
        """`picks` are within the budget. On the way the total may stray, or no dear unit could replace a cheap one."""
        picks = list(picks)
        shorts = [self._short(number, picks) for number in range(len(self.formations))]
        total = sum(place.prices[pick] for place, pick in zip(self.places, picks, strict=True))
        best = Shaped(list(picks), sum(shorts), None)

        def outside(total: int) -> float:
            return max(least - total, total - most, 0) / (SLACK * most / len(picks))

        for _ in range(TRIES * len(self.formations) if picks else 0):
            if not best.short_by:
                break
            at = chance.randrange(len(picks))
            number, was, prices = self.formation_of[at], picks[at], self.places[at].prices
            picks[at] = self._offer(at, picks, chance)
            short, new_total = self._short(number, picks), total + prices[picks[at]] - prices[was]
            worse_by = short - shorts[number] + outside(new_total) - outside(total)
            if worse_by > 0 and chance.random() > exp(-worse_by / TEMPER):
                picks[at] = was
                continue
            shorts[number], total = short, new_total
            if not outside(total) and sum(shorts) < best.short_by:
                best = Shaped(list(picks), sum(shorts), best.other_total)
            elif not any(shorts) and (best.other_total is None or outside(total) < outside(best.other_total)):
                best = best._replace(other_total=total)
        return best

    def _offer(self, at: int, picks: list[int], chance: Random) -> int:
        comrade = chance.choice(self.formations[self.formation_of[at]].places)
        if chance.random() < COPIES and self.places[comrade].weights is self.places[at].weights:  # of the same pool
            return picks[comrade]
        return chance.choices(range(len(self.places[at].prices)), cum_weights=self.running_weights[at])[0]

    def _short(self, number: int, picks: list[int]) -> int:
        slots = self.formations[number]
        return self.short_by([*slots.kept, *(self.member_at(at, picks[at]) for at in slots.places)])
