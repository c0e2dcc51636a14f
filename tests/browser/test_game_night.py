"""Several devices at one table, against the real server."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.classic import say_nobody_moved
from tests.browser.screens import LAPTOP, tap

BLUE, GREEN = ["Atlas AS7-D"], ["Marauder MAD-3R", "Goliath GOL-1H"]


@pytest.fixture
def links(server):
    return server.start_game("classic", BLUE, GREEN)


@pytest.fixture
def seat(server, links, new_device):
    """A device that has opened a link, and then perhaps one of the battle's pages."""

    def sit_down(link, page="", **options):
        device = new_device(server.url, link, **options)
        if page:
            device.goto(links.battle + page)
        return device

    return sit_down


def open_tool(gm, name):
    gm.get_by_role("link", name=name).click()
    expect(gm.get_by_role("link", name=name)).to_have_attribute("aria-current", "true")
    gm.wait_for_load_state()


def test_a_turn_with_a_gm_two_players_and_a_spectator(links, seat):
    gm = seat(links.gm, "table/?tool=note", screen=LAPTOP)
    blue, green, spectator = seat(links.players[0]), seat(links.players[1]), seat(links.spectator)
    gm.get_by_label("Note for the log").fill("Half a thou")

    blue.locator("#attack").click()
    tap(blue.locator("#range-3"))
    say_nobody_moved(blue)
    tap(blue.locator("#go"))
    expect(green.locator(".hit-notice")).to_contain_text("Atlas AS7-D fires at Marauder MAD-3R")
    expect(spectator.locator("#live-log")).to_contain_text("Atlas AS7-D fires at Marauder MAD-3R")
    expect(gm.locator("#tile-1")).not_to_contain_text("to fire")
    expect(gm.get_by_label("Note for the log")).to_have_value("Half a thou")
    expect(gm.get_by_label("Note for the log")).to_be_focused()

    green.goto(f"{links.battle}sheets/3/")
    green.context.set_offline(True)
    green.evaluate("dispatchEvent(new Event('offline'))")  # Chromium may announce it before it cuts the network
    expect(green.locator("#offline")).to_be_visible()
    green.get_by_role("button", name="Hold fire").click()
    expect(green.locator("#offline")).to_contain_text("Your tap is held")
    expect(gm.locator("#tile-3")).to_contain_text("to fire")
    green.context.set_offline(False)
    expect(green.locator("#offline")).to_be_hidden()
    expect(spectator.locator("#tile-3")).not_to_contain_text("to fire")
    expect(spectator.locator(".log-line", has_text="Goliath")).to_have_count(1)

    spectator.context.set_offline(True)
    for phase in "Physical Attack", "Heat", "End", "Initiative":
        tap(gm.locator("#end-phase"))
        expect(blue.locator("#phase")).to_have_text(f"{phase} Phase")
    spectator.context.set_offline(False)
    for device in blue, green, spectator:
        expect(device.locator(".where")).to_contain_text("Turn 2")


def test_a_tap_whose_answer_is_lost_is_applied_once_even_after_a_reload(links, seat):
    gm = seat(links.gm, "table/?tool=dice")
    gm.route(re.compile("tool=dice"), lambda route: (route.fetch(), route.abort()))
    gm.get_by_role("button", name="Roll openly").click()
    expect(gm.locator("#offline")).to_be_visible()
    gm.locator("#end-phase").click()
    expect(gm.locator("#offline")).to_contain_text("2 taps are held")
    gm.unroute_all(behavior="ignoreErrors")
    gm.goto(f"{links.battle}log/")
    expect(gm.locator(".log-line", has_text="Weapon Attack Phase ends")).to_have_count(1)
    expect(gm.locator(".log-line")).to_have_count(2)


def test_pages_catch_up_when_the_server_comes_back(server, start_server, links, seat):
    spectator = seat(links.spectator)
    server.stop()
    expect(spectator.locator("#offline")).to_be_visible()
    start_server(port=server.port).open(links.gm).send_fields(f"{links.battle}log/", order="add_note", text="Back")
    expect(spectator.locator("#live-log")).to_contain_text("Note: Back")
    expect(spectator.locator("#offline")).to_be_hidden()


def test_a_link_is_copied_and_replacing_it_shuts_an_open_page(links, seat):
    gm = seat(links.gm, "share/", screen=LAPTOP, permissions=["clipboard-read"])
    blue, card = seat(links.players[0]), gm.locator("#link-player-1")
    card.get_by_role("button", name="Copy").click()
    assert gm.evaluate("navigator.clipboard.readText()").endswith(links.players[0])
    gm.on("dialog", lambda dialog: dialog.accept())
    tap(card.get_by_role("button", name="Replace"))
    expect(blue.locator("main")).to_contain_text("no working link")
    blue.goto(card.get_by_role("textbox").input_value())
    expect(blue.locator("#attack")).to_be_visible()


def test_the_gm_hides_a_unit_shells_two_and_ends_the_battle(links, seat):
    gm, television = seat(links.gm, "table/", screen=LAPTOP), seat(links.spectator, "display/", screen=LAPTOP)
    open_tool(gm, "Hide units")
    tap(gm.get_by_role("button", name="Hide Goliath"))
    expect(television.locator(".unit-tile")).to_have_count(2)

    open_tool(gm, "Area damage")
    for name in "Atlas AS7-D", "Goliath GOL-1H":
        gm.get_by_label(f"{name} is caught").check()
    gm.get_by_label("Cause").fill("Long Tom")
    tap(gm.get_by_role("button", name="Damage the ticked units"))
    expect(gm.get_by_label("Atlas AS7-D is caught")).not_to_be_checked()
    expect(television.locator("#last-attack")).to_contain_text("Long Tom")
    assert "Goliath" not in television.content()

    open_tool(gm, "End battle")
    tap(gm.get_by_role("button", name="Force 2 wins"))
    expect(television.get_by_role("heading", level=1)).to_have_text("Force 2 wins")
    gm.locator("#result").get_by_role("link", name="Battle report").click()
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Download the log").click()
    assert "The battle ends: Force 2 wins" in download.value.path().read_text(encoding="utf-8")


def test_with_no_stream_held_open_a_page_polls(device):
    gm = device()
    gm.get_by_role("button", name="Quick duel").click()
    other_tab = gm.context.new_page()
    other_tab.goto(gm.url)
    tap(gm.locator("#end-phase"))
    expect(other_tab.locator("#phase")).to_have_text("Physical Attack Phase")
    expect(other_tab.locator("#offline")).to_be_hidden()
