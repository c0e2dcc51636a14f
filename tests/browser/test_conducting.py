"""Seven units against four, and three sides, move as the phones call them, with no GM at the table."""

import pytest
from playwright.sync_api import expect

from rules.core.phase import Phase
from tabletop.catalog.starter import starter
from tabletop.play import access
from tabletop.play.new_game import start_game
from tests.browser.screens import LAPTOP
from tests.factories import battle_path, link_path

SMALL_PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}
IS_WHOLE = "element => element.scrollWidth <= element.clientWidth"


@pytest.mark.parametrize(
    ("game", "sizes", "goes", "attack_phase", "first_attack"),
    [
        ("classic", (7, 4), "B1 G1 B2 G1 B2 G1 B2 G1", "Weapon Attack Phase", "Blue to fire 1"),
        ("alpha-strike", (2, 5, 3), "B1 G2 R1 B1 G3 R2", "Combat Phase", "Blue to attack with 2"),
    ],
)
def test_unequal_sides_are_conducted_in_order(device, game, sizes, goes, attack_phase, first_attack):
    names = ["Blue", "Green", "Red"][: len(sizes)]
    sides = [(name, [starter("Griffin GRF-1N", game)] * size) for name, size in zip(names, sizes, strict=True)]
    campaign = start_game(game, "Trial", sides, phase=Phase.MOVEMENT, initiative=list(range(1, len(sizes) + 1)))
    phones = {}
    for force, name in enumerate(names, 1):
        phones[name] = device(link_path(campaign, access.player(force)), screen=SMALL_PHONE)
        phones[name].goto(battle_path(campaign, "move/"))
    television = device(link_path(campaign, access.SPECTATOR), screen=LAPTOP)
    television.goto(battle_path(campaign, "display/"))

    for initial, units in goes.split():
        [name] = [name for name in names if name[0] == initial]
        for left in range(int(units), 0, -1):
            expect(television.locator("#call")).to_have_text(f"{name} to move {left}")
            for other, phone in phones.items():
                who = "Your go" if other == name else name
                expect(phone.locator("#call")).to_have_text(f"Turn 1 · {who} to move {left}")
            # By keyboard, since a second tap in one place within a moment is ignored
            phones[name].locator(".move-row.due .move-keys button").first.focus()
            phones[name].keyboard.press("Enter")

    expect(television.locator("#call")).to_have_text(first_attack)
    for phone in phones.values():
        expect(phone.locator("#phase")).to_have_text(attack_phase)
    for phone in phones.values():
        expect(phone.locator("#done")).to_be_visible()
        assert phone.locator("#phase").evaluate(IS_WHOLE)
    field, last_tile = television.locator(".fielded-forces").bounding_box(), television.locator(".unit-tile").last
    assert last_tile.bounding_box()["y"] + last_tile.bounding_box()["height"] > field["y"] + 0.6 * field["height"]
