from fractions import Fraction

import pytest

from rules.classic.cluster import ClusterRule
from rules.classic.odds.platoon import mean_losses
from rules.core.errors import Refused
from tabletop.catalog.starter import starter
from tests.rules.combined_arms.support import (
    JUMP_PLATOON,
    MANTICORE,
    RIFLES,
    SQUAD,
    Encounter,
    altered,
    carrying,
    faces,
)
from tests.rules.mech.support import ATLAS, refit
from tests.rules.weapons.firing_range import groups

MECHANIZED = altered(RIFLES, transport="tracked")
LRM_20 = "is-lrm-20", "is-lrm-20-ammo"
MACHINE_GUN = "is-machine-gun", "is-machine-gun-ammo"


def losses(scene):
    return scene.foe.full_strength - scene.foe.survivors


def test_the_troopers_who_hit_do_their_damage_to_the_nearest_point_in_groups_of_2():
    scene = Encounter(RIFLES).fire(dice={"cluster": faces(7)})
    assert groups(scene.table.dice.log) == [2, 2, 2, 2, 1]  # 17 of 28 hit, at 0.52 each


def test_it_fires_with_the_troopers_that_it_had_when_the_phase_began():
    scene = Encounter(RIFLES).damage("PL", 18, troopers=True)
    assert scene.shot().salvo.size == 28
    assert (scene.end_phase().shot().salvo.size, scene.shot().salvo.full_damage) == (10, 5)


def test_one_trooper_too_weak_to_do_a_point_cannot_fire():
    assert Encounter(JUMP_PLATOON).damage("PL", 20, troopers=True).end_phase().shot().problem == "it would do no damage"


@pytest.mark.parametrize(("hexes", "needs"), [(0, 2), (1, 4), (2, 6), (3, 8)])
def test_rifles_by_range(hexes, needs):
    assert Encounter(RIFLES).shot(range=hexes).target_number == needs


@pytest.mark.parametrize(
    ("items", "mode", "lost"),
    [
        (["is-medium-laser"], "", 1),
        (["is-gauss-rifle", "is-gauss-rifle-ammo"], "", 2),
        (["is-lb-10-x-ac", "is-lb-10-x-ac-cluster-ammo"], "", 2),
        (["is-ultra-ac-10", "is-ultra-ac-10-ammo"], "1", 1),
        (["is-ultra-ac-10", "is-ultra-ac-10-ammo"], "2", 3),
        (["is-large-pulse-laser"], "", 3),
        (LRM_20, "", 4),
        (["is-srm-6", "is-srm-6-ammo"], "", 3),
        (["is-streak-srm-2", "is-streak-srm-2-ammo"], "", 1),
        (["is-srm-4", "is-srm-4-inferno-ammo"], "", 12),
        (MACHINE_GUN, "", 6),  # every die is a 3
        (["is-small-pulse-laser"], "", 6),
        (["is-flamer"], "", 12),
        (["is-plasma-rifle", "is-plasma-rifle-ammo"], "", 7),
        (["clan-plasma-cannon", "clan-plasma-cannon-ammo"], "", 9),
    ],
)
def test_losses_by_weapon_class_with_no_cluster_or_location_roll(items, mode, lost):
    scene = Encounter(carrying(MANTICORE, *items), RIFLES).fire({"mount": 0, "mode": mode})
    assert (losses(scene), scene.rolls("cluster"), scene.rolls("location")) == (lost, [], [])


@pytest.mark.parametrize("rule", [kind.key for kind in ClusterRule.kinds()])
def test_no_cluster_rule_changes_what_a_rack_of_missiles_does_to_a_platoon(rule):
    assert losses(Encounter(carrying(MANTICORE, *LRM_20), RIFLES, {"cluster": rule}).fire()) == 4


@pytest.mark.parametrize(
    ("items", "target", "in_the_open", "lost"),
    [
        (LRM_20, RIFLES, True, 8),
        (LRM_20, MECHANIZED, False, 8),
        (LRM_20, MECHANIZED, True, 16),
        (MACHINE_GUN, RIFLES, True, 12),
        (MACHINE_GUN, MECHANIZED, False, 3),
    ],
)
def test_losses_in_the_open_and_when_mechanised(items, target, in_the_open, lost):
    assert losses(Encounter(carrying(MANTICORE, *items), target).fire(in_the_open=in_the_open)) == lost


