"""Every page and command, at the usual size and at ten times it."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from tests.benchmarks.attacks import WARM_UP, classic_form, time_attack
from tests.benchmarks.bench import Bench, Ran
from tests.benchmarks.browser import Browser, every_address
from tests.benchmarks.figures import Figure, rounded
from tests.benchmarks.server import Links

UNITS, ROLLS = 24, 10_000
SAMPLES = 7
PATIENCE_MS = 1000  # a page that takes longer is timed once
QUERIES = {"battle/fire/N/": "?situation.range=7", "battle/fire/N/odds/": "?situation.range=7"}


def first_load(bench: Bench) -> Iterator[Figure]:
    for game, name, page, target in (
        ("classic", "a record sheet", "sheets/1/", 70),
        ("alpha-strike", "a force's cards", "cards/", 100),
    ):
        links = bench.server.start_game(game, ["Atlas AS7-D"] * 4, ["Marauder MAD-3R"] * 4)
        with bench.browser(links.players[0]) as browser:
            html = browser.get(links.battle + page)
            needed = re.findall(r'<(?:script|link rel="(?:stylesheet|icon|manifest)") (?:src|href)="(.+?)"', html.text)
            total = html.sent_bytes + sum(browser.get(asset).sent_bytes for asset in needed)
        yield Figure(f"first load of {name}", total / 1000, "KB", target, f"in {1 + len(needed)} requests, headers too")


def _usual_and_tenfold(bench: Bench, game: str) -> list[Links]:
    sizes = (1, 2) if bench.quick else (1, 10)
    return [bench.played_game(game, units=UNITS * size, rolls=bench.scaled(ROLLS) * size) for size in sizes]


def pages(bench: Bench) -> Iterator[Figure]:
    """A page that both games share is timed in Classic."""
    for catalog in bench.catalogs:
        bench.run("import_units", str(catalog))
    timed = set()
    for game in "classic", "alpha-strike":
        usual, tenfold = _usual_and_tenfold(bench, game)
        with bench.browser(usual.gm, tenfold.gm) as browser:
            time = partial(_time_page, browser, bench.scaled(SAMPLES))
            larger = every_address(tenfold.campaign)
            for route, path in every_address(usual.campaign).items():
                query = QUERIES.get(route, "")
                if route in timed or (ms := time(path + query)) is None:
                    continue
                timed.add(route)
                more = time(larger[route] + query) if larger[route] != path else None
                yield Figure(route, ms, "ms", note=f"ten times the size: {rounded(more)} ms" if more else "")


def _time_page(browser: Browser, samples: int, path: str) -> float | None:
    """None if this game has no such page."""
    first = browser.get(path)
    if first.status != 200:
        return None
    return first.ms if first.ms > PATIENCE_MS else median(browser.get(path).ms for _ in range(samples))


def commands(bench: Bench) -> Iterator[Figure]:
    def figure(name: str, ran: Ran) -> Figure:
        return Figure(name, ran.seconds, "s", note=f"{ran.megabytes:.0f} MB" if ran.megabytes else "")

    _usual_and_tenfold(bench, "classic")
    for id, size in enumerate(("usual size", "ten times the size"), 1):
        file, export = bench.folder / f"{id}.json", bench.run("export_campaign", str(id))
        file.write_bytes(export.output)
        yield figure(f"export_campaign, {size}", export)
        yield figure(f"import_campaign, {size}", bench.run("import_campaign", str(file)))
    yield figure("backup, of those four campaigns", bench.run("backup", str(bench.folder / "copy.sqlite3")))
    yield figure("campaigns", bench.run("campaigns"))
    yield figure("demo", bench.run("demo"))
    for count in "4", "40":
        yield figure(f"odds, {count} LRM 15s", bench.run("odds", "LRM 15", "--target-number", "7", "--count", count))
    shot = {"order": "asl_shot", "target_type": "infantry", "modified_to_hit": 8, "drm": 1, "caliber": 75}
    (script := bench.folder / "script.json").write_text(json.dumps({"orders": [shot] * 10}))
    for count in "10", "100":
        yield figure(f"replay, {count} scripts of ten shots", bench.run("replay", *[str(script)] * int(count)))


def long_campaign(bench: Bench) -> Iterator[Figure]:
    """The two campaigns are timed turn and turn about, so that both meet the same machine."""
    battles, actions = bench.scaled(100), bench.scaled(50_000)
    new, old = bench.played_game("classic"), bench.played_game("classic", battles=battles, actions=actions)
    now = {new: f"{new.campaign}b/1/", old: f"{old.campaign}b/{battles}/"}
    with bench.browser(new.gm, old.gm) as browser:
        timers: dict[str, Callable[[Links], float]] = {
            "the campaign page": lambda links: browser.get(f"{links.campaign}campaign/").ms,
            "a sheet": lambda links: browser.get(f"{now[links]}sheets/1/").ms,
            "an attack": lambda links: time_attack(browser, classic_form(now[links], UNITS // 2 + 1, hexes=7)),
        }
        for name, time in timers.items():
            times = [(time(new), time(old)) for _ in range(WARM_UP + bench.scaled(50))]
            when_new, when_old = map(median, zip(*times[WARM_UP:], strict=True))
            note = f"{when_old:.1f} ms against {when_new:.1f}, after {battles} battles and {actions:,} actions"
            yield Figure(f"{name}, slower than when new by", 100 * (when_old / when_new - 1), "%", 20, note)
