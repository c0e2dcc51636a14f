"""Cards and printed pages are kept up by the fragments that changed."""

import re

import pytest

from rules.registry import GAMES, UNIT_KINDS
from tabletop.play import access, topics
from tabletop.web.printing.paperwork import PAPERWORK, PRINTERS
from tests.factories import battle_path
from tests.played import GRIFFIN, PANTHER, give, mustered
from tests.web.test_table_fragments import recorded, sent_after


@pytest.fixture
def game():
    """The Panther has a mark already, so its story has an older one to replace."""
    campaign = mustered("alpha-strike")
    give(campaign, "mark_pips", 1, unit=PANTHER, track="armor", left=2)
    return campaign


@pytest.mark.parametrize(
    ("page", "order", "expected"),
    [
        ("cards/1/", {"order": "mark_pips", "track": "armor", "left": 1}, {"track-armor", "latest"}),
        ("cards/1/", {"order": "mark_pips", "track": "structure", "left": 1}, {"track-structure", "latest"}),
        ("cards/1/", {"order": "mark_critical", "critical": "weapon"}, {"card-1", "critical-effects", "latest"}),
        ("cards/?force=1", {"order": "mark_pips", "track": "armor", "left": 1}, {"card-1", "card-bar"}),
        ("cards/?force=1", {"order": "hold_fire"}, {"card-1", "card-bar"}),
        ("cards/?force=2", {"order": "mark_pips", "track": "armor", "left": 1}, {"card-bar"}),
    ],
)
def test_a_tap_is_answered_with_what_it_changed(game, client_for, page, order, expected):
    client, path = client_for(game), battle_path(game, page)
    shown = recorded(client.get(path), "digests")
    answer = client.post(path, order | {"unit": PANTHER}, headers={"Tabletop-Shown": shown})
    assert set(re.findall(r'hx-swap-oob="morph" id="([^"]+)"', answer.text)) == expected | {"shown"}


def test_a_card_shows_nothing_of_a_mark_on_another(game, client_for):
    def mark_the_griffin():
        give(game, "mark_pips", 1, unit=GRIFFIN, track="armor", left=1)

    assert sent_after(mark_the_griffin, client_for(game), battle_path(game, "cards/1/")) == set()


def test_a_card_follows_its_unit_and_the_roll_call(game, client_for):
    followed = recorded(client_for(game).get(battle_path(game, "cards/1/")), "topics").split()
    assert set(followed) == {topics.EVERYTHING, topics.unit(PANTHER), topics.roll_call(1)}


def test_a_hidden_neighbour_leaves_the_card_of_another_player(game, client_for):
    client, path = client_for(game, access.player(2)), battle_path(game, "cards/1/")
    assert "Next card: Griffin" in client.get(path).text
    give(game, "set_hidden", 1, unit=GRIFFIN, hidden=True)
    page = client.get(path).text
    assert ("Griffin" in page, "Next card: Atlas" in page) == (False, True)


@pytest.mark.parametrize(
    ("system", "mark"), [("classic", {"armor": {"CT": 1}}), ("alpha-strike", {"armor": 1})], ids=["sheet", "card"]
)
def test_a_mark_redraws_one_printed_unit(client_for, system, mark):
    campaign = mustered(system)
    path = battle_path(campaign, "print/?what=sheets")
    assert sent_after(lambda: give(campaign, "mark", 1, unit=GRIFFIN, **mark), client_for(campaign), path) == {
        "paper-2"
    }


def test_every_game_and_kind_of_unit_can_be_printed():
    assert (set(PAPERWORK), set(PRINTERS)) == (set(GAMES.values()), set(UNIT_KINDS.values()))
