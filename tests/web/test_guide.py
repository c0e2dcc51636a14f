"""The guided duel. tests/browser/test_first_duel.py plays it to the end."""

from tabletop.models import Campaign
from tabletop.play import access


def start(client):
    return client.post("/start/", {"start": "first-duel"})["Location"] + "sheets/1/"


def test_it_begins_before_set_up_without_heat_which_can_be_put_in(client, db):
    sheet = start(client)
    page = client.get(sheet).text
    assert "Lay out a hex map" in page
    assert 'id="heat"' not in page
    client.post(sheet, {"order": "set_rules", "rules.beginner": "false"})
    page = client.get(f"{sheet}?step=3").text
    assert "This game has heat and critical hits" in page
    assert 'id="heat"' in page


def test_the_prompts_are_the_gms_alone_and_can_be_stopped(client, client_for):
    sheet = start(client)
    assert 'id="guide"' not in client_for(Campaign.objects.get(), access.SPECTATOR).get(sheet).text
    client.post(sheet, {"order": "stop_guide"})
    assert 'id="guide"' not in client.get(sheet).text
