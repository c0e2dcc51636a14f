"""Who has partial cover, and what it stops beside damage."""

import pytest

from tests.rules.combined_arms.support import ELEMENTALS, MANTICORE, RIFLES, WARRIOR, Encounter, faces
from tests.rules.weapons.firing_range import duel, fire, fitted, give, groups, heat, shot

LEG, TORSO = 5, 7  # on the front column


@pytest.mark.parametrize("target", [MANTICORE, WARRIOR, ELEMENTALS, RIFLES])
def test_only_a_mech_has_partial_cover(target):
    scene = Encounter(fitted("is-medium-laser"), target)
    assert scene.shot(cover=True).target_number == scene.shot().target_number


def test_a_prone_mech_has_none():
    table = duel("is-medium-laser")
    table.units[2].prone = True
    assert shot(table, range=2, cover=True).target_number == 5
    assert groups(fire(table, dice={"location": faces(LEG)}, range=2, cover=True)) == [5]


def test_a_mech_that_stands_in_depth_1_water_has_it_untold():
    table = duel("is-medium-laser")
    table.units[2].depth = 1
    assert shot(table).target_number == shot(table, cover=True).target_number == 5
    assert groups(fire(table, dice={"location": faces(LEG)})) == []


@pytest.mark.parametrize("mode", ["heat", "both"])
@pytest.mark.parametrize(("location", "gained"), [(LEG, 0), (TORSO, 2)])
def test_a_flamer_heats_only_what_it_reaches(mode, location, gained):
    table = duel("is-flamer")
    log = fire(table, {"mount": 0, "mode": mode}, dice={"location": faces(location)}, cover=True)
    assert heat(table, 2) == gained
    assert groups(log) == ([2] if mode == "both" and gained else [])


@pytest.mark.parametrize(("weapon", "rolled"), [("is-plasma-rifle", 3), ("clan-plasma-cannon", 6)])
def test_so_does_plasma(weapon, rolled):
    for location, gained in ((LEG, 0), (TORSO, rolled)):
        table = duel(weapon, f"{weapon}-ammo")
        fire(table, dice={"location": faces(location)}, cover=True)
        assert heat(table, 2) == gained


def test_each_inferno_rolls_for_the_cover():
    table = duel("is-srm-4", "is-srm-4-ammo")
    give(table, "load_ammo", unit=1, bin=1, ammo="inferno")
    fire(table, dice={"cluster": faces(12), "location": faces(LEG, TORSO, TORSO, TORSO)}, cover=True)
    assert heat(table, 2) == 6


@pytest.mark.parametrize(("location", "pods"), [(LEG, 0), (TORSO, 1)])
def test_a_narc_pod_does_not_stick_to_a_covered_leg(location, pods):
    table = duel("is-narc", "is-narc-ammo")
    fire(table, dice={"location": faces(location)}, cover=True)
    assert len(table.units[2].fire_state.new_pods) == pods


def test_a_covered_leg_cannot_be_aimed_at():
    table = duel("is-medium-laser", "is-targeting-computer")
    assert [shot(table, aim=aim, cover=True).aim for aim in ("LL", "CT")] == ["", "CT"]


def test_the_woods_below_a_vtol_do_not_hide_it():
    assert Encounter(fitted("is-medium-laser"), WARRIOR).shot(target_woods=2).target_number == 5
