"""Exact odds of what follows from a volley's hit locations on a 'Mech: head hits, and the throws that it all takes."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rules.classic.cluster import ClusterRule
from rules.classic.game import CLASSIC
from rules.classic.odds.volley import D6, Lead, VolleyOdds, measured, plain
from rules.classic.salvo import Landing, Salvo
from rules.classic.weapons.behaviors import BEHAVIORS
from rules.classic.weapons.shot import Shot
from rules.classic.weapons.stand_in import target_off_sheet
from rules.core.dice import Dice
from rules.core.log import Roll
from rules.core.odds.exact import Spread, at_least, blend, chances
from rules.core.table import skirmish

SEVERAL = 2  # head hits are counted no higher than this


class Fired(NamedTuple):
    salvo: Salvo
    one_location: bool  # as a machine gun array's hits are


class Throws(NamedTuple):
    """How often dice are picked up: to hit, for clusters and for locations, but not for critical hits."""

    mean: Fraction
    most: int


class _Placing(NamedTuple):
    """What a group's location roll can do, given any dice that the salvo's groups share."""

    chance: Fraction  # of those shared dice
    head: Spread
    throws: Spread
    together: bool  # all the groups are thrown for at once


def head_hits(volley: VolleyOdds, shots: Iterable[Shot]) -> tuple[Fraction, Fraction]:
    """The chances of one or more groups on the head, and of two or more."""
    heads = volley.total(_fired(shots), lambda fired, lead: _heads(volley.rule, fired, lead))
    return at_least(1, heads), at_least(SEVERAL, heads)


def throws(volley: VolleyOdds, shots: Iterable[Shot]) -> Throws:
    mean, most, opening = Fraction(), 0, Dice(seed=0)
    volley.rule.open_volley(opening)
    for fired, times in _fired(shots).items():
        for stage in (_throws_to_land, _throws_to_locate):
            spread = blend((stage(volley.rule, fired, lead), chance) for lead, chance in volley.leads.items())
            mean += times * spread.mean()
            most += times * spread.max_outcome()
    return Throws(mean + len(opening.log), most + len(opening.log))


def _fired(shots: Iterable[Shot]) -> Counter[Fired]:
    return Counter(Fired(plain(shot.salvo), BEHAVIORS[shot.behavior].one_location) for shot in shots)


def _group_count(landing: Landing) -> int:
    return sum(points > 0 for points in landing.groups)


@lru_cache(maxsize=1024)
def _heads(rule: ClusterRule, fired: Fired, lead: Lead) -> Spread:
    groups = measured(rule, fired.salvo, lead, _group_count)

    def given(placing: _Placing) -> Spread:
        return (groups * placing.head if fired.one_location else groups @ placing.head).clip(0, SEVERAL)

    return blend((given(placing), placing.chance) for placing in _placings(rule, fired))


@lru_cache(maxsize=1024)
def _throws_to_land(rule: ClusterRule, fired: Fired, lead: Lead) -> Spread:
    """A salvo's parts are all thrown at once, so any one of them takes as many throws as the whole."""

    def count(dice: Dice) -> int:
        rule.land(dice, rule.parts(fired.salvo)[0], lead)
        return 1 if rule.one_handful else sum(isinstance(entry, Roll) for entry in dice.log)

    return blend(chances(count).items())


@lru_cache(maxsize=1024)
def _throws_to_locate(rule: ClusterRule, fired: Fired, lead: Lead) -> Spread:
    groups = measured(rule, fired.salvo, lead, _group_count)

    def given(placing: _Placing) -> Spread:
        if placing.together:
            return groups.map(lambda count: placing.throws.highest(count, 1) if count else 0)
        return (groups.clip(0, 1) if fired.one_location else groups) @ placing.throws

    return blend((given(placing), placing.chance) for placing in _placings(rule, fired))


@lru_cache(maxsize=1024)
def _placings(rule: ClusterRule, fired: Fired) -> list[_Placing]:
    """Locate a single group in every way. The groups of a salvo are independent once their shared dice are known."""
    table, target = skirmish(CLASSIC, rules=rule.rules), target_off_sheet()
    target.play_under(rule.rules)

    def locate(dice: Dice) -> tuple[tuple[int, ...], bool, int]:
        table.dice = dice
        group = fired.salvo.groups(1)[:1]
        thrown = [] if fired.one_location else rule.throw_locations(dice, fired.salvo, group, floats=True)
        shared = tuple(roll.faces[0] for roll in dice.log if isinstance(roll, Roll))
        spot = target.locate(table, "front", total=thrown[0].total if thrown else None)
        return shared, spot.location == "HD", len(dice.log)

    falls = chances(locate)
    depth = max(len(shared) for shared, _, _ in falls)
    alike: defaultdict[tuple[tuple[bool, int, Fraction], ...], Fraction] = defaultdict(Fraction)
    for faces in product(D6, repeat=depth):
        given = (
            (head, count, chance * len(D6) ** len(shared))
            for (shared, head, count), chance in falls.items()
            if shared == faces[: len(shared)]
        )
        alike[tuple(given)] += Fraction(1, len(D6) ** depth)
    return [
        _Placing(
            chance,
            head=blend((int(head), share) for head, _, share in outcomes),
            throws=blend((count, share) for _, count, share in outcomes),
            together=depth > 0,
        )
        for outcomes, chance in alike.items()
    ]
