import pytest

from rules.classic.design import Mount
from rules.core.errors import Refused
from tests.rules.weapons.firing_range import HIT, MISS, duel, fire, give, groups, heat, plan, rolls, shot, told

ULTRA = "is-ultra-ac-5", "is-ultra-ac-5-ammo"
ROTARY = "is-rotary-ac-5", "is-rotary-ac-5-ammo"


def spent(table, bin=1):
    return table.units[1].state_of(bin).spent


def test_a_miss_still_costs_ammunition_and_heat():
    table = duel("is-ac-20", "is-ac-20-ammo")
    assert told(fire(table, to_hit=MISS)) == ["Atlas fires at Target", "AC/20 (RT) misses"]
    assert (spent(table), heat(table)) == (1, 7)


def test_launchers_draw_on_the_next_bin_and_stop_when_all_are_empty():
    table = duel(*["is-lrm-20"] * 3, *["is-lrm-20-ammo"] * 2)
    table.units[1].change(3).spent = table.units[1].change(4).spent = 5
    assert [offer.shot.problem for offer in plan(table).offers] == ["", "", "no ammunition left"]
    with pytest.raises(Refused, match="no ammunition left"):
        fire(table, 0, 1, 2)
    fire(table, 0, 1, to_hit=MISS * 2)
    assert [table.units[1].shots_left(bin) for bin in (3, 4)] == [0, 0]


@pytest.mark.parametrize(
    ("weapons", "told"),
    [
        ([0, 0], "already in this attack"),
        ([1], "no such weapon"),
        ([{"name": "PPC"}], "no “PPC”"),
        ([{"name": "ISUltraAC5", "count": 2}], "no further"),
        ([{"mount": 0, "mode": 3}], "Choose from 1, 2"),
        ([{"mount": 0, "ammo": "cluster"}], "no “cluster” ammunition"),
    ],
)
def test_a_choice_that_makes_no_sense_is_refused(weapons, told):
    with pytest.raises(Refused, match=told):
        fire(duel(*ULTRA), *weapons)


def test_an_ultra_cannon_doubles_up_and_jams_for_good_on_a_two():
    table = duel(*ULTRA)
    log = fire(table, {"mount": 0, "mode": 2}, to_hit=[1, 1], dice={"cluster": [4, 4]}, other=-2)
    assert (groups(log), spent(table), heat(table)) == ([5, 5], 2, 2)
    assert shot(table).problem == "jammed"
    with pytest.raises(Refused, match="rest of the game"):
        give(table, "clear_jam", unit=1, mount=0)


@pytest.mark.parametrize(("rate", "jams_on"), [(1, 0), (2, 2), (3, 2), (4, 3), (5, 3), (6, 4)])
@pytest.mark.parametrize("faces", [[1, 1], [1, 2], [2, 2], [2, 3]])
def test_a_rotary_cannon_jams_more_readily_the_faster_it_fires(rate, jams_on, faces):
    table = duel(*ROTARY)
    fire(table, {"mount": 0, "mode": rate}, to_hit=faces)
    assert table.units[1].state_of(0).jammed == (sum(faces) <= jams_on)
    assert (spent(table), heat(table)) == (rate, rate)


@pytest.mark.parametrize(("faces", "jammed"), [([3, 3], True), ([3, 4], False)])
def test_a_rotary_jam_is_cleared_by_gunnery_plus_three(faces, jammed):
    table = duel(*ROTARY)
    table.units[1].change(0).jammed = True
    give(table, "clear_jam", {"to_hit": faces}, unit=1, mount=0)
    assert table.units[1].state_of(0).jammed == jammed


def test_the_form_starts_from_the_mode_last_used():
    table = duel(*ROTARY)
    fire(table, {"mount": 0, "mode": "4"})
    assert shot(table).mode == "4"


def test_an_lb_x_fires_slugs_or_pellets():
    table = duel("is-lb-10-x-ac", "is-lb-10-x-ac-ammo", "is-lb-10-x-ac-cluster-ammo")
    assert [load.name for load in plan(table).offers[0].loads] == ["standard", "cluster"]
    assert groups(fire(table)) == [10]
    assert groups(fire(table, {"mount": 0, "ammo": "cluster"})) == [1] * 6
    assert (spent(table, 1), spent(table, 2)) == (1, 1)


def test_an_mml_takes_the_missiles_that_suit_the_range():
    table = duel("is-mml-5", "is-mml-5-lrm-ammo", "is-mml-5-srm-ammo")
    assert groups(fire(table, range=2)) == [2, 2, 2]
    assert groups(fire(table, range=12)) == [3]


@pytest.mark.parametrize(
    ("ammo", "ecm", "landed"), [("standard", "", [5, 5]), ("HE", "", [5, 5, 5]), ("ER", "standard", [4])]
)
def test_an_atm_adds_two_unless_jammed_and_lands_in_fives(ammo, ecm, landed):
    table = duel("clan-atm-6", "clan-atm-6-ammo", "clan-atm-6-er-ammo", "clan-atm-6-he-ammo")
    assert groups(fire(table, {"mount": 0, "ammo": ammo}, ecm=ecm, dice={"cluster": [3, 4]})) == landed


def test_an_iatm_is_a_streak_unless_it_fires_indirectly():
    table = duel("clan-iatm-6", "clan-iatm-6-ammo")
    assert groups(fire(table)) == [5, 5, 2]
    assert groups(fire(table, indirect=True, dice={"cluster": [3, 4]})) == [5, 3]
    fire(table, to_hit=MISS, indirect=True)
    assert spent(table) == 3


