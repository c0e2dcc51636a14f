from contextlib import closing

import pytest
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from rules.core.dice import Dice
from tabletop.catalog.starter import starter
from tabletop.models import Campaign
from tabletop.play import access
from tests.benchmarks.browser import Controls
from tests.factories import GameFactory, battle_path
from tests.played import give

STILL = "situation.gait=stationary&situation.target_hexes=0"
MOST_QUERIES = 28


def queries_to_attack(client_for, game, attacker, others, form, button):
    campaign = GameFactory(game=game, blue=[starter(attacker, game)], green=[starter("Atlas AS7-D", game)] * others)
    client, page = client_for(campaign, access.player(1)), battle_path(campaign, form)
    fields = dict(Controls(client.get(page).text).posts())[button]
    with CaptureQueriesContext(connection) as queries:
        assert client.post(page, {"key": "a", **fields}).status_code == 200
    on_any_database = [query for query in queries if not query["sql"].startswith("NOTIFY")]
    return len(on_any_database), campaign.actions.get().rolls.count()


@pytest.mark.parametrize(
    ("game", "attacker", "form", "button"),
    [
        ("classic", "Bane 3", f"fire/1/?target=2&situation.range=7&{STILL}", "go"),
        ("classic", "SRM Carrier", f"fire/1/?target=2&situation.range=3&{STILL}", "go"),
        ("alpha-strike", "Atlas AS7-D", "cards/1/attack/?target=2", "roll-2"),
    ],
)
def test_an_attack_makes_a_fixed_number_of_queries(client_for, monkeypatch, game, attacker, form, button):
    """Each kind of row that changes costs one, however many rolls, locations and units there are."""
    for seed in range(5):
        monkeypatch.setattr(Dice.__init__, "__defaults__", (seed,))
        duel, crowd = (queries_to_attack(client_for, game, attacker, others, form, button) for others in (1, 30))
        assert duel == crowd
        assert duel[0] <= MOST_QUERIES


@pytest.mark.django_db(transaction=True)
def test_a_connection_that_is_used_again_sees_what_was_written_since():
    GameFactory(), GameFactory()
    with closing(connections.create_connection("default")) as reader:
        abandoned = reader.cursor()
        abandoned.execute("SELECT name FROM tabletop_campaign")
        reader.close()
        Campaign.objects.update(name="Renamed")
        with reader.cursor() as cursor:
            cursor.execute("SELECT DISTINCT name FROM tabletop_campaign")
            assert cursor.fetchall() == [("Renamed",)]


def test_an_expired_session_lets_nobody_in(client_for):
    campaign = GameFactory()
    client = client_for(campaign)
    assert client.get(battle_path(campaign, "log/")).status_code == 200
    client.session.model.objects.update(expire_date=timezone.now())
    assert client.get(battle_path(campaign, "log/")).status_code == 403


def test_a_kept_part_of_a_sheet_follows_the_unit_the_battle_and_the_viewer(client_for):
    campaign = GameFactory(blue=[starter("Atlas AS7-D")], green=[starter("Atlas AS7-D")])
    blue, green = (client_for(campaign, access.player(force)) for force in (1, 2))
    sheet = battle_path(campaign, "sheets/1/")
    assert ['id="by-hand"' in viewer.get(sheet).text for viewer in (blue, green, blue)] == [True, False, True]
    give(campaign, "damage", 1, unit=1, amount=5, location="CT")
    assert {"armor.CT": "42"} in Controls(blue.get(sheet).text).forms
    assert {"armor.HD": "9"} in Controls(blue.get(f"{sheet}?at=HD").text).forms
    give(campaign, "finish_battle", 1)
    assert 'id="by-hand"' not in blue.get(sheet).text
