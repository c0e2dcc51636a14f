import pytest

from rules.classic.design import Mount
from rules.core.errors import Refused
from rules.registry import skirmish
from tests.rules.weapons.firing_range import HIT, duel, fire, fitted, give, groups, plan, rolls, shot, told

LASER, COMPUTER = "is-medium-laser", "is-targeting-computer"
LRM = "is-lrm-10", "is-lrm-10-ammo"


def test_the_working_names_every_modifier():
    table = duel(*LRM)
    give(table, "move", unit=1, mode="walked", hexes=2)
    give(table, "move", unit=2, mode="ran", hexes=5)
    assert dict(shot(table, range=6, woods=1, target_woods=2, cover=True, other=-1).salvo.modifiers) == {
        "gunnery": 4,
        "attacker walked": 1,
        "minimum range": 1,
        "target moved 5 hexes": 2,
        "woods between": 1,
        "target in woods": 2,
        "partial cover": 1,
        "other": -1,
    }


@pytest.mark.parametrize(("hexes", "number"), [(3, 8), (6, 5), (7, 4), (8, 6), (14, 6), (15, 8), (21, 8)])
def test_range_brackets_and_minimum_range(hexes, number):
    assert shot(duel(*LRM), range=hexes).target_number == number


@pytest.mark.parametrize(
    ("situation", "problem"),
    [({"range": 10}, "out of range"), ({"range": 9, "other": 5}, "need 13"), ({"arc": "left"}, "outside its arc")],
)
def test_an_impossible_shot_is_refused(situation, problem):
    with pytest.raises(Refused, match=problem):
        fire(duel(LASER), **situation)


@pytest.mark.parametrize(
    ("arc", "twisted", "bearing"),
    [
        ("front", False, [0, 1, 3]),
        ("front", True, [0, 1]),
        ("left", False, [1]),
        ("right", False, []),
        ("rear", False, [2]),
    ],
)
def test_the_form_ticks_the_weapons_that_bear(arc, twisted, bearing):
    table = duel(LASER, Mount(LASER, "LA"), Mount(LASER, "CT", rear=True), Mount(LASER, "LL"))
    assert [offer.mount for offer in plan(table, arc=arc, twisted=twisted).offers if offer.ticked] == bearing


def test_movement_given_with_an_attack_is_recorded_only_for_the_attacker():
    table = duel(LASER)
    log = fire(table, gait="jumped", hexes=4, target_hexes=7, target_jumped=True)
    assert rolls(log, "to_hit")[0].target == 4 + 3 + 3 + 1
    assert table.units[1].heat_forecast().gained == 4 + 3
    assert table.units[2].movement is None


def test_a_second_target_is_secondary_until_the_turn_ends():
    table = skirmish("classic", fitted(LASER, Mount(LASER, "LA")), fitted(), fitted())
    fire(table, 0, target=3)
    assert [plan(table, arc=arc).offers[1].shot.target_number for arc in ("front", "left")] == [5, 6]
    give(table, "end_turn")
    assert shot(table).target_number == 4


def test_indirect_fire_pays_for_the_spotter_and_the_spotter_pays_too():
    table = skirmish("classic", fitted(*LRM, LASER), fitted(), fitted(LASER))
    table.units[3].force = 1
    give(table, "move", unit=3, mode="ran", hexes=2)
    assert plan(table, indirect=True).offers[1].shot.problem == "it cannot fire indirectly"
    assert rolls(fire(table, indirect=True, spotter=3, spotter_attacks=True), "to_hit")[0].target == 4 + 1 + 2 + 1
    assert rolls(give(table, "fire", unit=3, target=2, weapons=[{"mount": 0}]), "to_hit")[0].target == 4 + 2 + 1


def test_an_enemy_cannot_spot():
    with pytest.raises(Refused, match="same force"):
        fire(duel(*LRM), indirect=True, spotter=2)


@pytest.mark.parametrize(
    ("mounts", "number"),
    [
        ([LASER], 3),
        (["is-medium-pulse-laser"], 1),
        (["is-flamer"], 4),
        (["is-machine-gun", "is-machine-gun-ammo"], 4),
        (["is-lb-10-x-ac", "is-lb-10-x-ac-ammo"], 3),
        (["is-lb-10-x-ac", "is-lb-10-x-ac-cluster-ammo"], 3),
        (LRM, 4),
    ],
)
def test_a_targeting_computer_helps_direct_fire(mounts, number):
    assert shot(duel(*mounts, COMPUTER)).target_number == number


