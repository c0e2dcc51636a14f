"""The damage flowchart and the critical hit tables."""

import pytest

from rules.alpha_strike.criticals import effect_of, possible_criticals
from rules.alpha_strike.design import UNIT_TYPES
from rules.core.errors import Refused
from tests.rules.alpha_strike.tables import (
    FIRST,
    NO_CRITICAL,
    advice,
    card,
    dropship,
    end_turn,
    game,
    give,
    lost,
    rolls,
    sheet,
    strike,
    tank,
)

ELEMENTALS = "Elemental Battle Armor [Laser](Sqd5)"


def faces(total):
    return [total // 2, total - total // 2]


def test_armor_goes_before_structure():
    table = game(card(), card(armor=2))
    strike(table, {"critical": NO_CRITICAL})
    assert (sheet(table)["armor"], sheet(table)["structure"]) == (0, 4)


def test_losing_exactly_the_last_structure_destroys_with_no_roll_and_earns_the_kill():
    table = game(card(), tank(armor=1, structure=2))
    strike(table)
    assert (sheet(table)["destroyed"], rolls(table, "critical"), rolls(table, "motive")) == (True, [], [])
    assert table.units[1].pilot.kills == 1


@pytest.mark.parametrize(
    ("target", "criticals", "motive"),
    [
        (card(), 0, 0),
        (card(armor=0), 1, 0),
        (card(armor=0, unit_type="IM"), 2, 0),
        (card(armor=0, unit_type="BA"), 0, 0),
        (card(armor=0, unit_type="CI"), 0, 0),
        (tank(), 0, 1),
        (tank(armor=0), 1, 1),
        (tank("BAR"), 1, 1),
        (tank("BAR", armor=0), 2, 1),
        (card(unit_type="AF", move="6a", armor=9), 0, 0),
        (card(unit_type="AF", move="6a", armor=6), 1, 0),
        (card(unit_type="AF", move="6a", armor=2), 1, 0),
        (dropship(armor=24), 1, 0),
        (card("ARM", armor=0), 0, 0),
    ],
)
def test_rolls_that_three_damage_brings(target, criticals, motive):
    table = game(card(), target)
    strike(table)
    assert (len(rolls(table, "critical")), len(rolls(table, "motive"))) == (criticals, motive)


@pytest.mark.parametrize(("rules", "criticals"), [({}, 1), (FIRST, 0)])
def test_a_natural_twelve_rolls_a_critical(rules, criticals):
    table = game(card(), card(), **rules)
    strike(table, {"to_hit": [6, 6]})
    assert len(rolls(table, "critical")) == criticals


@pytest.mark.parametrize(
    ("target", "criticals", "destroyed"),
    [(card(), 1, False), (card("BAR"), 2, False), (card("BHJ"), 0, False), (card(armor=1), 0, True)],
)
def test_a_submerged_unit_risks_a_breach(target, criticals, destroyed):
    table = game(card(), target)
    for number in (1, 2):
        give(table, "enter_water", unit=number, water="submerged")
    strike(table)
    assert (len(rolls(table, "critical")), sheet(table)["destroyed"]) == (criticals, destroyed)


def test_an_aircraft_hit_from_the_ground_is_reminded_of_its_control_roll():
    table = game(card(), card(unit_type="AF", move="6a", armor=9))
    strike(table)
    assert "control roll" in advice(table)


@pytest.mark.parametrize(
    ("target", "column"),
    [
        (card(), "Ammo,Engine,Fire Control,,Weapon,MP,Weapon,,Fire Control,Engine,Destroyed"),
        (card(unit_type="PM"), "Weapon,Weapon,Fire Control,MP,,MP,,MP,Destroyed,Weapon,Weapon"),
        (tank(), "Ammo,Crew Stunned,Fire Control,Fire Control,,,,Weapon,Weapon,Crew Killed,Engine"),
        (card(unit_type="CF", move="6a"), "Fuel,Fire Control,Engine,Weapon,,,,Weapon,Engine,Fire Control,Crew Killed"),
        (dropship(), "KF Boom,Docking Collar,,Fire Control,Weapon,Thruster,Weapon,Door,,Engine,Crew"),
    ],
)
def test_each_type_has_its_critical_table(target, column):
    for total, label in enumerate(column.split(","), 2):
        table = game(target)
        give(table, "roll_critical", {"critical": faces(total)}, unit=1)
        assert [hit.label for hit in table.units[1].card.criticals] == ([label] if label else [])


@pytest.mark.parametrize(
    ("specials", "total", "criticals"),
    [("CR", 3, []), ("CR", 8, ["weapon"]), ("IRA", 12, ["engine"]), ("IRA", 6, ["mp"])],
)
def test_abilities_shift_the_critical_roll(specials, total, criticals):
    table = game(card(specials))
    give(table, "roll_critical", {"critical": faces(total)}, unit=1)
    assert sheet(table, 1)["criticals"] == criticals


@pytest.mark.parametrize(
    ("specials", "damage", "destroyed"), [("", 0, True), ("CASE", 1, False), ("CASEII", 0, False), ("ENE", 0, False)]
)
def test_an_ammo_hit(specials, damage, destroyed):
    table = game(card(specials))
    give(table, "roll_critical", {"critical": [1, 1]}, unit=1)
    assert (lost(table, 1), sheet(table, 1)["destroyed"]) == (damage, destroyed)


def test_the_point_that_case_lets_through_rolls_again_on_structure():
    table = game(card("CASE", armor=0))
    give(table, "roll_critical", {"critical": [1, 1, 3, 3]}, unit=1)
    assert sheet(table, 1)["criticals"] == ["ammo", "weapon"]


@pytest.mark.parametrize(("design", "total"), [(card(armor=0, damage="0"), 6), (card(armor=0, move='0"'), 7)])
def test_a_critical_with_nothing_to_act_on_does_a_point_with_no_new_roll(design, total):
    table = game(design)
    give(table, "roll_critical", {"critical": faces(total)}, unit=1)
    assert (lost(table, 1), len(rolls(table, "critical"))) == (1, 1)


def test_armored_components_skip_only_the_first_roll():
    table = game(card("ARM"))
    give(table, "roll_critical", unit=1)
    give(table, "roll_critical", {"critical": [3, 4]}, unit=1)
    assert sheet(table, 1)["criticals"] == ["mp"]


def test_a_weapon_hit_takes_a_quarter_off_one_arc_of_a_dropship():
    table = game(dropship())
    give(table, "roll_critical", {"critical": [3, 3], "location": [2]}, unit=1)
    assert [damage[:3] for damage in table.units[1].marked_stats(table.rules).batteries[:2]] == [(8, 8, 4), (6, 6, 3)]


@pytest.mark.parametrize(
    ("move", "specials", "total", "left"),
    [
        ('12"t', "", 8, 12),
        ('12"t', "", 9, 10),
        ('12"w', "", 10, 6),
        ('12"h', "", 11, 0),
        ('12"h', "ARS", 11, 6),
        ('12"v', "", 7, 10),
    ],
)
def test_motive_damage(move, specials, total, left):
    table = game(card(), tank(specials, move=move))
    strike(table, {"motive": faces(total)})
    assert sheet(table)["move"] == left


def test_an_immobilized_vtol_crashes():
    table = game(card(), tank(move='12"v'))
    strike(table, {"motive": [5, 5]})
    end_turn(table)
    assert (lost(table), table.units[2].is_airborne, table.units[2].is_immobile) == (4, False, True)


@pytest.mark.parametrize(
    ("attacker", "specials", "fields", "damage"),
    [
        ("LRM1/1/1", "AMS", {}, 4),
        ("LRM1/1/1", "AMS", {"weapon": "LRM"}, 1),
        ("LRM1/1/1", "AMS", {"rear": True}, 6),
        ("LRM1/1/1", "TUR(1/1/1,AMS)", {"rear": True}, 5),
        ("AC1/1/1", "AMS", {}, 5),
        ("", "SHLD", {}, 4),
        ("ENE", "RFA", {}, 2),
        ("", "RFA", {}, 4),
        ("SRM3/3", "RCA", {}, 3),
        ("", "RCA", {}, 5),
        ("AC1/1/1", "BRA", {}, 2),
        ("ENE", "BRA", {}, 5),
    ],
)
def test_abilities_that_stop_some_of_five_damage(attacker, specials, fields, damage):
    table = game(card(attacker, damage="5/5/5"), card(specials, armor=20))
    strike(table, **fields)
    assert lost(table) == damage


@pytest.mark.parametrize(("specials", "damage"), [("RFA", 8), ("RCA", 2), ("SHLD", 4)])
def test_special_armor_against_area_damage(specials, damage):
    table = game(card(specials, armor=20))
    table.game.deal_area_damage(table, table.units[1], 4)
    assert lost(table, 1) == damage


def carrying(attacker, carrier, passenger):
    table = game(attacker, carrier, passenger)
    table.units[3].force = 2
    give(table, "board", unit=3, carrier=2)
    return table


@pytest.mark.parametrize(("face", "on_carrier", "on_riders"), [(4, 5, 0), (5, 1, 4)])
def test_mechanized_battle_armor_takes_a_hit_on_a_five_and_the_excess_passes_on(face, on_carrier, on_riders):
    table = carrying("Atlas AS7-D", "Mad Cat Prime", ELEMENTALS)
    strike(table, {"location": [face]})
    assert (lost(table, 2), lost(table, 3)) == (on_carrier, on_riders)


def test_riders_are_not_hit_from_behind():
    table = carrying("Atlas AS7-D", "Mad Cat Prime", ELEMENTALS)
    strike(table, rear=True)
    assert (rolls(table, "location"), lost(table, 3)) == ([], 0)


def test_passengers_are_lost_with_their_carrier_unless_they_got_off():
    for got_off in (False, True):
        table = carrying(card(damage="6"), "Maxim Heavy Hover Transport", "Foot Platoon (SRM)")
        if got_off:
            give(table, "board", unit=3)
        strike(table)
        assert (sheet(table, 2)["destroyed"], sheet(table, 3)["destroyed"]) == (True, not got_off)


def test_a_unit_cannot_board_its_own_passenger():
    table = carrying(card(), tank("IT3"), tank("IT3"))
    with pytest.raises(Refused, match="that it carries"):
        give(table, "board", unit=2, carrier=3)


def test_damage_does_not_pass_between_the_protomechs_of_a_point():
    table = game("Atlas AS7-D", "Roc", "Roc")
    table.units[3].force = 2
    table.units[2].group = table.units[3].group = "Roc point"
    strike(table)
    assert (sheet(table, 2)["destroyed"], lost(table, 3)) == (True, 0)


@pytest.mark.parametrize("unit_type", UNIT_TYPES)
def test_every_critical_hit_that_a_unit_can_take_is_explained(unit_type):
    design = card("CASE", unit_type=unit_type)
    assert all(effect_of(design, critical) for critical in possible_criticals(design))
