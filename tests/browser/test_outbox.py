"""Taps that wait, fail or outlive their page."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.screens import settle, tap


@pytest.fixture
def gm(device):
    """At the dashboard of a duel, with the tool for dice open."""
    page = device()
    page.get_by_role("button", name="Quick duel").click()
    page.get_by_role("link", name="Table", exact=True).click()
    page.get_by_role("link", name="Roll dice").click()
    page.wait_for_url("**/?tool=dice")
    return page


def hold_back_posts(page):
    """The list fills with each post, which then waits to be let through."""
    posts = []
    page.route("**/*", lambda route: posts.append(route) if route.request.method == "POST" else route.continue_())
    return posts


def let_through(page, posts):
    for _ in range(100):
        if posts:
            return posts.pop(0).continue_()
        page.wait_for_timeout(50)
    pytest.fail("nothing was posted")


def test_a_waiting_tap_cannot_be_repeated_when_an_earlier_answer_redraws_its_control(gm):
    posts = hold_back_posts(gm)
    gm.evaluate("document.getElementById('shown').dataset.digests = ''")  # the next answer redraws everything
    gm.get_by_role("button", name="Roll openly").click()
    gm.locator("#end-phase").click()
    let_through(gm, posts)
    expect(gm.locator("#dice-form .banner")).to_be_visible()
    expect(gm.locator("#end-phase")).to_have_attribute("aria-busy", "true")
    gm.locator("#end-phase").dispatch_event("click")
    assert gm.evaluate("localStorage.length") == 1
    let_through(gm, posts)
    expect(gm.locator("#phase")).to_have_text("Physical Attack Phase")
    settle(gm)


def test_a_page_that_the_back_button_restores_sends_what_a_later_page_left(gm):
    values = [["order", "add_note"], ["text", "Left behind"], ["key", "left-behind"]]
    post = {"address": gm.evaluate("location.pathname"), "time": gm.evaluate("Date.now()"), "values": values}
    gm.evaluate("post => localStorage.setItem('outbox left-behind', post)", json.dumps(post))
    gm.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    expect(gm.locator(".log-line", has_text="Left behind")).to_have_count(1)


def test_an_upload_that_cannot_be_sent_says_so_and_holds_up_nothing(gm):
    gm.goto(gm.url.partition("table/")[0] + "lists/")
    gm.route("**/*", lambda route: route.abort() if route.request.method == "POST" else route.continue_())
    file = gm.locator("input[type=file]").first
    file.set_input_files({"name": "lance.mul", "mimeType": "text/xml", "buffer": b"<unit/>"})
    file.evaluate("input => input.form.requestSubmit()")
    expect(gm.locator(".notice")).to_contain_text("The file could not be sent")
    settle(gm)


def test_a_handful_of_dice_is_sent_by_a_browser_as_old_as_safari_15(device):
    page = device("/asl/")
    page.get_by_label("Coloured die").fill("6")
    page.get_by_label("White die").fill("5")
    page.locator("#fire").click()
    expect(page.locator(".shot")).to_contain_text("Miss")
    page.evaluate("delete HTMLFormElement.prototype.requestSubmit")
    tap(page.locator("#fire"))
    for face in "5", "6":
        page.locator("#keypad").get_by_role("button", name=face, exact=True).click()
    expect(page.locator("#earlier .log-line")).to_have_count(1)
