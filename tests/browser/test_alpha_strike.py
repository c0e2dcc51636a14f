import re

import pytest
from playwright.sync_api import expect

from rules.core.dice import AskingDice, Dice
from tabletop.storage import store
from tests.browser.screens import PHONE, TABLET, tap
from tests.factories import GameFactory, battle_path, link_path
from tests.rules.alpha_strike.tables import STARTERS, dropship

ATTACK = re.compile("^Attack")
MECHS = [design for design in STARTERS.values() if design.unit_type == "BM" and design.armor >= 5]


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    """The dice of play run on from one order to the next. The odds have dice of their own."""
    seeded, throw = Dice(seed=1), Dice.throw
    monkeypatch.setattr(Dice, "throw", lambda dice, roll: throw(seeded if isinstance(dice, AskingDice) else dice, roll))


def battle(blue, green):
    blue, green = ([STARTERS.get(design, design) for design in side] for side in (blue, green))
    return GameFactory(game="alpha-strike", blue=blue, green=green)


def table_of(campaign):
    campaign.refresh_from_db()
    return store.load(campaign, 1).table


def button(place, name):
    return place.get_by_role("button", name=name).first


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")


def move_everyone(page):
    for _ in range(2):
        tap(button(page, "Stand"))
        tap(button(page, "move on the ground"))


def fight(page):
    """One side attacks with every unit, each at the first enemy that is not yet dying. Returns how many did."""
    page.get_by_role("link", name=ATTACK).first.click()
    for count in range(1, 13):
        tap(page.locator("fieldset.target-tiles label:not(.dying)").first)
        assert fits_the_screen(page)
        tap(button(page, "Short"))
        expect(page.locator(".story")).to_contain_text("attack roll")
        onward = page.locator(".dock a")
        is_last = "Next:" not in onward.inner_text()
        onward.click()
        if is_last:
            return count
    return None


@pytest.mark.parametrize("screen", [PHONE, TABLET], ids=["phone", "tablet"])
def test_two_turns_of_twelve_on_twelve(device, screen):
    campaign = battle(MECHS[:12], MECHS[12:24])
    campaign.battles.update(phase="Initiative")
    page = device(link_path(campaign), screen)
    for turn in (1, 2):
        standing = [unit.force for unit in table_of(campaign).fielded() if not unit.is_out]
        tap(button(page, "Roll initiative"))
        loser, winner = table_of(campaign).battle.initiative
        first = page.locator(".card-forces [aria-current] b").inner_text()
        expect(page.locator("#prompt")).to_have_text(f"{first} lost the initiative, and moves first.")
        move_everyone(page)
        tap(button(page, "End phase"))
        assert fits_the_screen(page)

        # The winner's dying units all shoot back.
        assert [fight(page), fight(page)] == [standing.count(loser), standing.count(winner)]
        dying = [unit for unit in table_of(campaign).fielded() if unit.is_destroyed and not unit.is_out]
        assert dying
        tap(button(page, "End phase"))
        tap(button(page, "Next turn"))
        for unit in dying:
            expect(page.locator(".story")).to_contain_text(f"Take {unit.name} off the table")
        assert table_of(campaign).battle.turn == turn + 1


def test_a_hit_with_a_critical_takes_three_taps(device, monkeypatch):
    def threes(self, roll):
        roll.faces, roll.total = (3, 3), 6

    monkeypatch.setattr(Dice, "throw", threes)
    campaign = battle(["Atlas AS7-D"], ["Locust LCT-1V", "Rifleman RFL-3N"])
    page = device(link_path(campaign))
    page.get_by_role("link", name=ATTACK).click()
    tap(page.locator("#target-3"))
    expect(page.locator("#odds")).to_contain_text("kill")
    tap(button(page, "Short"))
    expect(page.locator(".story")).to_contain_text("Rifleman RFL-3N takes a critical hit: Weapon")
    expect(page.locator("#card-3")).to_contain_text("Weapon (pending)")


