import pytest

from rules.classic.cluster import ClusterRule
from rules.core.errors import Refused
from tests.rules.weapons.firing_range import duel, fire, give, groups, heat, rolls, told


def hit_by(table, name, dice=None, count=1, ammo="", **fields):
    return give(table, "take_fire", dice, unit=2, weapons=[{"name": name, "count": count, "ammo": ammo}], **fields)


def test_hit_by_an_lrm_20_from_the_left():
    table = duel()
    log = hit_by(table, "lrm 20", {"cluster": [3, 4], "location": [3, 4, 2, 2, 1, 2]}, side="left")
    assert rolls(log, "to_hit") == []
    assert {code: at.armor_marked for code, at in table.units[2].locations.items() if at.armor_marked} == {
        "LT": 5,
        "LA": 5,
        "LL": 2,
    }
    assert {roll.force for roll in rolls(log, "location")} == {2}


@pytest.mark.parametrize("key", [rule.key for rule in ClusterRule.kinds()])
def test_a_hit_that_is_already_made_lands_under_every_rule(key):
    assert sum(groups(hit_by(duel(cluster=key), "LRM 20", {} if key == "fixed" else {"cluster": [3, 4]}))) == 12


def test_the_opponent_may_have_counted_the_missiles_or_may_leave_the_roll_to_hit_too():
    assert groups(hit_by(duel(), "LRM 20", hits=9)) == [5, 4]
    assert groups(hit_by(duel(), "PPC", target_number=7)) == []
    assert groups(hit_by(duel(), "PPC", target_number=6)) == [10]


def test_weapons_that_have_each_hit_are_not_grouped():
    assert groups(hit_by(duel(weapon_grouping=True), "Medium Laser", count=3)) == [5, 5, 5]


def test_the_opponents_tech_base_and_ammunition_count():
    assert groups(hit_by(duel(), "ER PPC", clan=True)) == [15]
    assert sum(groups(hit_by(duel(), "LRM 20", {"cluster": [3, 4]}, ammo="Artemis"))) == 16


@pytest.mark.parametrize(
    ("name", "fields", "message"),
    [("Pea shooter", {}, "no weapon called"), ("SRM 4", {"hits": 5}, "4 at most"), ("PPC", {"ammo": "HE"}, "no “HE”")],
)
def test_impossible_incoming_fire_is_refused(name, fields, message):
    with pytest.raises(Refused, match=message):
        hit_by(duel(), name, **fields)


def test_fire_at_a_paper_sheet_spends_and_tells_the_locations():
    table = duel("is-lrm-10", "is-lrm-10-ammo")
    log = fire(table, target=0, side="rear", dice={"cluster": [3, 4], "location": [1, 1, 5, 5]})
    assert told(log) == [
        "Atlas fires at a unit that is not in the app",
        "LRM 10 (RT) hits with 6 of 10 for 6",
        "To mark: 5 to the rear centre torso, with a through-armour critical check",
        "To mark: 1 to the left arm",
        "To mark: 6 damage in all",
    ]
    assert (table.units[1].shots_left(1), heat(table)) == (11, 4)
