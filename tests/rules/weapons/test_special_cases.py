"""Modifiers and consequences that hold only for some weapons, or some kinds of unit."""

import pytest

from rules.classic.design import Mount
from rules.classic.equipment import item_named
from rules.classic.weapons.state import Pod
from rules.core.errors import Refused
from rules.core.log import total_of
from rules.registry import skirmish
from tests.rules.combined_arms.support import MANTICORE, RIFLES, SQUAD, WARRIOR, Encounter, altered, carrying
from tests.rules.mech.support import ATLAS, GOLIATH, GRIFFIN, Scene, refit
from tests.rules.weapons.firing_range import duel, fire, fitted, plan, rolls, shot

LASER = "is-medium-laser"


def test_tag_neither_makes_a_primary_target_nor_suffers_for_a_secondary_one():
    table = skirmish("classic", fitted(LASER, "is-tag"), fitted(), fitted())
    fire(table, 1, target=3)
    assert shot(table).target_number == 4
    fire(table, 0, target=2)
    assert rolls(fire(table, 1, target=3), "to_hit")[0].target == 4


def test_a_unit_that_fired_its_tag_spots_for_nothing():
    table = duel(LASER, "is-tag")
    table.units[1].fire_state.spotting = True
    assert shot(table).target_number == 5
    fire(table, 1)
    assert shot(table).target_number == 4


def test_a_spotter_may_attack_freely_if_the_target_is_tagged():
    table = duel("is-lrm-5", "is-lrm-5-ammo")
    numbers = [shot(table, indirect=True, spotter_attacks=True, tagged=is_so).target_number for is_so in (False, True)]
    assert numbers == [6, 5]


def test_a_narc_pod_takes_the_place_of_a_spotter():
    table = duel("is-lrm-5", item_named("ISLRM5 Ammo Narc-capable").key)
    assert shot(table, indirect=True, spotter_gait="ran").target_number == 7
    table.units[2].fire_state.pods.append(Pod("CT"))
    assert shot(table, indirect=True, spotter_gait="ran").target_number == 5


def test_a_re_engineered_laser_aims_only_at_an_immobile_target():
    table = duel("is-large-re-engineered-laser", "is-targeting-computer")
    assert (shot(table, aim="RA").aim, shot(table, aim="RA").target_number) == ("", 2)
    table.units[2].shut_down = True
    assert shot(table, aim="RA").aim == "RA"


def test_hag_flak_is_one_better_than_other_flak():
    assert Encounter(fitted("clan-hag-20", "clan-hag-20-ammo"), WARRIOR).shot().target_number == 4 + 1 - 3


def test_a_vtol_counts_as_flying_in_the_turn_that_it_lands():
    scene = Encounter(fitted("is-silver-bullet-gauss-rifle", "is-silver-bullet-gauss-rifle-ammo"), WARRIOR)
    scene.give("move", unit=2, mode="walked", hexes=2).give("fly", unit=2, elevation=0)
    assert scene.shot().target_number == 4 - 1 + 1 - 2
    assert scene.end_turn().shot().target_number == 4 - 1


def test_a_wige_under_way_is_flying():
    scene = Encounter(fitted(LASER), altered(MANTICORE, motive="wige"))
    assert [scene.shot(target_hexes=hexes).target_number for hexes in (1, 5)] == [4, 4 + 2 + 1]


def test_a_tank_jumps_after_major_motive_damage_but_not_after_an_engine_hit():
    scene = Encounter(fitted(LASER), altered(MANTICORE, jump=3))
    scene.give("mark_vehicle", unit=2, result="major").end_turn()
    assert (scene.foe.speed.jump, scene.shot().target_number) == (3, 0)
    assert scene.shot(target_hexes=2, target_jumped=True).target_number == 5
    assert scene.give("move", unit=2, mode="jumped", hexes=2).shot().target_number == 5
    assert scene.give("mark_vehicle", unit=2, result="engine").end_turn().foe.speed.jump == 0


@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("Auto-Rifle", 2),
        ("Rifle (Federated-Barrett M42B)", 1),
        ("Machine Gun (Support)", 2),
        ("Mortar (Light)", 3),
        ("Blade (Vibro-blade)", 5),
        ("Grenade Launcher", 1),  # held down to 0.6 a trooper, so heavy burst
    ],
)
def test_small_arms_in_their_own_hex(name, number):
    key = item_named(name).key
    scene = Encounter(carrying(RIFLES, key, location="PL", primary=key, secondary="", secondaries=0))
    assert scene.shot(range=0).target_number == number


def test_field_guns_ignore_secondary_targets_and_must_stand_to_fire():
    scene = Encounter(carrying(RIFLES, "is-ac-5", "is-ac-5-ammo", location="FG"))
    assert scene.shot(secondary=True).target_number == 4
    assert "cannot fire" in scene.give("move", mode="walked", hexes=1).offers()[0].caution


def test_fire_resistant_armour_takes_5_from_a_plasma_rifle():
    scene = Encounter(fitted("is-plasma-rifle", "is-plasma-rifle-ammo"), altered(SQUAD, coating="fire-resistant"))
    before = scene.foe.locations["T3"].armor
    assert scene.fire().foe.locations["T3"].armor == before - 5


