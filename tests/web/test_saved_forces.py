"""Forces that are built outside any game, and copied into one."""

import re

import pytest
from django.test import Client

from rules.campaign.orders.books import BeginCampaign
from rules.campaign.orders.muster import Enlist, RenameForce, SetPilot, SetPoints
from rules.classic.orders.sheet import ApplyDamage
from rules.core.orders.referee import SetHidden
from tabletop.catalog.formats.campaign import read_campaign, write_campaign
from tabletop.catalog.starter import starter
from tabletop.models import Campaign
from tabletop.play import access, door
from tabletop.play.archive import restore_campaign, save_campaign
from tabletop.play.saved_forces import start_saved_force
from tabletop.storage import store
from tests.factories import GameFactory, battle_path, link_path


def saved_force(*names, game="classic"):
    saved = start_saved_force(game)
    door.give(saved, 1, RenameForce(force=1, name="Talon lance"))
    for name in names:
        design = starter(name, game)
        door.give(saved, 1, Enlist(force=1, kind=design.kind, blueprint=design.blueprint))
    return saved


def units_in(campaign, force=None):
    campaign.refresh_from_db()
    return store.load(campaign, 1).table.fielded(force)


def bring(client, game, **fields):
    return client.post(battle_path(game, "lists/"), {"bring": "true", "force": 2, **fields})


def handed_over(saved):
    return f"http://127.0.0.1:8000{link_path(saved, access.SPECTATOR)}"


def test_a_force_is_started_from_home_and_opens_on_muster_with_no_turn_to_play():
    client = Client()
    page = client.post("/start-force/", {"game": "alpha-strike"}, follow=True)
    assert page.request["PATH_INFO"].endswith("/muster/")
    assert "Saved force · Alpha Strike" in page.text
    for of_a_game in "end-phase", "add-force", "Real dice":
        assert of_a_game not in page.text
    home = client.get("/").text
    assert "My force" in home.partition("Saved forces")[2]
    assert "Carry on" not in home


def test_a_pasted_link_brings_the_units_with_their_pilots_and_leaves_the_saved_force_as_it_was(client_for):
    saved, game = saved_force("Atlas AS7-D", "Locust LCT-1V"), GameFactory()
    door.give(saved, 1, SetPilot(unit=1, name="Ines Varga", gunnery=3, piloting=4))
    answer = bring(client_for(game, access.player(2)), game, link=f"  {handed_over(saved)}\n")
    assert "2 units came in" in answer.text
    atlas, locust = units_in(game, 2)
    assert (atlas.name, atlas.pilot.name, atlas.pilot.gunnery, locust.name) == (
        "Atlas AS7-D", "Ines Varga", 3, "Locust LCT-1V"
    )  # fmt: skip
    door.give(game, 1, ApplyDamage(unit=atlas.number, amount=5, location="CT"))
    assert [unit.health for unit in units_in(saved)] == [1, 1]


def test_a_scanned_code_leads_to_each_game_that_the_browser_can_add_units_to(client_for):
    saved = saved_force("Atlas AS7-D")
    played, watched, cards = GameFactory(name="Played"), GameFactory(), GameFactory(game="alpha-strike", name="Cards")
    client = client_for(played, access.player(2))
    for path in link_path(watched, access.SPECTATOR), link_path(cards), link_path(saved, access.SPECTATOR):
        client.get(path)
    page = client.get(battle_path(saved, "saved/")).text
    assert re.findall(r">Into (\w+)", page) == ["Cards", "Played"]
    assert access.link_for(saved, access.GM).key not in page
    bring(client, played, saved=saved.slug)
    assert [unit.name for unit in units_in(played, 2)] == ["Atlas AS7-D"]


def test_a_classic_force_comes_into_alpha_strike_as_cards(client_for):
    saved, game = saved_force("Atlas AS7-D"), GameFactory(game="alpha-strike")
    bring(client_for(game), game, link=handed_over(saved))
    assert [(unit.design.game, unit.points) for unit in units_in(game)] == [("alpha-strike", 52)]


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        (lambda: {"link": handed_over(saved_force(game="alpha-strike"))}, "is a force for Alpha Strike"),
        (lambda: {"link": handed_over(GameFactory(blue=[starter("Atlas AS7-D")]))}, "That link is to a game"),
        (lambda: {"link": "https://club.example/join/" + "0" * 32}, "on another Tabletop"),
        (lambda: {"saved": saved_force("Atlas AS7-D").slug}, "no working link"),
    ],
)
def test_what_cannot_be_brought_in_is_refused_by_its_cause(client_for, fields, told):
    game = GameFactory()
    answer = bring(client_for(game), game, **fields())
    assert (answer.status_code, told in answer.text, units_in(game)) == (422, True, [])


def test_a_games_force_is_saved_once_undamaged_and_without_what_the_saver_cannot_see(client_for):
    game = GameFactory(green=[starter("Atlas AS7-D"), starter("Locust LCT-1V")])
    door.give(game, 1, ApplyDamage(unit=1, amount=2, location="HD"))
    door.give(game, 1, SetHidden(unit=2, hidden=True))
    client = client_for(game, access.player(1))
    client.cookies["tabletop_csrf"] = "a" * 32
    for _ in range(2):
        client.post(battle_path(game, "lists/"), {"save": 2, "key": "one tap"})
    saved = Campaign.objects.exclude(id=game.id).get()
    assert (saved.name, saved.is_saved_force) == ("Green force", True)
    assert [(unit.name, unit.health, unit.pilot.hits) for unit in units_in(saved)] == [("Atlas AS7-D", 1, 0)]
    assert access.link_for(saved, access.GM).key in client.get(battle_path(saved, "saved/")).text


def test_a_value_that_its_owner_typed_is_not_the_price_in_a_campaign(client_for):
    saved, game = saved_force("Atlas AS7-D"), GameFactory()
    door.give(saved, 1, SetPoints(unit=1, points=1))
    door.give(game, None, BeginCampaign())
    assert "Atlas AS7-D · 1,897\xa0SP" in bring(client_for(game, access.player(2)), game, link=handed_over(saved)).text


def test_a_saved_force_is_still_one_on_another_server():
    copy = restore_campaign(read_campaign(b"".join(write_campaign(save_campaign(saved_force("Atlas AS7-D"))))))
    assert (copy.is_saved_force, copy.name, len(units_in(copy))) == (True, "Talon lance", 1)


def test_it_has_no_seats_and_no_turn(client_for):
    saved = saved_force("Atlas AS7-D")
    for viewer in access.GM, access.player(1):
        for page in "players/", "join/", "turn/":
            assert client_for(saved, viewer).get(battle_path(saved, page)).status_code == 404
        for page in "muster/", "lists/", "sheets/1/", "table/":
            text = client_for(saved, viewer).get(battle_path(saved, page)).text
            for of_a_game in (
                'id="call"',
                'id="done"',
                "players/",
                "Hide from the enemy",
                "Hidden from",
                "initiative to",
            ):
                assert of_a_game not in text, page
