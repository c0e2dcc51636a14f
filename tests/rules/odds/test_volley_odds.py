from collections import Counter
from fractions import Fraction
from math import comb, sqrt
from statistics import pstdev

import pytest

from rules.classic.cluster import ClusterRule, cluster_rule
from rules.classic.odds.lab import FIRE_SWITCHES, Battery, Trial, white_die_needed
from rules.classic.odds.volley import VolleyOdds, planned_odds
from rules.classic.weapons.attack import Attack
from rules.classic.weapons.plan import plan_shots
from rules.classic.weapons.situation import Choice, Situation
from rules.classic.weapons.stand_in import Told, target_off_sheet
from rules.classic.weapons.volley import Volley, WeaponFired
from rules.core.dice import Dice
from rules.core.errors import Refused
from rules.core.log import Roll
from rules.core.odds.exact import chances
from rules.core.ruleset import Ruleset
from rules.registry import skirmish
from tabletop.catalog.starter import starter

RULES = [kind.key for kind in ClusterRule.kinds()]
EVERY_SWITCH = {switch.key: True for switch in FIRE_SWITCHES}
PLAYS = 2500


def trial(name, count=1, needs=7, ammo="", **rules):
    return Trial(Battery.of_weapons([Choice(name=name, count=count, ammo=ammo)]), Ruleset(**rules), needs)


def test_eight_lrm_15s_needing_7_average_133_thirds():
    odds = trial("LRM 15", 8).odds
    assert odds.mean_damage == odds.damage.mean() == Fraction(133, 3)
    assert odds.damage.probability(0) == 1 - odds.any_hit == Fraction(15, 36) ** 8
    assert odds.damage.probability(120) == (Fraction(21, 36) * Fraction(3, 36)) ** 8


def test_the_bane_3_is_those_eight_launchers_and_can_take_the_articles_forty_throws():
    bane = Trial(Battery.of_design(starter("Bane 3")), Ruleset(), 7)
    assert bane.odds.mean_damage == Fraction(133, 3)
    assert bane.throws.most == 8 + 8 + 24


@pytest.mark.parametrize("needs", range(2, 13))
def test_the_big_red_die_raises_lrm_damage_at_every_target_number(needs):
    standard, red = (trial("LRM 15", needs=needs, cluster=rule).odds for rule in ("standard", "big-red-die"))
    to_hit = Fraction(sum(a + b >= needs for a in range(1, 7) for b in range(1, 7)), 36)
    assert (standard.mean_damage, red.mean_damage) == (to_hit * Fraction(19, 2), to_hit * 15)


@pytest.mark.parametrize(("name", "ammo"), [("LRM 20", ""), ("ATM 6", "HE"), ("SRM 4", "")])
def test_counting_a_handful_die_by_die_agrees_with_counting_every_fall_of_it(name, ammo):
    fired = trial(name, ammo=ammo, needs=8, cluster="big-red-die")
    every_fall = chances(lambda dice: fired.odds.rule.land(dice, fired.shots[0].salvo).damage)
    assert {points: fired.odds.damage.probability(points) for points in fired.odds.damage} == every_fall


def test_a_shared_pilot_die_keeps_the_mean_and_makes_a_volley_miss_together():
    apart, shared = (trial("Medium Laser", 4, cluster="pilot-die", shared_pilot_die=on).odds for on in (False, True))
    assert apart.mean_damage == shared.mean_damage == 20 * Fraction(21, 36)
    assert shared.damage.probability(0) == sum(Fraction(misses, 6) ** 4 for misses in range(6)) / 6


def test_grouped_weapons_share_one_roll_and_read_the_cluster_table():
    damage = trial("Medium Laser", 6, weapon_grouping=True).odds.damage
    assert damage.probability(0) == Fraction(15, 36)
    assert damage.probability(30) == Fraction(21, 36) * Fraction(3, 36)


def test_head_hits_of_single_shots_are_binomial():
    head = Fraction(21, 36) * Fraction(1, 36)
    none, one = (comb(5, hits) * head**hits * (1 - head) ** (5 - hits) for hits in (0, 1))
    assert trial("PPC", 5).head_hits == (1 - none, 1 - none - one)


def test_a_red_six_or_a_floated_pair_puts_both_missiles_on_the_head():
    direct, floated = Fraction(1, 6) ** 3, Fraction(1, 6) ** 6
    assert trial("SRM 2", needs=2, cluster="big-red-die").head_hits[1] == direct + floated


def test_the_big_red_die_throws_once_to_hit_once_for_locations_and_again_for_any_that_float():
    floats = Fraction(1, 6) * (1 - Fraction(5, 6) ** 6)
    assert trial("SRM 6", needs=2, cluster="big-red-die").throws == (2 + floats, 3)


def test_the_pilot_weapon_and_cluster_dice_are_one_throw():
    assert trial("LRM 5", cluster="pilot-die").throws == (1 + Fraction(21, 36), 2)  # and a location, if it hits


