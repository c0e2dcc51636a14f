import pytest

from rules.core.errors import Refused
from tests.rules.combined_arms.support import ELEMENTALS, RIFLES, Encounter
from tests.rules.mech.support import ATLAS, refit

A_POD, B_POD = 0, 1
PODS = refit(ATLAS, {"RL": ["A-Pod", "B-Pod"]})


@pytest.mark.parametrize(("pod", "die", "left"), [(A_POD, 6, 23), (A_POD, 1, 27), (B_POD, 6, 22)])
def test_a_pod_thins_a_platoon_before_it_can_attack(pod, die, left):
    assert Encounter(PODS, RIFLES).give("set_off_pod", {"damage": [die]}, mount=pod, target=2).foe.troopers == left


def test_only_a_b_pod_harms_battle_armour():
    scene = Encounter(PODS, ELEMENTALS).give("set_off_pod", mount=A_POD, target=2)
    assert scene.foe.health == 1
    scene.give("set_off_pod", {"location": [1, 1, 1, 2]}, mount=B_POD, target=2)
    assert (scene.foe.troopers, scene.foe.locations["T2"].armor) == (4, 5)


def test_a_pod_works_once_and_then_cannot_explode():
    scene = Encounter(PODS, RIFLES).give("set_off_pod", mount=B_POD)
    assert "To mark: 1d6 troopers" in scene.story
    with pytest.raises(Refused, match="no such pod left"):
        scene.give("set_off_pod", mount=B_POD)
    assert scene.critical("RL", 6).mech.pilot.hits == 0


def test_a_pod_is_no_part_of_an_attack():
    assert Encounter(PODS, RIFLES).offers() == []
    with pytest.raises(Refused, match="does not apply to Marauder"):
        Encounter(PODS).give("set_off_pod", mount=B_POD, target=2)
