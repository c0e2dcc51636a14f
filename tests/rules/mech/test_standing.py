"""What standing up costs, the rolls that one phase can owe, and where jumping MP come from."""

import pytest

from tests.rules.mech.support import ATLAS, GOLIATH, GRIFFIN, Scene, refit

FAILS = {"piloting": [1, 1, 6, 6]}


def fallen(design, **marks):
    scene = Scene(design, phase="Movement").mark(prone=True, **marks)
    scene.mech.take_effect()
    return scene


def stand(scene):
    return scene.give("stand_up", rest=6)


@pytest.mark.parametrize(("design", "lost"), [(GRIFFIN, ["LL"]), (GOLIATH, ["FLL", "RRL"])])
def test_standing_on_one_leg_is_a_run_and_may_be_tried_once(design, lost):
    scene = fallen(design, structure=dict.fromkeys(lost, 0)).give("stand_up", FAILS, 3)
    assert (scene.mech.moved.gait, scene.mech.heat_forecast().gained) == ("ran", 2 + 1)
    assert "attempt" not in scene.story
    assert "its one attempt" in stand(scene).story
    assert scene.give("move", mode="stationary").mech.moved.gait == "ran"


def test_attempts_that_cost_more_than_a_walk_are_a_run():
    scene = fallen(ATLAS).give("stand_up", FAILS, 3)
    assert scene.mech.moved.gait == "walked"
    assert scene.give("stand_up", FAILS, 3).mech.moved.gait == "ran"
    assert "has only 1 MP left" in stand(scene).story


@pytest.mark.parametrize(
    ("mode", "hexes", "warning"),
    [("walked", 3, ""), ("walked", 4, "only 3 MP"), ("ran", 6, ""), ("ran", 7, "only 6 MP"), ("jumped", 1, "cannot")],
)
def test_standing_takes_2_mp_from_the_move(mode, hexes, warning):
    story = stand(fallen(GRIFFIN)).give("move", mode=mode, hexes=hexes).story
    assert warning in story if warning else "|" not in story


def test_standing_at_a_run_on_a_damaged_hip_takes_the_roll_for_running():
    scene = stand(fallen(ATLAS).cripple("LL:1", "RL:4"))
    assert (scene.mech.moved.gait, scene.targets("piloting")) == ("ran", [8, 8])


def test_a_phase_has_one_roll_for_20_damage_though_it_is_made_early():
    scene = Scene(ATLAS).damage("CT", 20).give("rolls_due", rest=6).damage("LT", 20)
    assert scene.mech.rolls_due() == []
    assert scene.critical("LL", 4).end_phase().targets("piloting") == [5 + 1 + 1]
    assert scene.damage("RT", 20).end_phase().targets("piloting") == [5 + 1 + 1]


def test_a_fall_does_not_start_the_count_of_20_again():
    scene = stand(Scene(ATLAS).damage("CT", 20).give("rolls_due", FAILS, 3))
    assert scene.damage("LT", 20).mech.rolls_due() == []


def test_powering_down_is_one_roll_at_plus_3():
    scene = Scene(ATLAS).give("power", on=False).give("power", on=False)
    assert scene.end_phase().targets("piloting") == [8]
    assert not scene.mech.prone
    assert scene.give("power", on=False).mech.rolls_due() == []


def test_the_modifier_for_being_charged_counts_in_the_roll_for_20_damage():
    scene = Scene(GRIFFIN, ATLAS).give("physical", rest=4, target=2, kind="charge", moved=4).end_phase()
    assert [roll.target for roll in scene.rolls("piloting") if roll.unit == 2] == [5 + 1 + 2] * 2


def test_a_missed_mace_is_a_roll_at_plus_2():
    scene = Scene(refit(GRIFFIN, {"RA": ["Mace"]})).give("physical", target=2, kind="mace")
    assert scene.end_phase().targets("piloting") == [7]


@pytest.mark.parametrize(("tons", "jump"), [(55.0, 5), (60.0, 4)])
def test_jumping_mp_are_the_jets_and_the_wing_whatever_the_design_says(tons, jump):
    fitted = {"LT": ["Partial Wing"] * 3, "RT": ["Partial Wing"] * 3 + ["Jump Jet"] * 3}
    assert Scene(refit(GRIFFIN, fitted, tons=tons, jump=4)).mech.speed.jump == jump
