"""Taps that come after play has moved on."""

import re

import pytest

from tabletop.catalog.starter import starter
from tabletop.models import Campaign
from tabletop.play import access
from tests.factories import GameFactory, battle_path
from tests.played import table_of

MOVE = {"order": "move", "unit": 1, "mode": "walked", "hexes": 2}


@pytest.fixture
def game():
    return GameFactory(blue=[starter("Atlas AS7-D")], green=[starter("Marauder MAD-3R")])


@pytest.fixture
def page(game):
    return battle_path(game) + "table/"


def seen_on(client, path):
    return {"Tabletop-Seen": re.search('data-seen="([^"]+)"', client.get(path).text)[1]}


@pytest.mark.parametrize("onward", ["end_phase", "end_turn"])
def test_a_tap_made_before_play_moved_on_is_refused_in_words(game, page, client_for, onward):
    blue, gm = client_for(game, access.player(1)), client_for(game)
    seen = seen_on(blue, page)
    gm.post(page, {"order": onward})
    late = blue.post(page, MOVE, headers=seen)
    assert (late.status_code, "Play has already moved on" in late.text) == (422, True)
    assert game.actions.count() == 1
    assert blue.post(page, MOVE, headers=seen_on(blue, page)).status_code == 200
    assert blue.post(page, MOVE).status_code == 200
    assert game.actions.count() == 3


def test_a_tap_whose_answer_was_lost_is_not_called_late(game, page, client_for):
    gm = client_for(game)
    seen = seen_on(gm, page)
    gm.post(page, {**MOVE, "key": "once"}, headers=seen)
    gm.post(page, {"order": "end_phase"})
    assert gm.post(page, {**MOVE, "key": "once"}, headers=seen).status_code == 200
    assert game.actions.count() == 2


@pytest.mark.parametrize(
    ("key", "mark", "is_applied"),
    [
        ("classic", {"order": "damage", "location": "CT", "amount": 5}, True),
        ("classic", {"order": "mark", "armor.CT": 5}, True),
        ("classic", {"order": "critical", "location": "LA", "slot": 1}, True),
        ("classic", {"order": "mark", "heat": 5}, False),
        ("alpha-strike", {"order": "mark_pips", "track": "armor", "left": 5}, True),
        ("alpha-strike", {"order": "damage", "amount": 1}, True),
        ("alpha-strike", {"order": "mark_heat", "level": 1}, False),
    ],
)
def test_a_late_mark_is_applied_unless_the_turn_changes_what_it_sets(client_for, key, mark, is_applied):
    game = GameFactory(game=key, blue=[starter("Atlas AS7-D", key)], green=[starter("Marauder MAD-3R", key)])
    blue, page = client_for(game, access.player(1)), battle_path(game, "table/")
    seen = seen_on(blue, page)
    client_for(game).post(page, {"order": "end_turn"})
    assert blue.post(page, {**mark, "unit": 1}, headers=seen).status_code == (200 if is_applied else 422)
    assert game.actions.filter(given_by__number=1).exists() == is_applied


def test_a_late_mark_never_rubs_out_damage_that_its_sender_did_not_see(game, page, client_for):
    blue, gm = client_for(game, access.player(1)), client_for(game)
    seen = seen_on(blue, page)
    gm.post(page, {"order": "end_phase"})
    gm.post(page, {"order": "damage", "unit": 1, "location": "CT", "amount": 10})
    late = blue.post(page, {"order": "mark", "unit": 1, "armor.CT": 45}, headers=seen)
    assert (late.status_code, "has changed since" in late.text) == (422, True)
    for left in 30, 29:
        assert blue.post(page, {"order": "mark", "unit": 1, "armor.LA": left}, headers=seen).status_code == 200
    locations = table_of(game, 1).units[1].locations
    assert (locations["CT"].armor, locations["LA"].armor) == (47 - 10, 29)


def test_a_note_is_welcome_in_any_phase(game, page, client_for):
    gm = client_for(game)
    seen = seen_on(gm, page)
    gm.post(page, {"order": "end_phase"})
    assert "Held back" in gm.post(page, {"order": "add_note", "text": "Held back"}, headers=seen).text


@pytest.mark.parametrize(
    "switch",
    [
        {"order": "set_hidden", "unit": 1, "hidden": "true"},
        {"order": "choose_dice", "force": 1, "real": "true"},
        {"order": "set_phases", "phased": "false"},
    ],
)
def test_a_switch_that_another_phone_has_moved_is_refused(game, page, client_for, switch):
    phone, laptop = client_for(game), client_for(game)
    seen = seen_on(phone, page)
    assert laptop.post(page, switch, headers=seen).status_code == 200
    assert phone.post(page, switch, headers=seen).text == "That has been done already."
    assert game.actions.count() == 1


def test_two_screens_begin_one_battle(game, client_for):
    gm, page = client_for(game), f"/c/{game.slug}/new-battle/"
    gm.post(f"/c/{game.slug}/campaign/", {"order": "begin_campaign", "name": "Helm"})
    seen = seen_on(gm, page)
    assert "HX-Redirect" in gm.post(page, {"confirm": "true", "key": "laptop"}, headers=seen)
    assert "Another battle has begun" in gm.post(page, {"confirm": "true", "key": "phone"}, headers=seen).text
    assert Campaign.objects.get().counters["battle"] == 2
