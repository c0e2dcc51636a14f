"""A volley with real dice, in one grid."""

from playwright.sync_api import expect

from tabletop.play import access
from tests.browser.screens import tap
from tests.factories import link_path
from tests.web.test_handfuls import CANNON, SRM, lost
from tests.web.test_waiting_dice import LASER, fire, real_dice_duel


def test_a_volley_takes_a_tap_for_each_sort_of_weapon_that_hit_and_for_each_location(transactional_db, device):
    game = real_dice_duel()
    fire(game, [LASER, LASER, LASER, LASER, SRM, CANNON])
    page = device(link_path(game, access.player(1)))
    keypad = page.locator("#keypad")
    expect(keypad.get_by_role("heading")).to_have_text("Which hit?")
    tap(keypad.get_by_role("button", name="Medium Laser: 2 hit"))
    tap(keypad.get_by_role("button", name="AC/20 (RT): Hit"))
    tap(keypad.get_by_role("button", name="Rest missed"))
    expect(keypad.get_by_role("heading")).to_have_text("Hit locations")
    keypad.get_by_role("button", name="10", exact=True).click()  # with no wait for its answer
    tap(keypad.get_by_role("button", name="4", exact=True))
    expect(keypad.locator(".grid-of-rolls .die")).to_have_text(["10", "4", ""])
    tap(keypad.get_by_role("button", name="7", exact=True))
    expect(keypad).to_have_count(0)
    assert lost(game) == {"LA": 5, "RA": 5, "CT": 20}
