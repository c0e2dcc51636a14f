"""Building forces in a browser. With the public files, the factions have their own units."""

import os
import re
from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from rules.core.formations.groups import formations_of
from tabletop.catalog.availability.importing import import_tables
from tabletop.catalog.designs import import_readings
from tabletop.catalog.formats.units import Reading, files_at
from tabletop.catalog.starter import starter_designs
from tests.browser.screens import LAPTOP, PHONE, settle, tap
from tests.browser.test_accessibility import faults_on
from tests.factories import GameFactory, battle_path, link_path
from tests.web.test_generator import same_draws  # noqa: F401
from tests.web.test_muster import units_of

pytestmark = pytest.mark.usefixtures("same_draws")

MOST_TAPS = 12


@pytest.fixture
def stocked(transactional_db):
    """The starter units have too few Clan 'Mechs for a star, so without the public files there are Clan copies."""
    if public := os.environ.get("TABLETOP_PUBLIC_DATA"):
        with files_at(Path(public, "mechs-2026.zip")) as files:
            import_readings(file.read() for file in files)
        with files_at(Path(public, "availability-2021.zip")) as files:
            import_tables(files)
    else:
        mechs = (design for design in starter_designs() if design.kind == "mech" and design.tech == "Inner Sphere")
        import_readings([Reading("copies", [replace(mech, model=f"{mech.model} C", tech="Clan") for mech in mechs])])


@pytest.mark.usefixtures("stocked")
@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_an_empty_game_becomes_a_kurita_lance_against_a_jade_falcon_star(device, screen):
    game = GameFactory()
    page = device(link_path(game), screen)
    taps = []

    def press(role, name):
        taps.append(name)
        tap(page.get_by_role(role, name=name))

    for faction, years_on in ("Kurita", 2), ("Jade Falcon", 0):
        press("link", "Generate")
        page.wait_for_url("**/generate/**")
        press("button", faction)
        for _ in range(years_on):
            press("button", "Year: more")
        expect(page.locator("#draft h2")).to_contain_text("3052")
        expect(page.locator("#draft")).to_contain_text("of 6,000 BV")
        press("button", "Take")
        page.wait_for_url("**/muster/**")

    assert len(taps) <= MOST_TAPS
    for force, name, grouping, size in (1, "Draconis Combine", "lance", 4), (2, "Clan Jade Falcon", "star", 5):
        expect(page.locator(f"#recruiter-{force}")).to_contain_text(name)
        [formation] = formations_of(unit for unit in units_of(game) if unit.force == force)
        assert (formation.grouping, len(formation.units)) == (grouping, size)
        assert 5820 <= sum(unit.points for unit in formation.units) <= 6000


def test_a_ticked_unit_outlasts_a_reroll_and_a_new_budget(device):
    game = GameFactory()
    page = device(link_path(game))
    page.goto(battle_path(game, "generate/?faction=FS&units=4"))
    units = page.locator("#kept li")
    kept = units.nth(2).locator(".grow").inner_text()
    units.nth(2).get_by_role("checkbox").check()
    tap(page.get_by_role("button", name="Reroll"))
    page.get_by_label("Budget, BV").fill("5500")
    expect(page.locator("#draft")).to_contain_text("of 5,500 BV")
    assert units.first.locator(".grow").inner_text() == kept
    expect(page.locator("#kept :checked")).to_have_count(1)
    assert faults_on(page) == []


def test_two_units_are_compared_and_one_is_added_hidden_within_the_budget(device):
    game = GameFactory()
    page = device(link_path(game))
    page.get_by_placeholder("Budget").fill("2000")
    page.keyboard.press("Enter")
    expect(page.locator("#recruiter-1")).to_contain_text("2,000 left")
    tap(page.get_by_label("Add hidden"))
    rows, panel = page.locator(".design > :first-child"), page.locator("#looking")

    tap(page.get_by_role("button", name=re.compile("^Atlas.*variants")))
    tap(rows.filter(has_text="AS7-D"))
    expect(panel).to_be_focused()
    tap(panel.get_by_role("button", name="Compare"))
    tap(page.get_by_role("button", name=re.compile("^Hunchback.*variants")))
    tap(rows.filter(has_text="HBK-4G"))
    expect(panel.get_by_role("table", name="Figures")).to_contain_text("1,897")
    assert faults_on(page) == []
    tap(panel.get_by_role("button", name="Add Hunchback HBK-4G"))
    expect(panel).to_contain_text("959 left")
    page.keyboard.press("Escape")
    expect(panel).to_be_hidden()
    settle(page)

    tap(page.get_by_label("Fits what is left"))
    expect(page.locator("#results")).not_to_contain_text("Atlas")
    expect(page.locator("#results")).to_contain_text("Locust")
    assert [(unit.name, unit.hidden) for unit in units_of(game)] == [("Hunchback HBK-4G", True)]


def test_the_ways_to_add_a_card_keep_clear_of_each_other_on_a_phone(device):
    game = GameFactory(game="alpha-strike")
    page = device(link_path(game))
    ways = page.locator("#other-ways :is(.button, .check)")
    expect(ways.first).to_be_visible()
    assert ways.evaluate_all("ways => ways.filter((way) => way.scrollWidth > way.clientWidth + 1).length") == 0
    upload, typed = ways.nth(0).bounding_box(), ways.nth(1).bounding_box()
    assert upload["x"] + upload["width"] <= typed["x"] or upload["y"] + upload["height"] <= typed["y"]