def test_a_computer_aims_at_plus_three_but_not_at_the_head_nor_with_pulse_weapons():
    assert shot(duel(LASER, COMPUTER), aim="LL").target_number == 7
    assert not shot(duel(LASER, COMPUTER), aim="HD").aim
    assert not shot(duel("is-medium-pulse-laser", COMPUTER), aim="LL").aim
    assert "None of these weapons can make that aimed shot." in plan(duel(LASER), aim="LL").advice


@pytest.mark.parametrize(("faces", "struck"), [([3, 4], "HD"), ([4, 5, 3, 4], "CT")])
def test_a_shot_at_the_head_of_an_immobile_target_finds_it_on_six_to_eight(faces, struck):
    table = duel(LASER)
    table.units[2].shut_down = True
    assert shot(table, aim="CT").target_number == 0
    log = fire(table, aim="HD", dice={"location": faces})
    assert rolls(log, "to_hit")[0].target == 7
    assert table.units[2].locations[struck].armor_marked == 5


def test_partial_cover_takes_a_hit_on_a_leg():
    assert groups(fire(duel(LASER), cover=True, dice={"location": [4, 5]})) == []


def test_c3_lends_its_bracket_but_not_its_reach_and_is_lost_to_ecm():
    table = duel("is-heavy-gauss-rifle", "is-heavy-gauss-rifle-ammo", "is-c3-slave")
    linked = shot(table, range=20, c3_range=2)
    assert (linked.target_number, linked.salvo.damage) == (4, 10)
    assert shot(table, range=20, c3_range=2, ecm="standard").target_number == 8
    assert shot(table, range=21, c3_range=2).problem == "out of range"
    assert shot(duel(LASER), range=9, c3_range=1).target_number == 8


@pytest.mark.parametrize(
    ("computer", "cut_by"),
    [
        ("is-c3i-computer", ["standard", "angel", "nova"]),
        ("is-c3-master", ["standard", "angel", "nova"]),
        ("is-c3-boosted-slave", ["angel"]),
        ("is-c3-boosted-master", ["angel"]),
        ("clan-nova-cews", ["nova"]),
    ],
)
def test_what_cuts_each_kind_of_c3_link(computer, cut_by):
    numbers = {
        ecm: shot(duel(LASER, computer), range=9, c3_range=1, ecm=ecm).target_number
        for ecm in ("standard", "angel", "nova")
    }
    assert numbers == {ecm: 8 if ecm in cut_by else 4 for ecm in numbers}


@pytest.mark.parametrize(("near", "number"), [(6, 8), (7, 4)])
def test_the_targets_own_ecm_cuts_a_link_that_ends_inside_its_radius(near, number):
    table = duel(*LRM, "is-c3-slave", target=fitted("is-guardian-ecm-suite"))
    assert shot(table, range=21, c3_range=near).target_number == number


def test_stealth_armour_counts_while_it_is_on():
    table = duel(LASER, target=fitted("is-guardian-ecm-suite", armor_type="stealth"))
    assert [shot(table, range=hexes).target_number for hexes in (3, 6, 9)] == [4, 7, 10]
    give(table, "switch_stealth", unit=2, on=False)
    assert shot(table, range=9).target_number == 8


def test_the_map_is_asked_only_what_matters():
    seldom = {"ecm", "c3_range", "no_ams", "indirect", "aim", "tagged"}
    defended = fitted("is-guardian-ecm-suite", "is-laser-ams")
    guided = Mount("is-lrm-10", "RT", link=1), "is-artemis-iv", "is-lrm-10-artemis-iv-ammo"
    assert plan(duel(LASER, target=defended)).questions & seldom == set()
    assert plan(duel(*guided)).questions & seldom == {"indirect"}
    assert plan(duel(*guided, target=defended)).questions & seldom == {"indirect", "ecm", "no_ams"}
    assert plan(duel(LASER, COMPUTER, "is-c3-slave")).questions & seldom == {"aim", "c3_range"}


def test_firing_twice_in_a_turn_is_advised_against_and_allowed():
    table = duel(LASER)
    fire(table)
    assert not plan(table).offers[0].ticked
    assert "Medium Laser (RT): it has already fired this turn." in told(fire(table, to_hit=HIT))


def test_without_phases_nothing_is_made_of_earlier_attacks():
    table = duel(LASER, phased=False)
    fire(table)
    assert plan(table).offers[0].ticked
