"""Units that share a design, and the log of one that has left."""

import pytest

from tabletop.catalog.starter import starter
from tabletop.play import access
from tabletop.play.undo import set_undone
from tests.campaign.test_money import begin_battle
from tests.factories import GameFactory, battle_path
from tests.played import after_a_battle, give, table_of
from tests.web.test_report import ATLAS, BLUE, MARAUDER, enlist


@pytest.fixture
def game():
    return GameFactory(blue=[starter("Atlas AS7-D"), starter("Locust LCT-1V")], green=[starter("Marauder MAD-3R")])


def names_in(campaign):
    return {number: unit.name for number, unit in table_of(campaign, 1).units.items()}


def test_a_unit_that_an_undo_brings_back_gives_way_to_the_one_that_took_its_name(game):
    removal = give(game, "dismiss", 1, unit=ATLAS)
    enlist(game, "Atlas AS7-D", 2)
    for _ in range(2):
        set_undone(game, access.GM, removal.number, True)
        assert (names_in(game)[4], names_in(game)[ATLAS]) == ("Atlas AS7-D", "Atlas AS7-D #2")
        set_undone(game, access.GM, removal.number, False)
        assert ATLAS not in names_in(game)


@pytest.mark.parametrize("viewer", [access.GM, BLUE])
def test_a_hidden_unit_gives_way_to_each_namesake_that_comes_into_sight(game, viewer):
    give(game, "set_hidden", 1, unit=MARAUDER, hidden=True)
    for _ in range(2):
        arrival = enlist(game, "Marauder MAD-3R", 1, viewer=viewer)
    names = names_in(game)
    assert [names[4], names[5], names[MARAUDER]] == ["Marauder MAD-3R", "Marauder MAD-3R #2", "Marauder MAD-3R #3"]
    give(game, "dismiss", 1, unit=MARAUDER)
    assert set_undone(game, viewer, arrival.number, True).undone


def test_an_arrival_can_be_undone_after_the_unit_was_numbered(game):
    ambush = enlist(game, "Jenner JR7-D", 2, hidden=True)
    enlist(game, "Jenner JR7-D", 1, viewer=BLUE)
    set_undone(game, access.GM, ambush.number, True)
    assert 4 not in names_in(game)


@pytest.mark.parametrize("in_a_campaign", [False, True])
@pytest.mark.parametrize("revealed", [False, True])
def test_the_past_of_a_removed_unit_is_told_if_it_left_in_sight(game, client_for, in_a_campaign, revealed):
    campaign = after_a_battle() if in_a_campaign else game
    battle = begin_battle(campaign) if in_a_campaign else 1
    enlist(campaign, "Jenner JR7-D", 2, battle, hidden=True)
    unit = campaign.counters["unit"]
    if revealed:
        give(campaign, "set_hidden", battle, unit=unit, hidden=False)
    name = table_of(campaign, battle).units[unit].name
    give(campaign, "dismiss", battle, unit=unit)
    log = client_for(campaign, BLUE).get(battle_path(campaign, "log/", battle)).text
    assert (f"{name} joins" in log, name in log) == (revealed, revealed)
