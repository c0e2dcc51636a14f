import re

from playwright.sync_api import expect

from tabletop.catalog.starter import starter
from tests.browser.classic import location, pick_amount
from tests.browser.screens import settle, tap
from tests.factories import GameFactory, link_path
from tests.rules.mech.support import ATLAS, MARAUDER


def open_atlas(device):
    return device(link_path(GameFactory(blue=[starter(ATLAS)], green=[starter(MARAUDER)])))


def test_a_location_that_is_swapped_alone_stays_in_the_drawing_and_keeps_the_focus(device):
    page = open_atlas(device)
    arm = location(page, "left arm")
    place = arm.bounding_box()
    pick_amount(page, 5)
    arm.focus()
    for _ in range(2):
        page.keyboard.press("Enter")
        settle(page)
    expect(arm).to_have_attribute("aria-label", re.compile("armour 24 of 34"))
    expect(arm).to_be_focused()
    assert arm.locator("path.armor.marked").bounding_box()["width"] > 0
    assert abs(arm.bounding_box()["x"] - place["x"]) < 5  # the outline of the picked location is thicker
    expect(page.locator(".diagram [aria-current]")).to_have_count(1)


def test_a_slip_on_the_heat_scale_can_be_corrected_before_it_is_answered(device):
    page = open_atlas(device)
    scale = page.locator(".heat-scale")
    page.context.set_offline(True)
    scale.get_by_role("button", name="9", exact=True).click()
    scale.get_by_role("button", name="8", exact=True).click()
    page.context.set_offline(False)
    settle(page)
    expect(scale.locator("[aria-pressed=true]")).to_have_text("8")
    tap(scale.get_by_role("button", name="0", exact=True))
    expect(scale.locator("[aria-pressed=true]")).to_have_text("0")
