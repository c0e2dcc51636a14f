import pytest

from rules.classic.movement import Movement
from rules.core.errors import Refused
from rules.core.log import total_of
from tests.rules.mech.support import ATLAS, FIRESTARTER, GOLIATH, GRIFFIN, Scene, refit

FLEA = "Flea FLE-17"


def speed(scene):
    found = scene.mech.speed
    assert total_of(found.working) == found.walk
    return found.walk, found.run, found.jump


def moving(design):
    return Scene(design, phase="Movement")


@pytest.mark.parametrize(
    ("hits", "walk"),
    [
        (["LL:4", "RL:1"], 3),  # a foot, then the other hip
        (["RL:1", "LL:4"], 2),  # the hip first
        (["LL:2", "LL:4", "LL:1"], 3),  # a hip replaces what came before it in its leg
        (["LL:1", "LL:4"], 2),
        (["LL:1", "RL:1"], 0),
    ],
)
def test_leg_hits_slow_a_firestarter_in_the_order_they_came(hits, walk):
    assert Scene(FIRESTARTER).cripple(*hits).mech.speed.walk == walk


def test_heat_slows_walking_and_not_jumping():
    assert speed(Scene(GRIFFIN).mark(heat=10)) == (3, 5, 5)
    assert speed(Scene(ATLAS).mark(heat=25)) == (0, 0, 0)


def test_each_jump_jet_lost_is_one_hex_less():
    assert speed(Scene(GRIFFIN).mark(structure={"LT": 0}).cripple("CT:12")) == (5, 8, 2)


@pytest.mark.parametrize(
    ("name", "legs", "expected"),
    [
        (ATLAS, ["LL"], (1, 0, 0)),
        (ATLAS, ["LL", "RL"], (0, 0, 0)),
        (GOLIATH, ["FLL"], (3, 5, 0)),
        (GOLIATH, ["FLL", "RRL"], (1, 0, 0)),
        (GOLIATH, ["FLL", "RRL", "RLL"], (0, 0, 0)),
    ],
)
def test_lost_legs(name, legs, expected):
    scene = Scene(name).mark(structure=dict.fromkeys(legs, 0)).end_phase()
    assert speed(scene) == expected
    assert not scene.mech.is_immobile


@pytest.mark.parametrize(("heat", "walk"), [(8, 4), (9, 6), (10, 5)])
def test_triple_strength_myomer_wakes_at_nine_heat(heat, walk):
    assert Scene(refit(GRIFFIN, myomer="tsm")).mark(heat=heat).mech.speed.walk == walk


def test_hardened_armor_costs_a_running_point():
    assert speed(Scene(refit(GRIFFIN, armor_type="hardened"))) == (5, 7, 5)


def test_masc_doubles_walking_and_with_a_supercharger_makes_two_and_a_half():
    assert Scene(FLEA).mech.speed.boosted == 12
    assert Scene(refit(GRIFFIN, {"LT": ["MASC"], "CT": ["Supercharger"]})).mech.speed.boosted == 13


@pytest.mark.parametrize(
    ("gait", "hexes", "attacker", "target"),
    [("stationary", 0, 0, 0), ("walked", 2, 1, 0), ("walked", 3, 1, 1), ("ran", 9, 2, 3), ("jumped", 5, 3, 3)],
)
def test_movement_modifiers(gait, hexes, attacker, target):
    movement = Movement(gait, hexes)
    assert (total_of(movement.attacker_modifiers()), total_of(movement.target_modifiers())) == (attacker, target)


def test_moving_too_far_only_warns():
    scene = moving(ATLAS).give("move", mode="ran", hexes=6)
    assert "has only 5 MP" in scene.story
    assert scene.mech.movement == Movement("ran", 6)


def test_a_unit_is_awaited_until_it_has_moved_and_then_until_it_has_fired():
    scene = moving(ATLAS).give("move", mode="stationary")
    assert scene.table.game.yet_to_act(scene.table) == [scene.foe]
    scene.end_phase().give("hold_fire", unit=2)
    assert scene.table.game.yet_to_act(scene.table) == [scene.mech]


def test_a_new_turn_forgets_the_move_and_the_twist():
    mech = moving(ATLAS).give("move", mode="walked", hexes=3).give("twist", to="left").end_turn().mech
    assert (mech.movement, mech.twist) == (None, "")


