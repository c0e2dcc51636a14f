from fractions import Fraction

import pytest

from rules.classic.orders.fire import FiredAt
from rules.core.dice import ScriptedDice
from rules.core.errors import Refused
from rules.core.log import Damage, Destroyed, Roll
from rules.core.orders.ending import FinishBattle
from rules.core.orders.referee import AddNote, AreaDamage
from rules.core.report import Luck, Report, chance_to_hit
from rules.core.standings import standings
from rules.registry import skirmish
from tabletop.catalog.starter import starter

NAMES = {1: "Atlas", 2: "Marauder"}


@pytest.fixture
def table():
    table = skirmish("classic", starter("Atlas AS7-D"), starter("Marauder MAD-3R"))
    table.dice = ScriptedDice(rest=4)  # every group lands on the left torso
    return table


def to_hit(target, total, **fields):
    return Roll("to_hit", "", target=target, total=total, force=1, **fields)


def test_area_damage_strikes_each_unit_once_in_groups_of_five(table):
    AreaDamage(units=[1, 2, 1], points=12).carry_out(table)
    hits = [(entry.unit, entry.points) for entry in table.dice.log if isinstance(entry, Damage)]
    assert hits == [(1, 5), (1, 5), (1, 2), (2, 5), (2, 5), (2, 2)]


@pytest.mark.parametrize(("caught", "title_tells_of"), [([2], (2,)), ([1, 2], ())])
def test_damage_to_none_but_hidden_units_is_hidden_with_them(table, caught, title_tells_of):
    table.units[2].hidden = True
    AreaDamage(units=caught, points=5).carry_out(table)
    assert table.dice.log[0].units == title_tells_of


@pytest.mark.parametrize("order", [AreaDamage(points=5), AddNote(text="  "), FinishBattle(winner=9)])
def test_an_order_with_nothing_to_act_on_is_refused(table, order):
    with pytest.raises(Refused):
        order.carry_out(table)


def test_a_finished_battle_keeps_the_sheets_and_its_units_stand_down(table):
    atlas = table.units[1]
    atlas.heat = 9
    AreaDamage(units=[1], points=5).carry_out(table)
    table.destroy(table.units[2], "a test")
    FinishBattle(winner=1).carry_out(table)
    kept = table.battle.final_units[0]
    assert (kept["heat"], kept["locations"]["LT"]["armor"], kept["locations"]["LT"]["armor_marked"]) == (9, 27, 0)
    assert (atlas.heat, atlas.locations["LT"].armor, atlas.battle) == (0, 27, None)
    assert table.battle.standings[-1][2] == 0


def test_standings_leave_hidden_units_out(table):
    table.units[2].hidden = True
    assert standings(table) == [("Full", {1: 1897}), ("Now", {1: 1897})]


def test_an_attacker_is_credited_with_harm_to_the_enemy_and_not_to_itself(table):
    table.destroy(table.units[2], "no head")
    report = Report(table)
    report.add(1, 1, [FiredAt(1, 2), to_hit(11, 12), Damage(2, 20), Damage(1, 7), Destroyed(2, "no head")], NAMES)
    report.add(2, None, [FiredAt(2, 1), Damage(1, 3)], NAMES)
    assert [(record.dealt, record.taken, record.kills) for record in map(report.records.get, (1, 2))] == [
        (20, 10, 1),
        (0, 20, 0),
    ]
    assert [(moment.heading, moment.text) for moment in report.turning_points] == [
        ("Longest shot", "Atlas fires at Marauder, and hits needing 11"),
        ("Heaviest blow", "Atlas fires at Marauder, for 20 damage"),
        ("First loss", "Atlas destroys Marauder"),
    ]


def test_a_change_of_lead_is_a_turning_point(table):
    table.battle.standings = [{1: 1500, 2: 1300}, {1: 1200, 2: 1200}, {1: 900, 2: 1100}]
    assert [(moment.turn, moment.text) for moment in Report(table).turning_points] == [
        (3, "Force 2 now has the most BV left")
    ]


@pytest.mark.parametrize(
    ("roll", "chance"),
    [
        (to_hit(8, 7), Fraction(15, 36)),
        (to_hit(13, 7), 0),
        (to_hit(5, 2, count=1), Fraction(2, 6)),
        (to_hit(8, 14, count=4, each=True, colors=("red", "white", "white", "white")), None),
        (Roll("piloting", "", target=5), None),
    ],
)
def test_the_chance_of_an_attack_roll(roll, chance):
    assert chance_to_hit(roll) == chance


@pytest.mark.parametrize(("hits", "verdict"), [(15, "about what chance gives"), (22, "red hot"), (11, "unlucky")])
def test_luck_is_hits_against_what_chance_gives(hits, verdict):
    luck = Luck()
    for shot in range(36):
        luck.count(to_hit(8, 9 if shot < hits else 5))
    assert (luck.expected_hits, luck.expected_throws(7), luck.verdict) == (pytest.approx(15), pytest.approx(6), verdict)
