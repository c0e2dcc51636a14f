"""A force is built at home, and brought to someone else's game."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, PHONE, settle, tap
from tests.browser.test_accessibility import faults_on
from tests.factories import GameFactory, link_path

BATTLE_LANCE = ("Marauder MAD-3R", "Warhammer WHM-6R", "Thunderbolt TDR-5S", "Awesome AWS-8Q")
RANGER_LANCE = ("Griffin GRF-1N", "Wolverine WVR-6R", "Jenner JR7-D", "Locust LCT-1V")


@pytest.mark.parametrize(("at_home", "at_the_club"), [(PHONE, LAPTOP), (LAPTOP, PHONE)], ids=["phone", "laptop"])
def test_a_force_of_two_checked_formations_is_saved_and_brought_in_from_another_browser(device, at_home, at_the_club):
    player = device(screen=at_home)
    player.get_by_role("button", name="Build a force by PV").click()
    player.get_by_label("Budget").fill("250")
    player.keyboard.press("Enter")
    settle(player)
    for name in (*BATTLE_LANCE, *RANGER_LANCE):
        player.get_by_role("searchbox").fill(name)
        expect(player.locator("#results .add")).to_have_count(1)
        expect(player.locator("#results")).to_contain_text(name)
        tap(player.locator("#results .add"))
    expect(player.locator("#mustered-forces")).to_contain_text("left")

    player.get_by_text("Formations, and skills for all").click()
    tap(player.get_by_role("button", name="Form Lances"))
    player.get_by_role("link", name="Lance 1").click()
    for first_unit, kind in (1, "Battle"), (5, "Ranger"):
        lance = player.locator(f"#formation-{first_unit}")
        tap(lance.get_by_role("button", name=kind, exact=True))
        expect(lance).to_contain_text(f"✓ {kind} Lance")
    player.get_by_role("link", name="To a game").click()
    link = player.get_by_label("Link for handing over", exact=True).input_value()
    total = player.locator("#saved-units header strong").inner_text()
    assert 240 <= int(total.split()[0]) <= 250
    assert faults_on(player) == []

    gm = device(link_path(GameFactory(game="alpha-strike", name="Friday")), screen=at_the_club)
    gm.goto("/join/" + link.partition("/join/")[2])  # as scanning its code does
    gm.get_by_role("link", name="Into Friday").click()
    tap(gm.get_by_role("button", name="Bring it in"))
    gm.get_by_role("link", name="To the Muster").click()
    for brought in "✓ Battle Lance", "✓ Ranger Lance", total.split()[0]:
        expect(gm.locator("#mustered-forces")).to_contain_text(brought)
