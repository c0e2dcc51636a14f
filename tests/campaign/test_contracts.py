"""Contracts through their pages: offers, signing, months, tracks, paper battles and the GM's forces."""

import json
from pathlib import Path

import msgspec
import pytest

from rules.campaign.contracts.book import HINTERLANDS, book_in_use
from rules.campaign.prices import CARD_PRESETS, Prices, prices_of
from rules.campaign.repairs import damage_class
from rules.core.errors import Refused
from tabletop.catalog.starter import starter
from tabletop.play import access
from tabletop.play.undo import set_undone
from tests.campaign.contracts import BLUE, GREEN, balance, begin_track, offer, settle, sign, tap
from tests.campaign.forms import Form, ledger, page
from tests.factories import GameFactory, battle_path
from tests.played import give, table_of

GRIFFIN, PANTHER, HUNCHBACK, LOCUST = 1, 2, 3, 4


def begun(client_for, game="classic", **fields):
    """Both forces are whole, and have 3,250 SP after a first battle that was drawn."""
    names = "Griffin GRF-1N", "Panther PNT-9R", "Hunchback HBK-4G", "Locust LCT-1V"
    designs = [starter(name, game) for name in names]
    campaign = GameFactory(game=game, blue=designs[:2], green=designs[2:])
    give(campaign, "finish_battle", 1)
    give(campaign, "begin_campaign", **{"contracts": "hinterlands"} | fields)
    for force in {1, 2} - set(fields.get("gms", ())):
        settle(client_for(campaign), campaign, force)
    return campaign


def opposed(client_for, tracks="1 1", **steps):
    campaign = begun(client_for)
    number = offer(campaign, tracks=tracks, rival=2, **steps)
    for force in 1, 2:
        assert sign(client_for(campaign, access.player(force)), campaign, number, force).status_code == 200
    return campaign


def next_step(client, campaign, force=1):
    html = client.get(page(campaign, "campaign/")).text
    return html.partition(f'id="force-{force}"')[2].partition('<ul class="listing">')[0]


@pytest.mark.parametrize("game", ["classic", "alpha-strike"])
def test_a_contract_from_its_offer_to_its_history(game, client_for):
    campaign = begun(client_for, game)
    gm, blue = client_for(campaign), client_for(campaign, BLUE)
    assert "Find a contract" in next_step(blue, campaign)
    number = offer(campaign, tracks="0 1 0", support=6, transport=7)
    assert "Look over the offers" in next_step(blue, campaign)
    before = balance(campaign)
    sign(blue, campaign, number, query="&steps.pay=8&steps.support=6")
    assert balance(campaign) == before - 300 + 150 - 500
    assert "End the month · +50" in next_step(blue, campaign)
    tap(blue, page(campaign, "campaign/"), "end_month")
    assert "The GM starts it" in next_step(blue, campaign)
    assert "Start the track" in next_step(gm, campaign)

    battle = begin_track(gm, campaign, "scenario=meeting-engagement&faction=DC")
    table = table_of(campaign, battle)
    limit = 3000 if game == "classic" else 100
    assert (table.battle.points_limit, table.battle.mission.scenario.name) == (limit, "Meeting engagement")
    assert 0.97 * limit <= sum(unit.points for unit in table.fielded(3)) <= limit
    for unit in table.fielded(3):
        marks = {"structure": {"HD": 0}} if game == "classic" else {"structure": 0}
        give(campaign, "mark", battle, unit=unit.number, **marks)
    give(campaign, "finish_battle", battle, winner=1)
    settle(blue, campaign)
    assert (825, "Combat pay for month 4") in ledger(campaign)  # every objective: 150% of 110% of 500
    assert {unit.force for unit in table_of(campaign).units.values()} == {1, 2}
    assert 'id="force-3"' not in gm.get(page(campaign, "campaign/")).text
    assert not campaign.ledger.filter(force__number=3)

    tap(blue, page(campaign, "campaign/"), "end_month")
    assert table_of(campaign).forces[1].reputation == 2
    history = client_for(campaign, access.SPECTATOR).get(page(campaign, "forces/1/contracts/")).text
    assert "Raid for Hesperus is a success" in history


