"""Pilot abilities, from the list to a result that they change."""

from playwright.sync_api import expect

from rules.core.dice import Dice
from tabletop.catalog.starter import starter
from tabletop.play import access
from tests.browser.classic import fire_volley
from tests.browser.screens import settle, tap
from tests.factories import GameFactory, battle_path, link_path, standing_still
from tests.played import give, table_of
from tests.rules.pilots.support import clint


def clint_and_atlas():
    return standing_still(GameFactory(blue=[clint()], green=[starter("Atlas AS7-D")]))


def centre(game):
    return table_of(game, 1).units[2].locations["CT"].armor


def test_a_sniper_in_a_clint_hits_at_long_range_with_a_5(transactional_db, device, monkeypatch):
    def throw(self, roll):
        roll.faces = (2, 3) if roll.kind == "to_hit" else (3, 4)
        roll.total = sum(roll.faces)

    monkeypatch.setattr(Dice, "throw", throw)
    game = clint_and_atlas()
    give(game, "set_rules", 1, rules={"quirks": True})
    page = device(link_path(game, access.player(1)))
    page.goto(battle_path(game, "muster/"))
    page.locator("#unit-1 summary").click()
    page.locator("#unit-1").get_by_role("link", name="Abilities").click()
    tap(page.get_by_role("button", name="Add Sniper"))
    expect(page.locator("#tally")).to_contain_text("3 of 2 points")
    page.goto(battle_path(game, "sheets/1/"))
    page.locator("#attack").click()
    page.wait_for_url("**/fire/**")
    tap(page.locator("#targets").get_by_role("radio", name="Atlas"))
    tap(page.locator("#range-13"))
    expect(page.locator("main")).to_contain_text("Sniper −2")
    expect(page.locator("#offers .needs").first).to_contain_text("5+")
    tap(page.locator("#go"))
    expect(page.locator("main")).to_contain_text("AC/5 (RA) hits for 5")
    assert centre(game) == 47 - 5


def test_a_lucky_pilot_throws_a_miss_again_with_real_dice(transactional_db, device):
    game = clint_and_atlas()
    give(game, "choose_dice", 1, force=1, real=True)
    page = device(link_path(game, access.player(1)))
    page.goto(battle_path(game, "pilots/1/"))
    page.get_by_label("Add Lucky").select_option("lucky 2")
    settle(page)
    expect(page.locator("#tally")).to_contain_text("Lucky 2")
    page.goto(battle_path(game, "sheets/1/"))
    fire_volley(page, "Atlas", 13)
    keypad = page.locator("#keypad")
    tap(keypad.get_by_role("button", name="AC/5 (RA): Miss"))
    tap(keypad.get_by_role("button", name="Use Lucky to roll again (2 left)"))
    tap(keypad.get_by_role("button", name="9", exact=True))
    expect(keypad).to_contain_text("ocation")
    tap(keypad.get_by_role("button", name="7", exact=True))
    expect(page.locator("main")).to_contain_text("uses Lucky to roll again after a miss (1 left)")
    assert centre(game) == 47 - 5
