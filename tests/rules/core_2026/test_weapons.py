"""Weapon fire, with worked cases 19 to 23. Pairs are the Core Rulebook's result and Total Warfare's."""

import pytest
from msgspec.structs import replace

from rules.classic.design import Mount
from rules.classic.mech.explosions import explosion_of
from rules.classic.weapons.anti_missile import ready_systems
from rules.classic.weapons.state import Pod
from rules.classic.weapons.volley import WeaponFired
from rules.core.errors import Refused
from rules.core.ruleset import Ruleset
from tabletop.catalog.formats.blk import read_blk
from tabletop.catalog.starter import starter_designs
from tests.rules.core_2026.support import CORE, TOTAL_WARFARE, both, built, scene
from tests.rules.weapons.firing_range import duel, fire, fitted, give, groups, heat, plan, rolls, shot, told
from tests.units.files import TANK, blk

SEMI_GUIDED = "is-lrm-20", "is-lrm-20-semi-guided-ammo"
NARC_CAPABLE = "is-lrm-20", "is-lrm-20-narc-capable-ammo"


def needs(*mounts, **situation):
    return both(lambda edition: shot(duel(*mounts, classic=edition), **situation).target_number)


def hits_in(log):
    return [entry.hits for entry in log if isinstance(entry, WeaponFired)]


def of_kind(kind):
    return next(design for design in starter_designs() if design.kind == kind)


def test_case_19_an_mrm():
    def play(edition, *launcher):
        table = duel(*launcher, "is-mrm-20-ammo", classic=edition)
        return shot(table, range=5).target_number, groups(fire(table, range=5, dice={"cluster": [2, 3]}))

    assert both(lambda edition: play(edition, "is-mrm-20")) == ((6, [5, 4]), (7, [5, 5, 2]))
    assert play(CORE, Mount("is-mrm-20", "RT", link=1), "is-apollo") == (6, [5, 5, 2])


def test_case_20_one_anti_missile_system_against_three_salvos():
    def play(edition):
        target = fitted("is-anti-missile-system", "is-anti-missile-system-ammo")
        launchers = "is-lrm-15", "is-srm-6", "is-srm-6", "is-lrm-15-ammo", "is-srm-6-ammo"
        table = duel(*launchers, target=target, classic=edition)
        log = fire(table, 0, 1, 2, to_hit=[6] * 6, dice={"cluster": [2, 3, 4, 5, 4, 5]})
        return hits_in(log), table.units[2].state_of(1).spent, heat(table, 2), "LRM 15 (RT) is shot down" in told(log)

    assert both(play) == (([0, 3, 5], 2, 2, True), ([5, 5, 5], 1, 1, False))


def test_case_21_an_atm():
    def play(edition):
        table = duel("clan-atm-6", "clan-atm-6-he-ammo", classic=edition)
        return groups(fire(table, range=3, dice={"cluster": [3, 4]}))

    assert both(play) == ([6, 6, 3], [5, 5, 5])


def test_case_22_c3_and_ecm():
    assert needs("is-medium-laser", "is-c3-slave", range=9, c3_range=2) == (4, 4)
    assert needs("is-medium-laser", "is-c3-slave", range=9, c3_range=2, ecm="standard") == (6, 8)


def test_case_23_armour_piercing_and_precision_ammunition():
    def play(edition):
        table = duel("is-ac-10", "is-ac-10-armour-piercing-ammo", "is-ac-20-precision-ammo", classic=edition)
        full, number = [table.units[1].shots_left(bin) for bin in (1, 2)], shot(table).target_number
        log = fire(table, dice={"critical": [4, 5], "location": [3, 4]})
        return full, number, rolls(log, "critical")[0].effect

    assert both(play) == (([8, 3], 4, "one critical hit"), ([5, 2], 5, "no critical hit"))


@pytest.mark.parametrize(("size", "expected"), [(2, (-3, -4)), (5, (-2, -3)), (10, (-1, -2)), (20, (-1, -1))])
def test_the_check_for_armour_piercing(size, expected):
    mounts = f"is-ac-{size}", f"is-ac-{size}-armour-piercing-ammo"
    assert both(lambda edition: shot(duel(*mounts, classic=edition)).piercing) == expected


