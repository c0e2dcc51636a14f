"""A name and a number that the players add, in both games."""

import pytest

from rules.core.errors import Refused
from tests.rules.alpha_strike import tables as cards
from tests.rules.weapons.firing_range import duel, fire, give, rolls, shot, told

LASER = "is-medium-laser"


def add(table, value=2, **fields):
    return give(table, "add_modifier", name="Smoke", value=value, **fields)


@pytest.mark.parametrize(
    ("fields", "needs"),
    [
        ({"unit": 1}, 6),
        ({"unit": 2}, 4),
        ({"unit": 2, "applies": "attacks-on"}, 6),
        ({"unit": 1, "applies": "physical-attacks"}, 4),
        ({"unit": 1, "applies": "piloting"}, 4),
        ({"force": 1, "applies": "weapon-attacks"}, 6),
        ({"force": 2}, 4),
        ({}, 6),
    ],
)
def test_it_counts_for_what_it_applies_to(fields, needs):
    table = duel(LASER)
    add(table, **fields)
    assert shot(table).target_number == needs


def test_it_is_named_in_the_log_and_the_working():
    table = duel(LASER)
    assert told(add(table, unit=1, until="turn")) == ["Smoke, on Atlas AS7-D: +2 to attacks until the end of turn 1"]
    assert rolls(fire(table), "to_hit")[0].modifiers[-1] == ("Smoke", 2)


def test_piloting_and_initiative():
    table = duel(LASER)
    add(table, applies="piloting")
    add(table, force=2, applies="initiative")
    assert rolls(give(table, "piloting_roll", rest=6, unit=1), "piloting")[0].target == 7
    table.battle.phase = "Initiative"
    give(table, "end_phase", {"initiative": [3, 4, 3, 3]})
    assert table.battle.initiative == [1, 2]


@pytest.mark.parametrize(
    ("fields", "counts"),
    [
        ({"until": "phase"}, [False, False, False, False]),
        ({"until": "turn"}, [True, False, False, False]),
        ({"until": "turn", "turns": 2}, [True, True, False, False]),
        ({"until": "battle"}, [True, True, True, False]),
        ({"until": "removed"}, [True, True, True, True]),
    ],
)
def test_it_lasts_until_it_says(fields, counts):
    table, seen = duel(LASER), []
    add(table, unit=1, **fields)
    for order in "end_phase", "end_turn", "end_turn":
        give(table, order)
        seen.append(shot(table).target_number == 6)
    table.units[1].stand_down()
    assert [*seen, shot(table).target_number == 6] == counts


def test_one_of_the_same_name_takes_its_place_and_can_be_removed():
    table = duel(LASER)
    add(table, unit=1)
    add(table, -1, unit=1)
    assert shot(table).target_number == 3
    give(table, "remove_modifier", unit=1, name="smoke")
    assert shot(table).target_number == 4
    with pytest.raises(Refused, match="no longer there"):
        give(table, "remove_modifier", unit=1, name="smoke")


@pytest.mark.parametrize(
    "fields",
    [{"value": 0}, {"applies": "initiative"}, {"until": "removed"}, {"unit": 1, "force": 1}, {"force": 9}],
)
def test_one_that_could_mean_nothing_is_refused(fields):
    with pytest.raises(Refused):
        add(duel(LASER), **fields)


def test_in_alpha_strike():
    table = cards.game(cards.card(), cards.card())
    cards.give(table, "add_modifier", name="Night", value=2)
    cards.give(table, "add_modifier", name="Dug in", value=1, unit=2, applies="attacks-on")
    cards.strike(table)
    assert cards.rolls(table, "to_hit")[0].modifiers[-2:] == (("Night", 2), ("Dug in", 1))
    assert cards.needed(table) == 4 + 1 + 2 + 1
