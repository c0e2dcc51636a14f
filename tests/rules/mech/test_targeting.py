import pytest

from rules.core.log import total_of
from tests.rules.mech.support import ATLAS, GOLIATH, GRIFFIN, MARAUDER, Scene, refit


@pytest.mark.parametrize(
    ("hits", "in_the_arm", "in_the_torso"),
    [(["RA:2"], 1, 0), (["RA:2", "RA:3", "RA:4"], 2, 0), (["RA:1", "RA:2"], 4, 0), (["HD:2"], 2, 2), (["LA:1"], 0, 0)],
)
def test_damage_spoils_aim(hits, in_the_arm, in_the_torso):
    scene = Scene(GRIFFIN).cripple(*hits)
    totals = [total_of(scene.mech.attacker_modifiers(scene.mount(name))) for name in ("PPC", "LRM 10")]
    assert totals == [in_the_arm, in_the_torso]


def test_a_hit_in_this_phase_does_not_spoil_this_phases_aim():
    scene = Scene(GRIFFIN).critical("RA", 1).critical("HD", 2).critical("HD", 5)
    ppc = scene.mount("PPC")
    assert (scene.mech.attacker_modifiers(ppc), scene.mech.why_cannot_fire(ppc)) == ([], "")
    assert scene.end_phase().mech.why_cannot_fire(ppc) == "sensors destroyed"


def test_a_prone_biped_leans_on_one_arm_and_needs_both():
    scene = Scene(GRIFFIN).mark(prone=True)
    ppc, launcher = scene.mount("PPC"), scene.mount("LRM 10")
    assert (scene.mech.why_cannot_fire(ppc), total_of(scene.mech.attacker_modifiers(ppc))) == ("", 2)
    assert "propping" in scene.mark(propped_on="RA").mech.why_cannot_fire(ppc)
    assert "limb missing" in scene.mark(structure={"LA": 0}).end_phase().mech.why_cannot_fire(launcher)


def test_a_prone_quad_on_sound_legs_fires_as_if_standing():
    scene = Scene(GOLIATH).mark(prone=True)
    assert scene.mech.attacker_modifiers(scene.mount("PPC")) == []
    assert total_of(scene.cripple("RLL:1").mech.attacker_modifiers(scene.mount("PPC"))) == 2


def test_an_arm_covers_its_side_and_flips_only_without_elbows():
    for name, weapon, arcs in (
        (MARAUDER, "PPC", ("front", "right")),
        ("Rifleman RFL-3N", "AC/5", ("front", "right", "rear")),
    ):
        scene = Scene(name)
        assert scene.mech.arcs_of(scene.mount(weapon)) == arcs


def test_stealth_armor_hides_at_range_for_ten_heat_while_its_ecm_works():
    scene = Scene(refit(ATLAS, {"LT": ["Guardian ECM Suite"] * 2}, armor_type="stealth"))
    assert [total_of(scene.mech.concealment(bracket)) for bracket in range(3)] == [0, 1, 2]
    assert scene.mech.heat_forecast().gained == 10
    scene.cripple("LT:1")
    assert (scene.mech.concealment(2), scene.mech.heat_forecast().gained) == ([], 0)


def test_a_void_signature_system_hides_a_slow_mech_from_anyone_and_spoils_its_aim():
    scene = Scene(refit(ATLAS, {"LT": ["Guardian ECM Suite"] * 2 + ["Void Signature System"], "RA": ["Medium Laser"]}))
    hidden = [total_of(scene.mech.concealment(0, hexes, by_eye=True)) for hexes in (0, 1, 2, 3, 5, 6)]
    assert hidden == [3, 2, 2, 1, 1, 0]
    assert total_of(scene.mech.attacker_modifiers(scene.mount("Medium Laser"))) == 1
    assert scene.mech.heat_forecast().gained == 10


@pytest.mark.parametrize(
    ("system", "modifier"), [("Null Signature System", 0), ("Chameleon Light Polarization Shield", 2)]
)
def test_a_platoon_is_fooled_only_by_what_hides_from_the_eye(system, modifier):
    assert total_of(Scene(refit(ATLAS, {"LT": [system]})).mech.concealment(2, by_eye=True)) == modifier