@pytest.mark.parametrize(
    ("weapon", "distance", "needs", "mean"),
    [
        (Choice(name="LRM 15", ammo="Artemis"), None, 7, 15 * Fraction(26, 36)),
        (Choice(name="HAG/20"), 3, 7, 20 * Fraction(26, 36)),
        (Choice(name="HAG/20"), 20, 7, 20 * Fraction(15, 36)),
        (Choice(name="HAG/20"), 20, 12, 0),
    ],
)
def test_the_big_red_die_converts_cluster_modifiers_unless_the_number_is_final(weapon, distance, needs, mean):
    battery, rules = Battery.of_weapons([weapon]), Ruleset(cluster="big-red-die")
    compared = Trial(battery, rules, needs, distance, final=False)
    assert compared.odds.mean_damage == compared.by_target_number[needs].mean_damage == mean
    assert bool(compared.throws.most) == bool(mean)
    assert Trial(battery, rules, needs, distance).shots[0].target_number == needs


@pytest.mark.parametrize(("hexes", "needs"), [(4, 7), (7, 10), (14, 8), (21, 6)])
def test_flat_lrm_range_replaces_the_range_and_minimum_range_modifiers_in_a_standard_8(hexes, needs):
    rules = Ruleset(cluster="big-red-die", flat_lrm_range=True)
    assert (
        Trial(Battery.of_weapons([Choice(name="LRM 15")]), rules, 8, hexes, final=False).shots[0].target_number == needs
    )


def test_a_shot_that_needs_more_than_12_lands_nothing_even_by_margin():
    salvo = trial("LRM 20", needs=12).shots[0].salvo
    too_hard = salvo.but(modifiers=salvo.modifiers * 2)
    assert VolleyOdds(Ruleset(cluster="margin"), [too_hard]).any_hit == 0


def test_infernos_hit_without_damage():
    battery = Battery.of_weapons([Choice(name="SRM 6", ammo="inferno"), Choice(name="SRM 6")])
    attack = Attack(skirmish("classic"), battery.unit, target_off_sheet(), Situation(), target_number=7)
    odds = [planned_odds(Ruleset(), shot) for shot in plan_shots(attack, battery.choices)]
    assert odds == [(Fraction(21, 36), 0), (Fraction(21, 36), Fraction(21, 36) * 8)]
    with pytest.raises(Refused, match="does no damage"):
        Trial(battery, Ruleset(), 7)


def test_the_least_white_die():
    rule = cluster_rule(Ruleset(cluster="big-red-die"))
    assert [white_die_needed(rule, red, 9) for red in range(1, 7)] == [None, None, 6, 5, 4, 3]


@pytest.mark.parametrize(("name", "count"), [("Small Laser", 41), ("MRM 40", 16)])
def test_too_big_a_volley_is_refused(name, count):
    with pytest.raises(Refused, match="at most"):
        trial(name, count)


def assert_agrees(samples, exact, spread):
    assert abs(sum(samples) / len(samples) - exact) <= 4.5 * spread / sqrt(len(samples))


@pytest.mark.parametrize("switches", [{}, {**EVERY_SWITCH, "floating_criticals": True}], ids=["plain", "switched"])
@pytest.mark.parametrize("rule", RULES)
def test_exact_odds_agree_with_seeded_play_through_the_real_resolver(rule, switches):
    loads = {"LRM 15": "Artemis", "ATM 6": "HE", "LB 5-X AC": "cluster", "Streak SRM 2": "", "PPC": ""}
    weapons = [Choice(name=name, ammo=ammo) for name, ammo in loads.items()]
    battery = Battery.of_weapons([*weapons, Choice(name="Ultra AC/5", mode=2), Choice(name="Medium Laser", count=3)])
    exact = Trial(battery, Ruleset(cluster=rule, **switches), target_number=8, distance=1)
    table = skirmish("classic", rules=exact.rules)
    table.dice, target = Dice(seed=4), target_off_sheet()
    volley = Volley(exact.shots, cluster_rule(exact.rules), Situation(range=1))
    damage, heads, throws = [], [], []
    for _ in range(PLAYS):
        table.dice.log.clear()
        volley.land(table, target)
        log = table.dice.log
        damage.append(sum(entry.damage for entry in log if isinstance(entry, WeaponFired)))
        heads.append(sum("the head" in entry.text for entry in log if isinstance(entry, Told)))
        rolls = [entry for entry in log if isinstance(entry, Roll)]
        throws.append(sum(rule != "pilot-die" or roll.kind != "cluster" for roll in rolls))

    spread, seen = exact.odds.damage, Counter(damage)
    assert seen.keys() <= set(spread)
    gaps = (sum(seen[n] for n in range(points + 1)) / PLAYS - spread.probability("<=", points) for points in spread)
    assert max(map(abs, gaps)) < 1.95 / sqrt(PLAYS)  # Kolmogorov and Smirnov, at one in a thousand
    assert_agrees(damage, exact.odds.mean_damage, spread.sd())
    for count, chance in enumerate(exact.head_hits, 1):
        assert_agrees([hits >= count for hits in heads], chance, sqrt(chance * (1 - chance)))
    assert_agrees(throws, exact.throws.mean, pstdev(throws))
    assert max(throws) <= exact.throws.most
