"""The Edge abilities that are offered as a hit lands. An Atlas has 10 armour behind each side torso."""

import pytest

from rules.core.errors import Refused
from rules.core.pilots.uses import TOKENS, uses_left
from rules.registry import skirmish
from tabletop.catalog.starter import starter
from tests.rules.mech.support import ATLAS, GRIFFIN, Scene
from tests.rules.pilots.support import KEEP, SECOND, TAKE, able, story
from tests.rules.weapons.firing_range import give

HIT, RIGHT_LEG, CENTRE = [6, 6], [2, 3], [3, 4]
LASER = [{"name": "Medium Laser"}]


def assassin(tokens=1):
    return able(Scene(ATLAS, ATLAS), "edge_assassin", tokens=tokens)


@pytest.mark.parametrize(("reply", "leg", "torso", "left"), [(TAKE, 35, 10, 0), (SECOND, 41, 5, 0), (KEEP, 36, 10, 1)])
def test_an_assassin_adds_a_point_or_moves_a_5_to_the_rear_torso(reply, leg, torso, left):
    dice = {"to_hit": HIT, "location": RIGHT_LEG, "offer": [reply]}
    scene = assassin().give("fire", dice, target=2, weapons=LASER, side="rear")
    assert (scene.foe.locations["RL"].armor, scene.foe.locations["RT"].rear) == (leg, torso)
    assert uses_left(scene.table, scene.mech, TOKENS) == left


def test_an_assassins_punch_from_behind_does_1_more():
    dice = {"to_hit": HIT, "location": [3], "offer": [TAKE]}
    scene = assassin().give("physical", dice, target=2, kind="punch", limb="LA", side="rear")
    assert scene.foe.locations["CT"].rear == 14 - 11


def test_an_assassin_is_offered_nothing_from_the_front():
    scene = assassin()
    with pytest.raises(Refused, match="left over for offer"):
        scene.give("fire", {"to_hit": HIT, "location": CENTRE, "offer": [TAKE]}, target=2, weapons=LASER)


def guarded(protector, friend):
    table = skirmish("classic", starter(ATLAS), starter(friend), starter(protector))
    table.units[3].force = table.units[2].force
    return able(table, "edge_protector", unit=3, tokens=1)


def test_a_protector_stops_one_weapons_damage_and_takes_none():
    table = guarded(ATLAS, GRIFFIN)
    whole = table.units[2].locations["CT"].armor
    dice = {"to_hit": HIT * 2, "location": CENTRE, "offer": [TAKE]}
    give(table, "fire", dice=dice, unit=1, target=2, weapons=[{"name": "AC/20"}, *LASER])
    assert table.units[2].locations["CT"].armor == whole - 5
    assert table.units[3].locations["CT"].armor == 47
    assert "uses Protector (Edge) to shield Griffin GRF-1N from 20 damage (0 left)" in story(table)


def test_a_protector_shields_against_an_opponent_on_paper():
    table = guarded(ATLAS, GRIFFIN)
    health = table.units[2].health
    give(table, "take_fire", dice={"offer": [TAKE]}, unit=2, weapons=[{"name": "PPC"}])
    assert table.units[2].health == health


def test_a_protector_is_not_asked_about_a_heavier_friend():
    table = guarded(GRIFFIN, ATLAS)
    with pytest.raises(Refused, match="left over for offer"):
        give(table, "take_fire", dice={"offer": [TAKE]}, unit=2, weapons=[{"name": "PPC"}])
