"""Generating a lance, timed in a process that has the benchmark's catalogue."""

import json
from collections.abc import Iterator
from itertools import cycle, product
from time import perf_counter

from tabletop.catalog.availability.tables import current_tables
from tabletop.catalog.designs import Catalog
from tabletop.catalog.generator.forces import generate_force
from tabletop.catalog.generator.wishes import Wish
from tests.benchmarks.bench import Bench
from tests.benchmarks.figures import Figure, percentile_95

FACTIONS = ("DC", "FS", "LA", "CC", "FWL")
YEARS = (3025, 3052, 3062, 3076, 3090, 3140, 3148)
FORMATIONS = ("battle-lance", "assault-lance", "command-lance", "fire-lance", "striker-lance", "pursuit-lance")


def measure(bench: Bench) -> Iterator[Figure]:
    code = "from tests.benchmarks import generating; generating.print_times()"
    times, shaped, has_tables = json.loads(bench.server.manage("shell", "--verbosity", "0", "--command", code))
    note = "by the availability tables" if has_tables else "with no availability tables"
    yield Figure("a generated lance, 95th percentile", percentile_95(times), "ms", 200, note)
    yield Figure("a generated lance of a given type, 95th percentile", percentile_95(shaped), "ms", 200, note)


def print_times() -> None:
    Catalog("classic")
    print(json.dumps([_times(("",)), _times(FORMATIONS), bool(current_tables().years)]))


def _times(formations: tuple[str, ...]) -> list[float]:
    """No two lances running share a year, so each has its tables to load."""
    times = []
    types = cycle(formations)
    for seed, (faction, year) in enumerate(product(FACTIONS, YEARS)):
        wish = Wish(faction=faction, year=year, budget=6000, units=4, formation=next(types))
        started = perf_counter()
        generate_force(wish, Catalog("classic"), current_tables(), seed)
        times.append((perf_counter() - started) * 1000)
    return times
