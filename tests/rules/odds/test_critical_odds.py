from fractions import Fraction
from math import comb, sqrt

import pytest

from rules.classic.mech.criticals import Check, hittable_slots, make_check
from rules.classic.mech.unit import Mech
from rules.core.odds.estimate import estimate
from rules.house.critical_odds import Method, critical_odds
from rules.registry import skirmish
from tabletop.catalog.starter import starter

STANDARD, D20 = Method(), Method(20)


def test_the_standard_check_is_the_same_for_every_weapon():
    mean = Fraction(9 + 2 * 5 + 3 * 1, 36)
    for damage in (1, 20):
        assert critical_odds(STANDARD, damage, 6) == (Fraction(15, 36), mean, mean / 6, Fraction(1, 36))


def test_padding_shields_a_bin_only_under_the_standard_rule():
    assert [critical_odds(STANDARD, 10, slots).one_slot for slots in (1, 12)] == [Fraction(15, 36), Fraction(22, 432)]
    assert {critical_odds(D20, 10, slots).one_slot for slots in range(1, 13)} == {Fraction(3, 20)}


@pytest.mark.parametrize(
    ("method", "per_slot"),
    [(D20, "5/20"), (Method(10), "5/10"), (Method(6), "5/6"), (Method(10, True), "3/10"), (Method(6, True), "2/6")],
)
def test_a_die_for_each_slot_is_binomial(method, per_slot):
    hit = Fraction(per_slot)
    three_or_more = sum(comb(6, hits) * hit**hits * (1 - hit) ** (6 - hits) for hits in range(3, 7))
    assert critical_odds(method, 20, 6) == (1 - (1 - hit) ** 6, 6 * hit, hit, three_or_more)


def test_four_small_groups_each_get_their_chance_at_what_is_left():
    assert critical_odds(D20, 5, 6, groups=4).one_slot == 1 - Fraction(18, 20) ** 4
    lone = critical_odds(STANDARD, 5, 1, groups=4)
    assert (lone.one_slot, lone.limb_lost) == (1 - Fraction(21, 36) ** 4, 1 - Fraction(35, 36) ** 4)


@pytest.mark.parametrize("method", [STANDARD, D20, Method(10), Method(6, scaled=True)], ids=lambda method: method.name)
def test_exact_odds_agree_with_seeded_checks_on_a_real_mech(method):
    table = skirmish("classic", starter("Awesome AWS-8Q"), rules=method.rules)  # it has nothing that explodes

    def play(table):
        mech = table.unit(1, Mech)
        for code in ("RT", "RT", "RA", "RA"):
            make_check(table, mech, Check(code, 10))
        return ["hit"] * bool(mech.locations["RT"].slots) + ["lost"] * mech.locations["RA"].blown_off

    counted = estimate(table, [1], play, trials=1500)
    torso, arm = (critical_odds(method, 10, len(hittable_slots(table.units[1], code)), 2) for code in ("RT", "RA"))
    for thing, chance in (("hit", torso.any_hit), ("lost", arm.limb_lost)):
        assert abs(counted(thing).chance - chance) <= 4.5 * sqrt(chance * (1 - chance) / 1500) + 1 / 1500