def test_a_player_corrects_a_move_and_holds_fire_without_leaving_the_attack_form(device):
    page = device(link_path(battle(["Atlas AS7-D", "Griffin GRF-1N"], ["Awesome AWS-8Q"])))
    page.get_by_role("link", name=ATTACK).first.click()
    tap(page.get_by_label("Woods", exact=True))
    tap(button(page, "Stood still"))
    expect(button(page, "Short")).to_contain_text("5+")  # Skill 4, TMM 1, woods +1, stood still -1
    tap(page.get_by_label("Indirect"))
    expect(page.locator("#odds")).to_contain_text("kill")
    tap(button(page, "Hold fire"))
    page.get_by_role("link", name="Next: Griffin").click()
    tap(button(page, "Jumped"))
    expect(button(page, "Short")).to_contain_text("7+")


def test_real_dice_with_overheat(device):
    campaign = battle(["Marauder MAD-3R"], ["Locust LCT-1V"])
    campaign.forces.update(real_dice=True)
    page = device(link_path(campaign))
    page.get_by_role("link", name=ATTACK).click()
    tap(page.get_by_label("+1"))
    tap(button(page, "Short"))
    for total in ("9", "7"):
        tap(page.locator("#keypad").get_by_role("button", name=total, exact=True))
    expect(page.locator(".story")).to_contain_text("critical hit: MP")
    assert table_of(campaign).units[1].card.turn.overheat == 1


def test_marking_a_card_by_hand_and_reading_an_ability(device):
    page = device(link_path(battle(["Griffin GRF-1N"], ["Locust LCT-1V"])))
    button(page, "IF1").click()
    expect(page.get_by_text("a target that a friend can see")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Griffin GRF-1N", exact=True).click()
    for name in ("Armour pip 3", "Heat 2", "Fire Control", "Weapon", "Rub out one Weapon hit"):
        tap(button(page, name))
    own = page.locator("#card-1")
    expect(own).to_contain_text("Armour 2 of 5")
    expect(own).to_contain_text('6"/10"j')
    expect(own.locator(".card-troubles")).to_have_text("Fire Control (pending)")


def test_a_typed_in_dropship_fires_arc_by_arc(device):
    campaign = battle([], [dropship(chassis="Leopard")])
    page = device(link_path(campaign))
    page.goto(battle_path(campaign, "cards/new/"))
    page.get_by_label("Name").fill("Union")
    page.get_by_label("Type").select_option("DS")
    page.get_by_label("Move").fill("3a")
    page.get_by_label("Armour", exact=True).fill("30")
    page.get_by_label("Structure", exact=True).fill("10")
    page.get_by_text("DropShips, large").click()
    page.get_by_label("Front arc, STD").fill("5/5/3")
    page.get_by_label("Rear arc, STD").fill("2/2/0")
    button(page, "Add to the force").click()
    page.get_by_role("link", name=ATTACK).click()
    tap(page.get_by_label("Rear arc"))
    tap(button(page, "Short"))
    expect(page.get_by_label("Front arc")).to_be_checked()
    tap(button(page, "Short"))
    expect(page.locator(".dock a")).to_have_text("Over to Green force")
    assert table_of(campaign).units[1].card.armor == 48 - 2 - 5


def test_a_charge_and_an_area_attack(device):
    campaign = battle(["Charger CGR-1A1", "Archer ARC-2R"], ["Atlas AS7-D", "Awesome AWS-8Q"])
    page = device(link_path(campaign))
    page.get_by_role("link", name=ATTACK).first.click()
    tap(page.get_by_label("Physical"))
    tap(page.locator("#target-3"))
    page.get_by_text("Other modifiers").click()
    page.get_by_label("Or the final number", exact=True).fill("2")
    expect(button(page, "Charge")).to_contain_text("2+")
    tap(button(page, "Charge"))
    page.get_by_role("link", name="Next: Archer").click()
    tap(page.get_by_label("Area"))
    tap(page.get_by_label("It has already landed"))
    page.get_by_label("Distance to Atlas").fill("1")
    page.get_by_label("Height of Atlas").fill("2")
    page.get_by_label("Distance to Awesome").fill("0")
    tap(button(page, "Apply the blast"))
    expect(page.locator(".story")).to_contain_text("Atlas AS7-D is outside the blast")
    assert [unit.card.armor for unit in table_of(campaign).fielded()] == [5 - 2, 7, 10 - 5, 8 - 2]
