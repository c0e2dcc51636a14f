"""The checklist for a weapon attack, step by step. A plain shot at short range needs Skill 4 + TMM 1."""

import pytest

from rules.core.errors import Refused
from tests.rules.alpha_strike.tables import (
    FIRST,
    HIT,
    MISS,
    advice,
    card,
    dropship,
    end_turn,
    game,
    give,
    lost,
    needed,
    rolls,
    sheet,
    strike,
    tank,
)


def in_water(table, **depths):
    for name, water in depths.items():
        give(table, "enter_water", unit={"attacker": 1, "target": 2}[name], water=water)
    return table


@pytest.mark.parametrize("sight", [{"visible": "little"}, {"woods_inches": 6}])
def test_blocked_sight_stops_an_attack_unless_the_units_are_adjacent(sight):
    table = game(card(), card())
    with pytest.raises(Refused, match="no line of sight"):
        strike(table, **sight)
    strike(table, adjacent=True, **sight)
    assert lost(table) == 3


def test_adjacent_units_do_not_see_each_other_when_one_is_submerged():
    with pytest.raises(Refused, match="submerged"):
        strike(in_water(game(card(), card()), target="submerged"), adjacent=True)


def test_a_submerged_unit_cannot_fire_at_dry_land():
    with pytest.raises(Refused, match="submerged"):
        strike(in_water(game(card(), card()), attacker="submerged"))


@pytest.mark.parametrize(
    ("target", "fields", "rules", "number"),
    [
        (card(), {}, {}, 5),
        (card(), {"range": "medium"}, {}, 7),
        (card(), {"range": "long"}, {}, 9),
        (card(), {"woods": True, "woods_inches": 5.5}, {}, 6),
        (card(), {"woods_inches": 1}, FIRST, 7),
        (card(), {"visible": "part"}, {}, 6),
        (card(), {"visible": "part"}, FIRST, 7),
        (tank(), {"visible": "part"}, {}, 5),
        (card(), {"target_mode": "standstill"}, {}, 4),
        (card(), {"target_mode": "standstill"}, FIRST, 5),
        (card(move='8"j'), {"target_mode": "jump"}, {}, 6),
        (card(move='8"j'), {}, FIRST, 6),
        (card("JMPW1", move='14"/10"j'), {"target_mode": "jump"}, {}, 7),
        (card("JMPS1", move='8"/10"j'), {"target_mode": "jump"}, {}, 7),
        (card(unit_type="BA"), {}, {}, 6),
        (card(unit_type="PM"), {}, {}, 6),
        (tank("LG"), {}, {}, 4),
        (tank(move='8"v'), {}, {}, 6),
        (card(unit_type="AF", move="8a"), {}, {}, 6),
        (dropship(), {}, {}, 2),
        (card(unit_type="BD", move='0"'), {}, {}, 0),
        (card("STL"), {}, {}, 5),
        (card("STL"), {"range": "long"}, {}, 11),
        (card("STL", unit_type="BA"), {}, {}, 7),
        (card("MAS"), {}, {}, 5),
        (card("MAS"), {"target_mode": "standstill"}, {}, 7),
        (card("LMAS"), {"target_mode": "standstill"}, {}, 6),
        (card(), {"modifier": -2}, {}, 3),
        (card(), {"target_number": 9, "woods": True}, {}, 9),
    ],
)
def test_target_number_by_target_and_terrain(target, fields, rules, number):
    table = game(card(), target, **rules)
    strike(table, **fields)
    assert needed(table) == number


@pytest.mark.parametrize(
    ("attacker", "mode", "rules", "number"),
    [
        (card(), "standstill", {}, 4),
        (card(move='8"j'), "jump", {}, 7),
        (card(move='8"j'), "jump", FIRST, 5),
        (card(unit_type="BA", move='6"j'), "jump", {}, 5),
        (card(unit_type="IM"), "ground", {}, 6),
        (card("AFC", unit_type="IM"), "ground", {}, 5),
        (tank(unit_type="SV"), "ground", {}, 7),
        (tank("BFC", unit_type="SV"), "ground", {}, 6),
        (card("SHLD"), "ground", {}, 6),
        (tank("DRO"), "ground", {}, 6),
        (card(unit_type="AF", move="6a"), "ground", {}, 7),
    ],
)
def test_target_number_by_attacker(attacker, mode, rules, number):
    table = game(attacker, card(), **rules)
    give(table, "move", unit=1, mode=mode)
    strike(table)
    assert needed(table) == number


def test_heat_and_fire_control_hits_add_and_a_shut_down_target_is_at_minus_four():
    table = game(card(), card())
    give(table, "mark", unit=1, heat=2, criticals=["fire-control"] * 2)
    give(table, "mark", unit=2, heat=4)
    strike(table)
    assert needed(table) == 4 + 2 + 4 - 4


