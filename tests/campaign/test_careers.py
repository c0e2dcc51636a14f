"""Pilots earn from their battles, and train at the running totals of Hot Spots and Aces."""

import pytest

from rules.campaign.careers.book import CARD_PRESETS, PRESETS
from rules.campaign.careers.earnings import full_share
from rules.campaign.careers.orders import SetFate
from rules.campaign.careers.training import handicap_of, next_price
from rules.core.dice import ScriptedDice
from rules.core.errors import Refused
from rules.core.pilots.career import Career
from rules.core.unit import Pilot
from tabletop.play import access
from tabletop.play.door import Forbidden
from tabletop.play.undo import set_undone
from tests.campaign.careers import with_careers
from tests.campaign.forms import Form, confirm, ledger, page
from tests.played import ATLAS, GRIFFIN, HUNCHBACK, LOCUST, PANTHER, after_a_battle, give, mustered, table_of

BLUE, GREEN = access.player(1), access.player(2)
HOT_SPOTS, CARDS, ACES = PRESETS["hinterlands"].book, CARD_PRESETS["hinterlands"].book, CARD_PRESETS["aces"].book


def pilot_of(campaign, unit):
    return table_of(campaign).units[unit].pilot


def settle(client_for, campaign, force=1, **changes):
    response = confirm(client_for(campaign), page(campaign, f"forces/{force}/settle/"), **changes)
    assert response.status_code == 200, response.text


def shares(campaign):
    return [amount for amount, reason in ledger(campaign) if reason.startswith("Pilot's share")]


def change_figures(campaign, **figures):
    give(campaign, "set_career_rules", book=table_of(campaign).campaign.career_rules | figures)


@pytest.mark.parametrize(
    ("scale", "pilots", "pay", "each"), [(1, 2, 500, 100), (1, 3, 500, 66), (2, 3, 1000, 100), (1, 2, 0, 0)]
)
def test_a_share_is_within_both_caps_and_the_pay(scale, pilots, pay, each):
    assert full_share(HOT_SPOTS, pay, scale, pilots, absent=1) == each


def test_three_pilots_get_66_each_and_the_best_of_them_86(client_for):
    campaign = with_careers(PANTHER, GRIFFIN, ATLAS)
    settle(client_for, campaign, plan__best_pilot=GRIFFIN)
    assert [pilot_of(campaign, unit).career.points - 150 for unit in (PANTHER, GRIFFIN, ATLAS)] == [66, 86, 66]
    assert shares(campaign) == [-66, -66, -66]


def test_aces_shares_what_the_bill_leaves_and_gives_half_to_one_who_sat_out(client_for):
    campaign = mustered("alpha-strike")
    give(campaign, "mark", 1, unit=GRIFFIN, armor=1)
    give(campaign, "finish_battle", 1, winner=1)
    give(campaign, "begin_campaign", preset="aces", careers=True)
    for unit in PANTHER, GRIFFIN, ATLAS:
        give(campaign, "begin_career", unit=unit, name=f"Pilot {unit}")
    give(campaign, "hire_pilot", force=1, name="Cy", career=150)
    settle(client_for, campaign, plan__tier=0, plan__extra=340 + 3 * 20 + 2 * 20, plan__best_pilot=ATLAS)
    assert [pilot_of(campaign, unit).career.earned[1] for unit in (PANTHER, GRIFFIN, ATLAS)] == [97, 97, 117]
    assert table_of(campaign).forces[1].spare_pilots[0].career.earned == {1: 48}
    assert full_share(ACES, -1, 1, 3, 1) == 0


def test_a_force_may_give_less_and_the_bill_says_so(client_for):
    campaign = with_careers(PANTHER)
    client, address = client_for(campaign, BLUE), page(campaign, "forces/1/settle/")
    [draft] = Form(client.get(address).text).fields["draft"]
    edited = f"{address}?draft={draft}&plan.pilots_share=30&plan.best_pilot="
    assert "−30" in client.get(edited).text
    confirm(client, edited)
    assert (shares(campaign), pilot_of(campaign, PANTHER).career.points) == ([-30], 180)


def test_earnings_follow_the_pilot_and_not_the_unit(client_for):
    campaign = with_careers(PANTHER)
    give(campaign, "seat_pilot", unit=PANTHER, seat="bench")
    give(campaign, "hire_pilot", force=1, name="Cy", career=150)
    give(campaign, "seat_pilot", unit=PANTHER, seat="spare:1")
    settle(client_for, campaign)
    assert table_of(campaign).forces[1].spare_pilots[0].career.points == 150 + 100 + 20
    assert pilot_of(campaign, PANTHER).career.points == 150


