"""The Move screen, and what the attack forms keep of it and of each other."""

import re

import pytest

from rules.classic.movement import Movement
from rules.core.dice import ScriptedDice
from rules.core.pace import Pace
from tabletop.catalog.starter import starter
from tabletop.play import access
from tests.benchmarks.browser import Controls
from tests.factories import GameFactory, battle_path, standing_still
from tests.played import give, table_of

AWESOME, GRIFFIN, ATLAS, MARAUDER = 1, 2, 3, 4
NAMES = "Awesome AWS-8Q", "Griffin GRF-1N", "Atlas AS7-D", "Marauder MAD-3R"


class Game:
    def __init__(self, client_for, game="classic", moving=False):
        designs = [starter(name, game) for name in NAMES]
        self.campaign = GameFactory(game=game, blue=designs[:2], green=designs[2:])
        while moving and table_of(self.campaign, 1).battle.phase != "Movement":
            give(self.campaign, "end_phase", 1)
        self.blue, self.green = (Player(self.campaign, client_for, force) for force in (1, 2))

    def give(self, order, **fields):
        self.campaign.refresh_from_db()
        give(self.campaign, order, 1, **fields)

    def unit(self, number):
        return table_of(self.campaign, 1).units[number]


class Player:
    def __init__(self, campaign, client_for, force):
        self.campaign, self.client = campaign, client_for(campaign, access.player(force))

    def get(self, route, query=None):
        return self.client.get(battle_path(self.campaign, route), query)

    def post(self, route, fields):
        answer = self.client.post(battle_path(self.campaign, route), fields)
        assert answer.status_code == 200, answer.text
        return answer

    def sends(self, route, button, query=None):
        """The fields that a button would post."""
        return dict(Controls(self.get(route, query).text).posts())[button]


@pytest.fixture
def moving(client_for):
    return Game(client_for, moving=True)


@pytest.fixture
def firing(client_for, monkeypatch):
    monkeypatch.setattr("tabletop.play.door.AskingDice", lambda *_: ScriptedDice(rest=1))
    game = Game(client_for)
    standing_still(game.campaign)
    return game


@pytest.mark.parametrize("game", ["classic", "alpha-strike"])
def test_the_screen_has_a_row_for_each_of_the_players_own_units(client_for, game):
    page = Game(client_for, game, moving=True).green.get("move/").text
    assert re.findall(r'<section id="move-(\d+)"', page) == [str(ATLAS), str(MARAUDER)]


@pytest.mark.parametrize(
    ("tapped", "recorded"),
    [
        ({"still": "true", "gait": "ran"}, Movement("stationary")),
        ({"hexes": 0}, Movement("walked", 0)),
        ({"hexes": 5}, Movement("walked", 5)),
        ({"hexes": 6}, Movement("ran", 6)),
        ({"hexes": 2, "gait": "ran"}, Movement("ran", 2)),
        ({"hexes": 4, "gait": "jumped"}, Movement("jumped", 4)),
        ({"hexes": 7, "gait": "walked"}, Movement("ran", 7)),
        ({"gait": "jumped"}, None),
    ],
)
def test_a_tap_on_the_hexes_takes_the_easiest_gait_unless_another_is_picked(moving, tapped, recorded):
    moving.blue.post("move/", {"mover": GRIFFIN} | tapped)  # it moves 5/8/5
    assert moving.unit(GRIFFIN).movement == recorded


def test_a_gait_that_is_picked_afterwards_corrects_the_move(moving):
    moving.blue.post("move/", {"mover": GRIFFIN, "hexes": 3, "depth": 1})
    moving.blue.post("move/", {"mover": GRIFFIN, "gait": "ran"})
    assert moving.unit(GRIFFIN).movement == Movement("ran", 3)


def test_a_player_cannot_move_the_enemy(moving):
    answer = moving.blue.client.post(battle_path(moving.campaign, "move/"), {"mover": ATLAS, "hexes": 1})
    assert (answer.status_code, moving.unit(ATLAS).movement) == (403, None)


def test_the_screen_leads_to_the_first_attack_unless_a_move_is_being_corrected(firing):
    assert firing.green.get("move/")["HX-Redirect"].endswith(f"fire/{ATLAS}/?follows=0")
    assert "On to the attack" in firing.green.get("move/", {"stay": "true"}).text


def test_woods_that_are_tapped_just_after_the_last_move_still_count(client_for):
    game = Game(client_for, moving=True)
    game.give("set_pace", pace=Pace.APP)
    for unit in AWESOME, GRIFFIN, ATLAS, MARAUDER:
        game.give("move", unit=unit, mode="walked", hexes=1)
    late = {"Tabletop-Seen": "turn=2;phase=Movement"}
    woods = {"order": "enter_woods", "unit": MARAUDER, "woods": 1}
    game.green.client.post(battle_path(game.campaign, "move/"), woods, headers=late)
    assert game.unit(MARAUDER).position.woods == 1


