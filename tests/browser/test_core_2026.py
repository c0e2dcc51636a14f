import re

from playwright.sync_api import expect

from tests.browser.classic import fire_volley, location, open_sheet, throw_until_done, use_real_dice
from tests.browser.screens import settle, tap

TANK = {
    "Name": "Picket Tank", "Cost": 12, "MP": 5, "TMM": 1, "Skill": 6, "Damage of a group": 5, "Groups": 2,
    "Threshold": 6, "Destroy check": 9, "Short range": 3, "Medium range": 6, "Long range": 9,
}  # fmt: skip
GUN_RUN = {"Name": "Gun run", "Cost": 3, "Target number": 6, "Damage in all": 12}


def fill_in(form, card):
    for label, value in card.items():
        form.get_by_label(label, exact=True).fill(str(value))


def muster(page):
    page.get_by_role("searchbox").fill("atlas as7-d")
    expect(page.locator("#results .add")).to_have_count(1)
    tap(page.locator("#results .add"))
    tap(page.get_by_role("radio", name="Green force"))
    page.get_by_role("link", name="Type in an asset").click()
    fill_in(page.locator("#asset-form"), TANK)
    page.get_by_role("button", name="Add it to Green force").click()
    expect(page.locator("#force-2")).to_contain_text("240 BV")  # 20 a support point


def call_in_a_strike(page):
    page.locator("#more summary").click()
    page.get_by_role("link", name="Strikes").click()
    page.get_by_label("Support points for each side").fill("5")
    page.keyboard.press("Tab")
    settle(page)
    page.locator("#type-strike summary").click()
    fill_in(page.locator("#type-strike"), GUN_RUN)
    tap(page.get_by_role("button", name="Add it to the list"))
    hand = page.locator("#hand-1")
    hand.get_by_text("Buy a strike").click()
    tap(hand.get_by_role("button", name="Buy Gun run"))
    hand.locator("summary", has_text="Gun run").click()
    hand.get_by_label("Picket Tank").check()
    tap(hand.get_by_role("button", name="Call it in"))
    throw_until_done(page, 7)
    expect(hand).to_contain_text("played")


def test_a_2026_game_from_muster_to_report_with_an_explosion_that_the_mech_survives(device):
    page = device("/")
    page.get_by_role("button", name="Classic BattleTech, 2026").click()
    page.wait_for_url("**/muster/")
    muster(page)
    page.locator("#to-battle").click()
    page.wait_for_url("**/sheets/**")
    sheet = page.url
    for phase in "Movement Phase", "Ranged Attack Phase":
        tap(page.locator("#end-phase"))
        expect(page.locator("#phase")).to_have_text(phase)
    for force in "Blue force", "Green force":
        use_real_dice(page, force)

    open_sheet(page, "Picket Tank")
    fire_volley(page, "Atlas AS7-D", 3)
    throw_until_done(page, 7)
    page.goto(sheet)
    expect(location(page, "centre torso")).to_have_attribute("aria-label", re.compile("armour 37 of 47"))

    tap(location(page, "right torso"))
    tap(page.locator(".slots").get_by_role("button", name="AC/20 ammo").first)
    throw_until_done(page, 7)
    # Of the bin's 100 points, 20 reach the structure. The rest blow out the rear armour, and go no further.
    expect(location(page, "right torso")).to_have_attribute("aria-label", re.compile("structure 1 of 21"))
    expect(location(page, "rear right torso")).to_have_attribute("aria-label", re.compile("armour 0 of 10"))
    expect(location(page, "centre torso")).to_have_attribute("aria-label", re.compile("structure 31 of 31"))

    call_in_a_strike(page)
    page.goto(sheet)
    while not page.locator("#victory").count():
        assert "Turn 1" in page.locator("#top-bar").inner_text()
        tap(page.locator("#end-phase"))
        throw_until_done(page, 8)  # the destroy check has +1 for 12 points of damage
    tap(page.get_by_role("button", name="End the battle"))
    page.get_by_role("link", name="Read the report").click()
    expect(page.locator("main")).to_contain_text("Blue force wins")
    expect(page.locator("main")).to_contain_text("Picket Tank is lost (it failed its destroy check)")
