"""The choice of Classic's edition, and the pages that follow it."""

import pytest
from django.test import Client

from tabletop.models import Campaign
from tabletop.storage import store


def edition_of(campaign, battle=1):
    campaign.refresh_from_db()
    return store.load(campaign, battle, with_hidden=True).table.edition.key


@pytest.mark.parametrize(("button", "edition"), [("core-2026", "core-2026"), ("classic", "total-warfare")])
def test_the_tap_that_starts_a_classic_game_picks_its_edition(button, edition):
    Client().post("/start/", {"start": button})
    assert edition_of(Campaign.objects.get()) == edition


def test_the_2026_edition_is_offered_first():
    page = Client().get("/").text
    assert page.index('value="core-2026"') < page.index('value="classic"')
