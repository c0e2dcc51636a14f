from fractions import Fraction

import pytest

from rules.classic.odds.attack import attack_chances
from rules.classic.orders.fire import Fire
from rules.classic.weapons.situation import Choice
from rules.core.documents import document_of
from rules.core.odds.estimate import Estimate
from rules.registry import skirmish
from tabletop.catalog.starter import starter


@pytest.fixture
def table():
    return skirmish("classic", starter("Hunchback HBK-4G"), starter("Atlas AS7-D"))


def autocannon(target=2):
    return Fire(unit=1, target=target, weapons=[Choice(name="AC/20")], target_number=7)


def assert_covers(found, chance):
    assert abs(found.chance - chance) <= 2 * found.error


def test_an_autocannon_kills_a_fresh_atlas_only_by_the_head_and_always_forces_a_piloting_roll(table):
    found, to_hit = attack_chances(table, autocannon()), Fraction(21, 36)
    assert_covers(found["head hit"], to_hit / 36)
    assert_covers(found["kill"], to_hit / 36)
    assert_covers(found["piloting roll"], to_hit * Fraction(35, 36))
    assert_covers(found["critical hit"], to_hit / 36 * Fraction(15, 36))


def test_the_target_is_taken_as_it_stands(table):
    center = table.units[2].locations["CT"]
    center.armor, center.structure = 0, 1
    assert_covers(attack_chances(table, autocannon())["kill"], Fraction(21, 36) * Fraction(6 + 1 + 1, 36))


def test_estimating_changes_nothing_and_gives_the_same_figures_again(table):
    before = [document_of(unit) for unit in table.units.values()]
    assert attack_chances(table, autocannon()) == attack_chances(table, autocannon())
    assert [document_of(unit) for unit in table.units.values()] == before
    assert table.dice.log == []


def test_nothing_is_estimated_without_a_living_target_on_a_sheet(table):
    assert attack_chances(table, autocannon(target=0)) == {}
    table.destroy(table.units[2], "test")
    assert attack_chances(table, autocannon()) == {}


def test_something_that_never_happened_still_has_an_error():
    assert 0 < Estimate(0, 2000).error < Estimate(1000, 2000).error == pytest.approx(0.022, abs=0.001)
