"""Marking by hand and paper opponents, on a slow network, with a second device watching."""

import re

import pytest
from playwright.sync_api import expect

from tabletop.catalog.starter import starter
from tabletop.play import access
from tests.browser.classic import location, pick_amount, throw_until_done, use_real_dice
from tests.browser.screens import settle, tap
from tests.browser.slow import slow_network
from tests.factories import GameFactory, battle_path, link_path
from tests.rules.combined_arms.support import RIFLES
from tests.rules.mech.support import ATLAS, MARAUDER


@pytest.fixture
def two_devices(device):
    """The first unit's player, and the GM, each on its sheet."""

    def open_sheets(unit=ATLAS):
        game = GameFactory(blue=[starter(unit)], green=[starter(MARAUDER)])
        pages = [device(link_path(game, viewer)) for viewer in (access.player(1), access.GM)]
        for page in pages:
            page.goto(battle_path(game, "sheets/1/"))
        return map(slow_network, pages)

    return open_sheets


def test_a_critical_check_shows_above_the_tab_bar_and_is_logged_if_it_lapses(two_devices):
    player, gm = two_devices()
    player.set_viewport_size({"width": 390, "height": 664})
    player.locator("#other-amount").fill("35")
    tap(location(player, "left arm"))
    banner = player.locator("#checks-offered").bounding_box()
    assert banner["y"] + banner["height"] <= player.locator(".tabs").bounding_box()["y"]
    expect(gm.locator("#checks-offered")).to_be_visible()
    tap(gm.locator("#end-phase"))
    expect(player.locator("main")).to_contain_text("left arm of Atlas AS7-D was not entered, and lapses")


def test_gyro_hits_that_are_tapped_away_cause_no_fall(two_devices):
    player, gm = two_devices()
    gyros = player.locator(".slots").get_by_role("button", name="Gyro")
    for slot in 0, 1:
        tap(gyros.nth(slot))
    expect(gm.locator("#rolls-due")).to_contain_text("gyro destroyed")
    for slot in 0, 1:
        tap(gyros.nth(slot))
    expect(gm.locator("#rolls-due")).to_have_count(0)
    tap(gm.locator("#end-phase"))
    expect(player.locator("#phase")).to_contain_text("Physical")
    expect(player.locator(".plate")).not_to_contain_text("prone")


def test_a_weapon_is_found_by_name_and_its_count_of_missiles_is_not_kept(two_devices):
    player, gm = two_devices()
    use_real_dice(player, "Blue force")
    player.get_by_role("link", name="I was hit by").click()
    player.get_by_role("searchbox").press_sequentially("lrm20", delay=80)
    expect(player.get_by_role("combobox", name="Weapon")).to_have_value("is-lrm-20")
    settle(player)
    missiles = player.get_by_role("spinbutton", name="Missiles that hit")
    missiles.fill("12")
    tap(player.get_by_role("button", name="Resolve the hit"))
    assert throw_until_done(player, total=7) == 3
    expect(location(gm, "centre torso")).to_have_attribute("aria-label", re.compile("armour 35 of 47"))
    expect(missiles).to_have_value("")


def test_a_paper_opponent_kicks_and_swarms(two_devices):
    player, gm = two_devices()
    player.get_by_role("link", name="I was hit by").click()
    player.get_by_text("A physical attack").click()
    player.get_by_role("spinbutton", name="tons").fill("55")
    tap(player.get_by_role("button", name="Resolve the attack"))
    expect(player.locator("#harm")).to_contain_text("11 damage")
    expect(player.locator("#due")).to_contain_text("kicked")
    expect(gm.locator("#rolls-due")).to_contain_text("kicked")
    player.get_by_label("What hit").select_option("swarm")
    tap(player.get_by_role("button", name="Resolve the attack"))
    tap(gm.locator("#swarmed").get_by_role("button", name="They are off"))
    expect(gm.locator("#swarmed")).to_have_count(0)


def test_a_platoon_takes_damage_or_loses_troopers_from_the_bar(two_devices):
    player, gm = two_devices(RIFLES)
    pick_amount(player, 20)
    tap(player.locator(".diagram [data-at]"))
    expect(gm.locator(".plate")).to_contain_text("26 of 28")
    player.get_by_role("radio", name="Troopers lost").click()
    tap(player.locator(".diagram [data-at]"))
    expect(gm.locator(".plate")).to_contain_text("6 of 28")
    expect(gm.locator(".plate")).not_to_contain_text("26 of 28")
