import re

import pytest
from playwright.sync_api import expect

from rules.scenario.shipped import SCENARIOS
from tabletop.catalog.starter import starter
from tabletop.play import access
from tests.browser.screens import tap
from tests.browser.test_accessibility import faults_on
from tests.campaign.careers import stock_variant
from tests.campaign.forms import page as address
from tests.factories import GameFactory, link_path
from tests.played import give, table_of

pytestmark = pytest.mark.django_db(transaction=True)

OMNI, HUNCHBACK = 1, 2


def follow(page, force, name):
    """The step that the campaign page puts next."""
    page.locator(f"#force-{force}").get_by_role("link", name=name).click()


def confirm(page, name):
    page.get_by_role("button", name=name).click()
    page.wait_for_url("**/campaign/")


def settle_up(page, force):
    follow(page, force, "After the battle")
    confirm(page, "Confirm")


def choose_the_track(page, scenario):
    follow(page, 1, "Start the track")
    page.get_by_label("Scenario").select_option(scenario)
    expect(page.locator("#setting")).to_contain_text(SCENARIOS[scenario].about)


def open_from_the_omni(page, name):
    follow(page, 1, "Units and pilots")
    page.locator(f"#unit-{OMNI} summary").click()
    page.locator(f"#unit-{OMNI}").get_by_role("link", name=name).click()


def back_to_the_campaign(page):
    page.get_by_role("link", name="Campaign", exact=True).click()
    page.wait_for_url("**/campaign/")


def test_two_players_run_a_contract_of_three_months_and_sign_another(device):
    campaign = GameFactory(
        blue=[starter("Timber Wolf Prime")], green=[starter("Hunchback HBK-4G"), starter("Panther PNT-9R")]
    )
    give(campaign, "set_pilot", 1, unit=OMNI, name="Ann Lee")
    give(campaign, "finish_battle", 1)
    stock_variant(campaign, "Timber Wolf Prime", "A")
    gm, blue, green = (device(link_path(campaign, viewer)) for viewer in (access.GM, *map(access.player, (1, 2))))
    players = {1: blue, 2: green}
    gm.goto(address(campaign, "campaign/"))
    tap(gm.get_by_role("button", name="Begin the campaign"))
    for force, page in players.items():
        page.goto(address(campaign, "campaign/"))
        settle_up(page, force)
    open_from_the_omni(blue, "Career")
    tap(blue.get_by_role("button", name="Begin a career"))
    back_to_the_campaign(blue)

    follow(gm, 1, "Find a contract")
    gm.get_by_text("Type an offer").click()
    gm.get_by_label("Employer").fill("House Steiner")
    gm.get_by_label("The other side goes to").select_option(label="Green force")
    tap(gm.get_by_role("button", name="Make the offer"))
    assert not faults_on(gm)
    gm.goto(address(campaign, "campaign/"))
    for force, page in players.items():
        follow(page, force, "Look over the offers")
        page.get_by_role("link", name="Negotiate and sign").click()
        page.get_by_label("Base pay").select_option(label="110% (+1)")
        expect(page.locator("#bargain")).to_contain_text("1 of 1 reputation")
        confirm(page, "Sign")
        tap(page.get_by_role("button", name="End the month"))

    choose_the_track(gm, "stand-up-fight")
    gm.get_by_role("button", name="Played on paper").click()
    gm.get_by_label("Who won").select_option(label="Blue force")
    gm.locator(f"#harm-{HUNCHBACK}").get_by_label("Damage").select_option("crippled")
    gm.locator(f"#harm-{OMNI}").get_by_label("Damage").select_option("armor")
    confirm(gm, "End the battle")
    settle_up(green, 2)
    follow(blue, 1, "After the battle")
    blue.get_by_role("checkbox", name="Hunchback").check()
    expect(blue.locator("#bill")).to_contain_text("Kept the wreck of Hunchback")
    confirm(blue, "Confirm")
    expect(blue.locator("#force-1")).to_contain_text("Hunchback")

    choose_the_track(gm, "meeting-engagement")
    gm.get_by_role("button", name="Begin the track").click()
    gm.wait_for_url("**/b/3/**")
    gm.goto(address(campaign, "b/3/table/?tool=finish"))
    tap(gm.get_by_role("button", name="Blue force wins"))
    for force, page in players.items():
        settle_up(page, force)

    open_from_the_omni(blue, "Reconfigure")
    tap(blue.get_by_role("button", name="Reconfigure as A"))
    back_to_the_campaign(blue)
    open_from_the_omni(blue, "Career")
    tap(blue.get_by_role("button", name="Train gunnery to 3"))  # 300 SP, of which she began with 150
    back_to_the_campaign(blue)

    follow(blue, 1, "Find a contract")
    expect(blue.locator("#history")).to_contain_text("Raid for House Steiner is a success")
    expect(blue.locator("main")).to_contain_text("Reputation 2")
    tap(blue.get_by_role("button", name="Roll an offer"))
    blue.get_by_role("link", name="Negotiate and sign").click()
    confirm(blue, "Sign")
    expect(blue.locator("#force-1")).to_contain_text(re.compile("month 1 of [36]"))
    omni = table_of(campaign).units[OMNI]
    assert (omni.design.model, omni.pilot.name, omni.pilot.gunnery) == ("A", "Ann Lee", 3)
    assert not campaign.actions.filter(order_json__contains="adjust_balance")
