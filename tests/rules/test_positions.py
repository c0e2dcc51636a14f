"""Woods are kept on the unit, and range and what lies between on the pair until either moves."""

import pytest

from rules.core.dice import ScriptedDice
from rules.core.log import Roll
from rules.core.position import Sight
from rules.core.sightings import sight_between
from rules.registry import read_order, skirmish
from tabletop.catalog.starter import starter

ATLAS, MARAUDER, GRIFFIN = 1, 2, 3


class Field:
    def __init__(self, game="classic"):
        self.game = game
        self.table = skirmish(
            game, *(starter(name, game) for name in ("Atlas AS7-D", "Marauder MAD-3R", "Griffin GRF-1N"))
        )

    def give(self, order, rest=1, **fields):
        """Returns the number that the first roll needed. Every attack misses."""
        self.table.dice = ScriptedDice(rest=rest)
        read_order({"order": order, **fields}, self.game).carry_out(self.table)
        return next((entry.target for entry in self.table.dice.log if isinstance(entry, Roll)), None)

    def fire(self, unit, target, **situation):
        weapons = [{"name": "Medium Laser"}]
        return self.give("fire", unit=unit, target=target, weapons=weapons, situation={"range": 3} | situation)

    def sight(self, unit, target):
        return sight_between(self.table, self.table.units[unit], self.table.units[target])

    def next_turn(self):
        self.table.battle.turn += 1
        for unit in self.table.units.values():
            unit.new_turn()


@pytest.fixture
def field():
    return Field()


def test_woods_count_for_every_attacker_and_only_once(field):
    field.give("enter_woods", unit=GRIFFIN, woods=2)
    assert field.fire(ATLAS, GRIFFIN) == 4 + 2
    assert field.fire(MARAUDER, GRIFFIN, target_woods=1) == 4 + 2
    assert field.give("physical", rest=3, unit=ATLAS, target=GRIFFIN, kind="kick") == 5 - 2 + 2


def test_woods_count_once_in_alpha_strike():
    field = Field("alpha-strike")
    field.give("enter_woods", unit=GRIFFIN, woods=1)
    assert field.give("strike", unit=ATLAS, target=GRIFFIN, range="short") == 4 + 2 + 1
    assert field.give("strike", unit=MARAUDER, target=GRIFFIN, range="short", woods=True) == 4 + 2 + 1
    assert field.sight(GRIFFIN, MARAUDER) == Sight(bracket="short", woods=1)
    field.give("move", unit=MARAUDER, mode="ground")
    assert field.sight(GRIFFIN, MARAUDER) is None


@pytest.mark.parametrize(("mode", "hexes", "woods"), [("stationary", 0, 1), ("walked", 0, 1), ("walked", 1, 0)])
def test_a_unit_keeps_its_woods_until_it_leaves_its_hex(field, mode, hexes, woods):
    field.give("enter_woods", unit=ATLAS, woods=1)
    field.give("move", unit=ATLAS, mode="walked", hexes=2)
    assert field.table.units[ATLAS].position.woods == 1
    field.next_turn()
    field.give("move", unit=ATLAS, mode=mode, hexes=hexes)
    assert field.table.units[ATLAS].position.woods == woods


def test_the_return_shot_has_the_range_and_the_woods_but_its_own_side_and_cover(field):
    field.fire(ATLAS, MARAUDER, woods=1, side="rear", cover=True)
    assert field.sight(MARAUDER, ATLAS) == Sight(hexes=3, woods=1)
    assert field.sight(GRIFFIN, ATLAS) is None
    field.fire(MARAUDER, ATLAS, range=4)
    assert field.sight(ATLAS, MARAUDER) == Sight(hexes=4, side="rear", cover=True)


@pytest.mark.parametrize("mover", [ATLAS, MARAUDER])
def test_a_move_by_either_outdates_the_range(field, mover):
    field.fire(ATLAS, MARAUDER)
    field.give("move", unit=GRIFFIN, mode="walked", hexes=1)
    assert field.sight(ATLAS, MARAUDER).hexes == 3
    field.give("move", unit=mover, mode="walked", hexes=1)
    assert field.sight(ATLAS, MARAUDER) is None


@pytest.mark.parametrize(("turns_unrecorded", "is_kept"), [(0, True), (1, False)])
def test_the_range_outlasts_a_turn_only_if_both_are_known_to_have_stood_still(field, turns_unrecorded, is_kept):
    field.fire(ATLAS, MARAUDER)
    for _ in range(1 + turns_unrecorded):
        field.next_turn()
    field.give("move", unit=ATLAS, mode="stationary")
    assert field.sight(ATLAS, MARAUDER) is None
    field.give("move", unit=MARAUDER, mode="stationary")
    assert (field.sight(ATLAS, MARAUDER) is not None) == is_kept


def test_a_push_takes_the_targets_hex(field):
    field.give("enter_woods", unit=MARAUDER, woods=1)
    field.fire(MARAUDER, ATLAS, range=1)
    field.give("physical", rest=6, unit=ATLAS, target=MARAUDER, kind="push")
    assert [field.table.units[unit].position.woods for unit in (ATLAS, MARAUDER)] == [1, 0]
    assert field.sight(ATLAS, MARAUDER) is None
