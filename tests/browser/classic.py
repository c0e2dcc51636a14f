"""Moves on the Classic pages, for the tests that play."""

import random

from playwright.sync_api import expect

from tests.browser.screens import settle, tap


def location(page, name):
    """The diagram's button for a location, such as "left arm"."""
    return page.locator(f'.diagram [aria-label^="{name}:"]')


def pick_amount(page, amount):
    page.locator(f'.amounts [value="{amount}"]').click()


def open_sheet(page, name):
    page.locator(".strip").get_by_role("link", name=name).click()
    expect(page.locator(".strip [aria-current]")).to_be_visible()
    page.wait_for_load_state()


def fire_volley(page, target, hexes):
    """From the attacker's sheet, in four taps if all movement is recorded."""
    page.locator("#attack").click()
    page.wait_for_url("**/fire/**")
    tap(page.locator("#targets").get_by_role("radio", name=target))
    tap(page.locator(f"#range-{hexes}"))
    say_nobody_moved(page)
    tap(page.locator("#go"))


def say_nobody_moved(page):
    """Answer what an attack form asks about movement that is not recorded, if it asks anything."""
    page.locator("#targets").wait_for()
    if page.locator("option", has_text="Not recorded").count():
        page.get_by_label("You moved").select_option("stationary")
        settle(page)
    for control in page.locator("#not-moved").get_by_role("button", name="Stood still").all():
        tap(control)
    if page.locator('[name$=target_hexes][placeholder="?"]').count():
        tap(page.get_by_role("button", name="Hexes the target moved: less"))


def use_real_dice(page, force):
    page.locator("#more summary").click()
    tap(page.locator("#more").get_by_role("switch", name=force))
    page.keyboard.press("Escape")


def throw_until_done(page, total=8):
    """Answer the keypad with `total`, or for a single die with each face in turn. Returns the number of throws.

    Faces in turn name only three critical slots, so after two rounds they come by seeded chance.
    """
    keypad, throws, chance = page.locator("#keypad"), 0, random.Random(0)
    while keypad.count():
        keys = keypad.locator(".keys button")
        throws += 1
        face = throws % 6 if throws <= 12 else chance.randrange(6)
        tap(keys.get_by_text(str(total), exact=True) if keys.count() == 11 else keys.nth(face))
        assert throws < 300
    settle(page)
    return throws
