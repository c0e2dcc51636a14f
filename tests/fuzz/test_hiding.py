"""Random games, played through the pages, with units being hidden and revealed.

Each is played twice over. The twins differ only in a unit that stays hidden throughout, so whatever tells them apart
on a link that must not see it has betrayed it. It is hidden either from everyone, or from the enemy alone, and then
its own player plays it.
"""

import re
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from rules.core.dice import AskingDice, Dice
from rules.core.phase import Phase
from tabletop.catalog.starter import starter
from tabletop.play import access
from tests.benchmarks.browser import Controls, every_address
from tests.factories import GameFactory, battle_path
from tests.fuzz.devices import Device
from tests.fuzz.games import addresses_of, designs_for, text_of
from tests.played import give, table_of

BLUE, GREEN = access.player(1), access.player(2)
OTHER_LINKS = BLUE, GREEN, access.SPECTATOR
NAMES = ["Aardvark", "Bittern", "Caribou", "Dunlin", "Egret", "Fulmar"]  # three a side
LURKER = 7
LURKERS = {"Lurkone": "Hunchback HBK-4G", "Lurktwo": "Marauder MAD-3R"}
STEPS = 60
UNIT_PAGES = {
    "classic": [
        "sheets/{unit}/",
        "fire/{unit}/?target={target}&situation.range=3",
        "physical/{unit}/?target={target}",
        "move/?stay=true",
    ],
    "alpha-strike": ["cards/{unit}/", "cards/{unit}/attack/?target={target}", "cards/", "move/?stay=true"],
}
TABLE_PAGES = [
    "table/",
    "display/",
    "log/",
    "report/",
    "muster/",
    "formations/1/",
    "rules/",
    "print/",
    "players/",
    "modifiers/",
    "scenario/",
]
# What differs between any two games, and not because of what is in them
INCIDENTAL = re.compile(
    r'/c/\w{12}/|/join/\w+|data-digests="[^"]*"|\d{4}-\d\d-\d\dT[\d:]+Z|<svg viewBox.*?</svg>', re.S
)


class Twin:
    def __init__(self, game, lurker, hiding):
        designs = [replace(design, chassis=name) for design, name in zip(designs_for(game)[1:7], NAMES, strict=True)]
        hidden = replace(starter(LURKERS[lurker], game), chassis=lurker)
        self.campaign = GameFactory(game=game, name="Ambush", blue=designs[:3], green=[*designs[3:], hidden])
        give(self.campaign, hiding, 1, unit=LURKER, hidden=True)
        give(self.campaign, "take_seat", 1, force=1, name="Ann", units=[3])
        for number, name in enumerate([*(design.chassis for design in designs), lurker], 1):
            give(self.campaign, "set_pilot", 1, unit=number, name=f"{name}’s pilot")
        self.hands = {viewer: Device(self.campaign, viewer) for viewer in (access.GM, *OTHER_LINKS)}

    def post(self, viewer, page, fields):
        return self.hands[viewer].client.post(battle_path(self.campaign, page), fields)

    def sent_to(self, viewer, address):
        response = self.hands[viewer].client.get(address, headers={"Tabletop-Heard": "0"})
        return f"{response.status_code} {response.get('Tabletop-News')} {text_of(response)}"


