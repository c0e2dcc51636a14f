"""Muster, limited to the miniatures that one owns."""

import re

import pytest
from msgspec import structs

from tabletop.catalog.designs import Catalog
from tabletop.catalog.miniatures import read_miniatures
from tabletop.catalog.search import Index, Listing
from tabletop.catalog.starter import starter
from tabletop.play import access
from tests.factories import GameFactory, battle_path


@pytest.mark.parametrize(
    "typed",
    ["2 Atlas", "2x atlas", "2 × ATLAS", "Atlas x2", "Atlas, 2", "Atlas\t2", "Atlas (2)", "Atlas AS7-D\r\n\r\n Atlas "],
)
def test_a_count_is_read_however_it_is_typed(typed):
    assert read_miniatures(typed, Catalog("classic").index) == ({"Atlas": 2}, [])


def test_a_clan_miniature_is_known_by_either_name_and_a_name_may_end_in_a_number():
    atlas = starter("Atlas AS7-D")
    designs = [
        structs.replace(atlas, chassis="Mad Cat", clan_name="Timber Wolf", model="Prime"),
        structs.replace(atlas, chassis="Conjurer", model="2"),
    ]
    index = Index(Listing.of(design, "shared") for design in designs)
    owned = read_miniatures("Timber Wolf\nmadcat\nMad Cat (Timber Wolf)\nConjurer 2\n3 Urbie", index)
    assert owned == ({"Mad Cat": 3, "Conjurer": 1}, ["3 Urbie"])


@pytest.mark.parametrize("game", ["classic", "alpha-strike"])
def test_muster_offers_the_miniatures_that_the_force_has_not_used_yet(client_for, game):
    campaign = GameFactory(game=game, blue=[starter("Atlas AS7-D", game), starter("Locust LCT-1V", game)])
    blue = client_for(campaign, access.player(1))
    saved = blue.post(battle_path(campaign, "miniatures/"), {"miniatures": "Atlas\n2 Locust\nJenner\n<b>Urbie"})
    assert "<li>&lt;b&gt;Urbie</li>" in saved.text
    page = blue.get(battle_path(campaign, "muster/?owned=true")).text
    results = page.partition('id="results"')[2].partition('id="other-ways"')[0]
    assert set(re.findall("Atlas|Locust|Jenner|Marauder", results)) == {"Locust", "Jenner"}
    assert "Urbie" not in client_for(campaign).get(battle_path(campaign, "miniatures/")).text


def test_a_list_past_the_limit_is_refused_and_the_old_one_kept(client_for):
    campaign = GameFactory()
    client, address = client_for(campaign), battle_path(campaign, "miniatures/")
    client.post(address, {"miniatures": "Atlas"})
    assert client.post(address, {"miniatures": "Locust\n" * 2000}).status_code == 422
    assert ">Atlas</textarea>" in client.get(address).text
