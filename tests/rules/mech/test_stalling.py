"""Combustion engines that stall."""

import pytest

from tests.rules.mech.support import GRIFFIN, Scene, refit

FAIL, PASS = [1, 1], [6, 6]


def tripped(engine, *stall_roll):
    scene = Scene(refit(GRIFFIN, engine=engine), phase="Movement")
    return scene.give("piloting_roll", {"piloting": [*FAIL, *PASS, *stall_roll]}, 3, modifier=2)


@pytest.mark.parametrize("engine", ["standard", "fuel-cell"])
def test_other_engines_never_stall(engine):
    assert tripped(engine).targets("piloting") == [7, 7]


@pytest.mark.parametrize(("faces", "stalls"), [([2, 3], False), ([2, 2], True)])
def test_a_failed_roll_risks_a_stall_at_the_bare_skill(faces, stalls):
    scene = tripped("ice", *faces)
    assert (scene.targets("piloting"), scene.mech.shut_down) == ([7, 7, 5], stalls)


def test_failing_to_stand_risks_it_too():
    assert tripped("ice", *PASS).give("stand_up", {"piloting": FAIL + PASS + FAIL}, 3).mech.shut_down


def test_it_starts_again_on_a_roll_in_a_later_end_phase():
    scene = tripped("ice", *FAIL)
    assert scene.end_turn().mech.shut_down
    assert scene.end_turn({"piloting": FAIL}).mech.shut_down
    assert not scene.end_turn({"piloting": PASS}).mech.shut_down


def test_rubbing_out_the_shutdown_ends_the_stall():
    scene = tripped("ice", *FAIL).mark(shut_down=False).end_turn()
    assert scene.end_turn().targets("piloting") == []