def test_a_split_weapon_suffers_with_its_arm():
    scene = Encounter(refit(ATLAS, {"RT": ["AC/20"] * 8 + ["AC/20 ammo"], "RA": ["AC/20"] * 2}))
    [gun] = scene.mech.design.weapons
    assert scene.cripple("RA:2").shot(gun).target_number == 5
    scene.mech.prone, scene.mech.propped_on = True, "RA"
    assert "propping" in scene.shot(gun).problem


def test_one_sensor_hit_blinds_an_industrialmech():
    scene = Encounter(fitted(LASER, structure_type="industrial"))
    assert scene.cripple("HD:2").shot().problem == "sensors destroyed"


def test_a_primitive_industrialmech_is_less_accurate_even_with_fire_control():
    assert Encounter(fitted(LASER, structure_type="industrial", cockpit="primitive")).shot().target_number == 5


def test_a_prone_quad_needs_one_front_leg_to_fire():
    scene = Encounter(refit(GOLIATH, {"CT": ["Medium Laser"]})).mark(structure={"FRL": 0}, prone=True).cripple()
    assert (scene.shot().problem, scene.shot().target_number) == ("", 6)
    assert scene.mark(structure={"FLL": 0}).cripple().shot().problem == "prone, with a limb missing"


def test_only_beams_fire_under_water():
    table = duel("is-lrm-5", "is-lrm-5-ammo", LASER, "is-flamer")
    table.units[1].depth = 2
    assert [offer.shot.problem for offer in plan(table).offers] == ["under water", "", "under water"]
    assert "Fire from under water reaches only what is under water." in plan(table).advice
    with pytest.raises(Refused, match="under water"):
        fire(table)


def test_a_leg_is_under_water_at_depth_1():
    table = duel(Mount("is-srm-2", "RL"), "is-srm-2", "is-srm-2-ammo")
    table.units[1].depth = 1
    assert [offer.shot.problem for offer in plan(table).offers] == ["under water", ""]


def test_a_mech_is_warned_off_its_own_hex_and_a_submerged_target():
    table = duel(LASER)
    table.units[2].depth = 2
    advice = " ".join(plan(table, range=0).advice)
    assert "Only infantry" in advice
    assert "The target is under water" in advice


@pytest.mark.parametrize(("hexes", "heat"), [(1, 6), (4, 8)])
def test_prototype_improved_jets_run_twice_as_hot(hexes, heat):
    scene = Scene(refit(GRIFFIN, {"RT": ["Prototype Improved Jump Jet"] * 5}))
    assert total_of(scene.give("move", mode="jumped", hexes=hexes).mech.heat_forecast().sources) == heat


@pytest.mark.parametrize(("damage_type", "hits"), [("area", 6), ("energy", 0)])
def test_area_damage_that_takes_the_centre_torso_kills_the_pilot(damage_type, hits):
    scene = Scene(ATLAS).mark(armor={"CT": 0}, structure={"CT": 1, "LA": 0, "LT": 0})
    scene.damage("LT", 2, damage_type=damage_type)
    assert (scene.mech.is_destroyed, scene.mech.pilot.hits) == (True, hits)


@pytest.mark.parametrize(("landing", "hits"), [([3, 3], 2), ([4, 4], 1), ([5, 4], 0), ([6, 6], 0)])
def test_ejecting_while_prone_is_five_harder_and_each_2_short_wounds(landing, hits):
    assert Scene(ATLAS).mark(prone=True).give("eject", {"piloting": landing}).mech.pilot.hits == hits


@pytest.mark.parametrize(("landing", "hits"), [([2, 2], 3), ([2, 3], 2)])
def test_automatic_ejection_is_one_harder_and_comes_after_the_explosion_wounds(landing, hits):
    scene = Scene("Marauder MAD-3R").mark(auto_eject=True).critical("LT", 1, {"piloting": landing})
    assert (scene.mech.ejected, scene.mech.pilot.hits) == (True, hits)


@pytest.mark.parametrize(("damage_type", "lost"), [("energy", 1), ("physical", 2)])
def test_a_rotor_takes_physical_damage_in_full(damage_type, lost):
    scene = Encounter(WARRIOR).damage("RO", 2, damage_type=damage_type)
    assert scene.unit.locations["RO"].armor == 2 - lost


def test_a_vtol_must_land_when_rotor_damage_takes_its_last_mp():
    scene = Encounter(altered(WARRIOR, walk=2)).suffer("rotor-damage")
    assert not scene.unit.rolls_due()
    scene.suffer("rotor-damage").end_phase({"piloting": [5, 4]})
    assert (scene.unit.elevation, scene.unit.is_immobile, scene.unit.is_destroyed) == (0, True, False)


def test_a_bare_calibre_names_lb_x_ammunition():
    assert item_named("IS Ammo 5-X") == item_named("IS LB 5-X AC Ammo")
    assert item_named("IS Ammo 5-X").shots == 20
