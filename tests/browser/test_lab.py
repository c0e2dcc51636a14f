from playwright.sync_api import expect

from tests.browser.screens import settle, tap


def test_build_a_volley_compare_the_rules_and_share_the_address(device):
    page = device()
    page.get_by_role("link", name="Odds lab").click()
    summary = page.locator("#summary")
    expect(summary).to_contain_text("133/3")

    tap(page.get_by_label("Some weapons"))
    page.get_by_label("Add a weapon").select_option("is-srm-6")
    settle(page)
    tap(page.get_by_label("How many: more"))
    tap(page.get_by_label("Target number: more"))
    tap(page.get_by_text("Rules and switches"))
    tap(page.get_by_label("Margin of success", exact=True))
    expect(summary.get_by_role("heading")).to_have_text("2 × SRM 6, needing 8")
    expect(summary).not_to_contain_text("Margin of success")

    page.locator("#estimates").scroll_into_view_if_needed()
    expect(page.locator("#estimates")).to_contain_text("95% interval")
    page.get_by_label("Target, to estimate").fill("Locust")
    expect(page.locator("#estimates h2")).to_contain_text("Locust LCT-1V")
    page.locator("#estimates").scroll_into_view_if_needed()
    expect(page.locator("#estimates")).to_contain_text("95% interval")

    for table in page.get_by_text("As a table").all():
        table.click()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(device(page.url).locator("#summary")).to_have_text(summary.text_content())


def test_a_ready_made_question_and_a_printed_table(device):
    page = device("/lab/")
    page.get_by_role("link", name="padding an ammunition bin").click()
    expect(page.get_by_text("Only under the standard rule")).to_be_in_viewport()

    page.get_by_role("link", name="Tables").click()
    page.evaluate("window.print = () => { document.title = 'printed' }; 0")
    page.get_by_role("button", name="Print").click()
    expect(page).to_have_title("printed")
    page.emulate_media(media="print")
    expect(page.locator("#settings")).to_be_hidden()
    expect(page.get_by_role("table")).to_have_count(6)


def test_the_editions_are_compared_on_a_phone(device):
    page = device("/lab/")
    page.get_by_role("link", name="Editions", exact=True).click()
    page.get_by_role("heading", name="Under fire from").scroll_into_view_if_needed()
    expect(page.get_by_text("Crippled or destroyed").first).to_be_visible(timeout=60_000)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
