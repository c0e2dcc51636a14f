import pytest

from rules.classic.design import Mount
from rules.core.errors import Refused
from tests.rules.weapons.firing_range import HIT, MISS, duel, fire, fitted, give, groups, heat, plan, rolls, shot

AMS = "is-anti-missile-system", "is-anti-missile-system-ammo"
LRM = "is-lrm-10", "is-lrm-10-ammo"


def guided(control, ammo, launcher="is-lrm-10", **others):
    return duel(Mount(launcher, "RT", link=1), control, ammo, **others)


def bonuses(table, **situation):
    """To hit, and on the cluster roll."""
    salvo = shot(table, **situation).salvo
    return salvo.target_number - 4, sum(value for _, value in salvo.cluster_modifiers)


def test_artemis_needs_its_own_ammunition_a_line_of_sight_and_no_ecm():
    fourth = "is-artemis-iv", "is-lrm-10-artemis-iv-ammo"
    assert bonuses(guided(*fourth)) == (0, 2)
    assert bonuses(guided("clan-artemis-v", "is-lrm-10-artemis-v-ammo")) == (-1, 3)
    assert bonuses(guided("is-artemis-iv", "is-lrm-10-ammo")) == (0, 0)
    assert bonuses(guided(*fourth), indirect=True) == (1, 0)
    assert bonuses(guided(*fourth), ecm="standard") == (0, 0)
    assert bonuses(guided(*fourth, target=fitted("is-guardian-ecm-suite"))) == (0, 0)


def test_apollo_trades_missiles_for_accuracy_whatever_the_ecm():
    assert bonuses(guided("is-apollo", "is-mrm-20-ammo", "is-mrm-20"), ecm="standard") == (0, -1)


@pytest.mark.parametrize(("beacon", "bonus"), [("is-narc", (0, 2)), ("is-inarc", (-1, 2))])
def test_a_narc_pod_guides_from_the_next_turn_until_its_location_is_lost(beacon, bonus):
    table = duel("is-lrm-10", "is-lrm-10-narc-capable-ammo", beacon, f"{beacon}-ammo")
    assert groups(fire(table, 2, dice={"location": [5, 5]})) == []
    assert bonuses(table) == (0, 0)
    give(table, "end_turn")
    assert bonuses(table) == bonus
    give(table, "mark", unit=2, structure={"LA": 0})
    give(table, "end_turn")
    assert bonuses(table) == (0, 0)


def test_semi_guided_missiles_home_on_tag_for_the_turn():
    table = duel("is-lrm-10", "is-lrm-10-semi-guided-ammo", "is-tag")
    hard = {"target_hexes": 7, "indirect": True, "spotter_gait": "ran", "woods": 1}
    assert shot(table, **hard).target_number == 11
    fire(table, 2)
    assert shot(table, **hard).target_number == 4
    assert shot(table, target_hexes=7, woods=1).target_number == 5
    give(table, "end_turn")
    assert shot(table, **hard).target_number == 11


def test_an_anti_missile_system_engages_the_first_salvo_that_hits_and_no_other():
    table = duel(*["is-lrm-10"] * 3, "is-lrm-10-ammo", target=fitted(*AMS))
    assert "anti-missile system" in plan(table).advice[0]
    log = fire(table, 0, 1, 2, to_hit=MISS + HIT + HIT, dice={"cluster": [3, 4, 3, 4]})
    assert groups(log) == [3, 5, 1]
    assert (table.units[2].state_of(1).spent, heat(table, 2)) == (1, 1)


@pytest.mark.parametrize("situation", [{"side": "rear"}, {"no_ams": True}])
def test_an_anti_missile_system_covers_its_own_arc_and_can_hold_fire(situation):
    assert groups(fire(duel(*LRM, target=fitted(*AMS)), **situation)) == [5, 1]


@pytest.mark.parametrize(("face", "landed"), [(3, []), (4, [10])])
def test_a_lone_missile_is_shot_down_on_one_to_three(face, landed):
    table = duel("is-thunderbolt-10", "is-thunderbolt-10-ammo", target=fitted(*AMS))
    log = fire(table, dice={"cluster": [face]})
    assert (groups(log), rolls(log, "cluster")[0].unit) == (landed, 2)


def test_under_the_big_red_die_an_anti_missile_system_is_plus_two_to_hit():
    table = duel(*LRM, target=fitted(*AMS), cluster="big-red-die")
    assert rolls(fire(table, to_hit=[2, 3, 3]), "to_hit")[0].target == 6
    assert table.units[2].state_of(1).spent == 1


def test_infernos_heat_in_place_of_damage():
    table = duel("is-srm-6", "is-srm-6-inferno-ammo")
    assert (groups(fire(table)), heat(table, 2)) == ([], 8)


@pytest.mark.parametrize(
    ("weapon", "munition", "checks"),
    [
        ("is-srm-2", "tandem-charge", -2),
        ("is-ac-20", "armour-piercing", -1),
        ("is-ac-10", "armour-piercing", -2),
        ("is-light-ac-5", "armour-piercing", -3),
        ("is-ac-2", "armour-piercing", -4),
    ],
)
def test_piercing_ammunition_earns_a_critical_check_through_armour(weapon, munition, checks):
    (check,) = rolls(fire(duel(weapon, f"{weapon}-{munition}-ammo")), "critical")
    assert check.modifiers[0].value == checks


@pytest.mark.parametrize(("hexes", "number"), [(0, 4), (3, 4), (5, 4), (10, 6)])
def test_precision_ammunition_cancels_up_to_two_of_target_movement(hexes, number):
    assert shot(duel("is-ac-10", "is-ac-10-precision-ammo"), target_hexes=hexes).target_number == number


def test_a_bin_is_loaded_with_any_munition_of_its_weapon_and_never_refilled_by_it():
    table = duel("is-ac-10", "is-ac-10-ammo")
    attacker = table.units[1]
    give(table, "load_ammo", unit=1, bin=1, ammo="precision")
    assert attacker.shots_left(1) == 5
    fire(table)
    give(table, "load_ammo", unit=1, bin=1, ammo="standard")
    assert attacker.shots_left(1) == 8
    with pytest.raises(Refused, match="cannot hold “inferno”"):
        give(table, "load_ammo", unit=1, bin=1, ammo="inferno")


def test_a_narc_pod_thrown_at_a_lost_arm_sticks_to_the_torso():
    table = duel("is-narc", "is-narc-ammo")
    give(table, "mark", unit=2, structure={"RA": 0})
    fire(table, dice={"location": [2, 2]})
    assert [pod.location for pod in table.units[2].fire_state.new_pods] == ["RT"]
