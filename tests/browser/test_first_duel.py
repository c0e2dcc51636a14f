"""A beginner who does only what each prompt says, with the two 'Mechs three hexes apart."""

import re

from playwright.sync_api import expect

from tests.browser.screens import settle, tap

MOST_PROMPTS = 150


def read_prompt(page):
    """Once the last tap has been answered, and any page that it leads to has come."""
    page.locator("html:not([data-busy]) #guide").wait_for()
    page.wait_for_load_state()
    return page.locator("#guide p").inner_text()


def follow(page, prompt):
    onward = page.locator("#guide .primary")
    if onward.count() and onward.get_attribute("href"):
        with page.expect_navigation():
            onward.click()
    elif onward.count():
        tap(onward)
    elif "Move its miniature" in prompt:
        tap(page.locator(".question .answers button").first)
    elif "The Marauder fires" in prompt:
        three = page.locator(".question").get_by_role("button", name="3", exact=True)
        tap(three if three.count() else page.get_by_role("button", name="No shot"))
    elif "Say whether you are in the hex" in prompt:
        tap(page.get_by_role("button", name="Nobody is in reach"))
    elif "Move your miniature" in prompt:
        tap(page.locator(".move-keys").get_by_role("button", name=re.compile(r"^(1|Still)\b")).last)
    elif "Tap Stand" in prompt:
        tap(page.get_by_role("button", name="Still"))
    else:
        assert "tap that number, then Fire" in prompt
        tap(page.locator("#range-3"))
        tap(page.locator("#go" if "Fire" in page.locator("#go").inner_text() else "#hold-fire"))


def test_the_guided_duel_is_finished_by_following_its_prompts_alone(device):
    page = device()
    page.get_by_role("button", name="First duel").click()
    prompts = [read_prompt(page)]
    while "That is a whole game" not in prompts[-1]:
        assert len(prompts) < MOST_PROMPTS, prompts[-8:]
        follow(page, prompts[-1])
        prompts.append(read_prompt(page))

    assert "Lay out a hex map" in prompts[0]
    assert "one edge of the map" in prompts[1]
    assert any(re.match("You have (won|lost)|It is a draw", prompt) for prompt in prompts)
    assert page.url.endswith("/report/")
    expect(page.locator("#top-bar")).to_contain_text("Battle over")


def test_a_term_explains_itself_and_marks_nothing(device):
    page = device()
    page.get_by_role("button", name="First duel").click()
    settle(page)
    page.locator("#beside [data-term=gyro]").click()
    meaning = page.get_by_role("dialog", name="Gyro")
    expect(meaning).to_contain_text("keeps a ’Mech upright")
    expect(page.locator("#beside [aria-pressed=true]")).to_have_count(0)
    meaning.get_by_role("button", name="Close").click()
    expect(meaning).to_be_hidden()
