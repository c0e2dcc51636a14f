"""Two taps in one place act once, on a slow network, as a second device sees it."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import tap
from tests.browser.slow import double_tap, slow_network


def start(device, name):
    """The GM's phone on a slow network, another device at the dashboard, and the battle's address."""
    gm = device()
    gm.get_by_role("button", name=name).click()
    gm.wait_for_url("**/b/1/*/**")
    battle = gm.url.partition("/b/1/")[0] + "/b/1/"
    other = device(battle + "table/", storage_state={"cookies": gm.context.cookies()})
    return slow_network(gm), other, battle


def post(page, fields):
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "tabletop_csrf")
    assert page.request.post(page.url, form=fields, headers={"X-CSRFToken": token}).ok


def test_a_double_tap_ends_one_phase_rolls_once_hides_and_undoes(device):
    gm, other, battle = start(device, "Quick duel")
    gm.goto(battle + "table/?tool=dice")
    double_tap(gm.locator("#end-phase"))
    expect(other.locator("#phase")).to_have_text("Physical Attack Phase")
    double_tap(gm.get_by_role("button", name="Roll openly"))
    expect(other.locator(".log-line")).to_have_count(2)
    gm.goto(battle + "table/?tool=hide")
    double_tap(gm.locator(".conceal").first)
    expect(gm.locator(".conceal").first).to_contain_text("Reveal")
    double_tap(gm.get_by_role("button", name="Undo").first)
    expect(gm.locator(".conceal").first).to_contain_text("Hide")
    expect(other.locator(".log-line")).to_have_count(3)
    expect(other.locator("#phase")).to_have_text("Physical Attack Phase")


def test_a_double_tap_fills_one_keypad_roll(device):
    gm, other, _ = start(device, "Quick duel")
    post(other, {"order": "choose_dice", "force": 1, "real": "true"})
    post(other, {"order": "fall", "unit": 1})
    entered = gm.locator("#keypad .entered")
    double_tap(gm.locator("#keypad").get_by_role("button", name="4", exact=True))
    expect(entered).to_contain_text("4")
    tap(gm.get_by_role("button", name="Correct"))
    expect(entered).to_have_count(0)


def test_a_double_tap_moves_the_rest_of_one_force_only(device):
    gm, other, _ = start(device, "Company action")
    for _ in range(3):
        post(other, {"order": "end_phase"})
    expect(gm.locator("#phase")).to_have_text("Movement Phase")
    double_tap(gm.locator("#move-rest button"))
    expect(other.locator(".log-line")).to_have_count(4)
    expect(gm.locator("#move-rest button")).to_be_visible()


def test_a_double_tap_resolves_a_paper_opponents_hit_once(device):
    gm, other, battle = start(device, "Quick duel")
    gm.goto(battle + "under-fire/1/")
    double_tap(gm.get_by_role("button", name="Resolve the hit"))
    expect(other.locator(".log-line")).to_have_count(1)


def test_a_double_tap_makes_one_alpha_strike_attack_with_phases_off(device):
    gm, other, battle = start(device, "Company action")
    post(other, {"order": "set_phases", "phased": "false"})
    gm.goto(battle + "cards/1/attack/?target=13")
    double_tap(gm.get_by_role("button", name="Medium"))
    expect(other.locator(".log-line")).to_have_count(2)


def test_the_damage_bar_counts_both_taps(device):
    gm, other, _ = start(device, "Quick duel")
    gm.locator("#damage-bar .amounts label", has_text="5").first.click()
    double_tap(gm.locator("#damage-bar [data-at=CT]").first)
    expect(other.locator(".log-line")).to_have_count(2)


@pytest.mark.parametrize("apart_ms", [250, 450])
def test_a_double_tap_on_first_duel_starts_one_game_and_keeps_the_others(device, apart_ms):
    gm, _, _ = start(device, "Lance on lance")
    gm.goto("/")
    double_tap(gm.get_by_role("button", name="Quick duel"), apart_ms)
    gm.wait_for_url("**/sheets/**")
    gm.goto("/")
    expect(gm.locator("a.choice[href^='/c/']")).to_have_count(2)


def test_back_after_repairs_or_begin_the_battle_does_not_offer_it_again(device):
    gm, other, battle = start(device, "Quick duel")
    campaign = battle.removesuffix("b/1/")
    post(other, {"order": "finish_battle"})
    gm.goto(campaign + "campaign/")
    tap(gm.locator("#begin button").last)
    for form, button, leads_to in (
        ("forces/1/settle/", "Confirm", "**/forces/2/settle/"),
        ("forces/1/settle/?draft=0-1&plan.extra=100", "Confirm", "**/campaign/"),
        ("new-battle/", "Begin the battle", "**/b/2/*/**"),
    ):
        gm.goto(campaign + "ledger/")
        gm.goto(campaign + form)
        double_tap(gm.get_by_role("button", name=button))
        gm.wait_for_url(leads_to)
        gm.go_back()
        gm.wait_for_url(campaign + "ledger/")


def test_an_upload_shows_its_progress_and_outlasts_the_time_allowed_for_a_tap(device):
    page = slow_network(device("/import/"), upload_bytes_a_second=100_000)
    page.evaluate("htmx.config.timeout = 500")
    file = {"name": "saved.json", "mimeType": "application/json", "buffer": b" " * 200_000}
    page.get_by_label("A file that Tabletop exported").set_input_files(file)
    page.get_by_role("button", name="Open it").click()
    expect(page.locator("#uploading progress[value]")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("Nothing was imported")
    expect(page.locator("#uploading")).to_have_count(0)


def test_a_slow_part_that_fails_is_asked_for_again(device):
    gm, _, battle = start(device, "Quick duel")
    gm.route("**/odds/**", lambda route: route.abort(), times=1)
    with gm.expect_event("requestfailed", lambda request: "/odds/" in request.url):
        gm.goto(battle + "fire/1/?target=2&situation.range=3")
    expect(gm.locator("[id^=odds-]").first).to_contain_text("%")


def test_a_held_tap_outlives_its_tab_and_is_refused_if_play_has_moved_on(device):
    gm, other, battle = start(device, "Quick duel")
    gm.goto(battle + "table/?tool=note")
    gm.route("**/*", lambda route: route.abort() if route.request.method == "POST" else route.continue_())
    gm.get_by_label("Note for the log").fill("Kept for an hour")
    gm.get_by_role("button", name="Add to the log").click()
    label = gm.locator("#end-phase").inner_text()
    gm.locator("#end-phase").click()
    expect(gm.locator("#offline")).to_contain_text("2 taps are held")
    tab = gm.context.new_page()
    gm.close()
    tap(other.locator("#end-phase"))
    tab.clock.set_system_time(other.evaluate("Date.now() / 1000") + 3600)
    tab.goto("/")
    expect(tab.locator(".notice")).to_contain_text("A tap that was held has not been applied. Play has already moved")
    tab.clock.fast_forward(60_000)
    expect(tab.locator(".notice")).to_contain_text(f"“{label}”")
    expect(other.locator(".log-line", has_text="Kept for an hour")).to_have_count(1)
    expect(other.locator("#phase")).to_have_text("Physical Attack Phase")


def test_the_place_of_a_tap_hears_again_whatever_becomes_of_the_timers(device):
    page = device("/")
    page.evaluate("""() => {
        const latest = () => setTimeout(() => {});
        document.addEventListener("click", (event) => {
            event.preventDefault();
            for (let timer = latest(); timer; timer--) clearTimeout(timer);
            window.heard = (window.heard ?? 0) + 1;
        });
    }""")
    link = page.get_by_role("link").first
    link.click()
    link.click(timeout=5000)
    assert page.evaluate("heard") == 2
