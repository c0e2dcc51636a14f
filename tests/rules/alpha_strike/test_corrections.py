"""What is marked by hand, rubbed out or worn off, and what a spotter costs whichever unit attacks first."""

import pytest

from rules.core.phase import Phase
from tests.rules.alpha_strike.tables import MISS, advice, card, end_turn, game, give, needed, sheet, strike, tank


@pytest.mark.parametrize(("level", "after"), [(2, 2), (4, 0)])
def test_heat_marked_before_combat_is_kept_but_a_shutdown_ends(level, after):
    table = game(card())
    table.battle.phase = Phase.MOVEMENT
    give(table, "mark_heat", unit=1, level=level)
    end_turn(table)
    assert sheet(table, 1)["heat"] == after


@pytest.mark.parametrize(
    ("order", "fields"), [("mark", {"criticals": ["engine"]}), ("enter_water", {"water": "wading"})]
)
def test_heat_marked_after_firing_is_neither_raised_nor_cooled(order, fields):
    table = game(card(), card())
    give(table, order, unit=1, **fields)
    strike(table, {"to_hit": MISS})
    give(table, "mark_heat", unit=1, level=1)
    end_turn(table)
    assert sheet(table, 1)["heat"] == 1


@pytest.mark.parametrize(
    ("order", "fields"), [("clear_critical", {"critical": "destroyed"}), ("mark", {"criticals": []})]
)
def test_rubbing_out_a_carriers_destruction_brings_back_riders_that_have_no_fatal_damage(order, fields):
    table = game(card("OMNI,IT4"), card(), card("MEC", unit_type="BA"), card(unit_type="CI"))
    for passenger in 3, 4:
        give(table, "board", unit=passenger, carrier=1)
    give(table, "mark_pips", unit=4, track="structure", left=0)
    give(table, "mark_critical", unit=1, critical="destroyed")
    assert table.units[3].is_destroyed
    give(table, order, unit=1, **fields)
    assert [table.units[number].is_destroyed for number in (1, 3, 4)] == [False, False, True]


def test_crew_stunned_leaves_the_card_with_the_stun():
    table = game(card(), tank())
    for critical in "crew-stunned", "weapon":
        give(table, "mark_critical", unit=2, critical=critical)
    end_turn(table)
    assert sheet(table)["criticals"] == ["crew-stunned", "weapon"]
    end_turn(table)
    assert (sheet(table)["criticals"], table.units[2].criticals_in_effect) == (["weapon"], ["weapon"])


@pytest.mark.parametrize("first", ["spotter", "indirect"])
def test_a_spotter_that_attacks_adds_one_to_both_attacks_in_either_order(first):
    table, numbers = game(card("IF2"), card(), card()), {}
    attacks = {
        "spotter": {"unit": 3, "spotting": first == "spotter"},
        "indirect": {"weapon": "IF", "spotter": 3, "spotter_attacks": first == "indirect"},
    }
    for name in sorted(attacks, key=lambda name: name != first):
        strike(table, {"to_hit": MISS}, **attacks[name])
        numbers[name] = needed(table)
        assert not advice(table)
    assert numbers == {"spotter": 4 + 1 + 1, "indirect": 4 + 1 + 1 + 1}


def test_a_spotter_that_was_said_to_attack_costs_the_next_indirect_attack_untold():
    table = game(card("IF2"), card(), card(), card("IF2"))
    strike(table, {"to_hit": MISS}, weapon="IF", spotter=3, spotter_attacks=True)
    strike(table, {"to_hit": MISS}, unit=4, weapon="IF", spotter=3)
    assert needed(table) == 4 + 1 + 1 + 1


def test_a_spotter_that_was_to_hold_its_fire_is_warned():
    table = game(card("IF2"), card(), card())
    strike(table, {"to_hit": MISS}, weapon="IF", spotter=3)
    strike(table, {"to_hit": MISS}, unit=3)
    assert "would not attack" in advice(table)