def test_a_bin_that_is_loaded_under_one_edition_is_never_less_than_empty_under_the_other():
    table = duel("is-ac-10", "is-ac-10-ammo", classic=CORE)
    give(table, "load_ammo", unit=1, bin=1, ammo="AP")
    assert table.units[1].capacity(1) == 8
    give(table, "mark", unit=1, shots={"1": 1})
    table.set_rules(Ruleset(classic=TOTAL_WARFARE))
    assert table.units[1].shots_left(1) == 0


def test_a_secondary_target_to_the_side():
    assert needs(Mount("is-medium-laser", "RA"), secondary=True, arc="right") == (5, 6)


def test_a_lower_arm_hit_and_firing_prone_on_one_arm():
    def with_the_elbow_hit(edition):
        table = duel(Mount("is-medium-laser", "RA"), classic=edition, phased=False)
        give(table, "mark", unit=1, slots={"RA:3": True})
        return shot(table).target_number

    def on_one_arm(edition):
        table = duel("is-medium-laser", Mount("is-medium-laser", "RA"), classic=edition, phased=False)
        give(table, "mark", unit=1, structure={"LA": 0}, prone=True)
        return [offer.shot.problem or offer.shot.target_number for offer in plan(table).offers]

    assert both(with_the_elbow_hit) == (4, 5)
    assert both(on_one_arm) == ([6, "propping the ’Mech up"], ["prone, with a limb missing"] * 2)


@pytest.mark.parametrize(("weapon", "expected"), [("is-thumper-cannon", (4, 0)), ("is-arrow-iv", (8, 0))])
def test_artillery_gains_nothing_from_an_immobile_target(weapon, expected):
    def play(edition):
        table = duel(weapon, f"{weapon}-ammo", classic=edition)
        table.units[2].shut_down = True
        return shot(table, range=4).target_number

    assert both(play) == expected


def aiming_at_a_shut_down_mech():
    table = duel("is-medium-laser", classic=CORE)
    table.units[2].shut_down = True
    return table


@pytest.mark.parametrize(("die", "lost"), [([4], "left arm"), ([3, 3, 4], "centre torso")])
def test_an_aimed_shot_holds_on_a_four(die, lost):
    assert f"from the {lost}" in told(fire(aiming_at_a_shut_down_mech(), aim="LA", dice={"location": die}))[-1]


def test_an_aimed_shot_is_not_hindered_by_cover():
    table = aiming_at_a_shut_down_mech()
    assert (shot(table, aim="LA", cover=True).target_number, shot(table, cover=True).target_number) == (0, 1)
    assert "from the centre torso" in told(fire(table, aim="LA", cover=True, dice={"location": [1, 2, 3, 3, 4]}))[-1]


def test_indirect_fire_passes_over_cover_but_not_water():
    def play(edition, depth=0):
        table = duel("is-lrm-5", "is-lrm-5-ammo", classic=edition)
        table.units[2].depth = depth
        situation = {"range": 7, "indirect": True, "cover": True}
        return shot(table, **situation).target_number, groups(fire(table, dice={"location": [2, 3]}, **situation))

    assert both(play) == ((5, [3]), (6, []))
    assert play(CORE, depth=1) == (6, [])


def test_a_laser_under_water_is_a_bracket_worse():
    table = duel("is-medium-laser", classic=CORE)
    table.units[1].depth = table.units[2].depth = 2
    shots = [shot(table, range=distance) for distance in (3, 6, 7)]
    assert [each.problem or each.target_number for each in shots] == [6, 8, "out of range"]


@pytest.mark.parametrize("kind", ["platoon", "battle-armor"])
def test_tag_and_narc_mark_infantry(kind):
    mounts = "is-tag", "is-narc", "is-narc-ammo"
    table = duel(*mounts, target=of_kind(kind), classic=CORE)
    fire(table, 0, 1, to_hit=[6] * 4)
    target = table.units[2]
    assert (target.fire_state.tagged, len(target.fire_state.new_pods), target.health) == (True, 1, 1)
    assert shot(duel(*mounts, target=of_kind(kind))).problem == "it cannot mark infantry"


def test_an_ultra_cannon_never_jams_and_a_rotary_one_still_does():
    def jams(edition, cannon):
        table = duel(cannon, f"{cannon}-ammo", classic=edition)
        fire(table, {"mount": 0, "mode": 2}, to_hit=[1, 1])
        return table.units[1].state_of(0).jammed

    assert both(lambda edition: jams(edition, "is-ultra-ac-5")) == (False, True)
    assert both(lambda edition: jams(edition, "is-rotary-ac-5")) == (True, True)