def test_a_hidden_pilot_moves_nobodys_share(client_for):
    campaign = with_careers(PANTHER, GRIFFIN, ATLAS)
    give(campaign, "set_hidden", unit=ATLAS, hidden=True)
    settle(client_for, campaign)
    assert shares(campaign) == [-100, -100]


@pytest.mark.parametrize(
    ("book", "column", "steps"),
    [
        (HOT_SPOTS, "gunnery", [300, 400, 500, 1000]),
        (HOT_SPOTS, "piloting", [100, 100, 500, 500]),
        (HOT_SPOTS, "tokens", [60, 60, 80, 100, 120, 140, 160, 180, 200]),
        (HOT_SPOTS, "abilities", [60, 120, 180, 240, 300]),
        (CARDS, "gunnery", [400, 500, 1000, 1500]),
        (ACES, "gunnery", [400, 500, 1000, 1500]),
        (CARDS, "piloting", []),
    ],
)
def test_each_step_costs_the_difference_of_the_running_totals(book, column, steps):
    assert [book.column(column).price_after(taken) for taken in range(len(steps) + 1)] == [*steps, None]


def test_720_points_make_a_3_3_pilot_with_three_tokens_an_ability_and_a_handicap_of_27():
    campaign = with_careers()
    change_figures(campaign, starting_points=720)
    give(campaign, "begin_career", viewer=BLUE, unit=ATLAS, name="Cy")
    for column in "gunnery", "piloting", "piloting", "tokens", "tokens":
        give(campaign, "spend_earnings", viewer=BLUE, unit=ATLAS, column=column)
    give(campaign, "spend_earnings", viewer=BLUE, unit=ATLAS, column="abilities", ability="edge_nimble")
    pilot = pilot_of(campaign, ATLAS)
    assert (pilot.gunnery, pilot.piloting, pilot.edge_tokens, pilot.abilities) == (3, 3, 3, ["edge_nimble"])
    assert (pilot.career.points, handicap_of(HOT_SPOTS, pilot), next_price(HOT_SPOTS, pilot, "gunnery")) == (
        40,
        27,
        400,
    )
    assert ledger(campaign) == []


def test_nine_hundred_in_alpha_strike_is_skill_2():
    assert handicap_of(CARDS, Pilot(gunnery=2, edge_tokens=1, career=Career())) == 36
    assert CARDS.gunnery.total_at(2) == 900


def test_skill_is_neither_bought_from_the_purse_nor_hired():
    campaign = with_careers(PANTHER)
    with pytest.raises(Refused, match="earned"):
        give(campaign, "train_pilot", viewer=BLUE, unit=ATLAS, skill="gunnery")
    with pytest.raises(Refused, match="with a career"):
        give(campaign, "spend_earnings", viewer=BLUE, unit=ATLAS, column="piloting")
    with pytest.raises(Refused, match="takes 400"):
        give(campaign, "spend_earnings", viewer=BLUE, unit=PANTHER, column="gunnery")
    with pytest.raises(Refused, match="not an ability"):
        give(campaign, "spend_earnings", viewer=BLUE, unit=PANTHER, column="abilities", ability="sniper")
    with pytest.raises(Forbidden):
        give(campaign, "hire_pilot", viewer=BLUE, force=1, name="Cy", gunnery=2)
    give(campaign, "hire_pilot", force=1, name="Cy", gunnery=2, piloting=3)
    assert ledger(campaign) == [(-(100 + 700 + 200), "Hired Cy")]


def test_two_careers_are_free_and_four_are_the_most():
    campaign = with_careers(PANTHER, GRIFFIN, ATLAS)
    give(campaign, "hire_pilot", viewer=BLUE, force=1, name="Cy", career=150)
    assert ledger(campaign) == [(-150, "Signed on Pilot 3"), (-150, "Hired Cy")]
    with pytest.raises(Refused, match="at most 4"):
        give(campaign, "hire_pilot", viewer=BLUE, force=1, name="Di", career=150)


def test_the_same_tap_from_two_phones_buys_one_step():
    campaign = with_careers(ATLAS)
    give(campaign, "spend_earnings", unit=ATLAS, column="tokens", price=60, points=150)
    with pytest.raises(Refused, match="has changed"):
        give(campaign, "spend_earnings", unit=ATLAS, column="tokens", price=60, points=150)


def test_pay_that_has_been_spent_cannot_be_undone(client_for):
    campaign = with_careers(ATLAS)
    settle(client_for, campaign)
    settled = campaign.actions.latest("number").number
    spent = give(campaign, "spend_earnings", unit=ATLAS, column="piloting").number
    with pytest.raises(Refused):
        set_undone(campaign, access.GM, settled, True)
    for action in spent, settled:
        set_undone(campaign, access.GM, action, True)
    assert pilot_of(campaign, ATLAS).career == Career(points=150)


