"""A request that starts a game or opens a link, whose answer is late or lost."""

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tabletop.models import Campaign
from tabletop.play import access
from tests.factories import GameFactory, battle_path, link_path


@pytest.fixture
def game():
    return GameFactory()


def browser_holding(game):
    client = Client()
    client.get(link_path(game, access.GM))
    client.get("/")
    return client


def start(client, game):
    return client.post("/start/", {"start": "duel", "key": "tap"})


def shoot(client, game):
    return client.post("/asl/", {"fire": "true", "key": "tap"})


def bring_in(client, game):
    saved = SimpleUploadedFile("saved.json", client.get(f"/c/{game.slug}/export/").getvalue())
    return client.post("/import/", {"file": saved, "key": "tap"})


@pytest.mark.parametrize("send", [start, shoot, bring_in])
def test_a_start_whose_answer_was_lost_makes_one_game_and_loses_no_link(game, send):
    client = browser_holding(game)
    session = client.cookies[settings.SESSION_COOKIE_NAME].value
    first = send(client, game)
    client.cookies[settings.SESSION_COOKIE_NAME] = session
    assert send(client, game).url == first.url
    _, new = Campaign.objects.order_by("id")
    assert new.actions.count() == (1 if send is shoot else 0)
    assert game.slug in client.get("/").text
    assert new.slug in client.get("/").text


def test_another_browser_with_the_same_key_gets_a_game_of_its_own(game):
    assert start(browser_holding(game), game).url != start(browser_holding(game), game).url


def test_the_session_from_before_a_link_was_opened_keeps_its_own_links_and_never_gains_that_one(game):
    client, other = browser_holding(game), GameFactory()
    earlier = Client()
    earlier.cookies[settings.SESSION_COOKIE_NAME] = client.cookies[settings.SESSION_COOKIE_NAME].value
    client.get(link_path(other, access.GM))
    pages = [battle_path(one) + "table/" for one in (game, other)]
    assert [client.get(page).status_code for page in pages] == [200, 200]
    assert [earlier.get(page).status_code for page in pages] == [200, 403]
