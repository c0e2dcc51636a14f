"""The chronicle tells what a spectator may know, and its file can be posted anywhere."""

import re

import pytest

from rules.core.documents import document_of
from rules.scenario.shipped import SCENARIOS
from tabletop.play import access
from tabletop.play.undo import set_undone
from tabletop.storage.ledger import balances
from tabletop.web.chronicle.balances import balances_over_time
from tests.campaign import contracts
from tests.campaign.careers import with_careers
from tests.campaign.forms import page
from tests.campaign.test_hidden_money import buy_hidden
from tests.played import ATLAS, HUNCHBACK, PANTHER, TIMBER_WOLF, after_a_battle, give, mustered

BLUE = access.player(1)


def story(client_for, game):
    """Blue has settled up and signed a contract, and Green has buried a pilot."""
    campaign = with_careers(PANTHER, game=game)
    client = client_for(campaign)
    if game == "classic":
        give(campaign, "mark", unit=HUNCHBACK, pilot_hits=6)
    else:
        give(campaign, "set_fate", unit=HUNCHBACK, fate="killed")
    for force in 1, 2:
        contracts.settle(client, campaign, force)
    give(campaign, "use_contracts", book="hinterlands")
    contracts.sign(client, campaign, contracts.offer(campaign))
    give(campaign, "write_notes", notes="<script>alert(1)</script> Rain")
    return campaign


@pytest.mark.parametrize("game", ["classic", "alpha-strike"])
@pytest.mark.parametrize("route", ["chronicle/", "chronicle.html"])
def test_it_tells_of_contracts_battles_rosters_pilots_and_money(client_for, game, route):
    campaign = story(client_for, game)
    text = client_for(campaign).get(page(campaign, route)).text
    told = ("Raid for Hesperus", "Won by Blue", "Griffin GRF-1N", "Ann Lee", "earned 120", "Fell in Hunchback", "Rain")
    assert [words for words in (*told, "Balances over time") if words not in text] == []
    assert "<script>alert" not in text


def test_a_spectator_lands_on_it_and_a_player_does_not(client_for):
    campaign = after_a_battle()
    assert client_for(campaign, access.SPECTATOR).get(page(campaign, "")).url == page(campaign, "chronicle/")
    assert client_for(campaign, BLUE).get(page(campaign, "")).url == page(campaign, "campaign/")


def test_the_file_holds_the_reports_and_needs_nothing_else(client_for):
    campaign = story(client_for, "classic")
    response = client_for(campaign).get(page(campaign, "chronicle.html"))
    assert response["Content-Disposition"] == 'attachment; filename="the-long-road-chronicle.html"'
    assert "Locust LCT-1V is lost" in response.text
    assert set(re.findall(r'(?:href|src|action)="([^"]*)"', response.text)) == {"#battle-1"}
    assert re.findall(r"<script|<link|url\(|@import|hx-post|hx-get", response.text) == []


def test_the_file_holds_no_secret_though_the_gm_asks_for_it(client_for):
    campaign = mustered()
    give(campaign, "set_pilot", 1, unit=ATLAS, name="Shadowpilot")
    give(campaign, "set_pilot", 1, unit=TIMBER_WOLF, name="Nightpilot")
    give(campaign, "set_hidden", 1, unit=ATLAS, hidden=True)
    give(campaign, "area_damage", 1, units=[ATLAS, TIMBER_WOLF], points=200)
    give(campaign, "add_note", 1, text="Minefield", secret=True)
    give(campaign, "finish_battle", 1, winner=1)
    give(campaign, "begin_campaign")
    give(campaign, "set_hidden", unit=TIMBER_WOLF, hidden=True)
    give(campaign, "add_note", text="Dropship at dawn", secret=True)
    keys = [access.link_for(campaign, viewer).key for viewer in (access.GM, BLUE, access.SPECTATOR)]
    give(campaign, "write_notes", notes=f"Blue plays at /join/{keys[1]}")
    text = client_for(campaign).get(page(campaign, "chronicle.html")).text
    secrets = ("Atlas", "Shadowpilot", "Mad Cat", "Nightpilot", "Minefield", "Dropship", campaign.slug, *keys)
    assert [secret for secret in secrets if secret in text] == []


def test_the_file_holds_no_sides_own_briefing(client_for):
    campaign = mustered()
    scenario = document_of(next(iter(SCENARIOS.values())))
    scenario["attacker"]["secret"] = "The bridge is mined"
    give(campaign, "set_scenario", 1, scenario=scenario, attacker=1, defender=2)
    give(campaign, "finish_battle", 1, winner=1)
    give(campaign, "begin_campaign")
    text = client_for(campaign).get(page(campaign, "chronicle.html")).text
    assert ("By the objectives" in text, "The bridge is mined" in text) == (True, False)


def test_the_balance_over_time_leaves_out_what_is_hidden_or_undone(client_for):
    campaign = after_a_battle()
    give(campaign, "adjust_balance", force=1, amount=-500)
    set_undone(campaign, access.GM, give(campaign, "adjust_balance", force=2, amount=77).number, True)
    before = client_for(campaign).get(page(campaign, "chronicle.html")).text
    buy_hidden(campaign)
    moments = [moment.balances for moment in balances_over_time(campaign)]
    assert moments == [{1: 3000, 2: 3000}, {1: 2500, 2: 3000}]
    assert moments[-1] == balances(campaign, with_hidden=False)
    assert client_for(campaign).get(page(campaign, "chronicle.html")).text == before
