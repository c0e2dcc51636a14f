"""Settling up and picking units on a roster of 500, whose forms must never make a request that a proxy refuses."""

from playwright.sync_api import expect

from tabletop.play import access
from tests.browser.screens import settle, tap
from tests.campaign.forms import page
from tests.campaign.test_addresses import with_a_full_roster
from tests.played import HUNCHBACK, table_of

NGINX_ALLOWS = 8192  # in the request's first line, and in each header


def test_a_full_roster_settles_up_and_goes_to_battle_from_short_addresses(device):
    campaign = with_a_full_roster()
    gm = device(access.path_of(access.link_for(campaign, access.GM)))
    requests = []
    gm.on("request", lambda request: requests.append(request))

    gm.goto(page(campaign, "forces/1/settle/"))
    gm.evaluate("for (const unit of [7, 8, 9]) document.querySelector(`#job-${unit} [name$=heal]`).click()")
    gm.locator("#job-500 select").select_option("")
    gm.locator(f"#wreck-{HUNCHBACK} input").uncheck()
    gm.locator("[name='plan.extra']").fill("100")
    gm.wait_for_url(f"**/?draft=1-0&plan.extra=100&plan.jobs.7-9.heal=&plan.jobs.500.repair=&plan.salvage.{HUNCHBACK}=")
    tap(gm.locator("#job-8 [name$=heal]"))
    assert "plan.jobs.7_9.heal=&" in gm.url
    gm.reload()
    expect(gm.locator("#job-9 [name$=heal]")).not_to_be_checked()
    gm.locator("#confirmation button").click()
    gm.wait_for_url("**/forces/2/settle/")

    gm.goto(page(campaign, "new-battle/"))
    for unit in 10, 11:
        tap(gm.locator(f"#pick-{unit} input"))
    gm.locator("#pick-11 select").select_option("Lance 9")
    settle(gm)
    assert gm.url.endswith("?rows.10-11.unit=true&rows.11.group=Lance+9")
    gm.get_by_role("button", name="Begin the battle").click()
    gm.wait_for_url("**/b/2/*/**")

    assert max(len(request.url) for request in requests) < 300
    assert max(len(value) for request in requests for value in request.headers.values()) < NGINX_ALLOWS
    assert {unit.number: unit.group for unit in table_of(campaign, 2).fielded(1)}[11] == "Lance 9"
    units = table_of(campaign).units
    assert ([units[unit].pilot.hits for unit in (7, 8, 9)], units[500].locations["CT"].armor) == ([1, 0, 1], 1)