def test_other_weapons_fire_while_a_jam_is_cleared():
    def play(edition):
        table = duel("is-rotary-ac-5", "is-medium-laser", "is-rotary-ac-5-ammo", classic=edition)
        table.units[1].change(0).jammed = True
        give(table, "clear_jam", unit=1, mount=0, rest=6)
        return [offer.ticked for offer in plan(table).offers]

    assert both(play) == ([False, True], [False, False])


def test_a_machine_gun_array_adds_two_to_its_cluster_roll():
    guns = [Mount("is-machine-gun", "RT", array=0)] * 4

    def play(edition):
        table = duel("is-machine-gun-array", *guns, "is-machine-gun-ammo", classic=edition)
        return hits_in(fire(table, dice={"cluster": [2, 3]}))

    assert both(play) == ([3], [2])


@pytest.mark.parametrize(("weapon", "expected"), [("is-thunderbolt-10", (10, 5)), ("is-extended-lrm-10", (10, 5))])
def test_nothing_is_lost_inside_minimum_range(weapon, expected):
    def play(edition):
        return shot(duel(weapon, f"{weapon}-ammo", classic=edition), range=5).salvo.full_damage

    assert both(play) == expected


def test_an_extended_lrm_takes_artemis():
    launcher = Mount("is-extended-lrm-10", "RT", link=1), "is-artemis-iv", "is-extended-lrm-10-artemis-iv-ammo"
    assert shot(duel(*launcher, classic=CORE), range=12).salvo.cluster_modifiers == (("Artemis IV", 2),)


def test_a_lone_missile_is_shot_down_on_a_high_die():
    def play(edition):
        table = duel("is-thunderbolt-10", "is-thunderbolt-10-ammo", target=fitted("is-laser-ams"), classic=edition)
        return groups(fire(table, dice={"cluster": [4]}))

    assert both(play) == ([], [10])


def test_a_streak_salvo_reads_row_seven_under_an_anti_missile_system():
    table = duel("is-streak-srm-6", "is-streak-srm-6-ammo", target=fitted("is-laser-ams"), classic=CORE)
    assert hits_in(fire(table)) == [4]


def test_the_anti_missile_system_of_a_vehicle_is_used_once():
    tank = read_blk(blk(TANK, Front_Equipment="ISLaserAntiMissileSystem"))
    table = duel("is-srm-6", "is-srm-6-ammo", target=tank, classic=CORE)
    assert ready_systems(table.units[2], "front")
    fire(table)
    assert not ready_systems(table.units[2], "front")


def test_missiles_from_a_paper_sheet_can_all_be_shot_down():
    table = duel(target=fitted("is-laser-ams"), classic=CORE)
    log = give(table, "take_fire", {"cluster": [2, 3]}, unit=2, weapons=[{"name": "LRM 15"}])
    assert (groups(log), heat(table, 2)) == ([], 7)


@pytest.mark.parametrize(
    ("situation", "expected"),
    [({}, (3, 4)), ({"ecm": "standard"}, (4, 4)), ({"indirect": True, "woods": 2, "target_woods": 1}, (6, 8))],
)
def test_missiles_at_a_narc_pod(situation, expected):
    def play(edition):
        table = duel(*NARC_CAPABLE, classic=edition)
        table.units[2].fire_state.pods.append(Pod("CT"))
        return shot(table, range=7, **situation).target_number

    assert both(play) == expected


@pytest.mark.parametrize(
    ("situation", "expected", "cluster"),
    [
        ({"tagged": True, "target_hexes": 5}, (6, 4), 2),
        ({"tagged": True, "woods": 1, "target_woods": 2, "cover": True}, (5, 8), 2),
        ({"tagged": True, "indirect": True, "target_hexes": 5}, (7, 4), 0),
        ({"target_hexes": 5}, (6, 6), -1),
    ],
)
def test_semi_guided_missiles(situation, expected, cluster):
    assert needs(*SEMI_GUIDED, range=7, **situation) == expected
    salvo = shot(duel(*SEMI_GUIDED, classic=CORE), range=7, **situation).salvo
    assert sum(value for _, value in salvo.cluster_modifiers) == cluster


