"""A standing modifier and a quirk, from the page to the working."""

from playwright.sync_api import expect

from tabletop.catalog.starter import starter
from tests.browser.screens import tap
from tests.factories import GameFactory, battle_path, link_path


def test_the_gm_adds_a_modifier_and_plays_quirks(transactional_db, device):
    game = GameFactory(blue=[starter("Locust LCT-1V")], green=[starter("Atlas AS7-D")])
    page = device(link_path(game))
    page.goto(page.url.partition("/c/")[0] + battle_path(game, "modifiers/?on=unit-1"))
    page.get_by_label("Name").fill("Limp")
    page.get_by_label("Applies to").select_option("piloting")
    tap(page.get_by_role("button", name="Add the modifier"))
    expect(page.locator("#standing")).to_contain_text("Locust LCT-1V: +1 to piloting rolls for this battle")
    tap(page.get_by_role("button", name="Play them"))
    page.get_by_role("link", name="Back to Locust").click()
    page.locator("#influences").get_by_text("Cramped Cockpit").click()
    expect(page.get_by_text("+1 on every piloting roll.")).to_be_visible()
    expect(page.locator("main")).to_contain_text("piloting 5, Cramped Cockpit +1, Limp +1")
