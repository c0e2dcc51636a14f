"""A change of setting is answered with the parts that it changes, and never with the whole page."""

import re

import pytest

WEAPONS = "/lab/?source=weapons&weapons.0.name=is-srm-6&weapons.1.name=is-lrm-5&rules[]=standard"


def from_the_page(page):
    digests = re.search(r'data-digests="([^"]*)"', page.text)[1]
    return {"HX-Request": "true", "Tabletop-Shown": digests}


def fragments_in(answer):
    assert answer.status_code == 200
    return set(re.findall(r'hx-swap-oob="morph" id="([^"]+)"', answer.text)) - {"shown"}


@pytest.mark.parametrize(
    ("address", "change", "fragments"),
    [
        (WEAPONS, "needs=8", {"numbers", "findings"}),
        (WEAPONS, "needs=13", {"numbers", "findings"}),
        (WEAPONS, "weapons.1.count=2", {"row-1-is-lrm-5", "findings"}),
        (WEAPONS, "target=Locust", {"target-search", "estimates"}),
        (f"{WEAPONS}&target=Locust", "criticals=d20", {"rules", "estimates"}),
        ("/lab/criticals/?slots=6", "damage=5", {"the-hit", "findings"}),
        ("/lab/tables/?rules[]=standard", "rules[]=fairer", {"rule-picks", "findings"}),
        ("/asl/?range=6", "first_fire=true", {"target"}),
        ("/asl/?range=6", "tem=2", {"target", "typed", "before", "effects", "dock"}),
        ("/asl/?range=6", "cases[]=K", {"target-cases", "typed", "before", "effects", "dock"}),
        ("/asl/?range=6", "caliber=big", {"gun", "before", "effects", "dock"}),
    ],
)
def test_a_setting_is_answered_with_its_own_field_and_what_follows_from_it(client, address, change, fragments):
    headers = from_the_page(client.get(address))
    assert fragments_in(client.get(f"{address}&{change}", headers=headers)) == fragments


@pytest.mark.parametrize(
    ("first", "then"),
    [("/lab/", "/lab/?needs=8"), ("/asl/?example=2", "/asl/?range=3"), ("/asl/", "/asl/?cases[]=M&cases[]=N1")],
)
def test_parts_come_and_go_without_the_page_being_sent(client, first, then):
    fragments = fragments_in(client.get(then, headers=from_the_page(client.get(first))))
    assert fragments
    assert "page" not in fragments


def test_a_shot_is_answered_with_the_shots_and_a_blank_trigger(client):
    log = client.post("/asl/", {"fire": True}).url
    answer = client.post(log, {"fire": True}, headers=from_the_page(client.get(log)))
    assert fragments_in(answer) == {"latest", "earlier", "dock"}