@pytest.mark.parametrize(("flamer", "warmed"), [("is-flamer", 2), ("is-er-flamer", 1)])
def test_a_flamer_burns_and_heats_with_nothing_to_choose(flamer, warmed):
    def play(edition):
        table = duel(flamer, classic=edition)
        return len(plan(table).offers[0].modes), groups(fire(table)), heat(table, 2)

    assert both(play) == ((0, [2], warmed), (3, [2], 0))


@pytest.mark.parametrize(
    ("mounts", "expected"),
    [
        (["is-flamer"], (2 + 4, 2)),
        (["is-plasma-rifle", "is-plasma-rifle-ammo"], (10 + 2 * 3, 10 + 6)),
        (["is-light-plasma-rifle", "is-light-plasma-rifle-ammo"], (4 + 2 * 2, 4 + 3)),
        (["is-heavy-plasma-rifle", "is-heavy-plasma-rifle-ammo"], (12 + 2 * 6, 12 + 9)),
        (["clan-plasma-cannon", "clan-plasma-cannon-ammo"], (2 * 6, 9)),
    ],
)
def test_heat_on_a_vehicle_with_every_die_a_three(mounts, expected):
    tank = replace(read_blk(blk(TANK)), armor=dict.fromkeys(read_blk(blk(TANK)).armor, 50))
    assert both(lambda edition: sum(groups(fire(duel(*mounts, target=tank, classic=edition))))) == expected


@pytest.mark.parametrize(("size", "damage", "warmed"), [("light", 4, 3), ("heavy", 12, 10)])
def test_the_light_and_heavy_plasma_rifles_with_every_die_a_five(size, damage, warmed):
    table = duel(f"is-{size}-plasma-rifle", f"is-{size}-plasma-rifle-ammo", classic=CORE)
    log = give(table, "fire", rest=5, unit=1, target=2, weapons=[{"mount": 0}])
    assert (groups(log), heat(table, 2)) == ([damage], warmed)


def test_cover_stops_no_inferno():
    def play(edition):
        table = duel("is-srm-2", "is-srm-2-inferno-ammo", classic=edition)
        dice = {"to_hit": [6, 6], "cluster": [6, 6]}
        give(
            table,
            "fire",
            dice | ({} if edition == CORE else {"location": [2, 3] * 2}),
            unit=1,
            target=2,
            weapons=[{"mount": 0}],
            situation={"cover": True},
        )
        return heat(table, 2)

    assert both(play) == (4, 0)


@pytest.mark.parametrize(("armor", "core", "older"), [("standard", [2] * 4, [2] * 3), ("reactive", [3] * 4, [2] * 3)])
def test_acid_missiles_on_a_cluster_roll_of_seven(armor, core, older):
    def play(edition):
        table = duel("is-srm-6", "is-srm-6-acid-ammo", target=fitted(armor_type=armor), classic=edition)
        return table.units[1].capacity(1), groups(fire(table, dice={"cluster": [3, 4]}))

    assert both(play) == ((15, core), (7, older))


def test_acid_fills_the_short_missiles_bin_of_an_mml():
    assert duel("is-mml-5", "is-mml-5-srm-acid-ammo", classic=CORE).units[1].capacity(1) == 20


@pytest.mark.parametrize(("mode", "figures"), [(8, (8, 6, 4)), (12, (12, 9, 5)), (16, (16, 12, 6))])
def test_the_settings_of_a_bombast_laser(mode, figures):
    fired = shot(duel("is-bombast-laser", classic=CORE), {"mode": mode})
    assert (fired.salvo.damage, fired.heat, fired.target_number) == figures


def test_a_bombast_laser_that_has_charged_is_accurate_once_and_can_explode():
    played = scene(CORE, built({"RT": ["Bombast Laser"] * 3})).give("charge_capacitor", mount=0).end_turn()
    assert explosion_of(played.mech, 0) == 6
    for expected in (4, 6):
        played.give("fire", target=2, weapons=[{"mount": 0, "mode": 16}])
        assert played.targets("to_hit") == [expected]
    with pytest.raises(Refused, match="no working capacitor"):
        give(duel("is-bombast-laser"), "charge_capacitor", unit=1, mount=0)
