"""A Fire Lance's Sniper takes 2 off long range. The Marauder, unit 3, has a skill of 4."""

from fractions import Fraction

from rules.alpha_strike.odds import chance_to_hit
from rules.alpha_strike.weapon_attack import aim
from rules.classic.odds.volley import planned_odds
from rules.classic.weapons.plan import plan_shots
from rules.core.pilots.attack_rolls import AttackRolls
from rules.registry import read_order
from tests.rules.formations.support import CARDS, FIRE_LANCE, FIVE, SHEETS, assign, battle, lose


def test_the_classic_odds_count_a_bonus_until_it_lapses():
    table = battle(SHEETS, FIRE_LANCE, "fire-lance")
    fields = {"unit": 3, "target": 5, "weapons": [{"name": "PPC"}], "situation": {"range": 15}}
    order = read_order({"order": "fire", **fields}, SHEETS)

    def odds():
        [shot] = plan_shots(order.attack(table), order.weapons)
        return planned_odds(table.rules, shot)

    assign(table, 3, "sniper")
    assert odds() == (Fraction(26, 36), Fraction(260, 36))  # 6 or more, for 10 damage
    lose(table, 1, 2)
    assert odds() == (Fraction(15, 36), Fraction(150, 36))  # 8 or more


def test_the_alpha_strike_odds_count_a_bonus():
    table = battle(CARDS, FIRE_LANCE, "fire-lance")
    order = read_order({"order": "strike", "unit": 3, "target": 5, "range": "long"}, CARDS)
    assert chance_to_hit(aim(table, order)) == Fraction(10, 36)  # 9 or more, with the Atlas's TMM of 1
    assign(table, 3, "sniper")
    assert chance_to_hit(aim(table, order)) == Fraction(21, 36)  # 7 or more


def test_the_odds_say_that_they_leave_out_a_battle_lances_luck():
    table = battle(CARDS, FIVE, "battle-lance")
    note = AttackRolls(table, table.units[1], table.units[6]).beside_the_odds()
    assert note == "Before any use of Lucky (Battle Lance)."
