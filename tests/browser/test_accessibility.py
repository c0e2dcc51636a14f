"""axe looks at every page, at phone size with its panels open, in light and in dark."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from rules.core.orders.dice import ChooseDice
from rules.core.phase import Phase
from tabletop.catalog.starter import starter, starter_designs
from tabletop.play import access, door
from tabletop.play.demo import make_demo
from tabletop.play.new_game import start_game
from tests.browser.classic import fire_volley
from tests.browser.screens import LAPTOP, PHONE, tap
from tests.factories import GameFactory, battle_path, link_path
from tests.played import after_a_battle, give
from tests.rules.formations.support import FIRE_LANCE
from tests.web.test_access import COVERED, VIEWS, address_of, game_with_secrets

AXE = Axe()
OPEN_EVERY_PANEL = "document.querySelectorAll('main details:not(.log details)').forEach((panel) => (panel.open = true))"


def faults_on(page):
    page.evaluate(OPEN_EVERY_PANEL)
    faults = []
    for scheme, options in ("light", {}), ("dark", {"runOnly": ["color-contrast"]}):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        for violation in AXE.run(page, options={"resultTypes": ["violations"], **options}).response["violations"]:
            if violation["impact"] in ("serious", "critical"):
                faults.append(f"{page.url} {scheme}: {violation['id']}: {violation['nodes'][0]['html'][:200]}")
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        faults.append(f"{page.url} scrolls sideways")
    return faults


def is_page(page, address):
    """Downloads, fragments and redirects are not."""
    response = page.request.get(address, max_redirects=0)
    is_download = "content-disposition" in response.headers
    return not is_download and response.ok and response.body().lstrip().startswith(b"<!doctype html>")


@pytest.mark.parametrize(
    ("game", "make", "also"),
    [
        ("classic", make_demo, ()),
        (None, after_a_battle, ("campaign", "force", "ledger", "new_battle", "report", "settlement")),
        (
            "alpha-strike",
            lambda: game_with_secrets("alpha-strike"),
            ("dashboard", "display", "print", "rules", "this_turn"),
        ),
        ("asl", lambda: game_with_secrets("asl"), ()),
    ],
    ids=["classic", "after a battle", "alpha strike", "asl"],
)
def test_every_page(device, game, make, also):
    campaign = make()
    page = device(link_path(campaign))
    patterns = [pattern for pattern in COVERED if VIEWS[pattern.name].game == game or pattern.name in also]
    addresses = [address_of(pattern, campaign) for pattern in patterns if pattern.name not in ("stream", "join")]
    pages = [address for address in addresses if is_page(page, address)]
    faults = []
    for address in pages:
        page.goto(address)
        faults += faults_on(page)
    assert pages
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_sheet_of_each_kind_of_unit_and_their_dashboard(device, screen):
    designs = {design.type_name: design for design in starter_designs() if design.game == "classic"}
    game = GameFactory(blue=designs.values())
    page = device(link_path(game), screen=screen)
    faults = []
    for path in "table/", *(f"sheets/{number}/" for number in range(1, len(designs) + 1)):
        page.goto(battle_path(game, path))
        faults += faults_on(page)
    assert not faults, "\n".join(faults)


def test_the_pages_of_a_shared_force_in_a_conducted_turn(device):
    lance = [starter("Atlas AS7-D"), starter("Griffin GRF-1N")]
    game = start_game("classic", "Trial", [("Blue", lance), ("Green", lance)], phase=Phase.MOVEMENT, initiative=[1, 2])
    give(game, "take_seat", 1, force=1, name="Ann", units=[2])
    give(game, "move", 1, unit=1, mode="walked", hexes=3)
    faults = []
    for viewer, paths in (access.player(1), ("join/", "players/", "turn/")), (access.GM, ("players/", "display/")):
        page = device(link_path(game, viewer))
        for path in paths:
            page.goto(battle_path(game, path))
            faults += faults_on(page)
    assert not faults, "\n".join(faults)


def test_the_keypad_and_the_story_of_an_attack(device):
    game = GameFactory(blue=[starter("Atlas AS7-D")], green=[starter("Locust LCT-1V")])
    door.give(game, 1, ChooseDice(force=1, real=True))
    page = device(link_path(game))
    fire_volley(page, "Locust", 3)
    faults = faults_on(page)
    tap(page.get_by_role("button", name="Roll the rest"))
    assert faults + faults_on(page) == []


@pytest.mark.parametrize(
    ("game", "paths"),
    [
        ("classic", ("sheets/1/", "move/", "fire/1/?target=5&situation.range=9")),
        ("alpha-strike", ("cards/1/", "cards/1/attack/?way=area")),
    ],
    ids=["classic", "alpha strike"],
)
def test_abilities_bonuses_and_modifiers_in_use(device, game, paths):
    lance = [starter(name, game) for name in FIRE_LANCE]
    campaign = GameFactory(game=game, blue=lance, green=[starter("Atlas AS7-D", game)])
    give(campaign, "set_rules", 1, rules={"formation_bonuses": True, "quirks": game == "classic"})
    give(campaign, "form_up", 1, force=1, grouping="lance")
    give(campaign, "set_formation_type", 1, force=1, group="Lance 1", type="fire-lance")
    give(campaign, "assign_bonus", 1, unit=1, slot="fire-lance/0", ability="sniper")
    give(campaign, "set_pilot", 1, unit=1, abilities=["lucky 2", "blood_stalker", "speed_demon"])
    give(campaign, "set_edge", 1, unit=1, points=1, tokens=2)
    give(campaign, "add_modifier", 1, unit=1, name="Smoke", value=1, applies="attacks")
    for ability in "combined_fire", "banking_initiative", "berserkers":
        give(campaign, "set_command_ability", 1, force=1, ability=ability)
    page = device(link_path(campaign))
    faults = []
    for path in "pilots/1/", "formations/1/", "modifiers/?on=unit-1", *paths:
        assert page.goto(battle_path(campaign, path)).ok
        faults += faults_on(page)
    assert not faults, "\n".join(faults)
