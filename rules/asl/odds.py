"""The chances of an Advanced Squad Leader ordnance shot, before it is rolled."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.asl.aftermath import aftermath_of
from rules.asl.fire_table import MEANINGS, Attack, attack_of, roll_for_effect, uses_fire_table
from rules.asl.hits import OUTCOME_NAMES, Outcome, ToHit, is_multiple_hit, roll_to_hit
from rules.asl.situation import Situation
from rules.core.odds.exact import chances


class Square(NamedTuple):
    """What one Original DR would do. A subsequent dr, or Case C4, can give it more than one outcome."""

    original: int
    finals: list[int]
    outcomes: dict[Outcome, Fraction]  # given that this is the roll; the best first


class ShotOdds(NamedTuple):
    strip: list[Square]
    subsequent_die: dict[Outcome, list[int]]  # the faces that give each outcome, if an Original 2 earns a dr
    outcomes: dict[Outcome, Fraction]
    results: dict[str, Fraction]  # on the fire table, the worst first; with the chance of a miss they add up to 1
    keeps_rate: Fraction
    breaks_down: Fraction

    @property
    def out_of(self) -> int:
        """The number of ways that the dice can fall: the two, or the three if a dr can change the outcome."""
        return 216 if len(self.subsequent_die) > 1 else 36


def shot_odds(shot: Situation) -> ShotOdds:
    hits = chances(lambda dice: roll_to_hit(dice, shot))
    guns = [(aftermath_of(shot, hit, revealed=False), chance) for hit, chance in hits.items()]
    return ShotOdds(
        strip=[_square(original, hits) for original in range(2, 13)],
        subsequent_die=_subsequent_die(hits),
        outcomes=_by_outcome(hits),
        results=_results(shot, hits) if uses_fire_table(shot) else {},
        keeps_rate=sum((chance for gun, chance in guns if gun.keeps_rate), Fraction()),
        breaks_down=sum((chance for gun, chance in guns if gun.condition != "working"), Fraction()),
    )


def _by_outcome(hits: dict[ToHit, Fraction]) -> dict[Outcome, Fraction]:
    outcomes = dict.fromkeys(reversed(OUTCOME_NAMES), Fraction())
    for hit, chance in hits.items():
        outcomes[hit.outcome] += chance
    return outcomes


def _subsequent_die(hits: dict[ToHit, Fraction]) -> dict[Outcome, list[int]]:
    faces: dict[Outcome, list[int]] = {}
    for die, outcome in sorted((hit.die, hit.outcome) for hit in hits if hit.die):
        faces.setdefault(outcome, []).append(die)
    return faces


def _square(original: int, hits: dict[ToHit, Fraction]) -> Square:
    these = {hit: chance for hit, chance in hits.items() if hit.original == original}
    whole = sum(these.values())
    outcomes = {outcome: chance / whole for outcome, chance in _by_outcome(these).items() if chance}
    return Square(original, sorted({hit.final for hit in these}), outcomes)


def _results(shot: Situation, hits: dict[ToHit, Fraction]) -> dict[str, Fraction]:
    results: defaultdict[str, Fraction] = defaultdict(Fraction)
    for hit, chance in hits.items():
        if hit.outcome != "miss":
            attack = attack_of(shot, critical=hit.outcome == "critical")
            for result, given_hit in _result_chances(attack, is_multiple_hit(shot, hit)).items():
                results[result] += chance * given_hit
    return {result: results[result] for result in MEANINGS if result in results}


@lru_cache(maxsize=256)
def _result_chances(attack: Attack, twice: bool) -> dict[str, Fraction]:
    return chances(lambda dice: attack.result(roll_for_effect(dice, attack, twice=twice)))
