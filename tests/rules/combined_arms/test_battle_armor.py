import pytest

from rules.classic.design import Mount
from rules.core.errors import Refused
from tests.rules.combined_arms.support import (
    ELEMENTALS,
    MANTICORE,
    RIFLES,
    SQUAD,
    SRM_CARRIER,
    Encounter,
    altered,
    carrying,
    faces,
)
from tests.rules.weapons.firing_range import groups


def without(scene, *troopers):
    scene.mark(structure=dict.fromkeys(troopers, 0)).unit.take_effect()
    return scene


def test_each_group_strikes_one_trooper_and_the_dead_and_absent_are_rolled_again():
    scene = without(Encounter(ELEMENTALS), "T2").give("damage", {"location": [6, 2, 4]}, amount=10)
    assert scene.sheet["armor"] == {"T1": 10, "T2": 0, "T3": 10, "T4": 0, "T5": 10}
    assert scene.sheet["troopers"] == 4


def test_one_point_past_the_armour_kills_a_trooper_and_the_excess_is_lost():
    scene = Encounter(ELEMENTALS).damage("T1", 11).damage("T2", 50)
    assert (scene.sheet["lost"], sum(scene.sheet["armor"].values())) == (["T1", "T2"], 30)


def test_area_damage_hits_every_trooper():
    scene = Encounter(SQUAD)
    scene.unit.take_area_damage(scene.table, 7)
    assert list(scene.sheet["armor"].values()) == [2] * 4
    scene.unit.take_area_damage(scene.table, 3)
    assert scene.sheet["destroyed"]


def test_guns_roll_on_the_column_for_the_troopers_and_each_hit_is_a_group():
    scene = Encounter(ELEMENTALS).fire({"name": "BA Small Laser"}, dice={"cluster": faces(9)})
    assert groups(scene.table.dice.log) == [3] * 4


def test_missiles_roll_on_the_column_for_the_whole_squad_and_spend_one_shot():
    scene = Encounter(ELEMENTALS).fire({"name": "BA SRM 2"}, dice={"cluster": faces(7)})
    assert groups(scene.table.dice.log) == [2] * 6
    assert scene.unit.shots_left(scene.mount("BA SRM 2 ammo")) == 1


def test_a_trooper_killed_in_this_phase_still_fires():
    scene = Encounter(ELEMENTALS).damage("T1", 11)
    assert scene.shot().salvo.size == 5
    assert scene.end_phase().shot().salvo.size == 4


def test_a_weapon_that_one_trooper_carries_fires_once_and_is_lost_with_them():
    scene = Encounter(carrying(SQUAD, "is-ba-medium-laser", location="T1"))
    assert scene.shot().salvo.size == 1
    assert without(scene, "T1").shot().problem == "destroyed"


def test_its_own_movement_costs_it_nothing_and_it_fires_all_round():
    assert Encounter(ELEMENTALS).give("move", mode="jumped", hexes=3).shot(arc="rear").target_number == 4


@pytest.mark.parametrize(("attacker", "needs"), [(MANTICORE, 5), (SQUAD, 4), (RIFLES, 4)])
def test_all_but_infantry_need_1_more_to_hit_it(attacker, needs):
    assert Encounter(attacker, ELEMENTALS).shot(range=1).target_number == needs


def test_stealth_armour_does_not_hide_it_from_a_platoon():
    hidden = altered(SQUAD, coating="improved stealth")
    assert [Encounter(attacker, hidden).shot(range=2).target_number for attacker in (SQUAD, RIFLES)] == [8, 6]


@pytest.mark.parametrize(("hexes", "added"), [(0, 3), (1, 2), (2, 1), (3, 1)])
def test_mimetic_armour_hides_it_less_the_farther_it_moves(hexes, added):
    assert Encounter(SQUAD, altered(SQUAD, coating="mimetic")).shot(target_hexes=hexes).target_number == 4 + added


@pytest.mark.parametrize(("cluster", "left"), [(2, 5), (9, 4), (12, 3)])
def test_every_three_infernos_kill_a_trooper(cluster, left):
    scene = Encounter(carrying(SRM_CARRIER, "is-srm-6", "is-srm-6-inferno-ammo"), ELEMENTALS)
    assert scene.fire(dice={"cluster": faces(cluster), "location": [1, 2][: 5 - left]}).foe.survivors == left


@pytest.mark.parametrize("items", [["is-flamer"], ["is-srm-6", "is-srm-6-inferno-ammo"]])
def test_fire_resistant_armour_is_unharmed_by_flamers_and_infernos(items):
    scene = Encounter(carrying(SRM_CARRIER, *items), altered(SQUAD, coating="fire-resistant"))
    assert scene.fire().foe.health == 1


