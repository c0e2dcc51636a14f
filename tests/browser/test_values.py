from playwright.sync_api import expect

from tests.units.files import mtf

HERON = {"name": "Heron.mtf", "mimeType": "text/plain", "buffer": mtf().encode()}


def field_the_heron(page, game, total):
    page.goto("/")
    page.get_by_role("button", name=game).click()
    page.wait_for_url("**/muster/")
    page.get_by_label("Upload unit files").set_input_files(HERON)
    expect(page.locator("#total-1")).to_contain_text(total)
    page.locator("#force-1 summary").click()


def test_a_newcomer_fields_a_home_made_mech_in_both_games(device):
    page = device("/")
    field_the_heron(page, "Classic, Total Warfare", "778 BV")
    page.locator("#force-1").get_by_role("link", name="Sheet").click()
    page.locator("#value summary").click()
    expect(page.locator("#value")).to_contain_text("Worked out from the design.")
    expect(page.locator("#value tr").last).to_contain_text("778")

    field_the_heron(page, "Alpha Strike A card", "23 PV")
    page.locator("#force-1").get_by_role("link", name="Card").click()
    expect(page.locator(".card-points")).to_have_text("23 PV")
    page.locator(".card-page a[href*='cards/new/']").click()
    expect(page.locator("#offer")).to_contain_text("23 PV")
    page.get_by_label("Armour", exact=True).fill("5")
    expect(page.locator("#offer")).to_contain_text("26 PV")  # a point of armour is worth 2, and a tenth more for TMM 1
