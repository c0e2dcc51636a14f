import pytest

from rules.core.errors import Refused
from rules.core.log import Roll
from rules.core.ruleset import Ruleset
from rules.registry import read_order, skirmish
from tabletop.catalog.starter import starter


def duel(game, target, beginner):
    return skirmish(game, starter("Marauder MAD-3R", game), starter(target, game), rules=Ruleset(beginner=beginner))


def give(table, order, **fields):
    read_order({"order": order, **fields}, table.game.key).carry_out(table)


@pytest.mark.parametrize("beginner", [False, True])
def test_firing_builds_heat_only_in_the_full_game(beginner):
    table = duel("classic", "Atlas AS7-D", beginner)
    give(table, "fire", unit=1, target=2, weapons=[{"name": "PPC"}] * 2, situation={"range": 5})
    assert table.units[1].heat_forecast().level == (0 if beginner else 2 * 10 - 16)


@pytest.mark.parametrize("beginner", [False, True])
@pytest.mark.parametrize(
    ("game", "target", "order", "fields"),
    [
        ("classic", "Locust LCT-1V", "damage", {"unit": 2, "location": "CT", "amount": 12}),
        ("classic", "SRM Carrier", "damage", {"unit": 2, "location": "FR", "amount": 14}),
        ("alpha-strike", "Atlas AS7-D", "area_damage", {"units": [2], "points": 11}),
    ],
)
def test_damaged_structure_risks_a_critical_hit_only_in_the_full_game(game, target, order, fields, beginner):
    table = duel(game, target, beginner)
    give(table, order, **fields)
    is_rolled = any(isinstance(entry, Roll) and entry.kind == "critical" for entry in table.dice.log)
    is_offered = game == "classic" and bool(table.units[2].checks_offered)
    assert (is_rolled or is_offered) is not beginner


def test_a_card_cannot_overheat():
    with pytest.raises(Refused, match="overheat"):
        give(duel("alpha-strike", "Atlas AS7-D", True), "strike", unit=1, target=2, range="short", overheat=1)
