"""What a 'Mech's height, cockpit, limbs and riders do to its piloting rolls, its falls and the water round it."""

import pytest

from rules.core.errors import Refused
from tests.rules.combined_arms.support import ELEMENTALS, RIFLES, Encounter, altered
from tests.rules.mech.support import ATLAS, GOLIATH, GRIFFIN, Scene, refit
from tests.rules.weapons.firing_range import HIT, duel, plan


@pytest.mark.parametrize(
    ("tons", "depth", "covered", "submerged"),
    [
        (100, 1, True, False),
        (100, 2, False, True),
        (150, 1, False, False),
        (150, 2, True, False),
        (150, 3, False, True),
    ],
)
def test_a_superheavy_stands_a_level_taller_in_water(tons, depth, covered, submerged):
    mech = Scene(refit(ATLAS, tons=tons)).mark(depth=depth).mech
    assert (bool(mech.covered_locations(behind_cover=False)), mech.is_submerged) == (covered, submerged)


def test_torpedoes_fire_under_water_and_artillery_does_not():
    table = duel("is-srt-2", "is-srt-2-ammo", "is-arrow-iv", "is-arrow-iv-ammo")
    table.units[1].depth = 2
    assert [offer.shot.problem for offer in plan(table).offers] == ["", "under water"]


@pytest.mark.parametrize(("levels", "depth", "points"), [(2, 2, 15), (1, 3, 10), (3, 1, 15 + 10)])
def test_a_fall_into_water_does_half_at_the_surface_and_half_at_the_bottom(levels, depth, points):
    scene = Scene(ATLAS).mark(depth=depth).give("fall", {"facing": [1]}, rest=4, levels=levels)
    assert f"for {points} damage" in scene.story


@pytest.mark.parametrize(("small", "target"), [(False, 5), (True, 6)])
def test_a_small_cockpit_is_plus_1_with_a_command_console_too(small, target):
    scene = Scene(refit(GRIFFIN, cockpit="command-console", small_console=small))
    assert scene.give("piloting_roll", rest=6).targets("piloting") == [target]


@pytest.mark.parametrize(("jet", "targets"), [("Jump Jet", []), ("Prototype Jump Jet", [5 + 3])])
def test_landing_on_prototype_jets_is_a_roll_at_plus_3(jet, targets):
    scene = Scene(refit(GRIFFIN, {"RT": [jet] * 3})).give("move", rest=6, mode="jumped", hexes=3)
    assert scene.targets("piloting") == targets


def test_a_jump_booster_jumps_until_it_is_hit():
    scene = Scene(refit(GRIFFIN, {"RL": ["Mechanical Jump Booster"] * 2}, jump=3))
    assert scene.mech.speed.jump == 3
    assert scene.cripple("RL:5").mech.speed.jump == 0


def test_a_biped_on_one_leg_needs_an_arm_to_stand():
    scene = Scene(GRIFFIN, phase="Movement").mark(prone=True, structure={"LL": 0, "LA": 0}).cripple()
    assert not scene.give("stand_up", rest=6).mech.prone
    scene.mark(prone=True, structure={"RA": 0}).cripple()
    with pytest.raises(Refused, match="one leg and no arms"):
        scene.give("stand_up", rest=6)


@pytest.mark.parametrize("face", [1, 6])
@pytest.mark.parametrize(
    ("design", "lost", "struck"),
    [(GOLIATH, ["FRL"], "FLL"), (GOLIATH, ["FLL"], "FRL"), (GOLIATH, ["FRL", "FLL"], "RRL"), (ATLAS, ["RL"], "LL")],
)
def test_a_leg_attack_finds_a_leg_that_is_left(design, lost, struck, face):
    scene = Scene(design).mark(structure=dict.fromkeys(lost, 0)).cripple()
    before = scene.sheet["armor"]
    scene.give("take_blow", {"location": [face]}, kind="leg-attack")
    assert scene.sheet["armor"] == before | {struck: before[struck] - 4}


def swarmed_by(infantry):
    return Encounter(infantry, ATLAS).strike("swarm", {"to_hit": HIT})


def test_a_fall_throws_off_a_swarm_for_one_hit_of_2d6():
    squad = swarmed_by(ELEMENTALS).give("fall", {"damage": [3, 4]}, rest=4, unit=2)
    assert (squad.unit.swarming, sorted(squad.sheet["armor"].values())) == (None, [3, 10, 10, 10, 10])
    platoon = swarmed_by(RIFLES).give("fall", {"damage": [3, 4]}, rest=4, unit=2)
    assert (platoon.unit.swarming, platoon.unit.survivors) == (None, 28 - 7)


@pytest.mark.parametrize(("umu", "drowns"), [(0, True), (2, False)])
def test_a_swarm_that_is_thrown_into_water_drowns_unless_it_swims(umu, drowns):
    scene = swarmed_by(altered(ELEMENTALS, umu=umu)).mark(unit=2, depth=1).give("fall", rest=4, unit=2)
    assert (scene.unit.is_destroyed, scene.unit.survivors == 0) == (drowns, drowns)


def test_a_fall_throws_off_a_paper_swarm():
    scene = Scene(ATLAS).give("take_blow", kind="swarm").give("fall", rest=4)
    assert not scene.mech.fire_state.swarmed_off_sheet
    assert "one hit of 2d6" in scene.story
