"""The record sheet: what a tap is answered with, what the page follows, and what it shows of other units."""

import re

import pytest

from rules.classic import editions
from rules.core.dice import ScriptedDice
from rules.core.ruleset import Ruleset
from tabletop.catalog.starter import starter
from tabletop.play import access
from tests.factories import GameFactory, battle_path
from tests.rules.combined_arms.support import ELEMENTALS, MANTICORE, RIFLES
from tests.rules.mech.support import ATLAS, GRIFFIN, MARAUDER, refit
from tests.rules.test_editions import TRIAL, TRIAL_EDITION


class Sheet:
    """A sheet that is open in a browser, which tells the server what it already shows."""

    def __init__(self, client, game, unit, at=""):
        self.client, self.unit, self.digests = client, unit, ""
        self.path = battle_path(game, f"sheets/{unit}/?at={at}")
        self.text = self.refresh()

    def refresh(self):
        return self._read(self.client.get(self.path, headers={"Tabletop-Shown": self.digests}))

    def give(self, order, **fields):
        fields = {"order": order, "unit": self.unit} | fields
        return self._read(self.client.post(self.path, fields, headers={"Tabletop-Shown": self.digests}))

    def _read(self, response):
        assert response.status_code == 200, response.text
        self.digests = re.search('data-digests="(.*?)"', response.text)[1]
        self.topics = set(re.search('data-topics="(.*?)"', response.text)[1].split())
        return response.text


def swapped(answer):
    return set(re.findall('hx-swap-oob="morph" id="(.*?)"', answer)) - {"shown"}


