import re

from playwright.sync_api import expect

from tabletop.catalog.starter import starter
from tests.browser.classic import fire_volley, location, pick_amount, throw_until_done, use_real_dice
from tests.browser.screens import tap
from tests.factories import GameFactory, battle_path, link_path, standing_still
from tests.rules.combined_arms.support import ELEMENTALS, MANTICORE, RIFLES, SRM_CARRIER
from tests.rules.mech.support import ATLAS, MARAUDER


def open_game(device, blue, *green):
    game = GameFactory(blue=[starter(blue)], green=[starter(name) for name in green])
    return game, device(link_path(standing_still(game)))


def test_an_srm_carriers_volley_takes_four_taps_and_reads_as_a_summary_that_opens_to_every_die(device):
    game, page = open_game(device, SRM_CARRIER, MARAUDER, ATLAS)
    fire_volley(page, ATLAS, 3)
    story = page.locator(".story")
    expect(story.locator("> .gist")).to_contain_text(f"damage to {ATLAS}")
    expect(story.locator("> ol .beat")).to_have_count(10)
    expect(story).not_to_contain_text("hit location")
    missiles = sum(map(int, re.findall(r"hits with (\d) of 6", story.inner_text())))
    story.get_by_text("Every die").click()
    expect(story.get_by_text(re.compile("^hit location", re.IGNORECASE))).to_have_count(missiles)
    page.goto(battle_path(game, "sheets/1/"))
    expect(page.locator(".bin .count").first).to_have_text("5/15")


def test_a_manticore_with_two_moderate_motive_hits_moves_2_3_after_the_phase_ends_and_a_reload(device):
    _, page = open_game(device, MANTICORE, ATLAS)
    use_real_dice(page, "Blue force")
    for _ in range(2):
        tap(page.locator(".motive-roll").get_by_role("button", name="Front"))
        throw_until_done(page, total=8)
    expect(page.locator("#net-effect")).to_contain_text("After this phase: 2/3, driving +2")
    tap(page.locator("#end-phase"))
    page.reload()
    expect(page.locator("#net-effect b")).to_have_text("Moves 2/3, driving +2")
    expect(page.locator(".now dd")).to_have_text(["2/3", "4", "7"])


def test_a_vehicle_is_marked_from_the_damage_bar_and_its_jam_is_cleared(device):
    _, page = open_game(device, MANTICORE, ATLAS)
    pick_amount(page, 15)
    for _ in range(3):
        tap(location(page, "turret"))
    expect(page.locator("#owed")).to_contain_text("Critical roll: turret")
    tap(page.locator("#beside").get_by_role("button", name="Turret jammed"))
    expect(page.locator("#owed")).not_to_contain_text("Critical roll")
    tap(page.get_by_role("button", name="Spend the turn freeing it"))
    expect(page.locator("#crew").get_by_role("button", name="Turret jammed")).to_have_attribute("aria-pressed", "false")


def test_elementals_swarm_a_mech_and_tear_into_it(device):
    game, page = open_game(device, ELEMENTALS, ATLAS)
    use_real_dice(page, "Blue force")
    page.get_by_role("link", name="Physical attack").click()
    tap(page.get_by_role("button", name="Swarm attack"))
    throw_until_done(page, total=7)
    page.goto(battle_path(game, "sheets/1/"))
    page.get_by_role("link", name="Attack it").click()
    tap(page.get_by_role("button", name="Swarm damage"))
    throw_until_done(page, total=7)
    page.goto(battle_path(game, "sheets/2/"))
    expect(page.locator("#owed")).to_contain_text("Swarmed by Elemental")
    expect(location(page, "centre torso")).to_have_attribute("aria-label", re.compile("armour 32 of 47"))


def test_a_platoon_in_the_open_loses_double(device):
    _, page = open_game(device, "LRM Carrier", RIFLES)
    use_real_dice(page, "Blue force")
    page.locator("#attack").click()
    tap(page.locator("#range-7"))
    tap(page.get_by_label("In the open"))
    tap(page.locator("#go"))
    assert throw_until_done(page) == 3
    expect(page.locator(".story")).to_contain_text(
        "loses 8 troopers (missile cluster: 20 ÷ 5, doubled in the open), leaving 4"
    )
