"""Turn 2 of a lance against a lance, on two phones and a laptop, with every tap counted and none after a scroll.

All eight units move, and two end in woods. All eight fire, in four pairs that shoot at each other. Four shots pass
through woods, two strike a side, and two units hold weapons back for heat. Two kick.
"""

import random
import re
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from rules.core.conduct import awaited_seats
from rules.core.dice import Dice
from rules.core.pace import Pace
from rules.core.seats import Place
from tabletop.catalog.starter import starter
from tabletop.models import Roll
from tabletop.play import access
from tests.browser.screens import LAPTOP, SHORT_PHONE, settle, tap_in_view
from tests.factories import GameFactory, battle_path, link_path
from tests.played import give, table_of

SEED = 1


class Moved(NamedTuple):
    design: str
    gait: str
    hexes: int
    woods: int = 0


class Shot(NamedTuple):
    unit: int
    target: int
    hexes: int
    woods: int = 0
    side: str = ""
    is_heat_safe: bool = False


UNITS = {
    1: Moved("Warhammer WHM-6R", "walked", 3),
    2: Moved("Atlas AS7-D", "ran", 5),
    3: Moved("Griffin GRF-1N", "walked", 5, woods=2),
    4: Moved("Centurion CN9-A", "ran", 5),
    5: Moved("Wolverine WVR-6R", "ran", 7),
    6: Moved("Catapult CPLT-C1", "walked", 2),
    7: Moved("Archer ARC-2R", "walked", 4, woods=1),
    8: Moved("Marauder MAD-3R", "walked", 4),
}
OPENING_SHOTS = Shot(1, 8, 6, 1, is_heat_safe=True), Shot(5, 4, 1, side="Left"), Shot(2, 7, 12, 1), Shot(6, 3, 7)
RETURN_SHOTS = Shot(3, 6, 7, side="Right"), Shot(7, 2, 12, 1), Shot(4, 5, 1), Shot(8, 1, 6, 1, is_heat_safe=True)
KICKS = (4, 5), (5, 4)

# Total Warfare: the minimum range, and the last hex of each bracket
RANGES = {
    "Machine Gun": (0, 1, 2, 3),
    "Small Laser": (0, 1, 2, 3),
    "Medium Laser": (0, 3, 6, 9),
    "PPC": (3, 6, 12, 18),
    "AC/5": (3, 6, 12, 18),
    "AC/10": (0, 5, 10, 15),
    "SRM": (0, 3, 6, 9),
    "LRM": (6, 7, 14, 21),
}
GUNNERY, PILOTING, KICK = 4, 5, -2
ATTACKER_MOVED = {"walked": 1, "ran": 2}
TARGET_MOVED = {2: 0, 3: 1, 4: 1, 5: 2, 7: 3}


def movement_and_woods(unit, target):
    return ATTACKER_MOVED[UNITS[unit].gait] + TARGET_MOVED[UNITS[target].hexes] + UNITS[target].woods


def needed(shot, weapon):
    minimum, short, medium, long = next(ranges for name, ranges in RANGES.items() if name in weapon)
    assert shot.hexes <= long
    bracket = 0 if shot.hexes <= short else 2 if shot.hexes <= medium else 4
    too_close = max(0, minimum - shot.hexes + 1)
    return GUNNERY + movement_and_woods(shot.unit, shot.target) + shot.woods + bracket + too_close


def force_of(unit):
    return 1 if unit <= 4 else 2