@pytest.mark.parametrize(("roll", "left"), [(9, 5), (10, 4)])
def test_a_tandem_charge_kills_the_trooper_that_it_hits_on_10(roll, left):
    scene = Encounter(carrying(SRM_CARRIER, "is-srm-2", "is-srm-2-tandem-charge-ammo"), ELEMENTALS)
    assert scene.fire(dice={"cluster": faces(2), "critical": faces(roll)}).foe.survivors == left


@pytest.mark.parametrize(("dead", "leg", "swarm"), [(1, 5, 7), (2, 7, 10), (3, 10, 10), (4, 12, 10)])
def test_leg_and_swarm_attacks_grow_harder_as_troopers_fall(dead, leg, swarm):
    scene = without(Encounter(ELEMENTALS), *["T1", "T2", "T3", "T4"][:dead])
    assert [scene.strike(kind).targets("to_hit")[0] for kind in ("leg-attack", "swarm")] == [leg, swarm]


def test_a_leg_attack_does_4_on_the_kick_table_with_a_critical_check():
    scene = Encounter(ELEMENTALS).strike("leg-attack", {"to_hit": faces(5), "location": [4], "critical": faces(8)})
    assert (groups(scene.table.dice.log), list(scene.foe.locations["LL"].slots)) == ([4], [1])


def test_a_swarm_does_no_harm_until_it_is_attached_and_then_hits_with_every_arm_gun():
    scene = Encounter(ELEMENTALS).strike("swarm", {"to_hit": faces(7)})
    assert (scene.foe.health, scene.unit.swarming, scene.shot().problem) == (1, 2, "the troopers are swarming")
    scene.end_turn().strike("swarm-damage", {"location": faces(7)})
    assert (groups(scene.table.dice.log), scene.rolls("to_hit"), len(scene.rolls("critical"))) == ([15], [], 1)
    assert scene.foe.locations["CT"].armor_marked == 15
    assert not scene.give("stop_swarming").shot().problem


def test_a_vehicle_is_easier_to_swarm_and_a_swarm_ends_with_its_target():
    scene = Encounter(ELEMENTALS, SRM_CARRIER).strike("swarm", {"to_hit": faces(5)})
    scene.strike("swarm-damage", {"location": [5, *faces(7)]})
    assert scene.foe.report()["structure"]["RR"] == 3
    assert scene.give("damage", unit=2, location="RR", amount=3).end_phase().unit.swarming is None


@pytest.mark.parametrize(
    ("attacker", "target", "kind"),
    [
        (ELEMENTALS, MANTICORE, "leg-attack"),
        (ELEMENTALS, RIFLES, "swarm"),
        (altered(ELEMENTALS, weight_class="heavy"), MANTICORE, "swarm"),
        (carrying(SQUAD, "is-basic-manipulator"), MANTICORE, "swarm"),
        (MANTICORE, ELEMENTALS, "charge"),
    ],
)
def test_attacks_that_cannot_be_made(attacker, target, kind):
    with pytest.raises(Refused):
        Encounter(attacker, target).strike(kind)


def test_an_inner_sphere_suit_cannot_jump_until_it_drops_its_launcher():
    scene = Encounter(altered(SQUAD, mounts=(Mount("is-ba-srm-2-os", "BD"),)))
    assert (scene.unit.speed.jump, scene.shot().problem) == (0, "")
    scene.give("jettison")
    assert (scene.unit.speed.jump, scene.shot().problem) == (3, "jettisoned")


def test_the_check_of_a_leg_attack_is_beside_that_for_structure():
    scene = Encounter(ELEMENTALS).give("mark", unit=2, armor={"RL": 0})
    assert len(scene.strike("Leg Attack", {"to_hit": [6, 6], "location": [1]}).rolls("critical")) == 2


def test_hardened_armour_only_eases_the_check_of_a_leg_attack():
    scene = Encounter(ELEMENTALS, altered("Marauder MAD-3R", armor_type="hardened"))
    (check,) = scene.strike("leg-attack", {"to_hit": [6, 6], "location": [1]}).rolls("critical")
    assert [modifier.value for modifier in check.modifiers] == [-2]


def test_a_script_may_call_a_suit_weapon_by_its_plain_name():
    assert "BA Small Laser" in Encounter(ELEMENTALS).fire({"name": "Small Laser"}).story


def test_a_leg_attack_goes_for_the_leg_that_is_left():
    scene = Encounter(ELEMENTALS).give("mark", unit=2, structure={"RL": 0})
    before = scene.foe.locations["LL"].armor
    assert scene.strike("leg-attack", {"to_hit": [6, 6], "location": [1]}).foe.locations["LL"].armor == before - 4
