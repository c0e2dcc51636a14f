"""Reading, importing and searching a full catalogue."""

from collections.abc import Iterator
from contextlib import suppress
from statistics import mean
from time import thread_time
from urllib.parse import urlencode

from rules.core.errors import Unreadable
from rules.core.unit import Design
from rules.registry import valuation
from tabletop.catalog.formats.units import files_at, read_designs
from tests.benchmarks import generating
from tests.benchmarks.bench import Bench
from tests.benchmarks.figures import Figure, percentile_95

PUBLISHED_FILES = 10_406  # the files that the import's target is set for
SEARCHES = ("Atlas AS7-D", "timber wolf", "mad cat", "hbk", "warhamer", "srm carrier", "zzz")
FILTERED = (
    "sort=-points",
    "sort=-speed&tech=Clan",
    "sort=-armor&points_to=1500&jumps=true",
    "sort=points&carries=gauss,ecm&level=3",
    "sort=tons&role=Sniper&speed_from=4&era=3068",
    "sort=-points&faction=CJF&era=3050",
    "sort=-year&faction=DC&year_to=3052&type=BattleMech",
)


def measure(bench: Bench) -> Iterator[Figure]:
    if bench.catalogs:
        yield from _reading_and_import(bench)
    else:
        for name in "read one unit file", "Battle Value of one 'Mech", "import the catalogue":
            yield Figure(name, None, "", note="needs --catalog")
    links = bench.server.start_game("classic", ["Atlas AS7-D"], ["Marauder MAD-3R"])
    typed = [words[:letters] for words in SEARCHES for letters in range(1, len(words) + 1)]
    with bench.browser(links.gm) as browser:
        first, *times = (browser.get(f"{links.battle}muster/?{urlencode({'q': q})}").ms for q in ("", *typed))
        pages = [f"{links.battle}muster/?{query}&page={page}" for page in range(1, 7) for query in FILTERED]
        filtered = [browser.get(page).ms for page in pages]
    among = "everything imported" if bench.catalogs else "the starter units only"
    yield Figure("a search, letter by letter, 95th percentile", percentile_95(times), "ms", 30, among)
    firsts, later = filtered[: len(FILTERED)], filtered[len(FILTERED) :]
    yield Figure("a filtered, sorted search, 95th percentile", percentile_95(later), "ms", 30, among)
    yield Figure("the first search of a faction and era, which reads their tables", max(firsts), "ms")
    yield Figure("the first search, which builds the index", first, "ms")
    yield from generating.measure(bench)


def _seconds_to_value(design: Design) -> float:
    started = thread_time()
    valuation(design)
    return thread_time() - started


def _reading_and_import(bench: Bench) -> Iterator[Figure]:
    first = bench.catalogs[0]
    reading, valuing = [], []
    with files_at(first) as files:
        for file in files:
            with file.open() as opened, suppress(Unreadable):
                data = opened.read()
                started = thread_time()
                designs = read_designs(file.name, data)
                reading.append(thread_time() - started)
                valuing += [_seconds_to_value(design) for design in designs if design.kind == "mech"]
    if not reading:
        raise Unreadable(f"{first} holds no unit file that can be read.")
    yield Figure("read one unit file", mean(reading) * 1e6, "µs", 80, "the mean, in processor time")
    note = "the mean, with its working" if valuing else "the first catalogue has no 'Mech"
    yield Figure("Battle Value of one 'Mech", mean(valuing) * 1e6 if valuing else None, "µs", 65, note)
    yield from _import(bench)


def _import(bench: Bench) -> Iterator[Figure]:
    """The unit files of every catalogue count together. Saved searches are timed apart."""
    unit_files, runs = 0, []
    for catalog in bench.catalogs:
        with files_at(catalog) as files:
            count = sum(file.name.lower().endswith((".mtf", ".blk")) for file in files)
        ran = bench.run("import_units", str(catalog))
        yield Figure(f"import {catalog.name}", ran.seconds, "s")
        if count:
            unit_files += count
            runs.append(ran)
    if runs:
        seconds, target = sum(ran.seconds for ran in runs), round(10 * max(unit_files / PUBLISHED_FILES, 1))
        yield Figure(f"import {unit_files:,} unit files, with values and cards", seconds, "s", target)
        yield Figure("the import's memory", max(ran.megabytes or 0 for ran in runs) or None, "MB", 300)
