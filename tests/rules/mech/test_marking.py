import pytest

from rules.core.errors import Refused
from rules.core.unit import Mark
from tests.rules.mech.support import ATLAS, GRIFFIN, MARAUDER, Scene


def test_marking_has_no_consequences():
    scene = Scene(MARAUDER).mark(armor={"hd": 1, "CTR": 0}, structure={"LL": 0}, slots={"LT:1": True, "CT:4": True})
    assert (scene.sheet["armor"]["HD"], scene.sheet["armor"]["CTR"], scene.sheet["lost"]) == (1, 0, ["LL"])
    assert (scene.mech.pilot.hits, scene.mech.rolls_due(), scene.table.dice.log[1:]) == (0, [], [])


def test_a_slot_that_was_repaired_and_hit_again_shows_as_hit():
    scene = Scene(GRIFFIN).cripple("RA:5").mark(slots={"RA:5": False})
    assert scene.mech.works(scene.mount("PPC"))
    scene.critical("RA", 5).end_phase()
    assert scene.mech.slot_mark("RA", 5) is Mark.IN_EFFECT
    assert not scene.mech.works(scene.mount("PPC"))


def test_a_repaired_location_comes_back_whole():
    scene = Scene(GRIFFIN).critical("RA", 5).damage("RT", 33).end_phase()
    with pytest.raises(Refused, match="side torso"):
        scene.mark(repair=["RA"])
    scene.mark(repair=["RA", "RT"])
    assert scene.sheet == Scene(GRIFFIN).sheet
    assert scene.mech.works(scene.mount("PPC"))


def test_the_sheet_says_whether_it_is_destroyed():
    scene = Scene(ATLAS).mark(slots={"CT:1": True, "CT:2": True, "CT:3": True})
    assert scene.mech.is_destroyed
    with pytest.raises(Refused, match="engine destroyed"):
        scene.mark(destroyed=False)
    assert not scene.mark(slots={"CT:3": False}).mech.is_destroyed
    assert scene.mark(destroyed=True).mark(heat=3).mech.is_destroyed


@pytest.mark.parametrize(
    ("marks", "message"),
    [
        ({"armor": {"CT": 48}}, "most for centre torso armour is 47"),
        ({"armor": {"LAR": 1}}, "no location “LAR”"),
        ({"structure": {"FLL": 1}}, "no location “FLL”"),
        ({"structure": {"LA": 0}, "armor": {"LA": 3}}, "left arm is gone"),
        ({"shots": {"RT:11": 6}}, "is 5"),
        ({"shots": {"RT:1": 1}}, "no ammunition at RT:1"),
        ({"slots": {"LL:7": True}}, "slots 1 to 6"),
        ({"slots": {"LA:12": True}}, "nothing that can be hit"),
        ({}, "nothing to mark"),
    ],
)
def test_an_impossible_mark_is_refused_with_its_cause(marks, message):
    with pytest.raises(Refused, match=message):
        Scene(ATLAS).mark(**marks)


def test_the_damage_bar_offers_a_check_and_never_forces_it():
    scene = Scene(GRIFFIN).damage("LA", 15, offer_checks=True).damage("LL", 19, offer_checks=True)
    assert scene.rolls("critical") == []
    assert [check.location for check in scene.mech.checks_offered] == ["LA", "LL"]
    scene.give("critical_checks", {"critical": [4, 4], "slot": [1, 2]}, location="LA")
    assert scene.sheet["slots_hit"]["LA"] == [2]
    assert scene.end_phase().rolls("critical") == scene.mech.checks_offered == []


def test_an_offered_check_is_settled_by_waiving_it_or_marking_a_slot():
    for order, fields in (("critical_checks", {"waive": True}), ("critical", {"location": "LA", "slot": 1})):
        assert Scene(GRIFFIN).damage("LA", 15, offer_checks=True).give(order, **fields).mech.checks_offered == []


def test_between_battles_damage_stays_and_heat_does_not():
    scene = Scene(ATLAS).mark(armor={"CT": 7}, shots={"RT:11": 2}, heat=12, prone=True, shut_down=True, pilot_hits=1)
    mech = scene.mech
    mech.stand_down()
    assert (mech.heat, mech.conditions(), mech.pilot.hits) == (0, [], 1)
    assert (mech.shots_left(scene.mount("AC/20 ammo")), mech.health) == (2, (456 - 40) / 456)
    mech.restore()
    assert (mech.shots_left(scene.mount("AC/20 ammo")), mech.health) == (5, 1)


@pytest.mark.parametrize(("gunnery", "piloting", "value"), [(4, 5, 1897), (3, 4, 2504), (0, 0, 4591), (8, 8, 1214)])
def test_battle_value_follows_skill(gunnery, piloting, value):
    mech = Scene(ATLAS).mech
    mech.pilot.gunnery, mech.pilot.piloting = gunnery, piloting
    assert mech.points == value
