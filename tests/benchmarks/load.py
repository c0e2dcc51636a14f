"""Many battles at once on one server, and the processor time that bounds them."""

import asyncio
from collections.abc import Iterator
from contextlib import AsyncExitStack
from statistics import median
from time import perf_counter

from tests.benchmarks.attacks import NOBODY_MOVED
from tests.benchmarks.bench import Bench
from tests.benchmarks.figures import Figure, peak_megabytes, percentile_95, processor_seconds
from tests.benchmarks.games import LANCE
from tests.benchmarks.listeners import Connection, Listener
from tests.benchmarks.live import Timing, spread
from tests.benchmarks.server import Links, Server

BATTLES = 50
SECONDS_APART = 2
ACTIONS = 15  # in each battle, after the first: a unit fires once a turn
EMPTY_VIEWS = 200  # after each round of actions, enough for a processor clock that ticks every 10 ms
TARGETS = {1: 5, 5: 1, 2: 7, 6: 3}  # of the units whose sheets are open


def measure(bench: Bench) -> Iterator[Figure]:
    games = _new_games(bench, BATTLES)
    timings, busy = asyncio.run(_play_all(bench.server, games, bench.scaled(ACTIONS)))
    for what, times in {
        "an action is answered": [answered for answered, _ in timings],
        "it reaches the other 5": [ms for _, arrivals in timings for ms in arrivals],
    }.items():
        name = f"{len(games)} battles: {what}, 95th percentile"
        yield Figure(name, percentile_95(times), "ms", 250, f"the median is {median(times):.0f}")
    if busy:
        each = 1000 * busy / len(timings)
        share = each * len(games) / SECONDS_APART / 1000
        yield Figure("processor time for an action and its six pages", each, "ms", note=f"{share:.0%} of a core")
    yield Figure("the server's memory", peak_megabytes(bench.server.process.pid), "MB", 300)


def processor_time(bench: Bench) -> Iterator[Figure]:
    name = "an action and the six devices that follow it"
    action, empty = asyncio.run(_play_in_turn(bench.server, _new_games(bench, 10), bench.scaled(ACTIONS)))
    if empty:
        yield Figure(name, action / empty, "views", 15, f"{action:.1f} ms; an empty view takes {empty:.2f} ms")
    else:
        yield Figure(name, None, "views", note="needs Linux")


def _new_games(bench: Bench, count: int) -> list[Links]:
    return bench.server.set_up(f"print_new_games('classic', {[LANCE, LANCE]!r}, {bench.scaled(count)})")


class _Battle:
    """Two players a side, each on a sheet, with the GM's dashboard and the table display."""

    def __init__(self, links: Links, listeners: list[Listener]) -> None:
        self._links, self._listeners, self._actions = links, listeners, 0

    async def act(self) -> Timing:
        """Players act in turn. One action in four is a volley, and the rest are damage marked by hand."""
        done, self._actions = self._actions, self._actions + 1
        player = self._listeners[done % 4]
        others = [listener for listener in self._listeners if listener is not player]
        unit = int(player.page.split("/")[-2])
        if done % 4 == done // 4 % 4:
            volley = {"go": True, "after": done, "target": TARGETS[unit], "situation.range": 7} | NOBODY_MOVED
            order = player.post(f"{self._links.battle}fire/{unit}/", volley)
        else:
            order = player.post(player.page, {"order": "damage", "unit": unit, "amount": 1, "location": "CT"})
        return await spread(order, others, version=done + 2)


async def _play_all(server: Server, games: list[Links], actions: int) -> tuple[list[Timing], float]:
    """Also the processor seconds that the server used."""
    timings = []

    async def play(battle: _Battle, start: float) -> None:
        for action in range(actions):
            await asyncio.sleep(start + action * SECONDS_APART - perf_counter())
            timings.append(await battle.act())

    async with AsyncExitStack() as stack:
        battles = [await _sit_down(server, stack, links) for links in games]
        start, gap = perf_counter(), SECONDS_APART / len(battles)
        used = processor_seconds(server.process.pid)
        await asyncio.gather(*(play(battle, start + place * gap) for place, battle in enumerate(battles)))
        return timings, processor_seconds(server.process.pid) - used


async def _play_in_turn(server: Server, games: list[Links], actions: int) -> tuple[float, float]:
    """The server's processor milliseconds for an action and for an empty view, taken turn and turn about."""
    acting = idling = 0.0
    async with AsyncExitStack() as stack:
        battles = [await _sit_down(server, stack, links) for links in games]
        probe = await Connection.to(server, stack)
        for _ in range(actions):
            before = processor_seconds(server.process.pid)
            for battle in battles:
                await battle.act()
            between = processor_seconds(server.process.pid)
            for _ in range(EMPTY_VIEWS):
                await probe.ask("/health")
            acting += between - before
            idling += processor_seconds(server.process.pid) - between
    return 1000 * acting / (actions * len(games)), 1000 * idling / (actions * EMPTY_VIEWS)


async def _sit_down(server: Server, stack: AsyncExitStack, links: Links) -> _Battle:
    blue, green = links.players
    seats = [(blue, "sheets/1/"), (green, "sheets/5/"), (blue, "sheets/2/"), (green, "sheets/6/")]
    seats += [(links.gm, "table/"), (links.spectator, "display/")]
    listeners = [await Listener.open(server, stack, links, link, links.battle + page) for link, page in seats]
    battle = _Battle(links, listeners)
    await battle.act()  # the game is under way, so the server has seen its units
    return battle
