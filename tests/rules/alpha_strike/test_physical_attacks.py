import pytest

from rules.core.errors import Refused
from tests.rules.alpha_strike.tables import FIRST, MISS, advice, card, game, give, lost, needed, physical, rolls, tank

JUMPER = card(move='10"j')
TROOPERS = card("AM", unit_type="BA", damage="2/1/0")


@pytest.mark.parametrize(
    ("attacker", "kind", "rules", "number", "damage", "own_damage"),
    [
        (card(), "standard", {}, 5, 2, 0),
        (card(unit_type="PM"), "standard", {}, 5, 1, 0),
        (card("MEL"), "standard", {}, 5, 2, 0),
        (card("MEL"), "melee", {}, 5, 3, 0),
        (card("MEL"), "melee", FIRST, 6, 3, 0),
        (card("I-TSM"), "standard", {}, 7, 3, 0),
        (card("MEL", move='10"', size=4), "charge", {}, 6, 5, 1),
        (card(move='10"', size=4), "charge", FIRST, 7, 5, 0),
        (card(move='10"'), "charge", FIRST, 7, 3, 0),
        (tank(), "charge", {}, 6, 2, 0),
        (JUMPER, "death-from-above", {}, 8, 4, 2),
        (JUMPER, "death-from-above", FIRST, 8, 4, 2),
        (card("JMPS2", move='6"/14"j'), "death-from-above", {}, 8, 4, 2),
        (TROOPERS, "anti-mech", {}, 6, 2, 0),
        (card("AM", unit_type="CI", damage="1"), "anti-mech", {}, 9, 1, 0),
    ],
)
def test_each_kind_of_attack(attacker, kind, rules, number, damage, own_damage):
    table = game(attacker, card(), **rules)
    physical(table, kind)
    assert (needed(table), lost(table, 2), lost(table, 1)) == (number, damage, own_damage)


@pytest.mark.parametrize(("target", "own_damage"), [("Centurion CN9-A", 0), ("Marauder MAD-3R", 1)])
def test_a_charger_that_moved_twelve_inches_does_six(target, own_damage):
    table = game("Charger CGR-1A1", target, **FIRST)
    physical(table, "charge", moved=12)
    assert (lost(table, 2), lost(table, 1)) == (6, own_damage)
    assert "only 10 inches" in advice(table)


def test_a_roll_that_equals_the_target_number_hits_and_the_rear_adds_a_point():
    table = game(card(), card())
    physical(table, "standard", {"to_hit": [2, 3]}, rear=True)
    assert lost(table) == 3


def test_heat_and_fire_control_do_not_spoil_a_punch_but_heat_wakes_myomer():
    table = game(card("TSM"), card("STL"))
    give(table, "mark", unit=1, heat=1, criticals=["fire-control"])
    physical(table, "standard", woods=True)
    assert (needed(table), lost(table)) == (6, 3)


def test_a_missed_death_from_above_costs_size_plus_one():
    table = game(JUMPER, card())
    physical(table, "death-from-above", {"to_hit": MISS})
    assert (lost(table, 2), lost(table, 1)) == (0, 3)


@pytest.mark.parametrize(
    ("attacker", "kind", "armor", "criticals"),
    [(JUMPER, "death-from-above", 5, 1), (JUMPER, "death-from-above", 3, 2), (TROOPERS, "anti-mech", 5, 1)],
)
def test_extra_critical_rolls(attacker, kind, armor, criticals):
    table = game(attacker, card(armor=armor))
    physical(table, kind)
    assert len(rolls(table, "critical")) == criticals


@pytest.mark.parametrize(("specials", "damage"), [("IRA", 1), ("RFA", 4), ("SHLD", 1)])
def test_special_armor_against_a_punch(specials, damage):
    table = game(card(), card(specials))
    physical(table, "standard")
    assert lost(table) == damage


def test_a_second_charge_on_one_target_is_warned_of():
    table = game(card(), card(armor=9), card())
    physical(table, "charge")
    physical(table, "charge", unit=3)
    assert "already met a charge" in advice(table)


@pytest.mark.parametrize(
    ("attacker", "kind", "fields"),
    [
        (card(), "melee", {}),
        (card(), "death-from-above", {}),
        (card(), "anti-mech", {}),
        (tank(), "standard", {}),
        (card(), "standard", {"out_of_arc": True}),
    ],
)
def test_an_attack_that_the_unit_cannot_make_is_refused(attacker, kind, fields):
    with pytest.raises(Refused):
        physical(game(attacker, card()), kind, **fields)


def test_infantry_can_swarm_a_fighter_only_on_the_ground():
    table = game(TROOPERS, card(unit_type="AF", move="6a"))
    with pytest.raises(Refused, match="in the air"):
        physical(table, "anti-mech")
    give(table, "land", unit=2)
    physical(table, "anti-mech")
    assert lost(table) == 2
