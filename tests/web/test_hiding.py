"""What hiding a unit does to the pages of every other link."""

import re

import pytest

from tabletop.catalog.starter import starter
from tabletop.play import access
from tests.benchmarks.browser import Controls
from tests.factories import GameFactory, battle_path
from tests.fuzz.devices import Device
from tests.played import give

ATLAS, LOCUST, MARAUDER, HUNCHBACK = range(1, 5)
BLUE = access.player(1)
HUNCHBACK_BV, MARAUDER_BV = 1041, 1363


@pytest.fixture
def game():
    blue, green = ["Atlas AS7-D", "Locust LCT-1V"], ["Marauder MAD-3R", "Hunchback HBK-4G"]
    return GameFactory(blue=list(map(starter, blue)), green=list(map(starter, green)))


def hide(game, unit, hidden=True):
    return give(game, "set_hidden", 1, unit=unit, hidden=hidden)


def page_of(game, viewer, page):
    return Device(game, viewer).open(battle_path(game, page))


def shoot(game, unit, target):
    """One medium laser that cannot miss: 5 damage."""
    give(game, "fire", 1, unit=unit, target=target, weapons=[{"name": "Medium Laser"}], target_number=2)


def test_area_damage_tells_nothing_of_a_hidden_vehicle_under_the_unit_beside_it(client_for):
    cards = [starter(name, "alpha-strike") for name in ("Atlas AS7-D", "Maxim Heavy Hover Transport")]
    game = GameFactory(game="alpha-strike", blue=cards[:1], green=cards[1:])
    hide(game, 2)
    action = give(game, "area_damage", 1, units=[1, 2], points=cards[1].armor + 1)
    for viewer, sees_rolls in (access.GM, True), (BLUE, False):
        for page in f"log/{action.number}/", "log.csv":
            told = client_for(game, viewer).get(battle_path(game, page)).getvalue().decode().lower()
            assert "atlas" in told
            assert ("critical" in told, "maxim" in told) == (sees_rolls, sees_rolls)


def test_a_sheet_that_is_open_when_its_unit_is_hidden_leaves_for_a_page_that_exists(game):
    phone = page_of(game, BLUE, f"sheets/{LOCUST}/")
    hide(game, LOCUST)
    phone.catch_up()
    assert phone.address == battle_path(game, f"sheets/{ATLAS}/")
    assert "Locust" not in phone.page


def test_the_keypad_does_not_name_a_target_that_is_hidden_meanwhile(game):
    give(game, "choose_dice", 1, force=1, real=True)
    give(game, "fire", 1, BLUE, unit=ATLAS, target=HUNCHBACK, weapons=[{"name": "Medium Laser"}], target_number=7)
    phone = page_of(game, BLUE, "log/")
    assert "Hunchback" in phone.page[phone.page.index('id="keypad"') :]
    hide(game, HUNCHBACK)
    phone.catch_up()
    assert 'id="keypad"' in phone.page
    assert "Hunchback" not in phone.page


def test_the_chart_takes_no_step_of_a_hidden_units_value(game):
    give(game, "end_turn", 1)
    both = f"{MARAUDER_BV + HUNCHBACK_BV:,}"
    assert f"Green force: Full {both}, T1 {both}, Now {both}" in page_of(game, access.SPECTATOR, "table/").page
    hide(game, HUNCHBACK)
    one = f"{MARAUDER_BV:,}"
    assert f"Green force: Full {one}, T1 {one}, Now {one}" in page_of(game, access.SPECTATOR, "table/").page


def test_hiding_a_unit_leaves_in_the_report_what_others_dealt_to_it_and_took_from_it(game):
    shoot(game, MARAUDER, ATLAS)
    shoot(game, LOCUST, MARAUDER)
    hide(game, MARAUDER)
    report = page_of(game, BLUE, "report/").page
    rows = re.findall(
        r'<th scope="row">\s*<a [^>]*>([^<]+)</a>.*?' + r'<td class="number">(\d+)</td>\s*' * 2, report, re.S
    )
    assert {("Atlas AS7-D", "0", "5"), ("Locust LCT-1V", "5", "0")} <= set(rows)
    assert "Marauder" not in report


def test_area_damage_to_two_hidden_units_is_told_once_either_is_revealed(game):
    hide(game, MARAUDER)
    hide(game, HUNCHBACK)
    give(game, "area_damage", 1, units=[MARAUDER, HUNCHBACK], points=5, cause="Long Tom")
    assert "Long Tom" not in page_of(game, BLUE, "log/").page
    hide(game, HUNCHBACK, False)
    log = page_of(game, BLUE, "log/").page
    assert ("Long Tom" in log, "Marauder" in log) == (True, False)


@pytest.mark.parametrize("page", ["table/", "display/", "log/"])
def test_secret_actions_take_up_no_place_in_a_list(game, page):
    give(game, "add_note", 1, text="Rain")
    hide(game, HUNCHBACK)
    for _ in range(25):
        give(game, "add_note", 1, text="Ambush", secret=True)
        give(game, "mark", 1, unit=HUNCHBACK, heat=1)
    assert "Note: Rain" in page_of(game, BLUE, page).page


def test_a_unit_can_be_revealed_after_the_battle(game):
    hide(game, HUNCHBACK)
    give(game, "finish_battle", 1, winner=2)
    phone = page_of(game, BLUE, "report/")
    assert "Hunchback" not in phone.page
    gm = page_of(game, access.GM, "report/")
    [reveal] = [fields for _, fields in Controls(gm.page).posts() if fields.get("order") == "set_hidden"]
    gm.post(reveal)
    phone.catch_up()
    assert "Hunchback" in phone.page
    assert gm.post({"action": game.actions.latest("number").number, "undone": True}).status_code == 200
    phone.catch_up()
    assert "Hunchback" not in phone.page


def test_a_device_fetches_only_for_what_it_shows(game):
    sheet, dashboard = page_of(game, BLUE, f"sheets/{ATLAS}/"), page_of(game, access.SPECTATOR, "table/")

    def fetches():
        sheet.catch_up()
        dashboard.catch_up()
        return sheet.fetches, dashboard.fetches

    give(game, "damage", 1, unit=MARAUDER, amount=5, location="CT")
    assert fetches() == (0, 1)
    give(game, "add_note", 1, text="Ambush", secret=True)
    assert fetches() == (0, 1)
    shoot(game, MARAUDER, ATLAS)
    assert fetches() == (1, 2)