class Evening:
    def __init__(self, game, random, monkeypatch, hiding):
        self.game, self.random, self.step = game, random, 0
        self.twins = [Twin(game, lurker, hiding) for lurker in LURKERS]
        self.is_deployed = hiding == "deploy_hidden"
        self.in_the_dark = (BLUE, access.SPECTATOR) if self.is_deployed else OTHER_LINKS
        self.campaign = self.twins[0].campaign
        self.devices = [Device(self.campaign, viewer) for viewer in (access.GM, access.GM, *OTHER_LINKS, BLUE, GREEN)]
        self._thrown = Counter()
        self._usual_throw = Dice.throw
        monkeypatch.setattr(Dice, "throw", lambda dice, roll: self._throw(dice, roll))

    def _throw(self, dice, roll):
        """A roll in play falls alike in both twins, however many the hidden unit has made before it."""
        if not isinstance(dice, AskingDice):  # the odds have seeded dice of their own
            self._usual_throw(dice, roll)
            return
        question = self.step, roll.unit, roll.force, roll.purpose
        self._thrown[question] += 1
        chance = Random(f"{question} {self._thrown[question]}")
        roll.faces = tuple(chance.randint(1, roll.sides) for _ in range(roll.count))
        roll.total = sum(roll.faces)

    def post(self, viewer, page, **fields):
        self.step += 1
        for twin in self.twins:
            self._thrown.clear()
            assert twin.post(viewer, page, {**fields, "key": f"step{self.step}"}).status_code < 500

    def any_unit_page(self, viewer):
        own = {BLUE: [1, 2, 3], GREEN: [4, 5, 6]}.get(viewer, range(1, 7))
        unit = self.random.choice(own)
        target = self.random.choice([4, 5, 6] if unit <= 3 else [1, 2, 3])
        return self.random.choice(UNIT_PAGES[self.game]).format(unit=unit, target=target)

    def tap_something(self):
        viewer = self.random.choice([access.GM, BLUE, GREEN])
        page = self.any_unit_page(viewer)
        html = self.twins[0].hands[viewer].client.get(battle_path(self.campaign, page)).text
        controls = [fields for _, fields in Controls(html).posts() if not _reaches_the_lurker(fields)]
        if self.is_deployed:  # with real dice, an order could wait for the lurker's in one twin and not in the other
            controls = [fields for fields in controls if not _chooses_greens_dice(fields)]
        # Each sort of control is as likely as any other, though a sheet has thirty for heat and one to fire.
        sorts = {str(fields.get("order", sorted(fields))) for fields in controls}
        if sorts:
            sort = self.random.choice(sorted(sorts))
            fields = self.random.choice([each for each in controls if str(each.get("order", sorted(each))) == sort])
            self.post(viewer, page, **({**fields, "amount": 7} if sort == "damage" else fields))

    def hide_or_reveal(self):
        hidden = self.hidden_units()
        reveals = hidden and self.random.random() < len(hidden) / 2
        unit = self.random.choice(hidden) if reveals else self.random.randint(1, 6)
        if self.is_deployed and self.random.random() < 0.6:
            self.post(BLUE if unit <= 3 else GREEN, "log/", order="deploy_hidden", unit=unit, hidden=not reveals)
        else:
            self.post(access.GM, "log/", order="set_hidden", unit=unit, hidden=not reveals)

    def play_the_lurker(self):
        """Its player is refused if it is hidden from them."""
        self.post(GREEN, "log/", order="mark", unit=LURKER, heat=self.random.randint(0, 3))
        mode = "stationary" if self.game == "classic" else "standstill"
        self.post(GREEN, "log/", order="move", unit=LURKER, mode=mode)

    def hand_a_unit_over(self):
        self.post(BLUE, "log/", order="seat_unit", unit=self.random.randint(1, 3), seat=self.random.randint(0, 1))

    def shell(self):
        caught = [*self.random.sample(range(1, 7), self.random.randint(0, 2)), LURKER]
        points = 10 if self.game == "classic" else 2
        self.post(access.GM, "log/", order="area_damage", points=points, **{"units[]": caught})

    def note_in_secret(self):
        self.post(access.GM, "log/", order="add_note", text="Lurkone is near", secret=True)

    def end_phase(self):
        self.post(access.GM, "log/", order="end_phase")
        if table_of(self.campaign, 1).battle.phase in (Phase.PHYSICAL_ATTACK, Phase.HEAT, Phase.END, Phase.INITIATIVE):
            self.post(access.GM, "log/", order="end_phase")

    def play(self):
        moves = {
            self.tap_something: 12,
            self.hide_or_reveal: 3,
            self.shell: 2,
            self.end_phase: 2,
            self.note_in_secret: 1,
            self.play_the_lurker: 2,
            self.hand_a_unit_over: 1,
        }
        self.random.choices(list(moves), list(moves.values()))[0]()

    def hidden_units(self):
        """Those that may be revealed again."""
        return [number for number, unit in table_of(self.campaign, 1).units.items() if unit.hidden and number != LURKER]

    def check_devices_keep_up(self):
        for device in self.devices:
            if device.page:
                device.catch_up()
            if device.page:
                assert device.page == device.fresh_page(), (self.step, device.viewer, device.address)
            if not device.page or self.random.random() < 0.1:
                page = self.random.choice([*TABLE_PAGES, *(self.any_unit_page(device.viewer) for _ in TABLE_PAGES)])
                device.open(battle_path(self.campaign, page))

    def check_nothing_is_betrayed(self, viewer, route, number):
        first, second = (twin.sent_to(viewer, addresses_of(twin.campaign, number=number)[route]) for twin in self.twins)
        where = self.step, viewer, route, number
        assert INCIDENTAL.sub("", first) == INCIDENTAL.sub("", second), where
        hidden = [unit for unit in table_of(self.campaign, 1).units.values() if unit.hidden]
        names = [unit.design.chassis for unit in hidden if not (unit.known_to_team and unit.force == viewer.force)]
        assert [name for name in names if name in first] == [], where


