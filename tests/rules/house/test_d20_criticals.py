import pytest

from rules.classic.mech.criticals import Check
from rules.core.ruleset import Ruleset
from rules.house.d20_criticals import DiePerSlot
from rules.registry import skirmish
from tabletop.catalog.starter import starter
from tests.rules.weapons.firing_range import give, rolls


def threshold(damage, modifier=0, weapon="", **rules):
    return DiePerSlot(Ruleset(criticals="d20", **rules)).threshold(Check("CT", damage, modifier, weapon))


@pytest.fixture
def table():
    return skirmish("classic", starter("Vindicator VND-1AA"), rules=Ruleset(criticals="d20"))


def damage(table, location, amount, slots=()):
    return rolls(give(table, "damage", {"slot": slots}, rest=6, unit=1, location=location, amount=amount), "slot")


@pytest.mark.parametrize(("lowest", "highest", "number"), [(1, 4, 1), (5, 9, 2), (10, 14, 3), (15, 19, 4), (20, 99, 5)])
def test_the_essays_table(lowest, highest, number):
    assert {threshold(points) for points in range(lowest, highest + 1)} == {number}


@pytest.mark.parametrize(("modifier", "number"), [(1, 3), (2, 4), (-1, 3), (-3, 2), (-4, 1), (-8, 1)])
def test_two_points_on_the_check_move_the_threshold_by_one(modifier, number):
    assert threshold(10, modifier) == number


@pytest.mark.parametrize(("die", "scaled"), [(10, [1, 1, 2, 2, 3]), (6, [1, 1, 1, 2, 2])])
def test_a_smaller_die_keeps_or_scales_the_thresholds(die, scaled):
    sizes = 1, 5, 10, 15, 20
    assert [threshold(points, critical_die=die) for points in sizes] == [1, 2, 3, 4, 5]
    assert [threshold(points, critical_die=die, critical_scaled=True) for points in sizes] == scaled


def test_a_weapon_modifier_is_for_that_weapon_by_any_spelling():
    modifiers = {"Autocannon/20": 2}
    assert threshold(20, weapon="AC/20", critical_modifiers=modifiers) == 7
    assert threshold(10, weapon="AC/10", critical_modifiers=modifiers) == 3


def test_the_essays_mugging_of_a_vindicator(table):
    vindicator = table.units[1]
    give(table, "mark", unit=1, armor={"LA": 4})
    damage(table, "RA", 8, [2, 9, 17, 15, 1, 2])
    damage(table, "LA", 5, [13, 2, 4, 10, 11])
    (second,) = damage(table, "LA", 3, [6, 15, 5, 1])
    (torso,) = damage(table, "CT", 20, [10, 6, 5, 16, 15, 3, 4, 17, 12, 7, 9, 7])
    assert vindicator.locations["RA"].blown_off
    assert (second.count, second.effect) == (4, "Small Laser")
    assert torso.colors[:10] == ("Engine",) * 6 + ("Gyro",) * 4
    assert torso.effect == "Engine, Engine, Gyro"
    assert not vindicator.is_destroyed


def test_the_head_is_thrown_by_component_and_is_not_a_limb(table):
    give(table, "mark", unit=1, armor={"HD": 0})
    (roll,) = damage(table, "HD", 1, [1, 1, 1])
    assert roll.colors[:5] == ("Life support", "Life support", "Sensors", "Sensors", "Cockpit")
    assert sorted(table.units[1].locations["HD"].slots) == [1, 2, 6]
    assert not table.units[1].locations["HD"].lost


def test_a_location_with_nothing_left_rolls_nothing_and_passes_nothing_on(table):
    give(table, "mark", unit=1, armor={"LA": 0}, slots={f"LA:{slot}": True for slot in range(1, 6)})
    give(table, "end_turn")
    assert damage(table, "LA", 1) == []
