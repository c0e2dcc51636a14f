"""Trials of one volley under several cluster rules, as series to chart and as differences to put into words."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.classic.cluster import ClusterRule
from rules.classic.odds.lab import FIRE_SWITCHES, TARGET_NUMBERS, Trial
from rules.classic.odds.volley import VolleyOdds
from tabletop.web.lab.charts import Series

Measure = Callable[[VolleyOdds], Fraction]


@dataclass
class Finding:
    trial: Trial
    baseline: Trial  # under the first rule picked, which is usually the standard one

    @property
    def rule(self) -> ClusterRule:
        return self.trial.rule

    @property
    def title(self) -> str:
        """The rule's name, with any options of its own that are switched on."""
        options = [kind.name for kind in FIRE_SWITCHES if kind.option_of and kind.is_chosen(self.trial.rules)]
        return " + ".join([self.rule.name, *options])

    @property
    def color(self) -> int:
        return ClusterRule.kinds().index(type(self.rule))

    @property
    def fired(self) -> Counter[str]:
        """The weapons in the volley, by name."""
        shots, weapons = self.trial.shots, self.trial.battery.unit.design.weapons
        return Counter(f"{weapons[mount].name} {shot.munition_name}".strip() for shot in shots for mount in shot.mounts)

    @property
    def needs(self) -> list[int]:
        """The target numbers, once the rule has changed them."""
        return sorted({shot.target_number for shot in self.trial.shots})

    @property
    def damage_gained(self) -> Fraction:
        """As a share of the baseline's mean."""
        return _gain(self.trial.odds.mean_damage, self.baseline.odds.mean_damage)

    @property
    def throws_saved(self) -> Fraction:
        return -_gain(self.trial.throws.mean, self.baseline.throws.mean)

    @property
    def is_always_ahead(self) -> bool:
        return all(mine > theirs for _, mine, theirs in self._beside_baseline(lambda odds: odds.mean_damage))

    @property
    def lands_less_from(self) -> int | None:
        """The target number from which the attacks that land do less than the baseline's."""
        compared = self._beside_baseline(lambda odds: odds.mean_when_hit)
        not_less = [needs for needs, mine, theirs in compared if mine >= theirs]
        start = max(not_less, default=TARGET_NUMBERS[0] - 1) + 1
        return start if start in TARGET_NUMBERS else None

    @property
    def spread(self) -> Series:
        damage = self.trial.odds.damage
        return self._series({points: damage.probability(points) for points in damage})

    def by_target_number(self, measure: Measure) -> Series:
        return self._series(_figures(self.trial, measure))

    def _beside_baseline(self, measure: Measure) -> list[tuple[int, Fraction, Fraction]]:
        theirs = _figures(self.baseline, measure)
        return [(needs, mine, theirs[needs]) for needs, mine in _figures(self.trial, measure).items()]

    def _series(self, values: Mapping[int, Fraction]) -> Series:
        return Series(self.rule.name, self.rule.key.replace("-", " ").capitalize(), self.color, values)


def findings_of(trials: Sequence[Trial]) -> list[Finding]:
    return [Finding(trial, trials[0]) for trial in trials]


def _figures(trial: Trial, measure: Measure) -> dict[int, Fraction]:
    return {needs: measure(odds) for needs, odds in trial.by_target_number.items()}


def _gain(value: Fraction, baseline: Fraction) -> Fraction:
    return value / baseline - 1 if baseline else Fraction()
