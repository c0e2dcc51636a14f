"""What a design can expect to do at each range, for choosing between designs."""

from fractions import Fraction
from typing import NamedTuple

from rules.classic.design import ClassicDesign
from rules.classic.game import CLASSIC
from rules.classic.odds.lab import Battery
from rules.classic.odds.volley import VolleyOdds
from rules.classic.weapons.attack import Attack
from rules.classic.weapons.form import plan_attack
from rules.classic.weapons.situation import Situation
from rules.classic.weapons.stand_in import target_off_sheet
from rules.core.errors import Refused
from rules.core.ruleset import Ruleset
from rules.core.table import skirmish


class Expected(NamedTuple):
    damage: Fraction  # the mean, with misses counted
    heat: int


def expected_at(design: ClassicDesign, distance: int, modifier: int, rules: Ruleset) -> Expected:
    """A regular pilot stands still, and fires all that bears to the front at a target with this modifier."""
    try:
        battery = Battery.of_design(design, distance, rules)
    except Refused:
        return Expected(Fraction(), 0)
    situation = Situation(range=distance, arc="front", other=modifier)
    attack = Attack(skirmish(CLASSIC, rules=rules), battery.unit, target_off_sheet(), situation)
    shots = plan_attack(attack, battery.choices).volley.shots
    return Expected(VolleyOdds(rules, (shot.salvo for shot in shots)).mean_damage, sum(shot.heat for shot in shots))
