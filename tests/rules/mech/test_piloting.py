import pytest

from rules.classic.mech.piloting import piloting_modifiers
from rules.core.errors import Refused
from rules.core.log import total_of
from tests.rules.mech.support import ATLAS, GOLIATH, GRIFFIN, Scene, refit


@pytest.mark.parametrize(
    ("design", "hits", "target"),
    [
        (ATLAS, [], 5),
        (ATLAS, ["CT:4"], 8),
        (ATLAS, ["LL:2", "LL:3", "RL:4"], 8),
        (ATLAS, ["LL:2", "LL:1"], 7),
        (ATLAS, ["LL:1", "LL:2"], 8),
        (GOLIATH, [], 3),
        (refit(ATLAS, cockpit="small"), [], 6),
        (refit(ATLAS, armor_type="hardened"), [], 6),
        (refit(ATLAS, gyro="heavy-duty"), ["CT:4"], 6),
        (refit(ATLAS, gyro="heavy-duty"), ["CT:4", "CT:5"], 8),
        (refit(ATLAS, {"LL": ["AES"], "RL": ["AES"]}), [], 3),
    ],
)
def test_lasting_modifiers(design, hits, target):
    assert total_of(piloting_modifiers(Scene(design).cripple(*hits).mech)) == target


def test_twenty_damage_in_a_phase_is_one_roll_at_plus_one():
    assert Scene(ATLAS).damage("CT", 19).end_phase().damage("LT", 19).end_phase().rolls("piloting") == []
    assert Scene(ATLAS).damage("CT", 19).damage("LT", 30).end_phase().targets("piloting") == [6]


def test_each_trigger_is_a_roll_and_each_roll_carries_all_the_phases_damage():
    scene = Scene(ATLAS).damage("CT", 20).critical("CT", 4).critical("LL", 4)
    assert scene.mech.rolls_due()[1] == "piloting roll on 10+ (gyro hit)"
    assert scene.end_phase().targets("piloting") == [10, 10, 10]


def test_the_first_failure_is_a_fall_and_ends_the_rolls():
    scene = Scene(ATLAS).damage("CT", 20).critical("LL", 4)
    scene.end_phase({"piloting": [3, 3, 3, 3], "facing": [4], "location": [3, 3, 4, 4]})
    assert [roll.purpose for roll in scene.rolls("piloting")] == [
        "piloting roll: 20 or more damage",
        "piloting roll: avoid injury in the fall",
    ]
    assert (scene.mech.prone, scene.sheet["armor"]["RTR"], scene.sheet["armor"]["LTR"]) == (True, 5, 5)
    assert (scene.mech.pilot.hits, scene.targets("consciousness")) == (1, [3])


def test_a_destroyed_gyro_or_leg_is_a_fall_with_only_the_pilots_roll():
    for scene, target in ((Scene(ATLAS).critical("CT", 4).critical("CT", 5), 11), (Scene(ATLAS).critical("LL"), 10)):
        scene.end_phase({"location": [3, 4, 3, 4]})
        assert (scene.mech.prone, scene.targets("piloting")) == (True, [target])


def test_the_first_hit_on_a_heavy_duty_gyro_calls_for_no_roll():
    assert Scene(refit(ATLAS, gyro="heavy-duty")).critical("CT", 4).mech.rolls_due() == []


def test_a_prone_mech_cannot_fall():
    assert Scene(ATLAS).mark(prone=True).damage("CT", 30).critical("LL").mech.rolls_due() == []


@pytest.mark.parametrize(("levels", "depth", "points", "injury"), [(0, 0, 6, 5), (3, 0, 24, 7), (0, 1, 3, 5)])
def test_fall_damage_grows_with_height_and_is_halved_in_water(levels, depth, points, injury):
    scene = Scene(GRIFFIN).mark(depth=depth).give("fall", {"facing": [1]}, 3, levels=levels)
    assert f"for {points} damage to its front" in scene.story
    assert scene.targets("piloting") == [injury]


def test_a_roll_called_for_at_the_table():
    assert Scene(ATLAS).give("piloting_roll", rest=6, reason="ice", modifier=4).targets("piloting") == [9]


def test_one_phase_ending_rolls_for_every_unit_each_by_its_own_player():
    scene = Scene(ATLAS).damage("CT", 20).damage("CT", 20, unit=2).end_phase()
    assert [(roll.unit, roll.force) for roll in scene.rolls("piloting")] == [(1, 1), (2, 2)]


def test_without_phases_the_rolls_wait_to_be_made_or_waived():
    scene = Scene(ATLAS, phased=False).damage("CT", 20)
    assert scene.give("rolls_due", rest=6).targets("piloting") == [6]
    assert scene.damage("LT", 20).give("rolls_due", waive=True).end_turn().rolls("piloting") == []


def test_there_is_a_consciousness_roll_for_each_wound():
    scene = Scene("Timber Wolf Prime").mark(pilot_hits=1).critical("LT", 8).end_phase()
    assert scene.targets("consciousness") == [5, 7]


def test_a_pilot_who_is_out_falls_without_a_roll_and_wakes_no_sooner_than_next_turn():
    scene = Scene(ATLAS).damage("HD", 1).damage("CT", 20).end_turn({"consciousness": [1, 1]}, rest=3)
    assert (scene.rolls("piloting"), scene.mech.pilot.hits) == ([], 2)
    assert scene.mech.conditions() == ["unconscious", "prone"]
    assert total_of(scene.mech.target_modifiers(distance=1)) == -4 - 2
    assert scene.end_turn({"consciousness": [2, 2]}).mech.is_unconscious
    assert not scene.end_turn({"consciousness": [2, 3]}).mech.is_unconscious


def test_the_sixth_wound_kills():
    assert Scene(ATLAS).mark(pilot_hits=5).damage("HD", 1).mech.is_destroyed


def test_ejecting_gives_up_the_mech_and_a_bad_landing_wounds():
    scene = Scene(ATLAS).give("eject", {"piloting": [1, 2]})
    assert (scene.mech.is_destroyed, scene.mech.pilot.hits) == (True, 1)
    assert scene.damage("HD", 20).mech.pilot.hits == 1
    with pytest.raises(Refused, match="no ejection seat"):
        Scene(refit(ATLAS, cockpit="torso")).give("eject")


def test_a_torso_cockpit_without_its_head_sensors_is_harder_to_pilot():
    scene = Scene(refit(ATLAS, cockpit="torso")).cripple("HD:2")
    assert total_of(piloting_modifiers(scene.mech)) == 6
    assert total_of(piloting_modifiers(scene.cripple("HD:5").mech)) == 10


def test_an_industrialmech_needs_an_ejection_seat():
    with pytest.raises(Refused, match="no working ejection seat"):
        Scene(refit(GRIFFIN, structure_type="industrial")).give("eject")
    assert Scene(refit(GRIFFIN, {"HD": ["Ejection Seat"]}, structure_type="industrial")).give("eject").mech.ejected
