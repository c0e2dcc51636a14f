"""Assets and strikes on the pages."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rules.campaign.orders.books import BeginCampaign
from rules.core.orders.ending import FinishBattle
from tabletop.catalog.formats.campaign import read_campaign, write_campaign
from tabletop.catalog.starter import starter
from tabletop.play import access, door
from tabletop.play.archive import restore_campaign, save_campaign
from tabletop.storage import store
from tests.factories import GameFactory, battle_path
from tests.played import give
from tests.rules.support.cards import BARRAGE, GUN_RUN, TANK, asset
from tests.units.test_bfs import FILE

BLUE, GREEN = access.player(1), access.player(2)


def table_of(game):
    game.refresh_from_db()
    return store.load(game, 1).table


def with_a_strike_in_blues_hand(client_for):
    game = GameFactory(blue=[asset()], green=[starter("Atlas AS7-D")])
    gm, strikes = client_for(game), battle_path(game, "strikes/")
    gm.post(strikes, {"order": "list_strike", **{f"card.{name}": value for name, value in GUN_RUN.items()}})
    gm.post(strikes, {"order": "set_support_points", "points": 5})
    client_for(game, BLUE).post(strikes, {"order": "buy_strike", "force": 1, "name": "Gun run"})
    return game


def test_a_typed_asset_joins_the_force_counts_in_its_total_and_can_be_found_again(client_for):
    game = GameFactory()
    green = client_for(game, GREEN)
    green.post(battle_path(game, "assets/new/"), {"name": "Picket Tank", "specials": "Nimble, ,APC1", **TANK})
    (unit,) = table_of(game).fielded(2)
    assert (unit.card.specials, unit.points) == (("Nimble", "APC1"), 240)
    assert "asset:picket tank" in green.get(battle_path(game, "muster/?q=picket")).text


def test_where_units_cost_money_a_player_cannot_make_one_up(client_for):
    game = GameFactory()
    door.give(game, None, BeginCampaign())
    assert client_for(game, GREEN).post(battle_path(game, "assets/new/"), {"name": "Tank", **TANK}).status_code == 403


def test_an_uploaded_file_stocks_the_library(client_for):
    game = GameFactory()
    gm = client_for(game)
    gm.post(battle_path(game, "muster/"), {"files": SimpleUploadedFile("picket.bfs", FILE.encode())})
    assert "Picket Tank (veteran)" in gm.get(battle_path(game, "muster/?q=veteran")).text


@pytest.mark.parametrize(
    "page",
    ["sheets/1/", "fire/1/?target=2", "fire/2/?target=1", "physical/2/?target=1", "under-fire/1/", "table/", "display/",
     "print/", "muster/", "lists/", "formations/1/", "report/"],
)  # fmt: skip
def test_every_page_of_a_battle_can_show_an_asset(client_for, page):
    game = GameFactory(blue=[asset(specials=("ECM6", "TAG"))], green=[starter("Atlas AS7-D")])
    assert "Picket Tank" in client_for(game).get(battle_path(game, page)).text


def test_a_mul_file_leaves_an_asset_out_and_the_page_says_so(client_for):
    game = GameFactory(blue=[asset(), starter("Atlas AS7-D")])
    gm = client_for(game)
    assert gm.get(battle_path(game, "lists/1.mul")).text.count("<entity") == 1
    assert "<strong>Picket Tank</strong>: the whole unit" in gm.get(battle_path(game, "lists/")).text


def test_only_its_own_side_and_the_gm_see_a_hand(client_for):
    game = with_a_strike_in_blues_hand(client_for)
    viewers = access.GM, BLUE, GREEN, access.SPECTATOR
    pages = [client_for(game, viewer).get(battle_path(game, "strikes/")).text for viewer in viewers]
    assert ['id="strike-1"' in page for page in pages] == [True, True, False, False]
    played = {"order": "play_strike", "force": 1, "strike": 1, "caught.1": 0}
    assert client_for(game, GREEN).post(battle_path(game, "strikes/"), played).status_code == 403


def test_a_strike_waits_for_real_dice_and_undoing_it_puts_it_back_in_the_hand(client_for):
    game = with_a_strike_in_blues_hand(client_for)
    blue, strikes = client_for(game, BLUE), battle_path(game, "strikes/")
    blue.post(strikes, {"order": "choose_dice", "force": 1, "real": "true", "rolls": "to_hit"})
    blue.post(strikes, {"order": "play_strike", "force": 1, "strike": 1, "caught.2": 0})
    blue.post(strikes, {"dice": "answer", "pending": game.pending_orders.get().key, "step": 0, "numbers": "6"})
    assert table_of(game).units[2].health < 1
    blue.post(strikes, {"action": game.actions.latest("number").number, "undone": "true"})
    assert (table_of(game).units[2].health, table_of(game).battle.strikes[1].state) == (1, "in hand")


def test_the_campaign_keeps_its_list_and_an_export_holds_it_all(client_for):
    game = with_a_strike_in_blues_hand(client_for)
    door.give(game, 1, FinishBattle())
    copy = table_of(restore_campaign(read_campaign(b"".join(write_campaign(save_campaign(game))))))
    assert (copy.campaign.strikes["Gun run"].damage, copy.battle.strikes[1].force) == (12, 1)
    assert copy.units[1].card == asset().card


def test_nobody_is_asked_how_an_asset_moved(client_for):
    game = GameFactory(blue=[asset()], green=[asset()])
    form = client_for(game).get(battle_path(game, "fire/1/?target=2&situation.range=2")).text
    assert ("Say how" in form, "7+" in form) == (False, True)


@pytest.mark.parametrize(("route", "needs"), [("fire/2/?target=3&situation.range=4", 6), ("physical/2/?target=3", 5)])
def test_woods_that_an_ally_saw_round_an_asset_count_in_full(client_for, route, needs):
    """Heavy woods are +2 in place of its fixed +1, on gunnery 4 or a kick's 3."""
    game = GameFactory(blue=[starter("Awesome AWS-8Q")] * 2, green=[asset()])
    for unit in 1, 2:
        give(game, "move", 1, unit=unit, mode="stationary")
    give(game, "fire", 1, unit=1, target=3, weapons=[{"name": "PPC"}], situation={"range": 4, "target_woods": 2})
    form = client_for(game).get(battle_path(game, route)).text
    assert min(map(int, re.findall(r'class="needs"[^>]*>\s*([0-9]+)\+', form))) == needs


def test_a_strike_on_a_hex_asks_how_far_off_each_unit_is(client_for):
    game = GameFactory(blue=[starter("Griffin GRF-1N")], green=[asset()])
    give(game, "list_strike", 1, card=BARRAGE | {"target_number": 2})
    give(game, "set_support_points", 1, points=5)
    give(game, "buy_strike", 1, force=1, name="Barrage")
    blue, strikes = client_for(game, BLUE), battle_path(game, "strikes/")
    assert re.search(r'name="caught.2".*?value="1"[^>]*>1 away', blue.get(strikes).text, re.S)
    blue.post(strikes, {"order": "play_strike", "force": 1, "strike": 1, "caught.1": "", "caught.2": 1})
    assert (table_of(game).units[1].health, table_of(game).units[2].damage_this_turn) == (1, 5)
