"""Formations on a phone: arranged, given a type, and changing a result."""

import re

from playwright.sync_api import expect

from rules.core.dice import AskingDice, Dice
from tabletop.storage import store
from tests.browser.screens import settle, tap
from tests.browser.test_accessibility import faults_on
from tests.factories import GameFactory, battle_path, link_path
from tests.rules.alpha_strike.tables import STARTERS

BLUE = ("Marauder MAD-3R", "Warhammer WHM-6R", "Catapult CPLT-C1", "Archer ARC-2R", "Thunderbolt TDR-5S")


def test_a_battle_lance_turns_a_miss_into_a_hit_and_says_why(device, monkeypatch):
    throws, throw = iter([(1, 2), (5, 5)]), Dice.throw

    def loaded(dice, roll):
        """The odds have dice of their own."""
        throw(dice, roll)
        if isinstance(dice, AskingDice) and roll.kind == "to_hit":
            roll.faces = next(throws)
            roll.total = sum(roll.faces)

    monkeypatch.setattr(Dice, "throw", loaded)
    game = GameFactory(game="alpha-strike", blue=[STARTERS[name] for name in BLUE], green=[STARTERS["Atlas AS7-D"]])
    page = device(link_path(game))
    page.goto(battle_path(game, "muster/"))
    page.get_by_text("Formations, and skills for all").click()
    tap(page.get_by_role("button", name="Form Lances"))
    page.get_by_role("link", name="Lance 1").click()

    lance = page.locator("#formation-1")
    tap(lance.get_by_role("button", name="Show the other"))
    tap(lance.get_by_role("button", name="Battle", exact=True))
    expect(lance.locator(".banner")).to_have_text("It needs 1 more unit with the role Brawler, Sniper or Skirmisher.")
    page.get_by_label("Formation of Thunderbolt").select_option("Lance 1")
    settle(page)
    expect(lance).to_contain_text("✓ Battle Lance")
    tap(page.get_by_role("button", name="Use them"))
    expect(lance).to_contain_text("Lucky, 7 of 7 left")
    assert faults_on(page) == []

    page.goto(battle_path(game, "cards/?force=1"))
    page.get_by_role("link", name=re.compile("^Attack")).first.click()
    tap(page.get_by_role("button", name="Short").first)
    tap(page.get_by_role("button", name="Use Lucky (Battle Lance) to roll again (4 left)"))
    expect(page.locator(".story")).to_contain_text("uses Lucky (Battle Lance) to roll again after a miss (3 left)")
    game.refresh_from_db()
    atlas = store.load(game, 1).table.units[6]
    assert atlas.design.armor - atlas.card.armor == 2  # a Marauder's damage at short range
    page.goto(battle_path(game, "cards/?force=1"))
    expect(page.locator("#bonus-1")).to_contain_text("Lucky, 6 of 7 left")