class Club:
    """Two players and their GM, who have played turn 1 up to its last word."""

    def __init__(self, device, monkeypatch, real_dice):
        self.monkeypatch, self.hand, self.taps = monkeypatch, random.Random(SEED), 0
        self.seed_the_app()
        designs = [starter(unit.design) for unit in UNITS.values()]
        self.game = game = GameFactory(blue=designs[:4], green=designs[4:], pace=Pace.APP)
        self.phones = {force: device(link_path(game, access.player(force)), screen=SHORT_PHONE) for force in (1, 2)}
        self.laptop = device(link_path(game), screen=LAPTOP)
        self.laptop.goto(battle_path(game, "table/"))
        for unit in UNITS:
            give(game, "hold_fire", 1, unit=unit)
        for force, phone in self.phones.items():
            if real_dice:
                give(game, "choose_dice", 1, force=force, real=True, rolls="all")
            phone.goto(battle_path(game, "move/"))

    def seed_the_app(self):
        self.monkeypatch.setattr(Dice.__init__, "__defaults__", (1000 * SEED + self.taps,))

    def tap(self, control):
        self.seed_the_app()
        self.taps += 1
        tap_in_view(control)

    def throw(self):
        return self.hand.randint(1, 6) + self.hand.randint(1, 6)

    def enter_the_dice(self):
        """On whichever phone asks, until none does and neither says that dice are awaited."""
        while pending := self.game.pending_orders.first():
            keypad = self.phones[pending.question.force].locator("#keypad")
            asked = f'"pending":"{pending.key}","step":{pending.step}'
            expect(keypad.locator(f"[hx-vals*='{asked}']").first).to_be_attached()
            settle(keypad.page)
            if keypad.locator(".verdicts").count():
                self.say_which_hit(keypad)
            else:
                keys = keypad.locator(".keys button")
                self.tap(keys.nth(self.throw() - 2 if keys.count() == 11 else self.hand.randrange(6)))
        for phone in self.phones.values():
            expect(phone.locator("html:not([data-busy]):not(:has(#waiting *))")).to_be_attached()

    def say_which_hit(self, keypad):
        rows, hits = keypad.locator(".grid-of-rolls li").all(), []
        for row in rows:
            needs = int(row.locator("b").inner_text().rstrip("+"))
            most = row.get_by_role("button").last.inner_text()
            hits.append(sum(self.throw() >= needs for _ in range(1 if most == "Hit" else int(most))))
        for row, count in zip(rows, hits, strict=True):
            if count:
                self.tap(row.get_by_role("button", name=re.compile(f": (Hit|{count} hit)$")))
        if not all(hits):
            self.tap(keypad.get_by_role("button", name=re.compile("Rest missed|: Miss$")).last)

    def say_done(self):
        """Whoever is still waited for."""
        began = table_of(self.game, 1).battle.phase
        for force, phone in self.phones.items():
            table = table_of(self.game, 1)
            if table.battle.phase == began and Place(force, 0) in awaited_seats(table):
                expect(phone.locator("#phase")).to_have_text(f"{began} Phase")
                self.tap(phone.locator("#done"))
        self.enter_the_dice()

    def move(self, unit):
        phone = self.phones[force_of(unit)]
        expect(phone.locator("#phase")).to_have_text("Movement Phase")
        row = phone.locator(f"#move-{unit}")
        if UNITS[unit].woods:
            self.tap(row.get_by_role("button", name="Light" if UNITS[unit].woods == 1 else "Heavy"))
        self.tap(row.get_by_role("button", name=re.compile(f"^{UNITS[unit].hexes}( |$)")))

    def form_of(self, unit, verb):
        phone = self.phones[force_of(unit)]
        expect(phone.get_by_role("heading", level=1)).to_have_text(f"{UNITS[unit].design} {verb}")
        return phone

    def fire(self, shot, is_return_shot):
        phone = self.form_of(shot.unit, "fires")
        if not is_return_shot:
            self.tap(phone.locator(f"#target-{shot.target}"))
            self.tap(phone.locator(f"#range-{shot.hexes}"))
            if shot.woods:
                self.tap(phone.locator("#woods-between"))
        expect(phone.locator(f"#target-{shot.target} input")).to_be_checked()
        expect(phone.locator(f"#range-{shot.hexes} input")).to_be_checked()
        if shot.side:
            self.tap(phone.locator("#side-hit").get_by_label(shot.side))
        if shot.is_heat_safe:
            self.tap(phone.locator("#heat-safe"))
            assert phone.locator(".guns [type=checkbox]:not(:checked)").count() > 0
        for row in phone.locator("#offers > li:not(.unable)").all():
            expect(row.locator(".needs")).to_contain_text(f"{needed(shot, row.locator('b').inner_text())}+")
        ticked = phone.locator(".guns :checked").count()
        self.tap(phone.locator("#go"))
        self.enter_the_dice()
        rolls = self.rolls_to_hit(shot.unit, "fire")
        assert len(rolls) == ticked > 0
        assert [roll.target for roll in rolls] == [needed(shot, roll.purpose) for roll in rolls]

    def kick(self, unit, target):
        phone, needs = self.form_of(unit, "strikes"), PILOTING + KICK + movement_and_woods(unit, target)
        expect(phone.locator(f"#target-{target} input")).to_be_checked()
        button = phone.get_by_role("button", name="Kick, right leg")
        expect(button.locator(".needs")).to_contain_text(f"{needs}+")
        self.tap(button)
        self.enter_the_dice()
        assert [roll.target for roll in self.rolls_to_hit(unit, "physical")] == [needs]

    def rolls_to_hit(self, unit, order):
        action = self.game.actions.get(order_json__startswith=f'{{"order":"{order}","unit":{unit},')
        return list(action.rolls.filter(kind="to_hit"))

    def is_in(self, turn, phase):
        battle = table_of(self.game, 1).battle
        return (battle.turn, battle.phase) == (turn, phase)


@pytest.mark.parametrize(("real_dice", "most"), [(False, 40), (True, 80)], ids=["the app's dice", "every die real"])
def test_the_reference_turn(device, monkeypatch, real_dice, most):
    club = Club(device, monkeypatch, real_dice)
    club.say_done()  # turn 1 ends, and turn 2 begins with its initiative
    assert club.is_in(2, "Movement")
    club.taps = 0  # turn 3's initiative is counted in its place

    for unit in 1, 5, 2, 6, 3, 7, 4, 8:
        club.move(unit)
    for shot in OPENING_SHOTS:
        club.fire(shot, is_return_shot=False)
    for shot in RETURN_SHOTS:
        club.fire(shot, is_return_shot=True)
    if club.is_in(2, "Weapon Attack"):
        club.say_done()
    for unit, target in KICKS:
        club.kick(unit, target)
    club.say_done()

    assert club.is_in(3, "Movement")
    for force, phone in club.phones.items():
        expect(phone.locator(f"#move-{4 * force}")).to_be_visible()
    expect(club.laptop.locator(".where")).to_contain_text("Turn 3")
    assert Roll.objects.filter(action__turn=2, kind="location").count() >= 5  # the count is not one of misses
    assert club.taps <= most
