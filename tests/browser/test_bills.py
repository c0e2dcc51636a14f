import pytest
from playwright.sync_api import expect

from tabletop.play import access
from tests.browser.screens import tap
from tests.campaign.forms import ledger
from tests.factories import link_path
from tests.played import after_a_battle

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_player_buys_a_force_list_from_its_bill_and_hires_a_pilot(device):
    campaign = after_a_battle()
    page = device(link_path(campaign, access.player(1)))
    page.goto(f"/c/{campaign.slug}/lists/")
    page.get_by_label("MekBay's").fill("https://mekbay.com/?units=BMJenner_JR7D:3:5,BMNonesuch_N1")
    tap(page.get_by_role("button", name="Import the link"))
    expect(page.locator("#bill .banner")).to_contain_text("Nonesuch N1")
    tap(page.get_by_role("button", name="Buy · 1,175"))
    expect(page.locator("#brought")).to_contain_text("1 unit came in")
    page.goto(f"/c/{campaign.slug}/forces/1/")
    page.get_by_text("Hire a pilot").click()
    page.locator("#hire").get_by_label("Name").fill("Cy")
    tap(page.get_by_role("button", name="Hire", exact=True))
    expect(page.get_by_role("listitem").filter(has_text="Cy").first).to_be_visible()
    assert [amount for amount, _ in ledger(campaign)] == [-875 - 300, -100]
