"""A form carries over nothing that nobody said, though the network is slow and another device is watching."""

from playwright.sync_api import expect

from tabletop.catalog.starter import starter
from tabletop.play import access
from tests.browser.screens import settle, tap
from tests.browser.slow import slow_network
from tests.factories import GameFactory, battle_path, link_path


def one_against_two(device, game, route):
    """Blue's player has a form open on a slow network, and the GM watches the log."""
    atlas, *green = (starter(name, game) for name in ("Atlas AS7-D", "Marauder MAD-3R", "Griffin GRF-1N"))
    campaign = GameFactory(game=game, blue=[atlas], green=green)
    player, gm = device(link_path(campaign, access.player(1))), device(link_path(campaign))
    player.goto(battle_path(campaign, route))
    gm.goto(battle_path(campaign, "table/?tool=note"))
    return slow_network(player), gm


def test_a_volley_at_another_target_keeps_only_what_was_said_after_the_change(device):
    player, gm = one_against_two(device, "classic", "fire/1/")
    tap(player.locator("#range-3"))
    expect(player.locator("#go")).to_have_text("Say how you moved")
    player.get_by_label("You moved").select_option("stationary")
    tap(player.get_by_role("button", name="Hexes the target moved: more"))
    player.locator("#terrain summary").click()
    tap(player.get_by_label("Heavy woods"))

    player.locator("#side-hit").get_by_label("Rear").click()  # these three outrun the answers
    player.locator("#target-3").click()
    player.locator("#range-2").click()
    settle(player)
    for blank in player.get_by_label("Clear"), player.locator("#side-hit").get_by_label("Front"):
        expect(blank).to_be_checked()
    expect(player.locator("#go")).to_have_text("Say how far the target moved")
    tap(player.get_by_role("button", name="Hexes the target moved: less"))
    expect(player.locator("#shared-working")).not_to_contain_text("woods")
    tap(player.locator("#go"))
    expect(gm.locator("#live-log")).to_contain_text("Atlas AS7-D fires at Griffin GRF-1N")


def test_an_alpha_strike_attack_on_another_target_starts_afresh(device):
    player, gm = one_against_two(device, "alpha-strike", "cards/1/attack/?target=2")
    tap(player.get_by_label("From behind"))
    tap(player.get_by_role("radio", name="stood still"))
    player.get_by_label("Woods", exact=True).click()
    tap(player.locator("#target-3"))
    expect(player.locator("#roll-1")).to_contain_text("6+")  # Skill 4 and the Griffin's TMM of 2
    expect(player.locator("#roll-1")).to_contain_text("5 dmg")
    expect(player.locator(".chips :checked")).to_have_count(0)
    tap(player.locator("#roll-1"))
    expect(gm.locator("#live-log")).to_contain_text("Atlas AS7-D attacks Griffin GRF-1N")


def test_a_second_note_is_as_secret_as_the_first(device):
    player, gm = one_against_two(device, "classic", "log/")
    slow_network(gm).get_by_label("Only I see it").check()
    for note in "An ambush", "At the ford":
        gm.get_by_label("Note for the log").fill(note)
        tap(gm.get_by_role("button", name="Add to the log"))
        expect(gm.get_by_label("Note for the log")).to_have_value("")
        expect(gm.locator("#live-log")).to_contain_text(note)
    player.reload()
    expect(player.locator("main")).not_to_contain_text("At the ford")