def test_woods_show_on_the_tile_and_in_the_working_and_are_not_asked_for(firing):
    firing.give("enter_woods", unit=ATLAS, woods=2)
    page = firing.blue.get(f"fire/{AWESOME}/", {"target": ATLAS}).text
    assert re.search(r"woods</small>.*?to be hit </span>\+2", page, re.S)
    assert ("target in woods +2" in page, 'situation.target_woods" value' in page) == (True, False)


def test_the_return_shot_opens_on_the_attacker_with_the_range_and_woods_but_not_the_side(firing):
    said = {"situation.range": 5, "situation.woods": 1, "situation.side": "left"}
    firing.blue.post(f"fire/{AWESOME}/", {"go": "true", "target": MARAUDER} | said)
    sent = firing.green.sends(f"fire/{MARAUDER}/", "go")
    assert (sent["target"], sent["situation.range"], sent["situation.side"]) == (str(AWESOME), "5", "front")
    assert "woods between +1" in firing.green.get(f"fire/{MARAUDER}/").text
    assert "woods between +1" not in firing.green.get(f"fire/{MARAUDER}/", {"situation.woods": 0}).text
    assert "Pick the range" in firing.green.get(f"fire/{ATLAS}/").text


def test_woods_that_one_attacker_saw_are_offered_to_the_next(firing):
    said = {"situation.range": 5, "situation.target_woods": 1}
    firing.blue.post(f"fire/{AWESOME}/", {"go": "true", "target": MARAUDER} | said)
    assert "target in woods +1" in firing.blue.get(f"fire/{GRIFFIN}/", {"target": MARAUDER}).text


def test_a_kick_opens_on_the_unit_that_was_fired_at_from_the_next_hex(firing):
    said = {"situation.range": 1, "situation.side": "rear"}
    firing.blue.post(f"fire/{GRIFFIN}/", {"go": "true", "target": MARAUDER} | said)
    firing.give("end_phase")
    onward = firing.blue.get("move/")["HX-Redirect"]
    assert onward.endswith(f"physical/{GRIFFIN}/?follows=0")
    page = firing.blue.client.get(onward).text
    assert (f'name="target" value="{MARAUDER}" checked' in page, 'name="side" value="rear" checked' in page) == (
        True,
        True,
    )


def test_an_attack_leads_to_the_next_units_form_which_tells_of_it(firing):
    answer = firing.blue.post(f"fire/{AWESOME}/", {"go": "true", "after": 0, "target": ATLAS, "situation.range": 9})
    assert answer["HX-Redirect"].endswith(f"fire/{GRIFFIN}/?follows=1")
    headline = firing.blue.client.get(answer["HX-Redirect"]).text.partition('id="headline"')[2].partition("</a>")[0]
    assert "Awesome AWS-8Q fires at Atlas AS7-D" in headline
    assert "No damage" in headline


def test_an_address_cannot_tell_of_what_a_hidden_unit_did(firing):
    firing.give("set_hidden", unit=MARAUDER, hidden=True)
    firing.give("move", unit=MARAUDER, mode="walked", hexes=1)
    assert "Marauder" not in firing.blue.get(f"fire/{AWESOME}/", {"follows": 2}).text


def test_like_weapons_share_a_row_and_the_heat_safe_choice_unticks_what_would_overheat(firing):
    query = {"target": ATLAS, "situation.range": 9}
    page = firing.blue.get(f"fire/{AWESOME}/", query).text
    assert (page.count('id="offer-'), page.count('id="gun-'), "heat-safe" in page) == (1, 3, False)
    firing.give("mark", unit=AWESOME, heat=3)  # three PPCs then leave it at 3 + 30 - 28
    fills = re.search(r"data-answers='(.*?)'", firing.blue.get(f"fire/{AWESOME}/", query).text)[1]
    assert fills.count(".ticked") == 1


def test_the_range_keys_change_shade_with_the_brackets(firing):
    page = firing.blue.get(f"fire/{GRIFFIN}/").text  # a PPC at 6/12/18 and an LRM 10 at 7/14/21
    shaded = [int(hexes) for hexes in re.findall(r'id="range-(\d+)" class="shaded"', page)]
    assert shaded == [7, 13, 14, 19, 20, 21]


def test_an_alpha_strike_return_shot_keeps_the_woods_and_marks_the_range(client_for, monkeypatch):
    monkeypatch.setattr("tabletop.play.door.AskingDice", lambda *_: ScriptedDice(rest=1))
    game = Game(client_for, "alpha-strike")
    game.give("strike", unit=AWESOME, target=MARAUDER, range="medium", woods=True, rear=True)
    route = f"cards/{MARAUDER}/attack/"
    sent, page = game.green.sends(route, "roll-2"), game.green.get(route).text
    assert (sent["target"], sent["woods"], sent["rear"]) == (str(AWESOME), "true", "")
    assert re.findall(r'id="roll-(\d)" class="primary unlikely"', page) == ["1", "3"]
    assert "woods +1" not in game.green.get(route, {"woods": "false"}).text
