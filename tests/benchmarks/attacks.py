"""An attack from request to response, posted as its form posts it, beside an empty view timed in the same run."""

import re
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple
from urllib.parse import urlencode

from tests.benchmarks.bench import Bench
from tests.benchmarks.browser import Browser, Controls
from tests.benchmarks.figures import Figure
from tests.benchmarks.server import Links

SAMPLES = 100
WARM_UP = 3
NOBODY_MOVED = {"situation.gait": "stationary", "situation.target_hexes": 0}


class Form(NamedTuple):
    page: str
    button: str


def classic_form(battle: str, target: int, hexes: int) -> Form:
    return Form(f"{battle}fire/1/?target={target}&situation.range={hexes}&{urlencode(NOBODY_MOVED)}", "go")


def card_form(battle: str, target: int) -> Form:
    return Form(f"{battle}cards/1/attack/?target={target}", "roll-2")


def time_attack(browser: Browser, form: Form) -> float:
    """The attack is then undone, so that every sample starts from the same sheets."""
    fields = dict(Controls(browser.get(form.page).text).posts())[form.button]
    fields |= {name: "1" for name in fields if name.endswith(".ticked")}  # every weapon, whatever the heat
    reply = browser.post(form.page, fields)
    action = re.findall(r'id="story-(\d+)"', reply.text)[0]
    browser.post(form.page.partition("?")[0], {"action": action, "undone": True})
    return reply.ms


def measure(bench: Bench) -> Iterator[Figure]:
    def against_empty_view(name: str, links: Links, form: Form, target: int) -> Figure:
        with bench.browser(links.players[0]) as browser:
            times = [
                (time_attack(browser, form), median(browser.empty_view() for _ in range(5)))
                for _ in range(WARM_UP + bench.scaled(SAMPLES))
            ]
        attack, empty = map(median, zip(*times[WARM_UP:], strict=True))
        return Figure(name, attack / empty, "views", target, f"{attack:.1f} ms; an empty view takes {empty:.2f} ms")

    links = bench.server.start_game("classic", ["Bane 3"], ["Atlas AS7-D"])
    yield against_empty_view("the Bane 3's volley", links, classic_form(links.battle, 2, hexes=7), 20)
    links = bench.server.start_game("classic", ["SRM Carrier"], ["Atlas AS7-D"])
    yield against_empty_view("the SRM Carrier's volley", links, classic_form(links.battle, 2, hexes=3), 25)
    company = ["Atlas AS7-D", "Marauder MAD-3R", "Timber Wolf Prime"] * 4
    links = bench.server.start_game("alpha-strike", company, company)
    yield against_empty_view("an Alpha Strike attack", links, card_form(links.battle, 13), 10)
