"""Swaps the units of a drawn force, one at a time, until it meets more than its budget, such as a type of formation."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from math import exp
from random import Random
from typing import NamedTuple

from tabletop.catalog.generator.budget import Place

TRIES_FOR_A_PLACE = 600
MOST_TRIES = 10_000
COPIES = 0.15  # of the tries offer a comrade's design, since some types of formation ask for matched units
SLACK = 0.3  # of the budget for a unit, which is as bad to be out by as to have one unit that does not suit
TEMPER = 0.2  # a swap that makes things worse by this much is still taken about one time in three
LAST_RESORT = 0.8  # after this share of the tries, a force that suits is looked for at any price


class Shaped(NamedTuple):
    picks: list[int]  # those with the fewest faults that are within the budget
    faults: int
    other_total: int | None  # the nearest total outside the budget at which there were none


def shape(
    places: Sequence[Place], picks: list[int], faults_of: Callable[[list[int]], int], budget: range, chance: Random
) -> Shaped:
    """`picks` are within the budget. On the way the total may stray, or no dear unit could replace a cheap one."""
    picks = list(picks)
    running_weights = [list(accumulate(place.weights)) for place in places]
    faults, total = faults_of(picks), sum(place.prices[pick] for place, pick in zip(places, picks, strict=True))
    best = Shaped(list(picks), faults, None)

    def outside(total: int) -> float:
        return max(budget[0] - total, total - budget[-1], 0) / (SLACK * budget[-1] / len(picks))

    def offer(at: int) -> int:
        comrade = chance.randrange(len(picks))
        if chance.random() < COPIES and places[comrade].weights is places[at].weights:  # of the same pool
            return picks[comrade]
        return chance.choices(range(len(places[at].prices)), cum_weights=running_weights[at])[0]

    tries = min(TRIES_FOR_A_PLACE * len(picks), MOST_TRIES)
    for tried in range(tries):
        if not best.faults:
            break
        at = chance.randrange(len(picks))
        was, picks[at] = picks[at], offer(at)
        new_faults, new_total = faults_of(picks), total + places[at].prices[picks[at]] - places[at].prices[was]
        worse_by: float = new_faults - faults
        if best.other_total is not None or tried < LAST_RESORT * tries:
            worse_by += outside(new_total) - outside(total)
        if worse_by > 0 and chance.random() > exp(-worse_by / TEMPER):
            picks[at] = was
            continue
        faults, total = new_faults, new_total
        if total in budget and faults < best.faults:
            best = Shaped(list(picks), faults, best.other_total)
        elif not faults and (best.other_total is None or outside(total) < outside(best.other_total)):
            best = best._replace(other_total=total)
    return best