def _chooses_greens_dice(fields):
    return fields.get("order") == "choose_dice" and str(fields["force"]) == str(GREEN.force)


def _reaches_the_lurker(fields):
    return str(LURKER) in (str(fields.get(name)) for name in ("unit", "target", "spotter", "carrier"))


WITH_A_SCENARIO = 3  # the seed
SCENARIO = {
    "name": "Everything",
    "turns": 4,
    "forced_withdrawal": True,
    "defender": {"bv": 9000, "pv": 200, "most_units": 4},
    "arrivals": [{"side": "defender", "turn": 2, "share": 25}],
    "objectives": [
        {"name": kind, "kind": kind, "by": "value", "share": 50}
        for kind in ("destroy", "hurt", "commander", "hold", "exit", "scan", "keep")
    ],
}
ROUTES = [route for route in every_address("/c/slug/") if route.startswith(("battle", "campaign"))]


@pytest.mark.parametrize(
    ("hiding", "seed"), [("set_hidden", 0), ("set_hidden", 1), ("deploy_hidden", 2), ("deploy_hidden", WITH_A_SCENARIO)]
)
@pytest.mark.parametrize("game", ["classic", "alpha-strike"])
def test_no_other_link_learns_of_a_hidden_unit_and_open_pages_keep_up(game, hiding, seed, random, tries, monkeypatch):
    evening = Evening(game, random, monkeypatch, hiding)
    if seed == WITH_A_SCENARIO:
        for twin in evening.twins:
            give(twin.campaign, "set_scenario", 1, scenario=SCENARIO)
    quick = [route for route in ROUTES if not route.endswith("odds/")]
    for _ in tries(STEPS):
        evening.play()
        evening.check_devices_keep_up()
        for route in random.sample(quick, 3):
            number = random.randint(1, evening.step + LURKER) if "log/" in route else random.randint(1, LURKER)
            evening.check_nothing_is_betrayed(random.choice(evening.in_the_dark), route, number)
    for is_over in False, True:
        if is_over:
            # The end of the battle would reveal a unit that is hidden from the enemy alone.
            evening.post(access.GM, "log/", order="set_hidden", unit=LURKER, hidden=True)
            evening.post(access.GM, "log/", order="finish_battle", winner=1)
            evening.post(access.GM, "log/", order="begin_campaign")
            evening.check_devices_keep_up()
        for route in ROUTES:
            evening.check_nothing_is_betrayed(random.choice(evening.in_the_dark), route, random.choice([1, 2, LURKER]))
