import re

import pytest
from playwright.sync_api import expect

from tabletop.catalog.starter import starter
from tests.browser.classic import fire_volley, location, pick_amount
from tests.browser.screens import LAPTOP, tap
from tests.factories import GameFactory, battle_path, link_path
from tests.played import after_a_battle

pytestmark = pytest.mark.django_db(transaction=True)


def finish_battle(page, campaign, battle):
    page.goto(battle_path(campaign, "table/?tool=finish", battle))
    tap(page.get_by_role("button", name="Green force wins"))
    page.goto(battle_path(campaign, "report/", battle))
    page.get_by_role("link", name=re.compile("Go on as a campaign|On to the campaign")).click()


def begin_battle(page):
    page.get_by_role("link", name="New battle").click()
    page.get_by_role("button", name="Begin the battle").click()
    page.wait_for_url("**/sheets/1/")


def ppc_on_the_attack_form(page):
    page.locator("#attack").click()
    tap(page.locator("#range-6"))
    return page.get_by_role("checkbox", name="PPC")


def test_a_panther_that_lost_its_right_torso_cannot_fire_its_ppc_until_it_is_repaired(device):
    campaign = GameFactory(blue=[starter("Panther PNT-9R")], green=[starter("Atlas AS7-D")])
    page = device(link_path(campaign))
    pick_amount(page, 20)
    tap(location(page, "right torso"))
    expect(location(page, "right arm")).to_have_attribute("aria-label", "right arm: destroyed")
    finish_battle(page, campaign, 1)

    tap(page.get_by_role("button", name="Begin the campaign"))
    expect(page.locator("#force-1")).to_contain_text("crippled")
    page.locator("#force-1").get_by_role("link", name="After the battle").click()
    expect(page.locator(".dock")).to_contain_text("3,145")  # 3,000, half pay of 250, and 35 tons at 3
    page.get_by_label("Repair Panther PNT-9R").select_option("")
    expect(page.locator(".dock")).to_contain_text("3,250")
    page.get_by_role("button", name="Confirm").click()
    page.wait_for_url("**/forces/2/settle/")
    page.get_by_role("button", name="Confirm").click()

    begin_battle(page)
    expect(ppc_on_the_attack_form(page)).to_have_count(0)
    expect(page.locator(".offers .unable")).to_have_text(re.compile(r"PPC \(RA\)\s*destroyed"))
    page.goto(battle_path(campaign, "sheets/1/", 2))
    fire_volley(page, "Atlas AS7-D", 6)
    expect(page.locator(".story")).to_contain_text("SRM 4")
    expect(page.locator(".story")).not_to_contain_text("PPC")
    finish_battle(page, campaign, 2)

    page.locator("#force-1").get_by_role("link", name="After the battle").click()
    page.get_by_role("button", name="Confirm").click()
    page.wait_for_url("**/forces/2/settle/")
    page.get_by_role("link", name="Campaign").click()
    expect(page.locator("#force-1")).to_contain_text("ready")
    begin_battle(page)
    expect(ppc_on_the_attack_form(page)).to_be_checked()


def test_a_campaign_is_exported_deleted_and_opened_again(device, tmp_path):
    page = device(link_path(after_a_battle()))
    page.get_by_role("link", name="Delete").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export it first").click()
    download.value.save_as(file := tmp_path / "saved.json")
    page.get_by_role("button", name="Delete it for good").click()
    page.get_by_role("link", name="Open a saved campaign").click()
    page.get_by_label("A file that Tabletop exported").set_input_files(file)
    page.get_by_role("button", name="Open it").click()
    expect(page.locator("#force-1")).to_contain_text("Ann Lee · 3/4 · 2 wounds")


def test_a_force_is_exported_to_megamek_and_a_mekbay_link_is_pasted(device, tmp_path):
    campaign = after_a_battle()
    page = device(link_path(campaign))
    page.goto(f"/c/{campaign.slug}/lists/?force=2")
    with page.expect_download() as download:
        page.get_by_role("link", name=".mul with damage").first.click()
    download.value.save_as(file := tmp_path / "blue.mul")
    page.get_by_label("A .mul file").set_input_files(file)
    tap(page.get_by_role("button", name="Import the file"))
    expect(page.locator("#brought")).to_contain_text("3 units came in")
    page.get_by_label("MekBay's").fill("https://mekbay.com/?units=BMJenner_JR7D:2:3,BMNonesuch_N1")
    tap(page.get_by_role("button", name="Import the link"))
    expect(page.locator("#brought .banner")).to_contain_text("Nonesuch N1")
    page.get_by_role("link", name="Campaign").click()
    expect(page.locator("#force-2")).to_contain_text("Ann Lee · 3/4 · 2 wounds")
    expect(page.locator("#force-2")).to_contain_text("Jenner JR7-D")


def test_pilots_are_hired_and_seated_and_a_unit_is_sold_on_a_phone(device):
    page = device(link_path(after_a_battle()))
    page.locator("#force-1").get_by_role("link", name="Units and pilots").click()
    page.get_by_text("Hire a pilot").click()
    page.locator("#hire").get_by_label("Name").fill("Cy Okoro")
    tap(page.get_by_role("button", name="Hire", exact=True))
    griffin = page.locator("#unit-2")
    griffin.locator("summary").click()
    griffin.get_by_label("Change the pilot").select_option(label="Cy Okoro, who has no unit")
    expect(griffin.locator("summary")).to_contain_text("Cy Okoro")
    tap(griffin.get_by_role("button", name="Sell"))
    expect(page.locator(".balance")).to_contain_text("3,508")  # less 100, and plus half of 1,272 less 28
    expect(page.locator("#spares")).to_contain_text("Cy Okoro")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(("game", "pages"), [("classic", 1 + 4), ("alpha-strike", 1 + 2)])
def test_the_roster_and_each_mech_or_set_of_cards_take_one_page(device, game, pages, paper):
    campaign = after_a_battle(game)
    page = device(link_path(campaign), LAPTOP)
    page.goto(f"/c/{campaign.slug}/print/")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == pages


def test_the_undo_of_a_tap_stays_in_sight_on_a_forces_page(device):
    page = device(link_path(after_a_battle()))
    page.locator("#force-1").get_by_role("link", name="Units and pilots").click()
    undo = page.get_by_role("button", name="Undo")
    page.locator("#unit-1 summary").click()
    expect(undo).not_to_be_in_viewport()
    tap(page.get_by_role("button", name="Train gunnery to 2"))
    expect(undo).to_be_in_viewport()


def test_a_price_is_saved_and_undone(device):
    campaign = after_a_battle()
    page = device(link_path(campaign))
    page.goto(f"/c/{campaign.slug}/prices/")
    page.get_by_label("Hiring").fill("75")
    tap(page.get_by_role("button", name="Save the prices"))
    expect(page.locator("#latest")).to_contain_text("Prices are changed")
    tap(page.get_by_role("button", name="Undo"))
    expect(page.get_by_label("Hiring")).to_have_value("100")
