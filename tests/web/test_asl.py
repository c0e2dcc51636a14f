import pytest
from django.test import Client

from tabletop.models import Campaign
from tabletop.play import access
from tests.factories import GameFactory, battle_path


@pytest.fixture
def client():
    return Client(headers={"HX-Request": "true"})


def first_shot(client, query="", **fields):
    return client.post(f"/asl/{query}", {"fire": True, **fields})["HX-Redirect"]


def test_the_third_example_shows_its_critical_chance_without_making_a_game(client):
    page = client.get("/asl/?example=3").text
    assert "<strong>28%</strong> 10 in 36" in page
    assert "Path 1: under half" in page
    assert not Campaign.objects.exists()


@pytest.mark.parametrize(
    ("query", "field", "message"),
    [
        ("range=-1", "range", "Enter a whole number from 0 to 500."),
        ("caliber=big", "caliber", "Enter a whole number from 1 to 500."),
        ("drm=1.5", "drm", "Enter a whole number from −20 to 40."),
        ("mount=mortar", "target_type", "Mortars and SMOKE must use the Area target type."),
        ("cases[]=M&cases[]=N1", "cases", "“M: bore sighted” cannot go with “N: acquired once”."),
        ("cases[]=<b>", "cases", "There is no Case &lt;b&gt;."),
    ],
)
def test_a_faulty_situation_gets_a_message_at_its_field_and_is_not_fired(client, query, field, message):
    page = client.post(f"/asl/?{query}", {"fire": True}).text
    assert f'id="{field}-error" class="bad" role="alert">{message}' in page
    assert not Campaign.objects.exists()


def test_a_die_of_seven_or_a_missing_die_gets_a_message_at_its_field(client):
    page = client.post("/asl/", {"fire": True, "colored": 7}).text
    assert 'id="colored-error" class="bad" role="alert">Enter a whole number from 1 to 6.' in page
    assert 'id="white-error"' in client.post("/asl/", {"fire": True, "colored": 6}).text
    assert not Campaign.objects.exists()


def test_the_first_shot_makes_a_log_whose_address_keeps_the_situation(client):
    address = first_shot(client, "?example=3", colored=6, white=5)
    assert "range=13" in address
    page = client.get(address).text
    assert "Original DR 11, Final DR 9" in page
    assert "Fire again with Intensive Fire" in page
    assert "Fire the same shot" in page


def test_a_shot_sent_twice_is_fired_once(client):
    address = first_shot(client)
    for _ in range(2):
        client.post(address, {"fire": True, "colored": 6, "white": 5, "key": "again"})
    assert Campaign.objects.get().actions.filter(order_json__contains="asl_shot").count() == 2


def test_a_spectator_sees_the_latest_shot_and_cannot_fire(client, client_for):
    first_shot(client, "?caliber=88")
    campaign = Campaign.objects.get()
    spectator = client_for(campaign, access.SPECTATOR)
    page = spectator.get(battle_path(campaign, "shots/")).text
    assert "88mm gun fires HE" in page
    assert 'id="fire"' not in page
    assert spectator.post(battle_path(campaign, "shots/"), {"fire": True}).status_code == 403


def test_another_game_has_no_shots(client_for):
    campaign = GameFactory()
    assert client_for(campaign).get(battle_path(campaign, "shots/")).status_code == 422
