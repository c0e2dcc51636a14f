"""The pages of any game are kept up by the fragments that changed."""

import re

import pytest

from rules.core.dice import ScriptedDice
from rules.core.orders.referee import AddNote
from rules.registry import UNIT_KINDS
from tabletop.catalog.starter import starter
from tabletop.play import door
from tabletop.web.table.pictures import PICTURES
from tests.factories import GameFactory, battle_path
from tests.web.test_dashboard import ATLAS, fire_the_ac20


@pytest.fixture
def game(monkeypatch):
    """Every die shows 3, so a hit lands on the right torso and makes no critical hit."""
    monkeypatch.setattr("tabletop.play.door.AskingDice", lambda *_: ScriptedDice(rest=3))
    return GameFactory(blue=[starter("Atlas AS7-D")], green=[starter("Marauder MAD-3R"), starter("Goliath GOL-1H")])


def recorded(response, name):
    return re.search(rf'data-{name}="([^"]*)"', response.text)[1]


def sent_after(change, client, path):
    """The ids of what a page that was open before the change is sent."""
    shown = recorded(client.get(path), "digests")
    change()
    answer = client.get(path, headers={"Tabletop-Shown": shown})
    return set(re.findall(r'hx-swap-oob="morph" id="([^"]+)"', answer.text)) - {"shown"}


VOLLEY_CHANGES = {"tile-1", "tile-2", "force-header-1", "force-header-2", "standings"}


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("table/", VOLLEY_CHANGES | {"state-of-play", "live-log"}),
        ("display/", VOLLEY_CHANGES | {"marquee", "last-attack"}),
        ("log/", {"log-lines"}),
        ("report/", {"standings", "turning-points", "report-1", "report-2"}),
        ("rules/", set()),
        ("share/", set()),
    ],
)
def test_a_volley_is_answered_with_what_it_changed(game, client_for, page, expected):
    gm = client_for(game)
    assert sent_after(lambda: fire_the_ac20(game, gm), gm, battle_path(game, page)) == expected


def test_a_note_redraws_only_the_dashboards_log(game, client_for):
    sent = sent_after(lambda: door.give(game, 1, AddNote(text="Rain")), client_for(game), battle_path(game, "table/"))
    assert sent == {"live-log"}


def test_a_rule_that_is_switched_on_redraws_its_own_topic(game, client_for):
    gm, path = client_for(game), battle_path(game, "rules/")
    sent = sent_after(lambda: gm.post(path, {"order": "set_rules", "rules.floating_criticals": True}), gm, path)
    topic = re.search(r'id="heading-(\d+)">Critical', gm.get(path).text)[1]
    assert sent == {"rules-summary", f"topic-{topic}"}


@pytest.mark.parametrize("page", ["rules/", "share/"])
def test_pages_that_show_no_play_do_not_follow_it(game, client_for, page):
    assert recorded(client_for(game).get(battle_path(game, page)), "topics") == "all"


def test_a_cards_tile_follows_a_change_of_edition(client_for):
    """A level of heat slows a Jenner from 14″ to 12″. Only the first edition then lowers its TMM, from 3 to 2."""
    game = GameFactory(game="alpha-strike", blue=[starter("Jenner JR7-D", "alpha-strike")])
    gm, path = client_for(game), battle_path(game, "table/")
    assert "TMM <b>3/" in gm.post(path, {"order": "mark", "unit": 1, "heat": 1}).text
    assert "TMM <b>2/" in gm.post(path, {"order": "set_rules", "rules.alpha_strike": "first-edition"}).text


def test_a_tool_that_does_not_exist_opens_nothing(game, client_for):
    gm = client_for(game)
    assert gm.get(battle_path(game, "table/?tool=hammer")).text == gm.get(battle_path(game, "table/")).text


def test_the_log_heads_each_phase_once(game, client_for):
    gm, path = client_for(game), battle_path(game, "log/")
    for text in "Rain", "Hail":
        door.give(game, 1, AddNote(text=text))
    gm.post(path, {"order": "end_phase", "turn": 1, "phase": "Weapon Attack"})
    page = gm.post(path, {"order": "mark", "unit": ATLAS, "heat": 1}).text
    assert re.findall(r"<h2>(Turn [^<]+)", page) == ["Turn 1 · Physical Attack", "Turn 1 · Weapon Attack"]


def test_every_kind_of_unit_has_a_picture():
    assert set(PICTURES) == set(UNIT_KINDS.values())


@pytest.mark.parametrize("notes", [0, 2, 8])
def test_the_display_plays_out_the_last_attack_once_whatever_has_come_since(game, client_for, notes):
    gm = client_for(game)
    fire_the_ac20(game, gm)
    for _ in range(notes):
        door.give(game, 1, AddNote(text="Rain"))
    page = gm.get(battle_path(game, "display/")).text
    assert page.count("Atlas AS7-D fires at Marauder MAD-3R") == 1
    assert 'class="die d6 f3' in page
    assert page.count("is-involved") == 2
