"""The games that a browser can carry on with."""

import re
from datetime import UTC, datetime, timedelta

from django.utils import timezone

from rules.core.orders.ending import FinishBattle
from rules.core.orders.referee import AddNote
from tabletop.models import Campaign
from tabletop.play import access, door
from tabletop.play.saved_forces import start_saved_force
from tests.factories import GameFactory, battle_path, link_path


def listed(client):
    """Each game's name, and the line under it."""
    page = client.get("/").text.replace("\xa0", " ")
    return re.findall(r'href="/c/\w+/">.*?<strong>(.*?)</strong>\s*<small>(.*?)</small>', page, re.DOTALL)


def played_at(game, time):
    door.give(game, 1, AddNote(text="Rain"))
    game.actions.update(time=time)


def test_games_are_told_apart_by_their_forces_with_the_last_played_first(client_for):
    recent, old = GameFactory(name="Recent"), GameFactory(name="Old", game="alpha-strike")
    played_at(recent, timezone.now() - timedelta(hours=3, minutes=1))
    played_at(old, datetime(2020, 5, 17, 12, tzinfo=UTC))
    door.give(old, 1, AddNote(text="The ambush", secret=True))
    client = client_for(recent)
    client.get(link_path(old, access.player(1)))
    assert listed(client) == [
        ("Recent", "Classic · Blue force against Green force · played 3 hours ago"),
        ("Old", "Alpha Strike · Blue force against Green force · played 17 May 2020"),
    ]


def test_the_gm_renames_a_game_for_everyone_even_once_it_is_over(client_for):
    game = GameFactory()
    door.give(game, 1, FinishBattle())
    gm, player = client_for(game), client_for(game, access.player(1))
    gm.post("/", {"rename": game.slug, "name": "Tukayyid <3"})
    assert player.post("/", {"rename": game.slug, "name": "Mine"}).status_code == 422
    assert listed(player)[0][0] == "Tukayyid &lt;3"
    assert game.battles.get().name == "Tukayyid <3"


def test_renaming_a_saved_force_renames_the_force_in_it(client_for):
    saved = start_saved_force("classic")
    client = client_for(saved)
    client.post("/", {"rename": saved.slug, "name": "Talon lance"})
    assert (listed(client)[0][0], saved.forces.get().name) == ("Talon lance", "Talon lance")


def test_a_forgotten_game_leaves_this_browser_alone_and_its_link_brings_it_back(client_for):
    game = GameFactory(name="Duel")
    forgetful, other = client_for(game), client_for(game)
    for _ in range(2):
        assert forgetful.post("/", {"forget": game.slug}).status_code == 200
    assert (listed(forgetful), len(listed(other)), Campaign.objects.count()) == ([], 1, 1)
    assert forgetful.get(battle_path(game, "table/")).status_code == 403
    forgetful.get(link_path(game))
    assert listed(forgetful)[0][0] == "Duel"
