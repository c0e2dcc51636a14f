"""A mark made by hand has the consequences of the app's own hit, and takes them with it when it is rubbed out."""

import pytest

from rules.core.orders.ending import FinishBattle
from rules.core.phase import Phase
from tests.rules.combined_arms.support import MANTICORE, RIFLES, WARRIOR, Encounter
from tests.rules.mech.support import ATLAS, Scene

GYRO, COCKPIT = (4, 5), 3


def ammunition_slot(scene, code):
    slots = enumerate(scene.mech.design.slots[code], 1)
    return next(number for number, slot in slots if set(slot.mounts) & scene.mech.design.bins.keys())


@pytest.mark.parametrize("phased", [True, False])
def test_gyro_hits_that_are_taken_back_cause_no_fall(phased):
    scene = Scene(ATLAS, phased=phased).critical("CT", GYRO[0]).critical("CT", GYRO[1])
    scene.mark(slots={"CT:4": False})
    assert scene.mech.rolls_due() == ["piloting roll on 8+ (gyro hit)"]
    scene.mark(slots={"CT:5": False}).end_phase()
    assert not scene.rolls("piloting")
    assert not scene.mech.prone


def test_a_fall_that_followed_at_once_goes_with_the_hit():
    scene = Scene(ATLAS, phase=Phase.MOVEMENT)
    sound = scene.sheet
    assert scene.critical("CT", GYRO[0]).mech.prone
    assert scene.mark(slots={"CT:4": False}).sheet == sound


@pytest.mark.parametrize("phases_later", [0, 1])
def test_a_cockpit_hit_that_is_taken_back_leaves_the_pilot_as_they_were(phases_later):
    scene = Scene(ATLAS).mark(pilot_hits=2).critical("HD", COCKPIT)
    assert scene.mech.is_destroyed
    for _ in range(phases_later):
        scene.end_phase()
    scene.mark(slots={"HD:3": False})
    assert (scene.mech.is_destroyed, scene.mech.pilot.hits) == (False, 2)


@pytest.mark.parametrize("phased", [True, False])
@pytest.mark.parametrize("auto_eject", [True, False])
def test_an_explosion_that_is_taken_back_leaves_only_the_other_damage(phased, auto_eject):
    scene, other = (Scene(ATLAS, phased=phased).mark(auto_eject=auto_eject).damage("LT", 5) for _ in range(2))
    slot = ammunition_slot(scene, "LT")
    assert scene.critical("LT", slot).mech.is_destroyed
    scene.damage("RL", 4).mark(slots={f"LT:{slot}": False})
    assert scene.sheet == other.damage("RL", 4).sheet
    assert (scene.mech.rolls_due(), scene.mech.checks_offered) == ([], [])
    scene.end_phase()
    assert not any(scene.mech.state_of(bin).spent for bin in scene.mech.design.bins)


@pytest.mark.parametrize("code", ["HD", "LL"])
def test_a_location_that_was_blown_off_by_mistake_is_made_as_new(code):
    scene = Scene(ATLAS)
    sound = scene.sheet
    assert scene.critical(code).mark(repair=[code]).end_phase().sheet == sound


def test_a_head_that_is_given_back_its_structure_has_a_living_pilot():
    scene = Scene(ATLAS).damage("HD", 12).mark(structure={"HD": 3})
    assert (scene.mech.is_destroyed, scene.mech.pilot.hits) == (False, 1)


def test_damage_that_is_put_back_takes_its_roll_and_its_check_with_it():
    scene = Scene(ATLAS).damage("LA", 35, offer_checks=True)
    scene.mark(structure={"LA": 17})
    assert (len(scene.mech.rolls_due()), scene.mech.checks_offered) == (1, [])
    assert scene.mark(armor={"LA": 15}).mech.rolls_due() == []


def test_the_check_that_a_wrong_slot_settled_is_owed_again():
    scene = Scene(ATLAS).damage("LA", 35, offer_checks=True).critical("LA", 1).mark(slots={"LA:1": False})
    assert [check.location for check in scene.mech.checks_offered] == ["LA"]


@pytest.mark.parametrize(("unit", "code", "amount"), [(ATLAS, "LA", 35), (MANTICORE, "RR", 27)])
def test_a_check_that_lapses_is_logged(unit, code, amount):
    scene = Scene(unit).damage(code, amount, offer_checks=True).end_phase()
    assert f"of {unit} was not entered, and lapses" in scene.story


@pytest.mark.parametrize(("unit", "code", "amount"), [(ATLAS, "LA", 35), (MANTICORE, "RR", 27)])
def test_a_check_that_is_open_when_the_battle_ends_is_logged(unit, code, amount):
    scene = Scene(unit).damage(code, amount, offer_checks=True)
    FinishBattle().carry_out(scene.table)
    assert f"of {unit} was not entered, and lapses" in scene.story
    assert scene.table.units[1].checks_offered == []


def test_a_roll_that_is_due_when_the_battle_ends_is_logged():
    scene = Scene(ATLAS).damage("CT", 20)
    FinishBattle().carry_out(scene.table)
    assert f"Not rolled for {ATLAS}: " in scene.story


def test_rotors_that_are_marked_destroyed_crash_a_vtol():
    scene = Encounter(WARRIOR).give("mark_vehicle", result="rotors-destroyed").end_phase(rest=3)
    assert "crashes" in scene.story
    assert not scene.unit.is_airborne


def test_an_engine_hit_that_is_marked_forces_a_vtol_to_land():
    scene = Encounter(WARRIOR).give("mark_vehicle", result="engine").end_phase()
    assert scene.targets("piloting") == [5 + 4]
    assert not scene.unit.is_airborne


def test_a_vtol_is_down_even_if_the_players_roll_its_crash_themselves():
    scene = Encounter(WARRIOR).give("mark_vehicle", result="rotors-destroyed").give("rolls_due", waive=True)
    assert not scene.unit.is_airborne


def test_a_vtol_flies_on_if_the_mark_is_rubbed_out():
    scene = Encounter(WARRIOR).give("mark_vehicle", result="engine").give("mark_vehicle", result="engine", hit=False)
    assert scene.end_phase().unit.is_airborne


def test_a_commander_hit_stuns_the_crew_unless_it_is_rubbed_out():
    scene = Encounter(MANTICORE).give("mark_vehicle", result="commander")
    assert scene.unit.stuns_due == 1
    assert scene.give("mark_vehicle", result="commander", hit=False).unit.stuns_due == 0


def test_plain_damage_kills_as_many_troopers_as_a_kick():
    assert Encounter(RIFLES).give("damage", amount=20).unit.survivors == 28 - 2
    assert Encounter(RIFLES).give("damage", amount=20, troopers=True).unit.survivors == 28 - 20
