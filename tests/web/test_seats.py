"""Several players in one force."""

import json
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from rules.campaign.orders.muster import Enlist
from rules.core.phase import Phase
from rules.core.seats import Place, place_of
from tabletop.catalog.starter import starter
from tabletop.models import Presence
from tabletop.play import access, door
from tests.benchmarks.browser import Controls
from tests.factories import GameFactory, battle_path, link_path
from tests.fuzz.devices import Device, element
from tests.fuzz.games import check_it_exports
from tests.played import give, table_of

BLUE, GREEN = access.player(1), access.player(2)
ATLAS, GRIFFIN, HUNCHBACK, MARAUDER = 1, 2, 3, 4
LANCE = ["Atlas AS7-D", "Griffin GRF-1N", "Hunchback HBK-4G"]
BOTH_GAMES = pytest.mark.parametrize("key", ["classic", "alpha-strike"])


def new_game(key="classic"):
    return GameFactory(game=key, blue=[starter(name, key) for name in LANCE], green=[starter("Marauder MAD-3R", key)])


def arrive(game, viewer=BLUE):
    """A new phone that has followed the force's link to wherever it leads."""
    phone = Device(game, viewer)
    return phone.open(phone.client.get(link_path(game, viewer))["Location"])


def join(game, name="Ann", units=(GRIFFIN, HUNCHBACK)):
    phone = arrive(game)
    assert phone.post({"name": name, "units[]": units, "sharing": "false", "key": name}).status_code == 200
    return phone


def seats(game):
    table = table_of(game, 1)
    return [place_of(table, unit).seat for unit in table.fielded(1)]


@BOTH_GAMES
def test_a_lone_player_is_never_asked_who_they_are(key):
    game = new_game(key)
    phone = arrive(game)
    assert "join" not in phone.address
    phone.open(phone.client.get(link_path(game, BLUE))["Location"])
    assert "join" not in phone.address
    assert "join" not in arrive(game, GREEN).address


def test_a_lone_player_on_a_new_phone_another_day_is_not_asked_either():
    game = new_game()
    arrive(game)
    Presence.objects.update(seen=timezone.now() - timedelta(days=1))
    assert "join" not in arrive(game).address


def test_a_chat_apps_preview_takes_no_seat():
    game = new_game()
    Client().get(Client().get(link_path(game, BLUE))["Location"])
    assert "join" not in arrive(game).address


@BOTH_GAMES
def test_a_second_player_gives_a_name_and_takes_units_in_one_step(key):
    game = new_game(key)
    arrive(game)
    ann = join(game)
    assert seats(game) == [0, 1, 1]
    assert "Griffin" in ann.page
    assert ann.address.endswith("sheets/2/" if key == "classic" else "cards/")
    check_it_exports(game)


def test_joining_twice_with_one_tap_makes_one_seat():
    game = new_game()
    arrive(game)
    ann = join(game)
    ann.open(battle_path(game, "join/")).post({"name": "Ann", "sharing": "false", "key": "Ann"})
    assert list(table_of(game, 1).forces[1].seats) == [1]
    assert ann.address.endswith("sheets/2/")


def test_a_player_can_come_back_to_their_seat_on_another_phone():
    game = new_game()
    arrive(game)
    join(game)
    phone = arrive(game)
    phone.post({"seat": 1, "sharing": "false"})
    assert phone.address.endswith("sheets/2/")


@pytest.mark.parametrize("fields", [{"name": " "}, {"name": "ann"}, {"name": "Bo", "units[]": MARAUDER}, {"seat": 9}])
def test_joining_is_refused_without_a_name_of_ones_own_or_with_anothers_units(fields):
    game = new_game()
    arrive(game)
    join(game)
    assert arrive(game).post({"sharing": "false", **fields}).status_code == 422
    assert list(table_of(game, 1).forces[1].seats) == [1]


