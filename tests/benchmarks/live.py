"""How soon a change reaches other devices, and what an idle stream costs."""

import asyncio
import re
from collections.abc import Awaitable, Iterator, Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

from tests.benchmarks.bench import Bench
from tests.benchmarks.figures import Figure, percentile_95
from tests.benchmarks.games import LANCE
from tests.benchmarks.listeners import Connection, Listener
from tests.benchmarks.server import PATIENCE_SECONDS, Links, Server

FORCES = 6  # a lance each, for 24 units
CHANGES = 20

Timing = tuple[float, list[float]]


class IdleCost(NamedTuple):
    """What the streams added to the server's process."""

    megabytes: float
    threads: int
    database_connections: int


def measure(bench: Bench) -> Iterator[Figure]:
    def delivery(audience: str, seats: Sequence[tuple[str, str]], target: int) -> Figure:
        delays = asyncio.run(_deliver(bench.server, links, seats, bench.scaled(CHANGES)))
        name = f"a change reaches {len(seats)} {audience}, 95th percentile"
        return Figure(name, percentile_95(delays), "ms", target, f"the median is {median(delays):.0f}")

    links = bench.server.start_game("classic", *[LANCE] * FORCES)
    dashboard = f"{links.battle}table/"
    sheets = [(link, f"{links.battle}sheets/{1 + n * len(LANCE)}/") for n, link in enumerate(links.players)]
    yield delivery("devices", [(links.gm, dashboard), (links.spectator, f"{links.battle}display/"), *sheets], 150)
    streams = bench.scaled(500)
    if idle := asyncio.run(idle_cost(bench.server, links, streams)):
        added = f"{idle.threads:+} threads, {idle.database_connections:+} database connections"
        yield Figure(f"{streams} idle streams", idle.megabytes, "MB", 20, added)
    else:
        yield Figure(f"{streams} idle streams", None, "MB", note="needs Linux")
    yield delivery("spectators", [(links.spectator, dashboard)] * bench.scaled(200), 500)


async def _deliver(server: Server, links: Links, seats: Sequence[tuple[str, str]], changes: int) -> list[float]:
    delays: list[float] = []
    async with AsyncExitStack() as stack:
        gm = await Listener.open(server, stack, links, links.gm, f"{links.battle}log/")
        listeners = [await Listener.open(server, stack, links, link, page) for link, page in seats]
        for change in range(1 + changes):  # the first fills the server's caches, and is not counted
            version = gm.shown.version + 1
            hit = {"order": "damage", "unit": 1 + version % (FORCES * len(LANCE)), "amount": 1, "location": "CT"}
            _, arrivals = await spread(gm.post(gm.page, hit), listeners, version)
            delays += arrivals if change else ()
    return delays


async def spread(order: Awaitable[int], listeners: Sequence[Listener], version: int) -> Timing:
    """Milliseconds from sending an order to its answer, and to each listener's holding a page with the change."""
    started = perf_counter()

    async def timed(page: Awaitable[int]) -> tuple[int, float]:
        return await page, 1000 * (perf_counter() - started)

    async with asyncio.timeout(PATIENCE_SECONDS):
        pages = await asyncio.gather(timed(order), *(timed(listener.catch_up(version)) for listener in listeners))
    if any(shown < version for shown, _ in pages):
        raise RuntimeError("A device was sent a page without the change.")
    answered, *arrivals = (ms for _, ms in pages)
    return answered, arrivals


async def idle_cost(server: Server, links: Links, streams: int) -> IdleCost | None:
    """The streams all open at once, as they do when the server restarts."""
    process = Path(f"/proc/{server.process.pid}")
    if not process.exists():
        return None
    async with AsyncExitStack() as stack:
        cookie = await (await Connection.to(server, stack)).join(links.spectator)
        before = _footprint(process)
        connections = [await Connection.to(server, stack) for _ in range(streams)]
        await asyncio.gather(*(connection.ask(links.stream, cookie) for connection in connections))
        await asyncio.sleep(1)
        after = _footprint(process)
    return IdleCost(after[0] - before[0], after[1] - before[1], after[2] - before[2])


def _footprint(process: Path) -> IdleCost:
    status = dict(re.findall(r"(\w+):\s+(\d+)", (process / "status").read_text()))
    databases = [file for file in (process / "fd").iterdir() if file.resolve().name.endswith(".sqlite3-wal")]
    return IdleCost(int(status["VmRSS"]) / 1024, int(status["Threads"]), len(databases))
