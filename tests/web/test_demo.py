import json

import pytest
from django.core.management import call_command
from django.test import Client

from tabletop.play.ready_made import READY_MADE
from tests.benchmarks.browser import Controls


def test_the_demo_is_a_campaign_in_its_second_turn_and_every_link_opens_it(capsys):
    call_command("demo", "--json")
    links = json.loads(capsys.readouterr().out)
    assert len(links["players"]) == 2
    for link in links["gm"], *links["players"]:
        assert "Turn 2" in Client().get(link, follow=True).text
    assert "Under way, in turn 2" in Client().get(links["spectator"], follow=True).text  # the chronicle


@pytest.mark.parametrize("key", READY_MADE)
def test_a_ready_made_battle_opens_in_one_tap(client, key):
    page = client.post("/start/", {"start": key}, follow=True)
    assert READY_MADE[key].sides["Blue force"].split(", ")[0] in page.text


@pytest.mark.parametrize("key", ["duel", "lance"])
def test_the_first_volley_of_a_ready_made_battle_asks_only_for_the_range(client, key):
    form = client.post("/start/", {"start": key})["Location"] + "fire/1/?situation.range=3"
    fields = dict(Controls(client.get(form).text).posts())["go"]
    assert 'id="story-1"' in client.post(form, fields, follow=True).text
