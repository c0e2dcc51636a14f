"""Blue and Green are allied against Red, from the muster to the salvage."""

import pytest

from rules.campaign.trade import claimant_of
from rules.registry import GAMES
from tabletop.catalog.starter import starter
from tabletop.play import access
from tabletop.play.new_game import start_game
from tabletop.web.alpha_strike.attack_flow import AlphaStrikeFlow
from tabletop.web.classic.fire_flow import FireFlow
from tabletop.web.visit import Visit
from tests.campaign.forms import Form, page
from tests.factories import battle_path
from tests.fuzz.devices import element
from tests.played import give, table_of

BLUES, GREENS, GREENS_OTHER, REDS, REDS_OTHER = range(1, 6)


def allied(game="classic"):
    catapult, hunchback = (starter(name, game) for name in ("Catapult CPLT-C1", "Hunchback HBK-4G"))
    sides = [("Blue", [catapult]), ("Green", [hunchback] * 2), ("Red", [hunchback] * 2)]
    campaign = start_game(game, "Trial", sides, phase=GAMES[game].attack_phase)
    for force in 1, 2:
        give(campaign, "set_team", 1, force=force, team=1)
    return campaign


def wreck(campaign, *units):
    for unit in units:
        engine = {"slots": {"CT:1": True, "CT:2": True, "CT:3": True}}
        give(campaign, "mark", 1, unit=unit, **(engine if campaign.game == "classic" else {"structure": 0}))


def test_the_gm_makes_teams_in_the_muster_once_there_are_three_forces(client_for):
    campaign = start_game("classic", "Trial")
    gm, muster = client_for(campaign), battle_path(campaign, "muster/")
    assert "On its own" not in gm.get(muster).text
    assert "On its own" in gm.post(muster, {"order": "add_force"}).text
    gm.post(muster, {"order": "set_team", "force": 3, "team": 2})
    player = client_for(campaign, access.player(1))
    assert "Team 2" in element(player.get(muster).text, "team-3")
    assert player.post(muster, {"order": "set_team", "force": 1, "team": 2}).status_code == 403


def test_an_ally_spots_for_indirect_fire_in_both_games():
    situation = {"range": 10, "indirect": True, "spotter": GREENS}
    classic, cards = allied(), allied("alpha-strike")
    give(classic, "fire", 1, unit=BLUES, target=REDS, weapons=[{"name": "LRM 15"}], situation=situation)
    give(cards, "strike", 1, unit=BLUES, target=REDS, weapon="IF", range="medium", spotter=GREENS)
    assert table_of(classic, 1).units[GREENS].fire_state.spotting
    assert table_of(cards, 1).units[GREENS].card.turn.spotting


@pytest.mark.parametrize("game", ["classic", "alpha-strike"])
def test_allies_are_left_standing_and_win_together(game, client_for):
    campaign = allied(game)
    wreck(campaign, REDS, REDS_OTHER)
    give(campaign, "end_turn", 1)
    gm = client_for(campaign)
    dashboard = gm.get(battle_path(campaign, "table/?tool=finish")).text
    assert "Only Blue and Green are left standing." in dashboard
    assert ">Blue and Green win<" in dashboard
    assert str(give(campaign, "finish_battle", 1, winner=2)) == "The battle ends: Blue and Green win"
    give(campaign, "begin_campaign")
    give(campaign, "set_team", force=1, team=0)
    assert "Blue and Green win" in element(gm.get(battle_path(campaign, "report/")).text, "verdict")
    assert "Blue and Green won" in gm.get(page(campaign, "campaign/")).text


def test_allies_are_both_paid_for_a_win_and_share_the_enemys_wrecks(client_for):
    campaign = allied()
    wreck(campaign, GREENS_OTHER, REDS, REDS_OTHER)
    give(campaign, "finish_battle", 1, winner=1)
    give(campaign, "begin_campaign")
    for force, taken in (1, REDS), (2, REDS_OTHER):
        client, address = client_for(campaign, access.player(force)), page(campaign, f"forces/{force}/settle/")
        html = client.get(address).text
        assert "a win" in html
        assert client.post(address, {**Form(html).fields, "confirm": "true"}).status_code == 200
        table = table_of(campaign)
        assert (table.units[taken].force, claimant_of(table, table.units[taken])) == (force, None)
    assert (table.units[GREENS_OTHER].force, table.units[GREENS_OTHER].retired) == (2, False)


@pytest.mark.parametrize(("game", "flow"), [("classic", FireFlow), ("alpha-strike", AlphaStrikeFlow)])
def test_allies_are_not_offered_as_targets(game, flow, rf):
    campaign = allied(game)
    campaign.refresh_from_db()
    form = flow.in_address(Visit(rf.get("/"), campaign, access.player(1), 1), BLUES)
    assert [unit.number for unit in form.enemies] == [REDS, REDS_OTHER]
