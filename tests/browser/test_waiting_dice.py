"""A player enters real dice on a slow network while the GM, on another device, moves play on."""

import pytest
from playwright.sync_api import expect

from tabletop.catalog.starter import starter
from tabletop.models import PendingOrder
from tabletop.play import access
from tests.browser.screens import LAPTOP, tap
from tests.browser.slow import slow_network
from tests.factories import GameFactory, battle_path, link_path
from tests.played import give, table_of


@pytest.fixture
def game(transactional_db):
    """The Panther's PPC is the only weapon that reaches 12 hexes, and needs 6 there."""
    game = GameFactory(blue=[starter("Panther PNT-9R")], green=[starter("Marauder MAD-3R")])
    give(game, "end_turn", 1)
    give(game, "move", 1, unit=1, mode="stationary")
    give(game, "move", 1, unit=2, mode="stationary")
    give(game, "choose_dice", 1, force=1, real=True)
    return game


@pytest.fixture
def player(game, device):
    """Has fired, and entered a hit."""
    page = device(link_path(game, access.player(1)))
    page.goto(battle_path(game, "fire/1/?target=2&situation.range=12"))
    tap(slow_network(page).locator("#go"))
    enter(page, 8)
    return page


@pytest.fixture
def gm(game, device):
    page = device(link_path(game), LAPTOP)
    page.goto(battle_path(game, "table/"))
    return slow_network(page)


def press(locator):
    """After long enough that it is not taken for the bounce of the tap before."""
    locator.page.wait_for_timeout(500)
    tap(locator)


def enter(page, total):
    press(page.locator("#keypad .keys").get_by_text(str(total), exact=True))


def armor(game, location):
    return table_of(game, 1).units[2].locations[location].armor


def test_the_gm_waits_and_the_player_finds_the_keypad_again_and_corrects_the_last_roll(game, player, gm):
    tap(gm.locator("#end-phase"))
    expect(gm.get_by_role("dialog")).to_contain_text("Panther PNT-9R fires at Marauder MAD-3R")
    press(gm.get_by_role("button", name="Wait", exact=True))
    expect(gm.locator("#phase")).to_have_text("Weapon Attack Phase")

    player.get_by_text("Put the keypad aside").click()
    press(player.locator("#go"))
    expect(player.locator("#keypad")).to_be_visible()
    assert PendingOrder.objects.count() == 1
    enter(player, 7)
    assert armor(game, "CT") == 35 - 10

    press(player.get_by_role("button", name="Correct the last roll"))
    enter(player, 8)
    assert (armor(game, "CT"), armor(game, "LT")) == (35, 17 - 10)
    expect(gm.locator(".log")).to_contain_text("Undone by Blue force.")


def test_the_gm_rolls_the_rest_and_the_entered_hit_lands_before_the_phase_ends(game, player, gm):
    tap(gm.locator("#end-phase"))
    press(gm.get_by_role("button", name="Roll the rest, and go on"))
    expect(player.locator("#phase")).to_have_text("Physical Attack Phase")
    expect(player.locator("#keypad")).to_have_count(0)
    volley = game.actions.get(given_by__number=1)
    assert (volley.phase, volley.rolls.earliest("id").total) == ("Weapon Attack", 8)
    assert table_of(game, 1).units[2].health < 1