def test_a_streak_spends_nothing_without_a_lock_and_only_angel_ecm_scatters_it():
    table = duel("is-streak-srm-6", "is-streak-srm-6-ammo")
    fire(table, to_hit=MISS)
    assert (spent(table), heat(table)) == (0, 0)
    assert groups(fire(table, ecm="standard")) == [2] * 6
    assert (spent(table), heat(table)) == (1, 4)
    assert groups(fire(table, ecm="angel")) == [2] * 4


@pytest.mark.parametrize(("hexes", "damage"), [(8, 20), (16, 16), (24, 12)])
def test_a_hag_is_densest_at_short_range(hexes, damage):
    assert sum(groups(fire(duel("clan-hag-20", "clan-hag-20-ammo"), range=hexes, dice={"cluster": [4, 5]}))) == damage


def test_an_array_fires_its_guns_at_one_location():
    table = duel("is-machine-gun-array", "is-machine-gun-ammo", *[Mount("is-machine-gun", "RT", array=0)] * 4)
    assert [offer.mount for offer in plan(table).offers if offer.ticked] == [0]
    log = fire(table, dice={"cluster": [3, 4], "location": [3, 4]})
    assert (groups(log), table.units[2].locations["CT"].armor_marked, spent(table)) == ([2, 2, 2], 6, 4)


def test_a_rocket_launcher_fires_once_a_game():
    table = duel("is-rocket-launcher-10")
    assert rolls(fire(table), "to_hit")[0].target == 5
    give(table, "end_turn")
    assert shot(table).problem == "its one shot is spent"


def test_a_flamer_does_damage_or_heat():
    table = duel("is-flamer")
    assert (groups(fire(table)), heat(table, 2)) == ([2], 0)
    assert (groups(fire(table, {"mount": 0, "mode": "heat"})), heat(table, 2)) == ([], 2)
    assert (groups(fire(table, {"mount": 0, "mode": "both"})), heat(table, 2)) == ([2], 4)


def test_plasma_heats_its_target():
    table = duel("is-plasma-rifle", "is-plasma-rifle-ammo", "clan-plasma-cannon", "clan-plasma-cannon-ammo")
    assert groups(fire(table, 0, 2, to_hit=HIT * 2, dice={"damage": [4, 2, 5]})) == [10]
    assert heat(table, 2) == 11


def test_a_capacitor_takes_a_turn_to_charge_and_boosts_one_shot():
    table = duel(Mount("is-ppc", "RT", link=1), "is-ppc-capacitor")
    give(table, "charge_capacitor", unit=1, mount=0)
    assert (plan(table).offers[0].ticked, heat(table)) == (False, 5)
    give(table, "end_turn")
    assert plan(table).heat.gained == 15
    assert (groups(fire(table)), heat(table)) == ([15], 15)
    assert shot(table).salvo.damage == 10


@pytest.mark.parametrize(
    ("weapon", "hexes", "number", "damage"),
    [("is-snub-nose-ppc", 10, 6, 8), ("is-medium-vsp-laser", 2, 1, 9), ("is-medium-vsp-laser", 9, 7, 5)],
)
def test_damage_and_accuracy_that_vary_with_range(weapon, hexes, number, damage):
    planned = shot(duel(weapon), range=hexes)
    assert (planned.target_number, planned.salvo.damage) == (number, damage)


def test_a_thunderbolt_does_half_damage_inside_minimum_range():
    table = duel("is-thunderbolt-15", "is-thunderbolt-15-ammo")
    assert [shot(table, range=hexes).salvo.damage for hexes in (5, 6)] == [7, 15]


@pytest.mark.parametrize(("gait", "targets"), [("stationary", []), ("walked", [4])])
def test_a_heavy_gauss_rifle_fired_on_the_move_calls_for_a_piloting_roll(gait, targets):
    table = duel("is-heavy-gauss-rifle", "is-heavy-gauss-rifle-ammo")
    fire(table, to_hit=MISS, gait=gait)
    assert [roll.target for roll in rolls(give(table, "end_phase"), "piloting")] == targets


def test_an_extended_lrm_loses_half_its_rack_inside_minimum_range():
    table = duel("is-extended-lrm-15", "is-extended-lrm-15-ammo")
    assert [shot(table, range=hexes).salvo.size for hexes in (10, 11)] == [8, 15]


def test_an_m_pod_thins_out_with_each_hex():
    shots = [shot(duel("is-m-pod"), range=hexes) for hexes in (1, 2, 3)]
    assert [(each.salvo.size, each.target_number) for each in shots] == [(15, 3), (10, 5), (5, 7)]


@pytest.mark.parametrize(("setting", "number"), [(7, 4), (8, 5), (9, 5), (12, 7)])
def test_a_bombast_laser_trades_accuracy_and_heat_for_damage(setting, number):
    planned = shot(duel("is-bombast-laser"), {"mode": setting})
    assert (planned.salvo.damage, planned.heat, planned.target_number) == (setting, setting, number)


def test_a_name_can_ask_for_the_rear_mount_or_leave_out_that_it_is_one_shot():
    table = duel("is-medium-laser", Mount("is-medium-laser", "CT", rear=True), "is-srm-2-os")
    assert "Medium Laser (CT, rear) hits for 5" in told(fire(table, {"name": "medium laser (r)"}))
    assert "SRM 2 (OS) (RT) hits with 1 of 2 for 2" in told(fire(table, {"name": "SRM 2"}))
