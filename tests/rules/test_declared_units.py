import contextlib
from collections import Counter
from random import Random

import msgspec
import pytest

from rules.alpha_strike.declarations import PHYSICAL_KINDS
from rules.core.dice import AskingDice, Dice, answer
from rules.core.errors import Refused
from rules.core.log import Advice, Roll
from rules.core.orders.referee import AreaDamage
from rules.registry import read_events, read_order, skirmish
from tabletop.catalog.starter import starter_designs
from tests.rules.alpha_strike.tables import card, game, give, rolls, strike
from tests.rules.declared_units import check_units_declared, give_call_signs


def designs_for(key):
    return [design for design in starter_designs() if design.game == key]


def random_alpha_strike_order(random, table):
    unit, target, third = random.sample(list(table.units), 3)
    attack = {"unit": unit, "target": target}
    nearby = [{"unit": target, "distance": 1}, {"unit": third, "distance": 3}]
    return random.choice(
        [
            {"order": "strike", "range": "short", **attack},
            {"order": "strike", "range": "medium", "visible": "part", "cover_unit": third, **attack},
            {"order": "strike", "range": "long", "weapon": "IF", "spotter": third, **attack},
            {"order": "physical", "kind": random.choice(PHYSICAL_KINDS), **attack},
            {"order": "area_attack", "unit": unit, "damage": 2, "radius": 2, "nearby": nearby},
            {"order": "move", "unit": unit, "mode": random.choice(["ground", "sprint", "jump"])},
            {"order": "board", "unit": unit, "carrier": random.choice([None, target])},
            {"order": "end_phase"},
            {"order": "end_turn"},
        ]
    )


def test_random_battles_of_alpha_strike_name_only_the_units_that_they_declare():
    """Classic's are checked with everything else about its random battles."""
    happened = Counter()
    for seed in range(30):
        random = Random(seed)
        table = game(*random.sample(designs_for("alpha-strike"), 5), variable_damage=seed % 2 == 0)
        give_call_signs(table)
        for _ in range(60):
            table.dice = Dice(random.getrandbits(32))
            with contextlib.suppress(Refused):
                read_order(random_alpha_strike_order(random, table), "alpha-strike").carry_out(table)
                check_units_declared(table)
                happened.update(type(entry).__name__ for entry in table.dice.log)
    assert {"Advice", "RollRead", "Remark", "Boarded", "Destroyed"} <= happened.keys()


@pytest.mark.parametrize(("key", "points"), [("classic", 120), ("alpha-strike", 6)])
def test_all_that_follows_area_damage_declares_the_unit_that_suffers_it(key, points):
    thrown = 0
    for seed in range(40):
        table = skirmish(key, *Random(seed).sample(designs_for(key), 2))
        table.dice = Dice(seed)
        AreaDamage(units=[1, 2], points=points).carry_out(table)
        declared = [entry.units for entry in table.dice.log[1:]]
        assert declared == sorted(declared)
        assert set(declared) == {(1,), (2,)}
        thrown += sum(isinstance(entry, Roll) for entry in table.dice.log)
    assert thrown


@pytest.mark.parametrize(("hidden", "is_shown"), [({1, 2}, False), ({1}, True), ({2}, True), (set(), True)])
def test_area_damage_is_told_while_any_unit_that_it_caught_can_be_seen(hidden, is_shown):
    table = game(card(), card())
    table.units[1].hidden = table.units[2].hidden = True
    AreaDamage(units=[1, 2], points=1).carry_out(table)
    assert table.dice.log[0].is_shown(hidden) is is_shown


def test_indirect_fire_concerns_the_spotter():
    table = game(card("IF2"), card(), card())
    give(table, "move", unit=3, mode="sprint")
    strike(table, weapon="IF", spotter=3)
    (advice,) = [entry for entry in table.dice.log if isinstance(entry, Advice)]
    assert advice.units == rolls(table, "to_hit")[0].units == (1, 2, 3)


def test_a_passenger_that_is_lost_betrays_its_carrier():
    table = game(card("IT4"), card(), card())
    give(table, "board", unit=3, carrier=1)
    give(table, "area_damage", units=[1], points=10)
    assert table.dice.log[-1].units == (3, 1)


def test_advice_that_was_stored_without_its_units_declares_none():
    (advice,) = read_events('[{"event": "Advice", "text": "Mind the gap."}]')
    assert (advice.text, advice.units) == ("Mind the gap.", ())


def test_an_answer_that_was_stored_without_its_units_still_fits():
    stored = msgspec.json.encode(answer(Roll("to_hit", "attack roll"), [9]))
    dice = AskingDice([None], [msgspec.json.decode(stored, type=Roll)])
    assert dice.roll("to_hit", "attack roll", about=(1, 2)).total == 9