def test_a_player_rolls_three_offers_a_month_and_only_the_gm_a_pair(client_for):
    campaign = begun(client_for)
    with pytest.raises(Refused, match="does not allow"):
        give(campaign, "roll_offer", viewer=BLUE, force=1, rival=2)
    for _ in range(3):
        give(campaign, "roll_offer", viewer=BLUE, force=1)
    with pytest.raises(Refused, match="does not allow"):
        give(campaign, "roll_offer", viewer=BLUE, force=1)
    give(campaign, "roll_offer", force=2, rival=1)
    assert [len(force.offers) for force in table_of(campaign).forces.values()] == [4, 1]
    tap(client_for(campaign, BLUE), page(campaign, "forces/1/contracts/"), "end_month")
    assert table_of(campaign).forces[1].offers == []


def test_terms_beyond_a_forces_reputation_are_not_signed(client_for):
    campaign = begun(client_for)
    response = sign(client_for(campaign, BLUE), campaign, offer(campaign), query="&steps.pay=8&steps.salvage=8")
    assert (response.status_code, "takes 2 reputation" in response.text) == (422, True)


def test_a_month_that_is_ended_on_two_phones_ends_once_and_can_be_undone(client_for):
    campaign = opposed(client_for, "0 0 1")
    blue, fields = client_for(campaign, BLUE), {"force": 1, "end_month": 3}
    assert [blue.post(page(campaign, "campaign/"), fields).status_code for _ in range(2)] == [200, 422]
    set_undone(campaign, BLUE, campaign.actions.latest("number").number, True)
    assert table_of(campaign).forces[1].contract.months_served == 0


def test_a_player_skips_no_track_and_raises_no_tier(client_for):
    campaign = opposed(client_for)
    green = client_for(campaign, GREEN)
    assert green.post(page(campaign, "campaign/"), {"force": 2, "end_month": 3}).status_code == 403
    give(campaign, "finish_battle", begin_track(client_for(campaign), campaign), winner=1)
    fields = {"plan.tier": 100, "leaving": ""}
    assert tap(green, page(campaign, "forces/2/settle/"), "confirm", **fields).status_code == 403


