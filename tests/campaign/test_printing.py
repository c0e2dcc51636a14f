import pytest

from rules.classic.cluster_chart import cluster_columns, scattering_salvos
from rules.core.ruleset import Ruleset
from rules.registry import new_unit
from tabletop.catalog.starter import starter
from tests.factories import battle_path
from tests.played import LOCUST, PANTHER, TIMBER_WOLF, after_a_battle, give


def columns(name, **rules):
    return {column.size: column.hits for column in cluster_columns(new_unit(starter(name), 1, 1), Ruleset(**rules))}


def test_a_sheet_has_the_columns_of_its_own_weapons():
    assert columns("Atlas AS7-D") == {
        6: [2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6],
        20: [6, 6, 9, 12, 12, 12, 12, 16, 16, 20, 20],
    }
    assert columns("Awesome AWS-8Q") == {}


def test_a_squad_has_the_columns_that_it_needs_as_troopers_fall():
    assert list(columns("Elemental Battle Armor [Laser](Sqd5)")) == [2, 3, 4, 5, 6, 8, 10]


def test_the_columns_follow_the_rules_in_force():
    assert columns("Griffin GRF-1N", cluster="margin") == {10: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}
    assert list(columns("Hunchback HBK-4P", weapon_grouping=True)) == [2, 3, 4, 5, 6]


def test_the_big_red_die_has_dice_and_no_table():
    (salvo,) = scattering_salvos(new_unit(starter("Griffin GRF-1N"), 1, 1), Ruleset(cluster="big-red-die"))
    assert (columns("Griffin GRF-1N", cluster="big-red-die"), salvo.groups(salvo.size)) == ({}, (5, 5))


@pytest.mark.parametrize(
    ("state", "shown"), [("current", "right torso: destroyed"), ("clean", "right torso: armour 10")]
)
def test_a_sheet_prints_clean_or_with_its_damage(state, shown, client_for):
    campaign = after_a_battle()
    text = client_for(campaign).get(battle_path(campaign, f"print/?unit={PANTHER}&state={state}")).text
    assert (text.count('class="paper'), shown in text) == (1, True)


def test_hidden_units_and_the_sheets_of_wrecks_are_printed_only_when_asked_for(client_for):
    campaign = after_a_battle()
    give(campaign, "set_hidden", unit=TIMBER_WOLF, hidden=True)

    def paper(query=""):
        return client_for(campaign).get(f"/c/{campaign.slug}/print/?{query}").text.partition('class="paper')[2]

    assert ("Mad Cat" in paper(), "Mad Cat" in paper("hidden=true")) == (False, True)
    assert (paper().count("paper record"), "<h2>Locust" in paper(f"unit={LOCUST}")) == (3, True)
