"""One watcher a process learns of every change to a campaign, and wakes the streams that are open on it."""

import asyncio
import json
import logging
import time
from collections.abc import AsyncIterator, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from threading import Thread
from typing import Any, NamedTuple

from django import db
from django.db import connection, transaction
from django.db.models import TextField
from django.db.models.functions import Cast

from rules.core.seats import Place
from tabletop.models import Link
from tabletop.storage.presence import NOTED_EVERY_SECONDS, note_present
from tabletop.storage.restoring import SERVER_NAME
from tabletop.storage.versions import Touched, touched_lately

CHANNEL = "tabletop_changed"
# Seconds between looks, for changes that nothing announced. SQLite cannot announce those of another process.
PATIENCE = {"sqlite": 0.2, "postgresql": 2.0}
RECONNECT_SECONDS = 1

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Listener:
    campaign: int
    link: int
    version: int
    untold: dict[int, Touched] = field(default_factory=dict)  # by version, since its last event
    places: frozenset[Place] = frozenset()  # the players at its device
    shut_out: bool = False
    woken: asyncio.Event = field(default_factory=asyncio.Event)


class LinkState(NamedTuple):
    """How the campaign of a working link stands."""

    version: int
    recent_changes: str  # as JSON, which is read only if the version is new


class Watcher:
    """Everything here runs on the event loop, except `wake`, and what waits on the database in threads."""

    def __init__(self) -> None:
        self.versions: dict[int, int] = {}  # of the campaigns listened to, under each link that still works
        self._listeners: set[Listener] = set()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._due = asyncio.Event()
        self._stopping = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        tasks = [asyncio.create_task(self._watch()), asyncio.create_task(self._call_the_roll())]
        if connection.vendor == "postgresql":
            Thread(target=self._hear_other_processes, daemon=True).start()
        try:
            yield
        finally:
            self._loop = None
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    @contextmanager
    def listening(self, campaign: int, link: int, version: int) -> Iterator[Listener]:
        listener = Listener(campaign, link, version)
        if self._stopping:
            listener.shut_out = True
            listener.woken.set()
        self._listeners.add(listener)
        self._due.set()  # something may have changed since `version` was read
        try:
            yield listener
        finally:
            self._listeners.remove(listener)

    def wake(self) -> None:
        if loop := self._loop:
            loop.call_soon_threadsafe(self._due.set)

    def end_streams(self) -> None:
        self._stopping = True
        for listener in self._listeners:
            listener.shut_out = True
            listener.woken.set()

    async def _watch(self) -> None:
        with ThreadPoolExecutor(1) as thread:
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(
                        PATIENCE[connection.vendor] if self.versions or self._listeners else None
                    ):
                        await self._due.wait()
                self._due.clear()
                listeners = list(self._listeners)  # one that comes during the query may hold a link that it misses
                campaigns = {listener.campaign for listener in listeners}
                links = await asyncio.wrap_future(thread.submit(_read_links, campaigns))
                if links is not None:
                    self._tell(listeners, links)

    async def _call_the_roll(self) -> None:
        """Note which players are connected. It has a thread of its own, since a write may have to wait."""
        with ThreadPoolExecutor(1) as thread:
            while True:
                await asyncio.sleep(NOTED_EVERY_SECONDS)
                present = {(listener.campaign, place) for listener in self._listeners for place in listener.places}
                if present:
                    await asyncio.wrap_future(thread.submit(_note_present, present))

    def _tell(self, listeners: list[Listener], links: dict[int, LinkState]) -> None:
        self.versions = versions = {link: state.version for link, state in links.items()}
        for listener in listeners:
            if listener.link not in versions:
                # Its page is now behind, so it asks again and is refused.
                listener.version, listener.shut_out = listener.version + 1, True
                listener.woken.set()
            elif versions[listener.link] > listener.version:
                version, recent_changes = links[listener.link]
                lately = touched_lately(version, json.loads(recent_changes))
                listener.untold |= {number: lately[number] for number in lately if number > listener.version}
                listener.version = version
                listener.woken.set()

    def _hear_other_processes(self) -> None:
        """In a thread, since psycopg cannot wait on the event loop that Windows has."""
        import psycopg  # an extra

        parameters = connection.get_connection_params()
        parameters["application_name"] = SERVER_NAME
        while self._loop:
            with suppress(psycopg.OperationalError), psycopg.connect(**parameters, autocommit=True) as database:
                database.execute(f"LISTEN {CHANNEL}")
                # The pool would find connections that a restart killed one by one, and wait longer after each.
                connection.pool.check()  # type: ignore[attr-defined]
                self.wake()  # for whatever was announced while nobody listened
                for _ in database.notifies():
                    self.wake()
            time.sleep(RECONNECT_SECONDS)


def _read_links(campaigns: Collection[int]) -> dict[int, LinkState] | None:
    links = Link.objects.filter(campaign__in=campaigns)
    for _ in range(2):  # after the database restarts, the first try only finds the old connection dead
        try:
            rows = links.values_list("id", "campaign__version", Cast("campaign__recent_changes", TextField()))
            return {id: LinkState(version, recent_changes) for id, version, recent_changes in rows}
        except db.Error as error:
            logger.warning("Live updates are waiting for the database: %s", error)
            connection.close()
    return None


def _note_present(present: Collection[tuple[int, Place]]) -> None:
    try:
        note_present(present)
    except db.Error as error:
        logger.warning("Who is connected could not be noted: %s", error)
    finally:
        connection.close()


watcher = Watcher()


def announce(**_: Any) -> None:
    """Receives `versions.changed`. Neither this process nor any other hears of it until the change is committed."""
    transaction.on_commit(watcher.wake)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"NOTIFY {CHANNEL}")