def test_the_gm_sees_who_is_connected_and_hands_a_unit_over():
    game = new_game()
    arrive(game)
    join(game, "<b>Ann")
    Presence.objects.filter(seat=0).update(seen=timezone.now() - timedelta(minutes=5))
    gm = Device(game, access.GM).open(battle_path(game, "players/"))
    first, ann, green = gm.client.get(battle_path(game, "players/connected/")).text.split("<li")[1:]
    assert "away for 5" in first
    assert "&lt;b&gt;Ann, Blue force" in ann
    assert "connected" in ann
    assert "has not joined" in green
    assert "Hand Atlas AS7-D to &lt;b&gt;Ann" in element(gm.page, "run-by-1")
    gm.post({"order": "seat_unit", "unit": ATLAS, "seat": 1})
    assert seats(game) == [1, 1, 1]
    assert Device(game, GREEN).open(gm.address).post({"order": "seat_unit", "unit": 1, "seat": 0}).status_code == 403


def test_the_units_and_the_phone_of_a_player_who_leaves_fall_to_the_first_seat():
    game = new_game()
    arrive(game)
    ann = join(game)
    give(game, "give_up_seat", 1, force=1, seat=1)
    table = table_of(game, 1)
    assert {place_of(table, unit) for unit in table.fielded(1)} == {Place(1, 0)}
    assert ann.open(battle_path(game, "units/")).address.endswith("sheets/1/")


def test_a_phone_whose_seat_was_given_up_is_connected_in_the_first():
    game = new_game()
    arrive(game)
    join(game)
    Presence.objects.filter(seat=0).update(seen=timezone.now() - timedelta(minutes=5))
    give(game, "give_up_seat", 1, force=1, seat=1)
    assert "away" not in Device(game, access.GM).client.get(battle_path(game, "players/connected/")).text


def test_a_newcomer_is_shown_neither_the_first_players_keypad_nor_their_done():
    game = new_game()
    first = arrive(game)
    give(game, "set_pace", 1, pace="app")
    give(game, "choose_dice", 1, force=1, real=True)
    give(game, "piloting_roll", 1, BLUE, unit=ATLAS)
    newcomer = arrive(game)
    assert newcomer.address.endswith("/join/")
    for of_a_seat in 'id="keypad"', 'id="done"', "Your go":
        assert of_a_seat in first.fresh_page()
        assert of_a_seat not in newcomer.page


def test_a_device_can_sit_only_in_a_force_whose_link_it_holds():
    game = new_game()
    assert arrive(game).post({"sit_force": 2, "sit_seat": 0}).status_code == 422


@pytest.fixture
def table_of_three():
    """Blue's first player runs the Atlas, and Ann the rest."""
    game = new_game()
    return game, arrive(game), join(game)


def test_each_player_undoes_their_own_latest_action_whatever_a_teammate_did_since(table_of_three):
    game, first, ann = table_of_three
    ann.post({"order": "mark", "unit": GRIFFIN, "heat": 5})
    hers = game.actions.latest("number").number
    first.post({"order": "mark", "unit": ATLAS, "heat": 3})
    assert first.post({"action": hers, "undone": True}).status_code == 403
    assert f'"action":{hers}' not in first.open(battle_path(game, "log/")).page.replace(" ", "")
    assert f'"action":{hers}' in ann.open(battle_path(game, "log/")).page.replace(" ", "")
    ann.post({"action": hers, "undone": True})
    assert [unit.heat for unit in table_of(game, 1).fielded(1)] == [3, 0, 0]


def news_for(phone, heard):
    return json.loads(phone.client.get(phone.address, headers={"Tabletop-Heard": str(heard)})["Tabletop-News"])[
        "notices"
    ]


def test_a_player_is_told_of_hits_on_their_own_units_only(table_of_three):
    game, first, ann = table_of_three
    heard = game.actions.latest("number").number
    give(game, "fire", 1, GREEN, unit=MARAUDER, target=GRIFFIN, weapons=[{"name": "Medium Laser"}], target_number=2)
    assert (len(news_for(ann, heard)), news_for(first, heard)) == (1, [])


