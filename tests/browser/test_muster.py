from playwright.sync_api import expect

from tests.browser.screens import settle, tap
from tests.factories import GameFactory, battle_path, link_path
from tests.units.files import mtf


def test_two_forces_are_mustered_by_search_and_by_upload(device):
    game = GameFactory()
    page = device(link_path(game))
    page.goto(battle_path(game, "muster/"))
    blue, green = page.locator("#force-1"), page.locator("#force-2")
    search, results = page.get_by_role("searchbox"), page.locator("#results .add")

    search.press_sequentially("timber w")
    expect(results).to_have_count(1)
    expect(search).to_be_focused()
    tap(results)
    expect(blue).to_contain_text("2,737 BV")

    blue.locator("summary").click()
    blue.get_by_label("Pilot", exact=True).fill("Aidan")
    blue.get_by_label("Gunnery").select_option("3")
    blue.get_by_label("Piloting").select_option("4")
    expect(blue).to_contain_text("Aidan · 3/4")
    expect(blue).to_contain_text("3,613 BV")  # 2,737 x 1.32

    tap(page.get_by_role("radio", name="Green force"))
    upload = page.get_by_label("Upload unit files")
    upload.set_input_files({"name": "bad.mtf", "mimeType": "text/plain", "buffer": mtf({"mass": "51"}).encode()})
    expect(page.locator("#notices")).to_contain_text("bad.mtf, line 8")
    upload.set_input_files({"name": "Heron.MTF", "mimeType": "text/plain", "buffer": mtf().encode()})
    expect(green).to_contain_text("778 BV")

    green.locator("summary").click()
    green.get_by_label("BV before skill").fill("1000")
    page.keyboard.press("Tab")
    expect(green).to_contain_text("1,000 BV")

    search.fill("")
    page.locator("#filters summary").click()
    page.get_by_label("Tons from").fill("100")
    page.get_by_label("Role").select_option("Missile Boat")
    expect(results).to_have_count(1)
    expect(results).to_have_accessible_name("Add Kraken (Bane) 3")

    tap(green.get_by_role("button", name="Remove"))
    expect(green).to_contain_text("No units yet")
    tap(page.get_by_role("button", name="Undo"))
    page.reload()
    settle(page)
    expect(green).to_contain_text("Heron HRN-1")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