def readouts(page):
    listed = re.sub("</?dfn.*?>", "", page.partition('id="now"')[2].partition("</dl>")[0])
    return dict(re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", listed))


def give(client, game, order, **fields):
    response = client.post(battle_path(game, "log/"), {"order": order, **fields})
    assert response.status_code == 200, response.text


def go_to_movement(client, game):
    for _ in range(5):
        give(client, game, "end_phase")


@pytest.fixture
def game():
    return GameFactory(blue=[starter(ATLAS), starter(MANTICORE), starter(ELEMENTALS)], green=[starter(MARAUDER)])


@pytest.mark.parametrize(("unit", "location"), [(1, "LA"), (2, "TU"), (3, "T2")])
def test_a_tap_of_damage_is_answered_with_that_location_and_its_log_line(game, client_for, unit, location):
    sheet = Sheet(client_for(game), game, unit, at=location)
    sheet.give("damage", location=location, amount=1)
    answer = sheet.give("damage", location=location, amount=5)
    assert swapped(answer) == {f"at-{location}", f"armor-{location}", "latest"}
    assert len(answer.encode()) < 4000


def test_looking_at_another_location_sends_only_what_belongs_to_the_two(game, client_for):
    sheet = Sheet(client_for(game), game, 1, at="HD")
    sheet.path = battle_path(game, "sheets/1/?at=LA")
    assert swapped(sheet.refresh()) == {"at-HD", "at-LA", "beside", "location-marks"}


def test_a_move_is_answered_without_the_diagram_or_the_weapons(game, client_for):
    sheet = Sheet(client_for(game), game, 1)
    assert swapped(sheet.give("move", mode="walked", hexes=2)) == {
        "now",
        "move-form",
        "heat",
        "pilot",
        "latest",
        "hint",
    }


def test_damage_to_another_unit_changes_nothing_on_the_sheet(game, client_for):
    sheet = Sheet(client_for(game), game, 1)
    give(sheet.client, game, "damage", unit=4, location="LA", amount=5)
    assert swapped(sheet.refresh()) == set()


def test_a_sheet_follows_its_unit_the_roll_call_and_the_forces_whose_turns_it_shows(game, client_for):
    gm = client_for(game)
    own = {"all", "unit-1", "roll-call-1"}
    go_to_movement(gm, game)
    sheet = Sheet(gm, game, 1)
    assert sheet.topics == own | {"due-1", "goes-1"}
    assert "Next: Marauder" in sheet.give("move", mode="stationary")
    assert sheet.topics == own | {"due-1", "due-2", "goes-1"}
    assert Sheet(client_for(game, access.player(1)), game, 1).topics == own | {"due-1", "news-1", "goes-1"}
    give(gm, game, "set_phases", phased="false")
    assert Sheet(gm, game, 1).topics == own


def test_the_targets_for_a_pod_follow_a_platoon_that_is_hidden_and_revealed(client_for):
    game = GameFactory(blue=[refit(ATLAS, {"RL": ["A-Pod"]})], green=[starter(RIFLES), starter(MARAUDER)])
    gm, sheet = client_for(game), Sheet(client_for(game, access.player(1)), game, 1)

    def targets(answer):
        return re.findall("<option.*?>(.*?)</option>", answer.partition('id="pods"')[2].partition("</details>")[0])

    assert targets(sheet.text) == ["Infantry on paper", RIFLES]
    give(gm, game, "set_hidden", hidden="true", unit=2)
    assert targets(sheet.refresh()) == ["Infantry on paper"]
    give(gm, game, "set_hidden", hidden="false", unit=2)
    assert targets(sheet.refresh()) == ["Infantry on paper", RIFLES]


def test_a_hot_mech_that_ran_needs_its_gunnery_and_both_modifiers(game, client_for):
    client = client_for(game)
    give(client, game, "mark", unit=1, heat=8)
    give(client, game, "move", unit=1, mode="ran", hexes=3)
    page = Sheet(client, game, 1).text
    assert (readouts(page)["To hit"], readouts(page)["Piloting"]) == ("7", "5")
    assert "gunnery 4, heat +1, attacker ran +2" in page


def test_infantry_shoot_no_worse_for_having_jumped(game, client_for):
    client = client_for(game)
    give(client, game, "move", unit=3, mode="jumped", hexes=3)
    assert readouts(Sheet(client, game, 3).text)["To hit"] == "4"


@pytest.mark.parametrize("unit", [1, 2, 3])
def test_no_id_comes_twice(game, client_for, unit):
    client = client_for(game)
    for _ in range(6):
        ids = re.findall(r'\sid="(.*?)"', Sheet(client, game, unit).text)
        assert len(ids) == len(set(ids))
        give(client, game, "end_phase")


@pytest.mark.parametrize("page", ["sheets/1/", "print/"])
@pytest.mark.parametrize(("weapon", "slots", "damage"), [("LB 10-X AC", 6, "10"), ("SRM 6", 2, "2×6")])
def test_a_screen_and_paper_give_a_weapon_the_same_damage(client_for, page, weapon, slots, damage):
    game = GameFactory(blue=[refit(ATLAS, {"RT": [weapon] * slots})], green=[])
    row = client_for(game).get(battle_path(game, page)).text.partition(weapon)[2].partition("</tr>")[0]
    *_, shown, _minimum, _ranges = [cell for cell in re.findall("<td>(.*?)</td>", row) if cell]
    assert shown == damage


def test_paper_between_battles_has_the_figures_of_the_edition_last_played(game, client_for, monkeypatch):
    monkeypatch.setitem(editions.BY_KEY, TRIAL, TRIAL_EDITION)
    monkeypatch.setattr("tabletop.web.printing.views.rules_in_force", lambda *_: (Ruleset(classic=TRIAL), True))
    page = client_for(game).get(f"/c/{game.slug}/print/?unit=1").text
    _location, _heat, damage, *_ = re.findall("<td>(.*?)</td>", page.partition("Medium Laser</th>")[2])
    assert damage == "6"


def hexes_offered(page, gait):
    row = re.search(f'<div id="gait-{gait}".*?</div>', page, re.DOTALL)
    return [int(hexes) for hexes in re.findall(r">(\d+)</button>", row[0])] if row else []


def test_the_move_panel_offers_the_mp_that_standing_up_has_left(client_for, monkeypatch):
    monkeypatch.setattr("tabletop.play.door.AskingDice", lambda *_: ScriptedDice(rest=6))
    game = GameFactory(blue=[starter(GRIFFIN)], green=[starter(MARAUDER)])
    client, gaits = client_for(game), ("walked", "ran", "jumped")
    sheet = Sheet(client, game, 1)
    assert [max(hexes_offered(sheet.text, gait)) for gait in gaits] == [5, 8, 5]
    sheet.give("mark", prone="true")
    sheet.give("stand_up")
    page = Sheet(client, game, 1).text
    assert [max(hexes_offered(page, gait), default=None) for gait in gaits] == [5 - 2, 8 - 2, None]