@pytest.mark.parametrize("damage", ["crippled", "destroyed"])
@pytest.mark.parametrize("settling", [(1, 2), (2, 1)])
def test_a_wreck_of_a_paper_battle_has_one_owner_and_one_price_whoever_settles_first(damage, settling, client_for):
    campaign = opposed(client_for, salvage=6)
    gm, before = client_for(campaign), balance(campaign)
    battle = begin_track(gm, campaign)
    address = battle_path(campaign, "paper/", battle)
    entered = {"order": "enter_paper_battle", "winner": 1, f"harm.{HUNCHBACK}.damage": damage}
    gm.post(address, Form(gm.get(address).text).fields | entered)
    value = table_of(campaign).units[HUNCHBACK].design.points // 2
    for force in settling:
        keeping = {"plan.salvage[]": [HUNCHBACK], "leaving": ""} if force == 1 else {}
        settle(client_for(campaign, access.player(force)), campaign, force, **keeping)
    hunchback = table_of(campaign).units[HUNCHBACK]
    assert (hunchback.force, hunchback.retired, damage_class(hunchback)) == (1, False, damage)
    assert (balance(campaign), balance(campaign, 2)) == (before + 500 + value * 30 // 100 - value, before + 250)


@pytest.mark.parametrize("settling", [(1, 2), (2, 1)])
def test_a_wreck_that_the_winner_leaves_stays_on_the_losers_roster(settling, client_for):
    campaign = opposed(client_for)
    gm = client_for(campaign)
    harm = [{"unit": HUNCHBACK, "damage": "destroyed"}]
    give(campaign, "enter_paper_battle", begin_track(gm, campaign), winner=1, harm=harm)
    for force in settling:
        settle(gm, campaign, force)
    assert table_of(campaign).units[HUNCHBACK].force == 2
    assert not table_of(campaign).units[HUNCHBACK].retired


def test_a_track_may_give_nobody_salvage(client_for):
    campaign = opposed(client_for)
    gm = client_for(campaign)
    battle = begin_track(gm, campaign, "scenario=&no_salvage=true")
    give(campaign, "enter_paper_battle", battle, winner=1, harm=[{"unit": HUNCHBACK, "damage": "destroyed"}])
    assert "Hunchback" not in gm.get(page(campaign, "forces/1/settle/")).text


def test_a_tracks_objectives_pick_each_sides_pay_at_the_smaller_scale(client_for):
    campaign = begun(client_for, contracts="draconis-reach")
    gm, number = client_for(campaign), offer(campaign, tracks="1 0", rival=2)
    for force, scale in (1, 1), (2, 2):
        sign(gm, campaign, number, force, f"&scale={scale}")
    battle = begin_track(gm, campaign, "scenario=stand-up-fight", force=2)
    give(campaign, "mark", battle, unit=PANTHER, structure={"CT": 0})
    give(campaign, "finish_battle", battle, winner=2)
    for force in 1, 2:
        settle(gm, campaign, force)
    assert table_of(campaign, battle).battle.points_limit == 3000
    assert [amount for amount, reason in ledger(campaign) if reason.startswith("Combat pay")][-2:] == [250, 500]


def test_a_stored_price_list_keeps_its_figures():
    stored = json.loads((Path(__file__).parent.parent / "releases/0.1.0/campaign.json").read_bytes())
    prices = msgspec.convert(stored["campaign"]["prices"], Prices)
    assert (prices.hire, prices.by_size, prices.trooper, prices.rearm_card, prices.salvage_off_contract) == (
        60,
        False,
        0,
        0,
        0,
    )


def test_paper_damage_is_repaired_at_its_class_and_keeps_a_unit_from_the_months_next_track(client_for):
    campaign = opposed(client_for, "2 1", support=1)
    gm = client_for(campaign)
    harm = [{"unit": GRIFFIN, "damage": "structure", "fired": True}]
    give(campaign, "enter_paper_battle", begin_track(gm, campaign), harm=harm, tiers={1: 150})
    assert "Not yet repaired" in gm.get(page(campaign, f"sheets/{GRIFFIN}/")).text
    for force in 1, 2:
        settle(gm, campaign, force)
    assert [amount for amount, _ in ledger(campaign)[-4:]] == [750, -110, -20, 250]
    sent = []
    for _ in range(2):
        battle = begin_track(gm, campaign)
        sent.append([unit.number for unit in table_of(campaign, battle).fielded(1)])
        give(campaign, "finish_battle", battle)
        for force in 1, 2:
            settle(gm, campaign, force)
    assert sent == [[PANTHER], [GRIFFIN, PANTHER]]
    assert damage_class(table_of(campaign).units[GRIFFIN]) is None


def test_a_force_that_is_the_gms_is_neither_paid_nor_nagged_and_is_kept_whole(client_for):
    campaign = begun(client_for, gms=[2])
    gm = client_for(campaign)
    sign(gm, campaign, offer(campaign, tracks="1"))
    battle = begin_track(gm, campaign, "scenario=&enemy=2")
    give(campaign, "mark", battle, unit=HUNCHBACK, armor={"CT": 1})
    give(campaign, "mark", battle, unit=LOCUST, structure={"CT": 0})
    give(campaign, "finish_battle", battle, winner=2)
    assert "After the battle" not in next_step(gm, campaign, 2)
    settle(gm, campaign)
    units = table_of(campaign).units
    assert (damage_class(units[HUNCHBACK]), LOCUST in units) == (None, False)
    assert not campaign.ledger.filter(force__number=2)


def test_the_gm_edits_any_figure_and_a_signed_contract_keeps_its_terms(client_for):
    campaign = opposed(client_for)
    gm, address = client_for(campaign), page(campaign, "contracts/")
    fields = Form(gm.get(address).text).fields | {"order": "set_contract_rules"}
    assert gm.post(address, fields).status_code == 200
    assert book_in_use(table_of(campaign)) == HINTERLANDS
    gm.post(
        address,
        fields | {"book.pay.7": 105, "book.bv": 4500, "book.modifiers.a noble.pay": -3, "book.shares_salvage": ""},
    )
    table = table_of(campaign)
    book = book_in_use(table)
    assert (book.pay[7], book.bv, book.shares_salvage, table.forces[1].contract.terms.pay) == (105, 4500, False, 100)
    assert book.modifiers["a noble"].pay == -3
    with pytest.raises(Refused, match="under contract"):
        give(campaign, "use_contracts")


def test_a_campaign_without_contracts_shows_none(client_for):
    campaign = begun(client_for, contracts="")
    assert "ontract" not in client_for(campaign).get(page(campaign, "campaign/")).text.partition("<main")[2]


def test_alpha_strikes_prices_survive_their_own_form(client_for):
    campaign = begun(client_for, "alpha-strike")
    gm, address = client_for(campaign), page(campaign, "prices/")
    assert gm.post(address, Form(gm.get(address).text).fields | {"order": "set_prices"}).status_code == 200
    assert prices_of(table_of(campaign)) == CARD_PRESETS["hinterlands"].prices