def test_a_mech_standing_in_water_has_partial_cover():
    table = in_water(game(card(), card()), target="wading")
    strike(table)
    assert needed(table) == 6


@pytest.mark.parametrize(("ecm", "number"), [(False, 5), (True, 9)])
def test_a_c3_network_lends_its_range_modifier_but_not_its_damage(ecm, number):
    table = game(card("C3S", damage="3/2/1"), card())
    strike(table, range="long", network_range="short", ecm=ecm)
    assert (needed(table), lost(table)) == (number, 1)


def test_indirect_fire_uses_the_spotters_terrain_and_its_own_value():
    table = game(card("IF2"), card(), card())
    give(table, "move", unit=3, mode="standstill")
    strike(table, weapon="IF", range="long", spotter=3, woods=True)
    assert (needed(table), lost(table)) == (4 + 4 + 1 + 1 + 1 - 1, 2)
    strike(table, unit=3)
    assert needed(table) == 4 - 1 + 1 + 1


def test_a_spotter_that_has_attacked_adds_one():
    table = game(card("IF2"), card(), card())
    strike(table, {"to_hit": MISS}, unit=3)
    strike(table, weapon="IF", spotter=3)
    assert needed(table) == 7


@pytest.mark.parametrize("spotter", [None, 1, 2])
def test_indirect_fire_needs_a_friendly_spotter(spotter):
    with pytest.raises(Refused, match="spot"):
        strike(game(card("IF2"), card()), weapon="IF", spotter=spotter)


def test_only_turrets_rear_weapons_and_infantry_fire_outside_the_arc():
    table = game("Manticore Heavy Tank", "Atlas AS7-D", "Foot Platoon (SRM)")
    with pytest.raises(Refused, match="firing arc"):
        strike(table, out_of_arc=True)
    strike(table, out_of_arc=True, weapon="turret")
    strike(table, out_of_arc=True, unit=3)
    assert lost(table) == 2 + 1


def test_rear_weapons_fire_at_plus_one_and_draw_on_forward_damage():
    table = game(card("REAR1/1/-"), card())
    strike(table, weapon="REAR", out_of_arc=True)
    assert (needed(table), lost(table)) == (6, 1)
    strike(table)
    assert (lost(table), advice(table)) == (1 + 2, "")


def test_a_dropship_attacks_once_with_each_arc():
    table = game(dropship(), card(armor=90))
    for arc in ("front", "left", "right", "rear"):
        assert not table.units[1].card.turn.done
        strike(table, weapon=f"{arc} arc")
        assert advice(table) == ""
    assert (lost(table), table.units[1].card.turn.done) == (32, True)
    strike(table, weapon="left arc")
    assert "already attacked with its left arc" in advice(table)


@pytest.mark.parametrize(("inches", "damage"), [(6, 3), (6.1, 2), (24, 2), (24.5, 1), (42, 1)])
def test_range_in_inches(inches, damage):
    table = game(card(damage="3/2/1"), card())
    strike(table, inches=inches)
    assert lost(table) == damage


@pytest.mark.parametrize(
    ("fields", "why"),
    [({"inches": 43}, "extreme"), ({"range": "long"}, "long"), ({"base_contact": True}, "base contact")],
)
def test_an_attack_out_of_range_or_in_base_contact_is_refused(fields, why):
    with pytest.raises(Refused, match=why):
        strike(game(card(damage="3/2/0"), card()), **fields)


@pytest.mark.parametrize(("inches", "number", "damage"), [(3, 6, 2), (4, 8, 1), (13, 10, 1)])
def test_underwater_ranges_and_damage_are_halved(inches, number, damage):
    table = in_water(game(card(damage="5/3/1"), card()), attacker="submerged", target="submerged")
    strike(table, inches=inches)
    assert (needed(table), lost(table)) == (number, damage)


def test_torpedoes_add_in_full_under_water():
    table = in_water(
        game(tank("TOR3/3/1", damage="4/4/0", move='6"s'), card(armor=9)), attacker="submerged", target="wading"
    )
    strike(table)
    assert lost(table) == 2 + 3


def test_a_ship_reaches_a_submerged_unit_only_with_torpedoes():
    table = in_water(game(tank("TOR3/2/1", move='6"n'), card()), target="submerged")
    with pytest.raises(Refused, match="only torpedoes"):
        strike(table)
    strike(table, weapon="TOR", inches=4)
    assert lost(table) == 2


@pytest.mark.parametrize(("faces", "damage"), [([2, 3], 3), ([2, 2], 0)])
def test_a_roll_that_equals_the_target_number_hits(faces, damage):
    table = game(card(), card())
    strike(table, {"to_hit": faces})
    assert lost(table) == damage


