"""What weapon fire can be expected to cost a platoon, which counts troopers and not points of damage."""

from fractions import Fraction

from rules.classic.infantry.platoon import Platoon, toll_of
from rules.classic.odds.volley import DAMAGE, HITS, VolleyOdds, measured
from rules.classic.salvo import HIGHEST_TARGET_NUMBER, Landing
from rules.classic.weapons.shot import Shot
from rules.core.odds.exact import chances, mean_of
from rules.core.ruleset import Ruleset


def mean_losses(rules: Ruleset, shot: Shot, platoon: Platoon, in_the_open: bool) -> Fraction:
    """Of this shot alone, against the troopers that the platoon has now."""

    def after(landing: Landing) -> Fraction:
        tolls = chances(lambda dice: toll_of(dice, shot, landing)) if landing.hits else {}
        return mean_of(tolls, lambda toll: platoon.as_suffered(toll, in_the_open).troopers)

    return mean_of(_landings(rules, shot), after)


def _landings(rules: Ruleset, shot: Shot) -> dict[Landing, Fraction]:
    """A salvo that scatters may be too many dice to count whole, so it is counted by the one figure that matters."""
    salvo, odds = shot.salvo, VolleyOdds(rules, [shot.salvo])
    if not salvo.scatters:
        return chances(lambda dice: odds.rule.land(dice, salvo))
    is_small_arms = shot.weapon.category == "infantry"
    measure = DAMAGE if is_small_arms else HITS
    spread = odds.total(odds.salvos, lambda fired, lead: measured(odds.rule, fired, lead, measure))

    def landing(count: int) -> Landing:
        return Landing(min(count, 1), (count,)) if is_small_arms else salvo.landing(count, HIGHEST_TARGET_NUMBER)

    return {landing(count): Fraction(ways, spread.denominator()) for count, ways in spread.items()}
