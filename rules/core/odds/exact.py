"""Exact chances, by running the function that plays over every way its dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import cache
from itertools import product
from math import lcm
from typing import TypeAlias, TypeVar

import icepool

from rules.core.dice import Dice
from rules.core.log import Roll

Outcome = TypeVar("Outcome", bound=Hashable)
Fall = tuple[tuple[int, ...], int, int]  # faces, total, and the number of ways to throw it
Spread: TypeAlias = icepool.Die[int]  # the chance of each value of a count, such as points of damage

NOTHING: Spread = icepool.Die([0])


@cache
def _falls(count: int, sides: int, each: bool) -> list[Fall]:
    if each:
        return [(faces, sum(faces), 1) for faces in product(range(1, sides + 1), repeat=count)]
    return [((), total, ways) for total, ways in (count @ icepool.d(sides)).items()]


class _EveryFall(Dice):
    """Dice that count through their falls like an odometer, one run of the step at a time."""

    def __init__(self, sampled: Collection[str]) -> None:
        super().__init__(seed=0)
        self.sampled = sampled
        self.wheels: list[list[int]] = []  # for each roll of the run: its position, and how many it has
        self._start_run()

    def _start_run(self) -> None:
        self.log.clear()
        self.thrown, self.ways, self.out_of = 0, 1, 1

    def throw(self, roll: Roll) -> None:
        if roll.kind in self.sampled:
            super().throw(roll)
            return
        falls = _falls(roll.count, roll.sides, roll.each or bool(roll.aptitude))
        if self.thrown == len(self.wheels):
            self.wheels.append([0, len(falls)])
        roll.faces, roll.total, ways = falls[self.wheels[self.thrown][0]]
        self.thrown += 1
        self.ways *= ways
        self.out_of *= roll.sides**roll.count

    def advance(self) -> bool:
        self._start_run()
        while self.wheels and self.wheels[-1][0] + 1 == self.wheels[-1][1]:
            self.wheels.pop()
        if self.wheels:
            self.wheels[-1][0] += 1
        return bool(self.wheels)


def chances(step: Callable[[Dice], Outcome], sampled: Collection[str] = ()) -> dict[Outcome, Fraction]:
    """The chance of each result of `step`. It runs once for every fall, so keep it to a few dice and no re-rolls.

    Kinds of roll that cannot change the result may be `sampled`: they are thrown at random, and not counted through.
    """
    dice = _EveryFall(sampled)
    tally: defaultdict[tuple[Outcome, int], int] = defaultdict(int)
    while True:
        outcome = step(dice)
        tally[outcome, dice.out_of] += dice.ways
        if not dice.advance():
            break
    result: defaultdict[Outcome, Fraction] = defaultdict(Fraction)
    for (outcome, out_of), ways in tally.items():
        result[outcome] += Fraction(ways, out_of)
    return dict(result)


@cache
def chance_to_roll(target: int, count: int = 2, aptitude: str = "") -> Fraction:
    """The chance that `count` dice meet a target number."""
    outcomes = chances(
        lambda dice: dice.roll("to_hit", "", count, target=target, about=(), aptitude=aptitude).succeeded
    )
    return outcomes.get(True, Fraction(0))


def blend(cases: Iterable[tuple[Spread | int, Fraction]]) -> Spread:
    """The spread of a count that follows one of several cases, each with its chance."""
    spreads, shares = zip(*cases, strict=True)
    out_of = lcm(*(share.denominator for share in shares))
    return icepool.Die(spreads, times=[int(share * out_of) for share in shares]).simplify()


def added(repeats: Mapping[Outcome, int], spread_of: Callable[[Outcome], Spread]) -> Spread:
    """The spread of the total over independent things, each repeated some number of times."""
    return sum((times @ spread_of(thing) for thing, times in repeats.items()), NOTHING)


def mean_of(chance_of: Mapping[Outcome, Fraction], value: Callable[[Outcome], Fraction | int]) -> Fraction:
    return sum((chance * value(outcome) for outcome, chance in chance_of.items()), Fraction())


def at_least(count: int, spread: Spread) -> Fraction:
    return Fraction(spread.quantity(">=", count), spread.denominator())
