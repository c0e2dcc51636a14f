import pytest

from rules.alpha_strike.heat import HeatReceived
from rules.alpha_strike.odds import chance_to_hit, outlook
from rules.alpha_strike.orders.turn import PhysicalAttack, WeaponAttack
from rules.alpha_strike.physical_attack import wind_up
from rules.alpha_strike.weapon_attack import aim
from rules.core.documents import document_of
from rules.core.errors import Refused
from tests.rules.alpha_strike.tables import (
    MISS,
    advice,
    card,
    end_turn,
    game,
    give,
    lost,
    needed,
    physical,
    sheet,
    strike,
    tank,
)


def waiting(table):
    return [unit.number for unit in table.game.yet_to_act(table)]


def test_the_loser_of_the_initiative_moves_and_attacks_first():
    table = game(card(), card(), card())
    table.battle.phase = "Initiative"
    give(table, "end_phase", {"initiative": [6, 6, 1, 1]})
    assert waiting(table) == [2, 1, 3]
    give(table, "move", unit=3, mode="sprint")
    give(table, "move_rest", force=1)
    assert waiting(table) == [2]
    give(table, "end_phase")
    assert waiting(table) == [2, 1]
    strike(table, unit=2, target=1)
    give(table, "hold_fire", unit=1)
    assert waiting(table) == []


def test_a_second_attack_is_warned_of_and_carried_out():
    table = game(card(), card(armor=9))
    strike(table)
    physical(table, "standard")
    assert (lost(table), "already attacked" in advice(table)) == (5, True)


def test_the_dying_shoot_back_with_their_full_values():
    table = game(card(damage="7"), card(armor=5, structure=3))
    strike(table, {"critical": [3, 3]})
    strike(table)
    strike(table, unit=2, target=1)
    assert (sheet(table)["destroyed"], lost(table, 1)) == (True, 3)
    end_turn(table)
    with pytest.raises(Refused, match="destroyed"):
        strike(table, unit=2, target=1)


def test_an_mp_hit_lowers_the_tmm_only_after_the_end_phase():
    table = game(card(), card(armor=9))
    give(table, "mark_critical", unit=2, critical="mp")
    strike(table)
    assert needed(table) == 5
    end_turn(table)
    strike(table)
    assert needed(table) == 4


def test_without_phases_a_hit_takes_effect_at_once():
    table = game(card(damage="10"), card())
    table.battle.phased = False
    strike(table)
    assert table.units[2].is_out


@pytest.mark.parametrize(
    ("before", "criticals", "water", "overheat", "after"),
    [
        (0, [], "dry", 2, 2),
        (2, [], "dry", 0, 2),
        (0, [], "wading", 2, 1),
        (1, ["engine"], "dry", 1, 3),
        (3, ["engine"], "dry", 1, 4),
    ],
)
def test_heat_after_firing_hit_or_miss(before, criticals, water, overheat, after):
    table = game(card(overheat=2), card())
    give(table, "mark", unit=1, heat=before, criticals=criticals)
    give(table, "enter_water", unit=1, water=water)
    strike(table, {"to_hit": MISS}, overheat=overheat)
    assert sheet(table, 1)["heat"] == before
    end_turn(table)
    assert sheet(table, 1)["heat"] == after


def test_a_turn_without_a_weapon_attack_sheds_all_heat():
    table = game(card(), card())
    give(table, "mark", unit=1, heat=3)
    physical(table, "standard")
    end_turn(table)
    assert sheet(table, 1)["heat"] == 0


def test_heat_weapons_add_two_a_turn_at_most():
    table = game(card("HT2/2/2", damage="1"), card())
    strike(table)
    strike(table)
    end_turn(table)
    assert sheet(table)["heat"] == 2


def test_a_unit_that_shuts_down_misses_one_turn():
    table = game(card(overheat=4), card(armor=20))
    strike(table, overheat=4)
    end_turn(table)
    with pytest.raises(Refused, match="shut down"):
        strike(table)
    end_turn(table)
    assert table.units[1].conditions() == []


def test_a_stunned_crew_misses_the_next_turn_only():
    table = game(card(), tank(armor=20))
    give(table, "mark_critical", unit=2, critical="crew-stunned")
    assert 2 in waiting(table)
    end_turn(table)
    strike(table)
    assert (needed(table), waiting(table)) == (0, [])
    end_turn(table)
    assert 2 in waiting(table)


@pytest.mark.parametrize(("faces", "destroyed"), [([6, 6], True), ([6, 5], False)])
def test_a_damaged_fuel_engine_adds_no_heat_but_may_explode(faces, destroyed):
    table = game(card("EE"), card())
    give(table, "mark", unit=1, criticals=["engine"])
    strike(table)
    end_turn(table, {"heat": faces})
    assert (sheet(table, 1)["heat"], table.units[1].is_out) == (0, destroyed)


@pytest.mark.parametrize(
    ("marks", "option", "withdraws"),
    [
        ({"armor": 0, "structure": 3}, True, True),
        ({"armor": 0, "structure": 3}, False, False),
        ({"armor": 0, "structure": 4}, True, False),
        ({"criticals": ["weapon"] * 4}, True, True),
        ({"criticals": ["mp"] * 3}, True, True),
    ],
)
def test_forced_withdrawal(marks, option, withdraws):
    table = game(card(), forced_withdrawal=option)
    give(table, "mark", unit=1, **marks)
    end_turn(table)
    assert ("crippled" in table.units[1].conditions()) == withdraws


def test_a_hit_that_must_kill_has_the_chance_of_the_hit_and_the_odds_change_nothing():
    table = game("Atlas AS7-D", "Locust LCT-1V")
    before = [document_of(unit) for unit in table.fielded()]
    shot = aim(table, WeaponAttack(unit=1, target=2, range="short"))
    assert (chance_to_hit(shot) * 36, outlook(shot).kill) == (21, pytest.approx(21 / 36))
    assert ([document_of(unit) for unit in table.fielded()], table.dice.log) == (before, [])


def test_the_chance_of_a_kill_counts_critical_hits():
    """Only a 2 or a 12 on the one critical roll kills, and a first-edition attack has no natural 12."""
    table = game(card(), card(armor=0), alpha_strike="first-edition")
    blow = wind_up(table, PhysicalAttack(unit=1, target=2, target_number=2))
    assert outlook(blow, trials=3000).kill == pytest.approx(2 / 36, abs=0.015)


def test_the_log_promises_no_more_heat_than_a_turn_allows():
    table = game(card("HT3/3/3"), card(armor=9))
    strike(table)
    assert [entry.levels for entry in table.dice.log if isinstance(entry, HeatReceived)] == [2]
    strike(table)
    assert not any(isinstance(entry, HeatReceived) for entry in table.dice.log)


def test_an_attack_from_a_stale_screen_is_refused():
    table = game(card(), card(armor=9))
    strike(table, turn=1, attacks_made=0)
    with pytest.raises(Refused, match="just attacked"):
        strike(table, turn=1, attacks_made=0)
    end_turn(table)
    with pytest.raises(Refused, match="meant for turn 1"):
        strike(table, turn=1, attacks_made=0)
    assert table.units[2].card.armor == 6
