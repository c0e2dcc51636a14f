"""The rules and the odds."""

from collections.abc import Iterator
from statistics import median

from rules.classic.hits import Hit
from rules.classic.odds.attack import attack_chances
from rules.classic.orders.fire import Fire
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.situation import Choice, Situation
from rules.opponent.volleys import choose_volley
from rules.registry import skirmish
from tabletop.catalog.starter import starter
from tests.benchmarks.bench import Bench
from tests.benchmarks.figures import Figure, milliseconds

GROUPS = 20  # to each fresh Atlas: about a Bane 3's volley


def measure(bench: Bench) -> Iterator[Figure]:
    rolled, placed = (median(_one_group(is_rolled) for _ in range(bench.scaled(1000))) for is_rolled in (True, False))
    yield Figure("apply one 5-point group", 1000 * rolled, "µs", 5.5, "its location rolled, with what follows")
    yield Figure("the same, with its location given", 1000 * placed, "µs")

    with bench.browser() as browser:
        browser.get("/lab/?design=Locust+LCT-1V")  # compiles the templates, and shares no weapon with the Bane
        lab = browser.get("/lab/?design=Bane+3")
    yield Figure("six cluster rules compared for the Bane 3", lab.ms, "ms", 200, "the lab's page, with nothing cached")

    table = skirmish("classic", starter("Bane 3"), starter("Atlas AS7-D"))
    order = Fire(unit=1, target=2, target_number=7, weapons=[Choice(name="LRM 15", count=8)])
    kill = median(milliseconds(lambda: attack_chances(table, order)) for _ in range(bench.scaled(5)))
    yield Figure("a kill chance from 2,000 volleys", kill, "ms", 1000, "the Bane 3 against an Atlas, needing 7")

    choice = max(_choosing_a_volley("Timber Wolf Prime", hexes) for hexes in (3, 7, 12))
    yield Figure("the app's choice of a volley", choice, "ms", 100, "a Timber Wolf's, the slowest of three new ranges")


def _choosing_a_volley(name: str, hexes: int) -> float:
    table = skirmish("classic", starter(name), starter("Atlas AS7-D"))
    attack = Fire(unit=1, target=2, situation=Situation(range=hexes, arc="front")).attack(table)
    return milliseconds(lambda: choose_volley(attack))


def _one_group(is_rolled: bool) -> float:
    table = skirmish("classic", starter("Atlas AS7-D"))
    atlas = table.unit(1, ClassicUnit)
    hits = [Hit(5, None if is_rolled else atlas.locate(table, "front")) for _ in range(GROUPS)]

    def land() -> None:
        for hit in hits:
            atlas.take_hit(table, hit)

    return milliseconds(land) / GROUPS
