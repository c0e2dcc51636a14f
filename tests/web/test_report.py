"""The report and the chart, when units come late, leave, lie hidden or are marked by mistake."""

import re

import pytest

from rules.campaign.orders.muster import Enlist
from rules.core.errors import Refused
from rules.core.phase import Phase
from rules.core.standings import full_strength, standings
from tabletop.catalog.starter import starter
from tabletop.models import Battle
from tabletop.play import access, door
from tabletop.play.undo import set_undone
from tests.campaign.test_money import begin_battle
from tests.factories import GameFactory, battle_path
from tests.played import after_a_battle, give, table_of
from tests.web.test_dashboard import every_die_shows_3, text_of  # noqa: F401
from tests.web.test_hiding import shoot

ATLAS, LOCUST, MARAUDER = 1, 2, 3
BLUE = access.player(1)


@pytest.fixture
def game():
    return GameFactory(blue=[starter("Atlas AS7-D"), starter("Locust LCT-1V")], green=[starter("Marauder MAD-3R")])


def enlist(game, name, force, battle=1, viewer=access.GM, hidden=False):
    design = starter(name)
    return door.give(
        game, battle, Enlist(force=force, kind=design.kind, blueprint=design.blueprint, hidden=hidden), viewer
    )


def report_of(game, client_for):
    return text_of(client_for(game, access.SPECTATOR).get(battle_path(game, "report/")))


def test_a_reinforcement_joins_the_chart_in_the_turn_that_it_comes(game, client_for):
    give(game, "end_turn", 1)
    before = standings(table_of(game, 1))[:2]
    enlist(game, "Atlas AS7-D", 2)
    table = table_of(game, 1)
    assert standings(table)[:2] == before
    assert standings(table)[-1].points[2] == full_strength(table)[2] == before[0].points[2] + 1897
    assert "The lead changes" not in report_of(game, client_for)


def test_a_loss_that_was_corrected_is_no_turning_point(game, client_for):
    give(game, "mark", 1, unit=LOCUST, destroyed=True)
    give(game, "mark", 1, unit=LOCUST, destroyed=False)
    assert "is lost" not in report_of(game, client_for)
    for unit in MARAUDER, LOCUST:
        give(game, "mark", 1, unit=unit, destroyed=True)
    report = report_of(game, client_for)
    assert re.search(r"First loss\W+Marauder MAD-3R is lost", report)
    assert report.count("Locust LCT-1V is lost") == 1


@pytest.mark.usefixtures("every_die_shows_3")
def test_a_removed_unit_keeps_its_line_so_that_dealt_and_taken_agree(game, client_for):
    shoot(game, MARAUDER, ATLAS)
    give(game, "dismiss", 1, unit=MARAUDER)
    report = report_of(game, client_for)
    assert ("Atlas AS7-D 0 5 0" in report, "Marauder MAD-3R removed 5 0 0" in report) == (True, True)


@pytest.mark.usefixtures("every_die_shows_3")
def test_area_damage_can_be_the_heaviest_blow(game, client_for):
    give(game, "area_damage", 1, units=[ATLAS, MARAUDER], points=10, cause="Long Tom")
    assert re.search(
        r"Heaviest blow\W+Long Tom: 10 damage to each unit caught \(20 in all\)", report_of(game, client_for)
    )


def test_a_side_that_is_wholly_hidden_rolls_for_initiative(game):
    Battle.objects.update(phase=Phase.INITIATIVE)
    give(game, "set_hidden", 1, unit=MARAUDER, hidden=True)
    give(game, "end_phase", 1)
    assert sorted(table_of(game, 1).battle.initiative) == [1, 2]


@pytest.mark.parametrize("by_attacking", [False, True])
def test_a_unit_whose_name_was_taken_while_it_was_hidden_gets_another(game, by_attacking):
    give(game, "set_hidden", 1, unit=MARAUDER, hidden=True)
    enlist(game, "Marauder MAD-3R", 1, viewer=BLUE)
    if by_attacking:
        shoot(game, MARAUDER, ATLAS)
    else:
        give(game, "set_hidden", 1, unit=MARAUDER, hidden=False)
    assert [table_of(game, 1).units[unit].name for unit in (4, MARAUDER)] == ["Marauder MAD-3R", "Marauder MAD-3R #2"]


def test_a_unit_added_to_a_battle_takes_no_name_from_the_roster():
    campaign = after_a_battle()
    give(campaign, "charge_prices", charged=False)
    enlist(campaign, "Atlas AS7-D", 1, begin_battle(campaign))
    assert table_of(campaign).units[7].name == "Atlas AS7-D #2"


def test_neither_hidden_units_nor_an_undone_removal_overfill_a_battle(game, monkeypatch):
    for module in "tabletop.storage.store", "rules.campaign.orders.muster":
        monkeypatch.setattr(f"{module}.MOST_UNITS", 3)
    removal = give(game, "dismiss", 1, unit=LOCUST)
    enlist(game, "Locust LCT-1V", 2, hidden=True)
    with pytest.raises(Refused, match="at most 3 units"):
        enlist(game, "Locust LCT-1V", 1, viewer=BLUE)
    with pytest.raises(Refused, match="at most 3 units"):
        set_undone(game, access.GM, removal.number, True)
    assert len(table_of(game, 1).units) == 3


def test_an_ending_is_not_redone_over_a_unit_that_has_joined_since(game):
    ending = give(game, "finish_battle", 1)
    set_undone(game, access.GM, ending.number, True)
    enlist(game, "Locust LCT-1V", 2)
    with pytest.raises(Refused):
        set_undone(game, access.GM, ending.number, False)


def test_a_hidden_unit_that_has_been_sold_can_be_revealed_in_its_battle(game, client_for):
    give(game, "set_hidden", 1, unit=LOCUST, hidden=True)
    give(game, "finish_battle", 1)
    give(game, "begin_campaign")
    give(game, "sell_unit", unit=LOCUST)
    assert "Locust" not in report_of(game, client_for)
    reveal = give(game, "set_hidden", 1, unit=LOCUST, hidden=False)
    assert "Locust" in report_of(game, client_for)
    set_undone(game, access.GM, reveal.number, True)
    assert "Locust" not in report_of(game, client_for)
