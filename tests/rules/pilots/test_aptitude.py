"""Natural Aptitude: the best two of three dice."""

from fractions import Fraction

import pytest

from rules.classic.odds.volley import planned_odds
from rules.core.odds.exact import chance_to_roll
from tests.rules.mech.support import ATLAS, Scene
from tests.rules.pilots.support import TAKE, able
from tests.rules.weapons.firing_range import duel, fire, rolls, shot

LASER = "is-medium-laser"
EIGHT_OR_MORE = Fraction(34 + 36 + 34 + 27 + 16, 216)  # the ways for the best two to total 8, 9, 10, 11 and 12


@pytest.mark.parametrize(("third", "faces", "effect"), [(5, (5, 2), "hit"), (1, (1, 2), "miss")])
def test_a_third_die_takes_the_place_of_the_lowest(third, faces, effect):
    log = fire(able(duel(LASER), "aptitude_gunnery"), dice={"to_hit": [1, 2], "aptitude": [third]}, range=3)
    [roll], [spare] = rolls(log, "to_hit"), rolls(log, "aptitude")
    assert (roll.faces, roll.total, roll.effect, spare.faces) == (faces, sum(faces), effect, (third,))


def test_the_odds_count_it():
    table = able(duel(LASER), "aptitude_gunnery")
    assert planned_odds(table.rules, shot(table, range=9)).to_hit == EIGHT_OR_MORE
    assert chance_to_roll(8, aptitude="Natural Aptitude") == EIGHT_OR_MORE


def test_a_lucky_second_roll_has_three_dice_too():
    dice = {"to_hit": [1, 1, 1, 1], "aptitude": [1, 6], "offer": [TAKE]}
    [roll] = rolls(fire(able(duel(LASER), "aptitude_gunnery", "lucky 1"), dice=dice, range=3), "to_hit")
    assert (roll.total, roll.purpose.count("best two")) == (7, 1)


def test_the_one_for_piloting_serves_piloting_rolls_and_blows_but_no_weapon():
    scene = able(Scene(ATLAS), "aptitude_piloting")
    assert not scene.give("piloting_roll", {"piloting": [1, 2], "aptitude": [3]}).mech.prone
    scene.give("physical", {"to_hit": [1, 2], "aptitude": [3]}, rest=3, target=2, kind="kick")
    assert [roll.effect for roll in scene.rolls("to_hit")] == ["hit"]
    assert not scene.give("fire", target=2, weapons=[{"name": "AC/20"}]).rolls("aptitude")
