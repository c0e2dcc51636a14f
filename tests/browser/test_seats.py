"""Teammates on their own phones, and two people at one tablet."""

import pytest
from playwright.sync_api import expect

from tabletop.play import access
from tests.browser.screens import LAPTOP, TABLET, tap
from tests.factories import battle_path, link_path
from tests.played import give, table_of
from tests.web.test_seats import BLUE, MARAUDER, new_game


@pytest.fixture
def game(transactional_db):
    return new_game()


def join(page, name, *units):
    page.get_by_label("Your name").fill(name)
    for unit in units:
        page.get_by_role("checkbox", name=unit).check()
    page.get_by_role("button", name="Join", exact=True).click()
    expect(page.locator("#strip [aria-current]")).to_contain_text(units[0])


def test_two_teammates_enter_real_dice_at_once_and_neither_sees_the_others_keypad(game, device):
    give(game, "choose_dice", 1, force=1, real=True)
    first = device(link_path(game, BLUE))
    expect(first.locator("#strip [aria-current]")).to_contain_text("Atlas")
    ann = device(link_path(game, BLUE))
    join(ann, "Ann", "Griffin", "Hunchback")
    expect(first.locator("#strip")).not_to_contain_text("Griffin")
    expect(ann.locator("#strip")).not_to_contain_text("Atlas")

    for seat, unit, weapon in (0, 1, "AC/20"), (1, 2, "PPC"):
        shot = {"unit": unit, "target": MARAUDER, "weapons": [{"name": weapon}], "target_number": 7}
        give(game, "fire", 1, access.player(1, seat), **shot)
    for stage in "Which hit?", "Hit location":
        for page, own, other in (first, "Atlas", "Griffin"), (ann, "Griffin", "Atlas"):
            expect(page.get_by_role("dialog")).to_have_count(1)
            expect(page.locator("#keypad-title")).to_have_text(stage)
            expect(page.locator("#keypad")).to_contain_text(own)
            expect(page.locator("#keypad")).not_to_contain_text(other)
        for page, total in (first, "7"), (ann, "8"):
            tap(page.locator("#keypad .keys").get_by_text(total, exact=True))

    for page in first, ann:
        expect(page.locator("#keypad")).to_have_count(0)
    marauder = table_of(game, 1).units[MARAUDER]
    assert (marauder.locations["CT"].armor, marauder.locations["LT"].armor) == (35 - 20, 17 - 10)


def test_two_people_take_turns_at_one_tablet_and_the_gm_sees_them(game, device):
    tablet = device(link_path(game, BLUE), TABLET)
    tablet.goto(battle_path(game, "players/"))
    tablet.get_by_role("link", name="Share it with a teammate").click()
    join(tablet, "Ann", "Griffin")
    tablet.locator("#seat-bar").get_by_role("button", name="First player").click()
    expect(tablet.locator("#strip [aria-current]")).to_contain_text("Atlas")

    gm = device(link_path(game), LAPTOP)
    gm.goto(battle_path(game, "players/"))
    expect(gm.locator("#connected")).to_contain_text("Ann, Blue force")
    tap(gm.get_by_role("button", name="Hand Hunchback HBK-4G to Ann"))
    expect(tablet.locator("#strip")).not_to_contain_text("Hunchback")
