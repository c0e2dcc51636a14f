"""What must be done without scrolling is in view on a small phone, in every phase."""

import re

from playwright.sync_api import expect

from rules.core.dice import Dice
from rules.registry import GAMES
from tabletop.catalog.starter import starter
from tabletop.play import access
from tabletop.play.undo import set_undone
from tests.browser.classic import location
from tests.browser.screens import SHORT_PHONE, SMALL_PHONE, is_in_reach, tap_in_view
from tests.factories import GameFactory, battle_path, link_path, standing_still
from tests.played import give, table_of

LANCE = "Atlas AS7-D", "Warhammer WHM-6R", "Griffin GRF-1N", "Locust LCT-1V"
ENEMIES = (
    "Archer ARC-2R",
    "Thunderbolt TDR-5S",
    "BattleMaster BLR-1G",
    "Catapult CPLT-C1",
    "Marauder MAD-3R",
    "Rifleman RFL-3N",
)


def lance_against_six(game="classic"):
    return GameFactory(
        game=game, blue=[starter(name, game) for name in LANCE], green=[starter(name, game) for name in ENEMIES]
    )


def phases_of(campaign):
    """Ends each phase of a turn, after it has been yielded."""
    for _ in GAMES[campaign.game].phases:
        yield table_of(campaign, 1).battle.phase
        campaign.refresh_from_db()
        give(campaign, "end_phase", 1)


def undo(campaign, actions):
    for action in campaign.actions.filter(undone=False).order_by("-number")[:actions]:
        set_undone(campaign, access.GM, action.number, True)


def test_marking_takes_six_taps_and_the_weapons_are_one_scroll_away_in_every_phase(device):
    game = lance_against_six()
    give(game, "mark", 1, unit=2, heat=30)  # so that the Heat Phase leaves something to tell
    page = device(link_path(game, access.player(1)), screen=SMALL_PHONE)
    for phase in phases_of(game):
        page.goto(battle_path(game, "sheets/1/"))
        expect(page.locator("#phase")).to_have_text(f"{phase} Phase")
        assert sum(is_in_reach(unit) for unit in page.locator(".strip a").all()) >= 3
        for control in (
            page.locator('.amounts [value="5"]'),
            location(page, "left arm"),
            location(page, "right leg"),
            page.locator('.amounts [value="2"]'),
            location(page, "centre torso"),
            page.locator(".slots").get_by_role("button", name="Engine").last,
        ):
            tap_in_view(control)
        for name, points in ("left arm", 29), ("right leg", 36), ("centre torso", 45):
            expect(location(page, name)).to_have_attribute("aria-label", re.compile(f"armour {points} of"))
        expect(page.locator(".slots .marked, .slots .out")).to_have_text("Engine")
        page.evaluate("scrollBy(0, innerHeight - 108)")  # less the two bars
        assert all(is_in_reach(row) for row in page.locator(".weapons tbody tr").all())
        undo(game, actions=4)


def test_every_box_of_the_diagram_is_big_enough_for_a_thumb(device):
    game = lance_against_six()
    page = device(link_path(game, access.player(1)), screen=SMALL_PHONE)
    page.goto(battle_path(game, "sheets/1/"))
    boxes = [box.bounding_box() for box in page.locator("#damage-bar .diagram polygon").all()]
    assert round(min(side for box in boxes for side in (box["width"], box["height"]))) >= 44


def test_an_alpha_strike_attack_takes_three_taps_in_every_phase(device, monkeypatch):
    def high(self, roll):
        face = 3 + roll.force if roll.kind == "initiative" else 5
        roll.faces, roll.total = (face, face), 2 * face

    monkeypatch.setattr(Dice, "throw", high)
    game = lance_against_six("alpha-strike")
    page = device(link_path(game, access.player(1)), screen=SMALL_PHONE)
    for phase in phases_of(game):
        page.goto(battle_path(game, "cards/"))
        expect(page.locator("#phase")).to_have_text(f"{phase} Phase")
        tap_in_view(page.locator("#card-1").get_by_role("link", name="Attack"))
        tap_in_view(page.locator("#target-10"))
        tap_in_view(page.locator("#roll-1"))
        expect(page.locator(".story")).to_contain_text("5 damage to Rifleman")
        undo(game, actions=1)


def test_an_attack_on_one_of_six_targets_fits_one_screen_under_the_last_result(device):
    game = standing_still(lance_against_six())
    give(game, "fire", 1, unit=2, target=5, weapons=[{"name": "PPC"}], target_number=2)
    page = device(link_path(game, access.player(1)), screen=SHORT_PHONE)
    page.goto(battle_path(game, "fire/1/?follows=1"))
    tap_in_view(page.locator("#target-10"))
    tap_in_view(page.locator("#range-7"))
    rows, tiles, keys = (page.locator(each).all() for each in ("#offers .needs", "#targets label", "#ranges label"))
    assert (len(rows), len(tiles), len(keys)) == (4, 6, 21)
    others = [page.locator(each) for each in ("#headline", "#woods-between", "#terrain summary", "#go")]
    chips = [page.get_by_label(name) for name in ("Partial cover", "Indirect fire")]
    assert all(is_in_reach(each) for each in (*rows, *tiles, *keys, *others, *chips))
    assert page.evaluate("document.documentElement.scrollWidth") == 390