def test_a_unit_that_a_player_adds_is_theirs(table_of_three):
    game, _, _ = table_of_three
    panther = starter("Panther PNT-9R")
    door.give(game, 1, Enlist(force=1, kind=panther.kind, blueprint=panther.blueprint), access.player(1, 1))
    assert seats(game) == [0, 1, 1, 1]


def has_keypad(phone):
    phone.catch_up()
    return 'id="keypad"' in phone.page


def test_real_dice_are_each_players_own_choice(table_of_three):
    game, first, ann = table_of_three
    ann.post({"order": "choose_dice", "force": 1, "seat": 1, "real": True})
    first.post({"order": "piloting_roll", "unit": ATLAS})
    assert not game.pending_orders.exists()
    give(game, "piloting_roll", 1, unit=GRIFFIN)
    assert (has_keypad(first), has_keypad(ann)) == (False, True)
    assert "Waiting for the dice of Ann" in first.page


def test_whoever_acts_for_a_teammate_throws_the_dice_and_can_take_over_theirs(table_of_three):
    game, first, ann = table_of_three
    give(game, "choose_dice", 1, force=1, real=True)
    first.post({"order": "piloting_roll", "unit": GRIFFIN})
    assert (has_keypad(first), has_keypad(ann)) == (True, False)
    pending = game.pending_orders.get()
    ann.post({"dice": "take_over", "pending": pending.key, "step": pending.step})
    assert (has_keypad(first), has_keypad(ann)) == (False, True)


def test_awaited_dice_go_with_a_unit_that_is_handed_over(table_of_three):
    game, first, ann = table_of_three
    give(game, "choose_dice", 1, force=1, real=True)
    give(game, "piloting_roll", 1, unit=GRIFFIN)
    give(game, "seat_unit", 1, unit=GRIFFIN, seat=0)
    assert (has_keypad(first), has_keypad(ann)) == (True, False)


@BOTH_GAMES
def test_a_player_opens_on_their_own_units_with_a_way_to_a_teammates(key):
    game = new_game(key)
    first = arrive(game)
    ann = join(game)
    first.catch_up()
    if key == "classic":
        assert re.findall(r'id="strip-(\d)"', ann.page) == ["2", "3"]
        assert re.findall(r'id="strip-(\d)"', first.page) == ["1"]
        assert "Ann" in element(first.page, "strip")
    else:
        assert re.findall(r'id="card-(\d)"', ann.page) == ["2", "3", "1"]
        assert re.findall(r'id="card-(\d)"', first.page) == ["1", "2", "3"]
        assert "Run by Ann" in first.page


def test_moving_the_rest_leaves_a_teammates_units_to_them():
    game = new_game("alpha-strike")
    arrive(game)
    ann = join(game)
    while table_of(game, 1).battle.phase is not Phase.MOVEMENT:
        give(game, "end_phase", 1)
    for page in "cards/", "move/":
        [(_, fields)] = Controls(element(ann.open(battle_path(game, page)).page, "move-rest")).posts()
        assert int(fields["seat"]) == 1
    ann.post(fields)
    assert [unit.card.turn.mode for unit in table_of(game, 1).fielded(1)] == [None, "ground", "ground"]


def test_opponents_at_one_tablet_take_turns_and_see_only_their_own_hidden_units():
    game = new_game()
    give(game, "deploy_hidden", 1, BLUE, unit=HUNCHBACK)
    tablet = arrive(game)
    tablet.open(tablet.client.get(link_path(game, GREEN))["Location"])
    assert "Hunchback" not in tablet.open(battle_path(game, "table/")).page
    assert "Blue force" in element(tablet.page, "seat-bar")
    tablet.post({"sit_force": 1, "sit_seat": 0})
    assert "Hunchback" in tablet.page
    tablet.post({"sit_alone": True})
    assert "<button" not in element(tablet.page, "seat-bar")