def test_small_arms_kill_a_trooper_a_point():
    assert losses(Encounter(RIFLES, RIFLES).fire(dice={"cluster": faces(7)})) == 9


@pytest.mark.parametrize(("gun", "lost"), [("is-ba-light-machine-gun", 6), ("is-ba-machine-gun", 12)])
def test_each_suit_throws_its_own_burst_dice(gun, lost):
    assert losses(Encounter(carrying(SQUAD, gun), RIFLES).fire()) == lost


def test_a_direct_blow_moves_a_weapon_down_the_classes_and_adds_no_damage():
    scene = Encounter(carrying(MANTICORE, "is-ppc"), RIFLES, {"direct_blow": True})
    assert losses(scene.fire(dice={"to_hit": faces(10)})) == 3  # two steps, to pulse


def test_linked_weapons_each_take_their_own_toll():
    scene = Encounter(carrying(MANTICORE, *["is-medium-laser"] * 4), RIFLES, {"weapon_grouping": True})
    assert losses(scene.fire(0, 1, 2, 3, dice={"to_hit": faces(12), "cluster": faces(7)})) == 3


def test_area_damage_kills_two_troopers_a_point_and_the_last_loss_destroys_it():
    scene = Encounter(RIFLES)
    scene.unit.take_area_damage(scene.table, 10)
    assert scene.sheet["troopers"] == 8
    assert scene.damage("PL", 30, troopers=True).sheet["destroyed"]


def test_a_kick_is_harder_to_land_and_kills_a_tenth_of_its_damage():
    scene = Encounter(ATLAS, RIFLES).strike("kick", {"to_hit": faces(6)})
    assert (scene.targets("to_hit"), losses(scene)) == ([6], 2)


@pytest.mark.parametrize(("platoon", "needs"), [(JUMP_PLATOON, 7), (RIFLES, 8)])
def test_a_leg_attack_goes_by_troopers_and_training(platoon, needs):
    assert Encounter(platoon).strike("leg-attack").targets("to_hit") == [needs]


def test_a_swarming_platoon_does_its_full_damage_in_groups_of_2():
    scene = Encounter(RIFLES).strike("swarm", {"to_hit": faces(10)}).strike("swarm-damage", rest=4)
    assert (groups(scene.table.dice.log), scene.rolls("critical")) == ([2] * 7 + [1], [])


def test_mechanised_or_too_few_troopers_cannot_climb():
    for scene in Encounter(MECHANIZED), Encounter(RIFLES).damage("PL", 13, troopers=True).end_phase():
        with pytest.raises(Refused):
            scene.strike("swarm")


def test_a_platoon_with_field_guns_is_offered_those_and_not_its_rifles():
    guns = carrying(RIFLES, "is-ac-10", "is-ac-10-ammo", location="FG").mounts
    scene = Encounter(altered(RIFLES, mounts=starter(RIFLES).mounts + guns))
    assert [offer.ticked for offer in scene.offers(range=2)] == [False, True]


def test_small_arms_from_outside_the_app_count_troopers():
    scene = Encounter(MANTICORE).give("take_fire", rest=3, weapons=[{"name": "Auto-Rifle", "count": 17}])
    assert groups(scene.table.dice.log) == [2, 2, 2, 2, 1]


@pytest.mark.parametrize(("items", "mean"), [(LRM_20, 4), (MACHINE_GUN, 7)])
def test_the_odds_count_troopers(items, mean):
    scene = Encounter(carrying(MANTICORE, *items), RIFLES)
    assert mean_losses(scene.table.rules, scene.shot(), scene.foe, in_the_open=True) == Fraction(33, 36) * 2 * mean


def test_a_weapon_with_a_setting_is_still_direct_fire():
    assert Encounter(carrying(MANTICORE, "is-bombast-laser"), RIFLES).fire({"mount": 0, "mode": 10}).foe.survivors == 27


def test_a_chainsaw_kills_a_die_of_troopers():
    scene = Encounter(refit(ATLAS, {"LA": ["Chainsaw"]}), RIFLES)
    assert scene.strike("chainsaw", {"to_hit": [6, 6], "damage": [4]}).foe.survivors == 24
