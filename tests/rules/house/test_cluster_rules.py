from collections import Counter
from fractions import Fraction

import pytest

from rules.classic.cluster import ClusterRule, cluster_rule
from rules.classic.salvo import Salvo
from rules.core.dice import ScriptedDice
from rules.core.log import Modifier, Roll
from rules.core.odds.exact import chances
from rules.core.ruleset import Rule, Ruleset
from rules.house import in_force, rulings

KEYS = [rule.key for rule in ClusterRule.kinds()]
ARTEMIS = (Modifier("Artemis IV", 2),)
AMS = (Modifier("anti-missile system", -4),)


def needing(number, **figures):
    return Salvo(name="Weapon", modifiers=(Modifier("gunnery", number),), **figures)


def lrm(size, number=8, **figures):
    return needing(number, damage=1, size=size, group=5, scatters=True, **figures)


def land(salvo, to_hit, cluster_dice=(), **rules):
    """Fire with these faces, all of which must be used."""
    dice = ScriptedDice({"to_hit": to_hit, "cluster": cluster_dice})
    rule = cluster_rule(Ruleset(**rules))
    landing = rule.land(dice, rule.prepare(salvo), rule.open_volley(dice))
    dice.check_all_thrown()
    assert sum(entry.count for entry in dice.log if isinstance(entry, Roll)) == len(to_hit) + len(cluster_dice)
    return landing


def mean_damage(salvo, **rules):
    rule = cluster_rule(Ruleset(**rules))
    return sum(damage * chance for damage, chance in chances(lambda dice: rule.land(dice, salvo).damage).items())


def test_twelve_missiles_land_as_five_five_and_two():
    assert land(lrm(20), [4, 4], [3, 4]).groups == (5, 5, 2)


def test_a_miss_makes_no_cluster_roll():
    assert land(lrm(20), [4, 3]).groups == ()


def test_the_modified_cluster_roll_stays_on_the_table():
    assert land(lrm(20, cluster_modifiers=ARTEMIS), [4, 4], [6, 6]).hits == 20
    assert land(lrm(20, cluster_modifiers=AMS), [4, 4], [1, 2]).hits == 6


def test_a_size_with_no_column_is_rolled_in_two_parts():
    assert land(lrm(36), [4, 4], [3, 4, 6, 6]).hits == 18 + 6
    assert land(lrm(31), [4, 4], [3, 4]).hits == 18 + 1


def test_the_fairer_table_has_every_size():
    assert land(lrm(36), [4, 4], [3, 4], cluster="fairer").hits == 22


def test_no_cluster_roll_still_takes_modifiers():
    assert land(lrm(20), [4, 4], cluster="fixed").hits == 12
    assert land(lrm(20, cluster_modifiers=ARTEMIS), [4, 4], cluster="fixed").hits == 16


def test_the_log_says_what_stood_in_for_the_cluster_roll():
    dice = ScriptedDice({"to_hit": [4, 4]})
    cluster_rule(Ruleset(cluster="fixed")).land(dice, lrm(20, cluster_modifiers=AMS))
    assert dice.log[-1].sentence({}) == "The cluster roll counts as 8, −4 for anti-missile system"


def test_the_pilot_die_counts_in_both_rolls():
    assert land(lrm(20), [5, 3], [4], cluster="pilot-die").hits == 16
    assert land(lrm(20), [3, 5], [1], cluster="pilot-die").hits == 9


def test_a_shared_pilot_die_is_thrown_before_the_weapon_die():
    assert land(lrm(20), [5, 3], [4], cluster="pilot-die", shared_pilot_die=True).hits == 16
    assert land(lrm(20), [5, 2], cluster="pilot-die", shared_pilot_die=True).hits == 0


@pytest.mark.parametrize(("faces", "hits"), [([1, 2], 0), ([2, 2], 2), ([4, 4], 10), ([6, 6], 18)])
def test_margin_of_success(faces, hits):
    assert land(lrm(20), faces, cluster="margin").hits == hits


def test_cluster_modifiers_add_to_the_margin():
    assert land(lrm(20, cluster_modifiers=ARTEMIS), [1, 2], cluster="margin").hits == 4


def test_the_big_red_die_throws_a_remainder_last():
    atm = needing(7, damage=3, size=9, group=5, scatters=True)
    dice = ScriptedDice({"to_hit": [3, 4, 1, 6, 2, 5, 4]})
    assert cluster_rule(Ruleset(cluster="big-red-die")).land(dice, atm).groups == (5, 5, 5, 2)
    assert dice.log[0].colors == ("red", *["white"] * 5, "spare")
    assert dice.log[0].picked == (1, 3, 5, 6)


