"""Two scenarios, from Home to the result."""

from playwright.sync_api import expect

from tabletop.models import Campaign
from tabletop.play import access
from tests.browser.screens import LAPTOP, tap
from tests.browser.test_accessibility import faults_on
from tests.factories import battle_path, link_path


def choose(page, scenario, game):
    page.get_by_text("Or play a scenario").click()
    page.get_by_role("link", name=scenario).click()
    page.get_by_label(game, exact=True).check()


def end_phases_until(page, words):
    """The GM does not wait for the players."""
    while words not in " ".join(page.locator("#top-bar .where").inner_text().split()):
        tap(page.locator("#end-phase"))


def test_a_breakthrough_by_night_is_won_by_units_leaving_the_map(transactional_db, device):
    gm = device("/")
    choose(gm, "Breakthrough by night", "Total Warfare")
    gm.get_by_text("Edit it").click()
    attacker = gm.get_by_role("group", name="Attacker")
    attacker.get_by_label("Named units").fill("Jenner JR7-D\nLocust LCT-1V")
    gm.get_by_role("group", name="Defender").get_by_label("Named units").fill("Atlas AS7-D\nGriffin GRF-1N")
    gm.get_by_role("button", name="Start, and muster our own").click()
    expect(gm.locator("#terms")).to_contain_text("full moon")
    expect(gm.get_by_role("group", name="Marks on Griffin GRF-1N")).to_contain_text("arrives turn 3")
    assert faults_on(gm) == []

    game = Campaign.objects.get()
    gm.goto(battle_path(game, "table/"))
    end_phases_until(gm, "Turn 2")
    expect(gm.locator("#tile-4")).to_contain_text("arrives turn 3")
    end_phases_until(gm, "Turn 3")
    expect(gm.locator("#live-log")).to_contain_text("Griffin GRF-1N arrives")
    expect(gm.locator("#score")).to_contain_text("8 turns left")

    blue = device(link_path(game, access.player(1)))
    blue.goto(battle_path(game, "sheets/1/"))
    expect(blue.get_by_text("Full moon").first).to_be_visible()
    blue.goto(battle_path(game, "move/"))
    for name in "Jenner JR7-D", "Locust LCT-1V":
        tap(blue.get_by_role("region", name=name).get_by_role("button", name="Exit the map"))
    expect(blue.locator("#score")).to_contain_text("Blue force 300")
    expect(gm.locator("#proposal")).to_contain_text("Blue force wins, 300 to 0")
    tap(gm.get_by_role("button", name="Confirm the result"))
    gm.locator("#result").get_by_role("link", name="Battle report").click()
    expect(gm.get_by_role("heading", level=1)).to_have_text("Blue force wins")
    expect(gm.locator("#objectives")).to_contain_text("By the objectives: Blue force wins, 300 to 0.")
    expect(gm.locator("#objectives")).to_contain_text("Jenner JR7-D left the map on turn 3")


def test_holding_the_centre_scores_each_turn_in_alpha_strike(transactional_db, device):
    gm = device("/", LAPTOP)
    choose(gm, "Hold the centre", "Alpha Strike")
    gm.get_by_role("button", name="Start with generated forces").click()
    expect(gm.locator("#score")).to_contain_text("8 turns left")
    game = Campaign.objects.get()
    green = device(link_path(game, access.player(2)))
    display = device(link_path(game, access.SPECTATOR), LAPTOP)
    display.goto(battle_path(game, "display/"))
    gm.goto(battle_path(game, "table/"))

    for turn, holder, score in (1, "Green force", (0, 3)), (2, "Blue force", (3, 3)), (3, "Green force", (3, 6)):
        end_phases_until(gm, "End Phase")
        question = green.get_by_role("group", name="The centre: who holds it?")
        expect(question).to_be_visible()
        tap(question.get_by_role("button", name=holder))
        for page in green, gm, display:
            expect(page.locator("#score b")).to_have_text([str(points) for points in score])
            expect(page.locator("#score")).to_contain_text(f"{8 - turn} turns left")
        expect(gm.locator("#top-bar")).to_contain_text(f"Turn {turn + 1}")