def test_a_campaign_without_careers_trains_from_its_purse():
    campaign = after_a_battle()
    give(campaign, "train_pilot", viewer=BLUE, unit=ATLAS, skill="gunnery")
    assert ledger(campaign) == [(-300, "Trained the pilot of Atlas AS7-D to gunnery 3")]
    with pytest.raises(Refused, match="no careers"):
        give(campaign, "begin_career", unit=PANTHER)


@pytest.mark.parametrize(("game", "preset"), [("classic", "hinterlands"), ("alpha-strike", "aces")])
def test_the_gm_changes_one_figure_and_the_rest_stay(client_for, game, preset):
    campaign = with_careers(game=game, preset=preset)
    before = table_of(campaign).campaign.career_rules
    client, address = client_for(campaign), page(campaign, "careers/")
    fields = Form(client.get(address).text).fields | {"order": "set_career_rules", "book.most_each": 80}
    assert client.post(address, fields).status_code == 200
    assert table_of(campaign).campaign.career_rules == before | {"most_each": 80}
    assert client.post(address, fields | {"book.gunnery.totals[]": [300, 200]}).status_code == 422


def test_a_pilots_page_has_each_battles_kills_and_wounds(client_for):
    campaign = mustered("alpha-strike")
    give(campaign, "set_pilot", 1, unit=ATLAS, name="<b>Cy", callsign="Ace")
    give(campaign, "mark", 1, unit=LOCUST, armor=0, structure=1)
    give(campaign, "strike", 1, unit=ATLAS, target=LOCUST, range="short", target_number=2)
    give(campaign, "finish_battle", 1, winner=1)
    give(campaign, "begin_campaign", careers=True)
    give(campaign, "begin_career", unit=ATLAS)
    settle(client_for, campaign)
    text = client_for(campaign, access.SPECTATOR).get(page(campaign, f"forces/1/pilot/?seat=unit:{ATLAS}")).text
    assert "Atlas AS7-D · 1 kill · earned 120 · most valuable pilot" in text
    assert ('class="insignia"' in text, "<b>Cy" in text, "hx-post" in text) == (True, False, False)


@pytest.mark.parametrize("game", ["classic", "alpha-strike"])
def test_the_fallen_are_honoured_before_and_after_they_are_replaced(client_for, game):
    campaign = with_careers(HUNCHBACK, game=game)
    if game == "classic":
        give(campaign, "mark", unit=HUNCHBACK, pilot_hits=6)
    else:
        give(campaign, "set_fate", viewer=GREEN, unit=HUNCHBACK, fate="killed")
    client, address = client_for(campaign, GREEN), page(campaign, "forces/2/")
    assert client.get(address).text.count("Fell in Hunchback HBK-4G") == 1
    settle(client_for, campaign, 2)
    assert client.get(address).text.count("Fell in Hunchback HBK-4G") == 1
    assert "Bo Marsh" in client.get(f"{address}pilot/?seat=fallen:0").text
    assert shares(campaign) == []


def test_one_who_fell_in_a_hidden_unit_is_a_secret(client_for):
    campaign = with_careers(PANTHER)
    give(campaign, "set_hidden", unit=PANTHER, hidden=True)
    give(campaign, "mark", unit=PANTHER, pilot_hits=6)
    give(campaign, "sell_unit", unit=PANTHER)
    assert "Ann Lee" in client_for(campaign).get(page(campaign, "forces/1/")).text
    client = client_for(campaign, GREEN)
    assert "Fell in" not in client.get(page(campaign, "forces/1/")).text
    assert client.get(page(campaign, "forces/1/pilot/?seat=fallen:0")).status_code == 404


@pytest.mark.parametrize(("total", "hits"), [(2, 6), (3, 6), (4, 1), (6, 1), (7, 0)])
def test_the_crew_of_a_lost_card_rolls_to_survive(total, hits):
    table = table_of(with_careers(game="alpha-strike"))
    table.dice = ScriptedDice({"crew": [total // 2, total - total // 2]})
    SetFate(unit=HUNCHBACK).carry_out(table)
    assert table.units[HUNCHBACK].pilot.hits == hits


def test_settling_up_asks_after_a_pilot_whose_card_was_lost(client_for):
    campaign = with_careers(HUNCHBACK, game="alpha-strike")
    client, address = client_for(campaign, GREEN), page(campaign, "forces/2/settle/")
    assert f"pilot/?seat=unit:{HUNCHBACK}" in client.get(address).text
    give(campaign, "set_fate", viewer=GREEN, unit=HUNCHBACK, fate="wounded")
    text = client.get(address).text
    assert ("unit was lost" in text, "Heal · 30" in text) == (False, True)
