"""No player pays themselves, and it costs nothing to settle up first."""

import pytest

from rules.campaign.trade import selling_price
from tabletop.play import access
from tabletop.web.chronicle.balances import battle_endings
from tests.campaign import test_force_lists as lists
from tests.campaign.careers import stock_variant
from tests.campaign.contracts import BLUE, GREEN, balance, begin_track, settle, tap
from tests.campaign.forms import page
from tests.campaign.test_contracts import HUNCHBACK, begun, next_step, opposed
from tests.played import TIMBER_WOLF, after_a_battle, give, table_of


@pytest.mark.parametrize(("preset", "maintenance"), [("warchest", 0), ("hinterlands", 500)])
def test_a_month_spent_waiting_for_a_first_contract_earns_nothing(client_for, preset, maintenance):
    campaign = begun(client_for, preset=preset)
    before = balance(campaign)
    assert tap(client_for(campaign, BLUE), page(campaign, "forces/1/contracts/"), "end_month").status_code == 200
    assert balance(campaign) == before - maintenance


@pytest.mark.parametrize(("cost", "sells_for"), [(700, 700), (2000, 2737 // 2)])
def test_an_omni_is_not_reconfigured_to_be_sold_for_more_than_it_cost(client_for, cost, sells_for):
    campaign = after_a_battle()
    give(campaign, "set_points", unit=TIMBER_WOLF, points=cost)
    for model in "A", "B":
        key = stock_variant(campaign, "Timber Wolf Prime", model)  # of 2,737 BV
        response = client_for(campaign, GREEN).post(page(campaign, f"refit/{TIMBER_WOLF}/"), {"design": key})
        table = table_of(campaign)
        assert (response.status_code, table.units[TIMBER_WOLF].design.points) == (200, 2737)
        assert selling_price(table, table.units[TIMBER_WOLF]) == sells_for


@pytest.mark.parametrize("settling", [(1, 2), (2, 1)])
def test_a_wreck_left_by_the_last_tracks_winner_is_supported_whoever_settles_first(client_for, settling):
    campaign = opposed(client_for, "1", support=6)  # Straight 100%
    green, before = client_for(campaign, GREEN), balance(campaign, 2)
    harm = [{"unit": HUNCHBACK, "damage": "crippled"}]
    give(campaign, "enter_paper_battle", begin_track(client_for(campaign), campaign), winner=1, harm=harm)
    for force in settling:
        settle(client_for(campaign, access.player(force)), campaign, force)
        if settling[0] == force == 2:
            assert "wait for the winner" in next_step(green, campaign, 2)
    if settling[0] == 2:
        settle(green, campaign, 2)
        tap(green, page(campaign, "forces/2/contracts/"), "end_month")
    table = table_of(campaign)
    assert (table.forces[2].contract, table.units[HUNCHBACK].paper_damage) == (None, "")
    assert balance(campaign, 2) == before + 250


def test_a_surrendered_unit_that_is_whole_is_quoted_no_repairs(client_for):
    campaign = opposed(client_for)
    gm = client_for(campaign)
    battle = begin_track(gm, campaign, "scenario=stand-up-fight")
    give(campaign, "leave", battle, unit=HUNCHBACK, how="surrendered")
    give(campaign, "finish_battle", battle, winner=1)
    wreck = gm.get(page(campaign, "forces/1/settle/")).text.partition(f'id="wreck-{HUNCHBACK}"')[2]
    assert ">0 SP to repair" in wreck.replace("\N{NO-BREAK SPACE}", " ")


@pytest.mark.parametrize(("viewer", "edge"), [(BLUE, 0), (access.GM, 2)])
def test_a_player_buys_no_abilities_or_edge_with_a_list(client_for, viewer, edge):
    campaign = after_a_battle()
    client, address = client_for(campaign, viewer), page(campaign, "lists/")
    gifted = lists.ATLAS.replace("<pilot ", '<pilot advantages="sniper" edge="edge 2" ')
    assert lists.buy(client, address, client.post(address, lists.upload(gifted))).status_code == 200
    units = table_of(campaign).units
    pilot = units[max(units)].pilot
    assert (len(units), pilot.edge, bool(pilot.abilities)) == (7, edge, bool(edge))


def test_the_chronicle_claims_no_turns_or_score_for_a_battle_on_paper(client_for):
    campaign = opposed(client_for)
    gm = client_for(campaign)
    battle = begin_track(gm, campaign, "scenario=stand-up-fight")
    ending = give(campaign, "enter_paper_battle", battle, winner=1, harm=[{"unit": HUNCHBACK, "damage": "crippled"}])
    report = gm.get(page(campaign, "chronicle.html")).text.partition(f'id="battle-{battle}"')[2]
    assert (", on paper" in report, "By the objectives" in report) == (True, False)
    assert ">crippled<" in report
    assert battle_endings(campaign)[battle] == ending.number
