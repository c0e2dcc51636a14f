"""An asset is the first unit of each scene, and a Marauder the second."""

import pytest

from rules.campaign.repairs import is_beyond_repair
from rules.classic.game import CLASSIC
from rules.classic.odds.attack import KILL, attack_chances
from rules.core.errors import Refused
from rules.registry import read_order
from tests.rules.core_2026.support import CORE, built, scene
from tests.rules.support.cards import asset

EVERY_GROUP = [{"mount": mount} for mount in range(3)]
PPC = [{"name": "PPC"}]


def shot_at(played, weapons=PPC, dice=None, **situation):
    return played.give("fire", dice, rest=5, unit=2, target=1, weapons=weapons, situation={"range": 4, **situation})


def test_each_damage_group_is_rolled_at_skill_and_range_with_nothing_for_the_assets_own_move():
    played = scene(CORE, asset()).give("move", mode="walked", hexes=5).give("move", unit=2, mode="walked", hexes=3)
    dice = {"to_hit": [4, 5, 4, 4, 6, 6], "location": [3, 4, 3, 4]}
    played.give("fire", dice, target=2, weapons=EVERY_GROUP, situation={"range": 5})
    assert played.targets("to_hit") == [6 + 2 + 1] * 3
    assert played.foe.locations["CT"].armor == 35 - 2 * 5


def test_it_fires_all_round_unless_it_has_no_turret():
    behind = {"target": 2, "weapons": EVERY_GROUP, "situation": {"range": 1, "arc": "rear"}}
    assert scene(CORE, asset()).give("fire", **behind).targets("to_hit") == [6] * 3
    with pytest.raises(Refused, match="outside its arc"):
        scene(CORE, asset(specials=("No Turret",))).give("fire", **behind)


@pytest.mark.parametrize(
    ("card", "woods", "modifier"),
    [
        ({"tmm": 1}, 0, 1),
        ({"tmm": 1}, 1, 1),
        ({"tmm": 1}, 2, 2),
        ({"tmm": 3}, 2, 3),
        ({"tmm": 0, "mode": "vtol"}, 2, 0),
        ({"tmm": -4, "asset_type": "emplacement"}, 1, -4),
        ({"tmm": 0, "specials": ("Immobile",)}, 0, -4),
    ],
)
def test_it_has_the_higher_of_its_fixed_modifier_and_its_woods_however_far_it_went(card, woods, modifier):
    played = scene(CORE, asset(**card))
    assert shot_at(played, target_woods=woods, target_hexes=10).targets("to_hit") == [4 + modifier]


@pytest.mark.parametrize(
    ("card", "hit", "damage"),
    [
        ({}, {}, 5),
        ({}, {"side": "rear"}, 10),
        ({"specials": ("Nimble",)}, {"side": "rear"}, 5),
        ({"asset_type": "battle-armor"}, {"side": "rear"}, 5),
        ({"asset_type": "infantry"}, {"damage_type": "area"}, 10),
        ({}, {"damage_type": "area"}, 5),
        ({"specials": ("RFA",)}, {"damage_type": "energy"}, 3),
        ({"specials": ("RFA",)}, {"damage_type": "missile"}, 5),
    ],
)
def test_five_points_are_doubled_or_halved_by_the_card(card, hit, damage):
    assert scene(CORE, asset(**card)).give("damage", amount=5, **hit).sheet["damage"] == damage


def test_damage_under_the_threshold_calls_for_no_roll_and_is_forgotten():
    played = scene(CORE, asset()).give("damage", amount=5).end_turn()
    assert (played.rolls("damage"), played.sheet["damage"], played.sheet["destroy_check"]) == ([], 0, 9)


@pytest.mark.parametrize(("damage", "least_roll"), [(6, 9), (10, 9), (11, 8), (20, 8), (21, 7)])
def test_the_destroy_check_is_easier_for_every_ten_points_past_the_first_ten(damage, least_roll):
    def checked(total):
        played = scene(CORE, asset()).give("damage", amount=damage - 3).give("damage", amount=3)
        assert not played.end_phase().sheet["destroyed"]  # it is not made before the End Phase
        return played.end_turn({"damage": [3, total - 3]}).sheet

    assert checked(least_roll)["destroyed"]
    survivor = checked(least_roll - 1)
    assert (survivor["destroyed"], survivor["destroy_check"], survivor["damage"]) == (False, 8, 0)


def test_infantry_that_survive_an_anti_infantry_weapon_are_worn_down_by_two():
    played = scene(CORE, asset(asset_type="infantry", threshold=1), foe="Locust LCT-1V")
    shot_at(played, [{"name": "Machine Gun"}], range=1)
    assert played.end_turn({"damage": [1, 1]}).sheet["destroy_check"] == 7


def test_its_ams_takes_four_off_every_cluster_roll():
    played = scene(CORE, asset(specials=("AMS",)), foe="Catapult CPLT-C1")
    shot_at(played, [{"name": "LRM 15"}], {"cluster": [4, 4]}, range=7)
    assert played.sheet["damage"] == 6  # the row for 4


def test_its_ams_shoots_down_a_whole_flight_below_the_table():
    played = scene(CORE, asset(specials=("AMS",)), foe="Catapult CPLT-C1")
    assert shot_at(played, [{"name": "LRM 15"}], {"cluster": [2, 3]}, range=7).sheet["damage"] == 0


def test_its_ams_puts_a_streak_on_the_row_for_7():
    played = scene(CORE, asset(specials=("AMS",)), foe=built({"RT": ["CLStreakSRM6"] * 2 + ["Clan Streak SRM 6 Ammo"]}))
    assert shot_at(played, [{"mount": 0}]).sheet["damage"] == 4 * 2


def test_the_kill_goes_to_the_last_unit_that_hit_it_and_leaves_no_wreck():
    played = shot_at(scene(CORE, asset())).end_turn({"damage": [6, 6]})
    assert (played.mech.is_out, played.foe.pilot.kills, is_beyond_repair(played.mech)) == (True, 1, True)


def test_the_chance_of_a_kill_counts_the_destroy_check():
    order = read_order({"order": "fire", "unit": 2, "target": 1, "weapons": PPC, "target_number": 2}, "classic")
    assert attack_chances(scene(CORE, asset()).table, order)[KILL].chance == pytest.approx(10 / 36, abs=0.04)


def test_it_is_worth_twenty_bv_a_point_and_its_skill_is_the_cards():
    played = scene(CORE, asset())
    assert (played.mech.pilot.gunnery, CLASSIC.force_value([played.mech]).points) == (6, 240)
    with pytest.raises(Refused, match="comes with its card"):
        played.give("set_pilot", gunnery=2)


def test_a_special_that_is_not_applied_is_named_as_by_hand():
    assert asset(specials=("No Turret", "ECM6", "APC1", "Artillery (LT)")).by_hand == ("APC1", "Artillery (LT)")