@pytest.mark.parametrize(("cluster_modifier", "to_hit"), [(2, -1), (3, -1), (-4, 2), (-2, 1), (-1, 0), (1, 0)])
def test_the_big_red_die_converts_cluster_modifiers(cluster_modifier, to_hit):
    salvo = lrm(20, cluster_modifiers=(Modifier("any", cluster_modifier),))
    assert cluster_rule(Ruleset(cluster="big-red-die")).prepare(salvo).target_number == 8 + to_hit


def test_the_red_die_and_the_first_white_one_jam_a_cannon():
    ultra = needing(7, damage=5, size=2, scatters=True, jams_on=2)
    assert land(ultra, [1, 1, 6], cluster="big-red-die")[:3] == (1, (5,), True)
    assert not land(ultra, [1, 6, 1], cluster="big-red-die").jammed


def test_the_big_red_die_raises_average_damage():
    assert mean_damage(lrm(15, 7)) == Fraction(133, 24)
    assert mean_damage(lrm(15, 7), cluster="big-red-die") == Fraction(35, 4)


def test_white_dice_can_be_counted_one_at_a_time():
    rule, salvo = cluster_rule(Ruleset(cluster="big-red-die")), lrm(12)
    in_parts = Counter()
    for red in range(1, 7):
        step = lambda dice, red=red: sum(rule.land(dice, part, red).damage for part in rule.parts(salvo))  # noqa: E731
        in_parts.update({damage: chance / 6 for damage, chance in chances(step).items()})
    assert in_parts == chances(lambda dice: rule.land(dice, salvo).damage)


@pytest.mark.parametrize("key", KEYS)
def test_a_streak_is_all_or_nothing_under_every_rule(key):
    streak = needing(8, damage=2, size=6, streak=True)
    assert land(streak, [4, 4], cluster=key).groups == (2,) * 6
    assert land(streak, [4, 3], cluster=key).groups == ()
    assert land(streak.but(cluster_modifiers=AMS), [4, 4], cluster=key).hits == 4


@pytest.mark.parametrize("key", KEYS)
def test_a_laser_rolls_as_usual_under_every_rule(key):
    assert mean_damage(needing(8, damage=5), cluster=key) == 5 * Fraction(15, 36)


def test_a_glancing_blow_halves_damage_or_lowers_the_cluster_roll():
    assert land(needing(8, damage=15), [4, 4], glancing_blow=True)[1:4] == ((7,), False, -2)
    assert land(needing(8, damage=15), [4, 5], glancing_blow=True)[1:4] == ((15,), False, 0)
    assert land(lrm(20), [4, 4], [3, 4], glancing_blow=True).hits == 6
    assert land(needing(8, damage=2, size=6, streak=True), [4, 4], glancing_blow=True).damage == 12


def test_a_direct_blow_adds_for_each_full_three_and_at_most_doubles():
    assert land(needing(5, damage=10), [6, 5], direct_blow=True)[1:5] == ((12,), False, 2, 2)
    assert land(needing(5, damage=10), [3, 4], direct_blow=True).damage == 10
    assert land(needing(3, damage=2), [6, 6], direct_blow=True).damage == 4
    assert land(lrm(20, 5), [4, 4], [3, 4], direct_blow=True).hits == 16


@pytest.mark.parametrize("key", ["margin", "big-red-die"])
def test_blows_skip_cluster_weapons_where_there_is_no_plain_roll(key):
    blows = {"cluster": key, "glancing_blow": True, "direct_blow": True}
    assert mean_damage(lrm(10, 6), **blows) == mean_damage(lrm(10, 6), cluster=key)
    assert land(needing(8, damage=10), [4, 4], **blows).damage == 5


def test_an_unknown_rule_is_refused_with_the_choices():
    with pytest.raises(ValueError, match=r"no cluster rule called “box-of-death”. Choose from standard, .*big-red-die"):
        Ruleset(cluster="box-of-death")


def test_an_option_counts_only_with_its_rule():
    assert in_force(Ruleset(flat_lrm_range=True)) == []
    assert in_force(Ruleset(cluster="big-red-die", flat_lrm_range=True)) == ["Flat LRM range", "The Big Red Die"]


def test_a_ruling_is_given_only_where_both_rules_are_chosen():
    assert list(rulings(Ruleset(cluster="big-red-die"))) == []
    assert list(rulings(Ruleset(cluster="big-red-die", weapon_grouping=True))) == [
        ("The Big Red Die", "Weapon grouping", "Each linked weapon is one white die.")
    ]


@pytest.mark.parametrize("rule", Rule.kinds())
def test_every_rule_explains_itself_and_rules_only_on_rules_that_exist(rule):
    assert rule.summary.endswith(".")
    assert rule.credit
    assert set(rule.rulings) <= {other.key for other in Rule.kinds()}
    assert (rule.slot or rule.key) in Ruleset.__struct_fields__