def test_masc_gets_harder_each_turn_and_easier_with_rest():
    scene, targets = Scene(FLEA), []
    for uses in (True, True, True, False, True):
        targets += scene.give("move", rest=6, mode="ran", hexes=9, masc=uses).targets("piloting")
        scene.end_turn()
    assert targets == [3, 5, 7, 5]


def test_correcting_a_move_does_not_roll_again():
    scene = moving(FLEA).give("move", rest=6, mode="ran", hexes=10, masc=True)
    assert scene.give("move", mode="ran", hexes=11, masc=True).rolls("piloting") == []


def test_masc_failure_is_a_critical_hit_in_each_leg_rolled_for_at_once():
    scene = moving(FLEA).give("move", {"piloting": [1, 1], "slot": [4, 5]}, 6, mode="ran", hexes=12, masc=True)
    assert (scene.sheet["slots_hit"]["RL"], scene.sheet["slots_hit"]["LL"]) == ([4], [5])
    assert (scene.targets("piloting"), scene.mech.speed.walk) == ([3, 6], 5)


def test_supercharger_failure_hits_the_engine():
    scene = moving(refit(GRIFFIN, {"CT": ["Supercharger"]}))
    scene.give("move", {"piloting": [1, 1], "critical": [5, 5]}, mode="ran", hexes=10, supercharger=True)
    assert scene.sheet["slots_hit"]["CT"] == [1, 2, 11]


def test_a_booster_that_it_lacks_is_refused():
    with pytest.raises(Refused, match="no working MASC"):
        moving(ATLAS).give("move", mode="ran", hexes=6, masc=True)


@pytest.mark.parametrize(
    ("hits", "move", "targets"),
    [
        ([], {"mode": "jumped"}, []),
        (["LL:4"], {"mode": "ran"}, []),
        (["LL:4"], {"mode": "jumped"}, [6]),
        (["LL:1"], {"mode": "ran"}, [7]),
        (["CT:4"], {"mode": "ran"}, [8]),
        (["CT:4"], {"mode": "walked"}, []),
        ([], {"mode": "walked", "depth": 1}, [4]),
        ([], {"mode": "walked", "depth": 3}, [6]),
        ([], {"mode": "walked", "rubble": True}, [5]),
        ([], {"mode": "ran", "pavement_turn": 5}, [6]),
    ],
)
def test_moves_that_call_for_a_piloting_roll(hits, move, targets):
    assert moving(GRIFFIN).cripple(*hits).give("move", rest=6, hexes=2, **move).targets("piloting") == targets


def test_a_skid_adds_half_a_fall_for_each_hex_and_spoils_aim_both_ways():
    scene = moving(ATLAS).give("move", {"piloting": [1, 1, 6, 6]}, 4, mode="ran", hexes=4, pavement_turn=4)
    assert scene.sheet["armor"]["LT"] + scene.sheet["armor"]["LTR"] == 42 - 10 - 2 * 5
    assert total_of(scene.mech.movement_modifiers(scene.mech.moved)) == 2 + 1
    assert total_of(scene.mech.target_modifiers(distance=3)) == 2 + 1


def test_standing_up_takes_a_roll_and_a_point_of_heat_for_each_attempt():
    scene = moving(ATLAS).mark(prone=True).give("stand_up", {"piloting": [2, 2, 6, 6]}, 3)
    assert (scene.mech.prone, scene.sheet["armor"]["RL"]) == (True, 41 - 10)
    scene.give("stand_up", {"piloting": [2, 3]})
    assert (scene.mech.prone, scene.mech.heat_forecast().gained) == (False, 2 + 2)  # 4 MP is a run


def test_a_quad_on_four_legs_stands_without_a_roll():
    scene = moving(GOLIATH).mark(prone=True).give("stand_up")
    assert (scene.mech.prone, scene.rolls("piloting")) == (False, [])


def test_there_is_no_standing_without_a_gyro():
    with pytest.raises(Refused, match="no gyro"):
        moving(ATLAS).mark(prone=True).cripple("CT:4", "CT:5").give("stand_up")


def test_a_run_that_only_masc_makes_possible_rolls_for_it():
    run = moving(FLEA).mech.speed.run
    assert moving(FLEA).give("move", mode="ran", hexes=run).rolls("piloting") == []
    assert moving(FLEA).give("move", rest=6, mode="ran", hexes=run + 1).targets("piloting") == [3]
