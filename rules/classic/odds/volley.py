"""Exact odds of weapon fire, before any defence against it. Each figure comes from the cluster rule that plays."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from math import prod
from operator import attrgetter
from typing import NamedTuple

from rules.classic.cluster import ClusterRule, cluster_rule
from rules.classic.salvo import HIGHEST_TARGET_NUMBER, Landing, Salvo
from rules.classic.weapons.behaviors import BEHAVIORS
from rules.classic.weapons.shot import Shot
from rules.core.dice import Dice
from rules.core.log import Modifier
from rules.core.odds.exact import Outcome, Spread, added, blend, chances, mean_of
from rules.core.ruleset import Ruleset

Measure = Callable[[Landing], int]
Lead = int | None  # the first die of a to-hit roll, when it is already known

DAMAGE: Measure = attrgetter("damage")
HITS: Measure = attrgetter("hits")
D6 = dict.fromkeys(range(1, 7), Fraction(1, 6))


class ShotOdds(NamedTuple):
    to_hit: Fraction  # that any of it lands
    mean_damage: Fraction


def planned_odds(rules: Ruleset, shot: Shot) -> ShotOdds:
    """These are cached, so a form may ask freely. A shot that only heats or marks its target has no damage."""
    odds = _shot_odds(_rule_for(rules), plain(shot.salvo))
    return odds if deals_damage(shot) else ShotOdds(odds.to_hit, Fraction())


def deals_damage(shot: Shot) -> bool:
    one_hit = shot.salvo.landing(1, HIGHEST_TARGET_NUMBER)
    return any(BEHAVIORS[shot.behavior].payload(Dice(seed=0), shot, one_hit, has_heat_scale=True).groups)


class VolleyOdds:
    """Prepared salvos that are fired together. One that needs more than 12 is not fired."""

    def __init__(self, rules: Ruleset, salvos: Iterable[Salvo]) -> None:
        self.rule = _rule_for(rules)
        self.salvos = Counter(plain(salvo) for salvo in salvos if salvo.target_number <= HIGHEST_TARGET_NUMBER)
        self.leads = _leads(self.rule)

    @cached_property
    def damage(self) -> Spread:
        return self.total(self.salvos, lambda salvo, lead: measured(self.rule, salvo, lead, DAMAGE))

    @cached_property
    def mean_damage(self) -> Fraction:
        """The mean of `damage`, without working out the whole spread."""
        salvos = self.salvos.items()
        return mean_of(self.leads, lambda lead: sum(n * _mean_damage(self.rule, salvo, lead) for salvo, n in salvos))

    @cached_property
    def any_hit(self) -> Fraction:
        salvos = self.salvos.items()
        return 1 - mean_of(self.leads, lambda lead: prod(_all_miss(self.rule, salvo, lead) ** n for salvo, n in salvos))

    @property
    def mean_when_hit(self) -> Fraction:
        """The mean damage of the volleys that land anything."""
        return self.mean_damage / self.any_hit if self.any_hit else Fraction()

    def total(self, repeats: Mapping[Outcome, int], spread_of: Callable[[Outcome, Lead], Spread]) -> Spread:
        """A count added over the volley. Its salvos are independent once any die that they share is known."""

        def given(lead: Lead) -> Spread:
            return added(repeats, lambda fired: spread_of(fired, lead))

        return blend((given(lead), chance) for lead, chance in self.leads.items())


@lru_cache(maxsize=2048)
def measured(rule: ClusterRule, salvo: Salvo, lead: Lead, measure: Measure) -> Spread:
    """The spread of a count that adds up over the parts of a salvo."""
    parts = Counter(rule.parts(salvo))
    if parts.total() == 1:
        return blend((measure(landing), chance) for landing, chance in _landings(rule, salvo, lead).items())
    if lead is None:
        return blend((measured(rule, salvo, face, measure), chance) for face, chance in D6.items())
    return added(parts, lambda part: measured(rule, part, lead, measure))


def plain(salvo: Salvo, target_number: int | None = None) -> Salvo:
    """Without its wording, so that salvos which fall alike are counted once."""
    needs = salvo.target_number if target_number is None else target_number
    return salvo.but(name="", modifiers=(Modifier("", needs),))


@lru_cache(maxsize=4096)
def _landings(rule: ClusterRule, salvo: Salvo, lead: Lead) -> dict[Landing, Fraction]:
    return chances(lambda dice: rule.land(dice, salvo, lead))


def _mean_damage(rule: ClusterRule, salvo: Salvo, lead: Lead) -> Fraction:
    parts = Counter(rule.parts(salvo))
    return sum((n * mean_of(_landings(rule, part, lead), DAMAGE) for part, n in parts.items()), Fraction())


def _all_miss(rule: ClusterRule, salvo: Salvo, lead: Lead) -> Fraction:
    parts = Counter(rule.parts(salvo))
    if lead is None and parts.total() > 1:
        return mean_of(D6, lambda face: _all_miss(rule, salvo, face))
    misses = (mean_of(_landings(rule, part, lead), lambda landing: not landing.hits) ** n for part, n in parts.items())
    return prod(misses, start=Fraction(1))


@lru_cache(maxsize=4096)
def _shot_odds(rule: ClusterRule, salvo: Salvo) -> ShotOdds:
    volley = VolleyOdds(rule.rules, [salvo])
    return ShotOdds(volley.any_hit, volley.mean_damage)


@lru_cache(maxsize=256)
def _leads(rule: ClusterRule) -> dict[Lead, Fraction]:
    return chances(rule.open_volley)


@lru_cache(maxsize=256)
def _rule_for(rules: Ruleset) -> ClusterRule:
    """One object for each ruleset, and so for each edition, which the caches of odds use as a key."""
    return cluster_rule(rules)