@pytest.mark.parametrize(("faces", "on_cover"), [([2, 3], 3), ([2, 2], 3), ([1, 2], 0)])
def test_a_near_miss_strikes_the_cover(faces, on_cover):
    table = game(card(), card(), dropship())
    strike(table, {"to_hit": faces}, visible="part", cover_unit=3)
    assert (lost(table), lost(table, 3)) == (0, on_cover)


@pytest.mark.parametrize(("face", "rear", "damage"), [(4, False, 1), (3, False, 0), (3, True, 1), (6, True, 2)])
def test_minimal_damage(face, rear, damage):
    table = game(card(damage="0*/0/0"), card())
    strike(table, {"damage": [face]}, rear=rear)
    assert lost(table) == damage


@pytest.mark.parametrize(("unit_type", "damage"), [("BM", 4), ("BA", 3), ("CI", 3)])
def test_a_hit_from_behind_adds_a_point_except_on_infantry(unit_type, damage):
    table = game(card(), card(unit_type=unit_type))
    strike(table, rear=True)
    assert lost(table) == damage


def test_overheat_adds_at_long_range_only_with_ovl():
    with pytest.raises(Refused, match="nothing at long"):
        strike(game(card(overheat=2), card()), range="long", overheat=1)
    table = game(card("OVL", overheat=2), card())
    strike(table, range="long", overheat=2)
    assert lost(table) == 5


@pytest.mark.parametrize(
    ("heat", "fields"), [(0, {"overheat": 3}), (3, {"overheat": 2}), (0, {"overheat": 1, "weapon": "LRM"})]
)
def test_overheat_stops_at_the_ov_the_top_of_the_scale_and_special_damage(heat, fields):
    table = game(card("LRM1/1/1", overheat=2), card())
    give(table, "mark", unit=1, heat=heat)
    with pytest.raises(Refused, match="verheat"):
        strike(table, **fields)


def test_special_ability_damage_replaces_the_standard_and_suffers_weapon_hits():
    table = game(card("AC2/2/-"), card())
    give(table, "mark", unit=1, criticals=["weapon"])
    strike(table, weapon="AC")
    assert lost(table) == 1


@pytest.mark.parametrize(
    ("target", "damage", "heat"),
    [(card(), 1, 2), (tank(), 3, 0), (tank("FR"), 1, 0), (card("FR"), 1, 0), (card("RFA"), 1, 1)],
)
def test_heat_weapons(target, damage, heat):
    table = game(card("HT2/-/-", damage="1/1/0"), target)
    strike(table)
    end_turn(table)
    assert (lost(table), sheet(table)["heat"]) == (damage, heat)


@pytest.mark.parametrize(("faces", "move", "damage"), [([2, 2], '8"v', 2), ([1, 2], '8"v', 0), ([2, 2], '8"t', 0)])
def test_flak_catches_an_aircraft_on_a_near_miss(faces, move, damage):
    table = game(card("FLK2/2/2"), tank(move=move))
    strike(table, {"to_hit": faces})
    assert lost(table) == damage


@pytest.mark.parametrize(("ecm", "damage"), [(False, 4), (True, 3)])
def test_a_narc_pod_is_an_extra_attack_that_draws_missiles(ecm, damage):
    table = game(card("SNARC,SRM1/1"), card())
    strike(table, weapon="SNARC", range="medium")
    assert lost(table) == 0
    strike(table, ecm=ecm)
    assert (lost(table), advice(table)) == (damage, "")


def test_an_area_attack_counts_height():
    table = game(card(), card(), card())
    nearby = [{"unit": 1}, {"unit": 2, "distance": 2, "height": 1}, {"unit": 3, "distance": 2, "height": 2}]
    give(table, "area_attack", {"to_hit": HIT}, unit=1, damage=2, radius=3, nearby=nearby)
    assert (needed(table), lost(table, 2), lost(table, 3)) == (4 + 2 + 1, 2, 0)


def test_multiple_attack_rolls_throw_for_each_point_and_stay_one_attack():
    table = game(card(overheat=1), card(armor=0), multiple_attack_rolls=True)
    strike(table, {"to_hit": [6, 6, 6, 6, 1, 1, 3, 3], "critical": [1, 4, 1, 4]}, overheat=1)
    assert (lost(table), len(rolls(table, "critical"))) == (3, 2)


@pytest.mark.parametrize(("faces", "rules", "damage"), [([3, 2, 6], {}, 2), ([3, 2, 6], FIRST, 1), ([1, 1, 1], {}, 1)])
def test_variable_damage(faces, rules, damage):
    table = game(card(), card(), variable_damage=True, **rules)
    strike(table, {"damage": faces})
    assert lost(table) == damage


def test_minimal_damage_needs_a_five_with_variable_damage():
    table = game(card(damage="0*"), card(), variable_damage=True)
    strike(table, {"damage": [4]})
    assert lost(table) == 0
