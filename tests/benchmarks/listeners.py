"""Devices that follow a game. They are bare sockets, so that the measuring takes little of the machine."""

import asyncio
import gzip
import re
import secrets
from collections.abc import Mapping
from contextlib import AsyncExitStack, aclosing
from dataclasses import dataclass, field
from typing import Any, Self
from urllib.parse import urlencode

from django.conf import settings

from tests.benchmarks.server import Links, Server
from tests.benchmarks.shown import Shown

CSRF_TOKEN = "x" * 32  # any will do, if the cookie and the header agree
FROM_HTMX = "HX-Request: true"
GZIP_MARK = b"\x1f\x8b"  # a short answer is not compressed


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @classmethod
    async def to(cls, server: Server, stack: AsyncExitStack) -> Self:
        return await stack.enter_async_context(aclosing(cls(*await asyncio.open_connection("127.0.0.1", server.port))))

    async def aclose(self) -> None:
        self._writer.close()

    async def ask(self, path: str, *headers: str, form: str = "") -> tuple[str, bytes]:
        """The response's headers and its body. A stream's events are left to `next_event`."""
        if form:
            headers += "Content-Type: application/x-www-form-urlencoded", f"Content-Length: {len(form)}"
        request = [f"{'POST' if form else 'GET'} {path} HTTP/1.1", "Host: 127.0.0.1", *headers, "", form]
        self._writer.write("\r\n".join(request).encode())
        head = (await self._reader.readuntil(b"\r\n\r\n")).decode()
        if not re.match(r"HTTP/1.1 (200|302)", head):
            raise RuntimeError(f"{path}: {head.splitlines()[0]}")
        length = re.search(r"(?i)content-length: (\d+)", head)
        return head, await self._reader.readexactly(int(length[1])) if length else b""

    async def join(self, link: str) -> str:
        """Open a link, and return the header that carries its session."""
        head, _ = await self.ask(link)
        session = re.findall(f"{settings.SESSION_COOKIE_NAME}=[^;]+", head)[0]
        return f"Cookie: {session}; {settings.CSRF_COOKIE_NAME}={CSRF_TOKEN}"

    async def next_event(self) -> bytes:
        return await self._reader.readuntil(b"\n\n")


@dataclass
class Listener:
    """A page that is open, with its stream."""

    stream: Connection
    requests: Connection
    page: str
    headers: list[str]
    is_player: bool
    shown: Shown = field(default_factory=Shown)

    @classmethod
    async def open(cls, server: Server, stack: AsyncExitStack, links: Links, link: str, page: str) -> Self:
        requests, stream = await Connection.to(server, stack), await Connection.to(server, stack)
        cookie = await requests.join(link)
        await stream.ask(links.stream, cookie)
        headers = [cookie, "Accept-Encoding: gzip"]
        listener = cls(stream, requests, page, headers, link in links.players)
        listener.shown.note_event(await stream.next_event())
        await listener._ask(page)
        return listener

    async def catch_up(self, version: int) -> int:
        """Wait to hear of a version, and fetch what has changed if its script would. Returns the version shown."""
        while self.shown.latest < version:
            self.shown.note_event(await self.stream.next_event())
        if not self.shown.must_fetch():
            return self.shown.version
        headers = [f"Tabletop-Version: {version}"]
        if self.is_player:  # version 1 set the game up, and each since has been one action
            headers.append(f"Tabletop-Heard: {version - 2}")
        return await self._ask(self.page, *headers)

    async def post(self, page: str, fields: Mapping[str, Any]) -> int:
        form = urlencode({"key": secrets.token_hex(16), **fields})
        return await self._ask(page, f"X-CSRFToken: {CSRF_TOKEN}", form=form)

    async def _ask(self, page: str, *headers: str, form: str = "") -> int:
        """Another page than its own is sent whole, and leaves its own as it was."""
        shown = self.shown if page == self.page else Shown()
        headers += (f"Tabletop-Shown: {shown.digests}",)
        head, body = await self.requests.ask(page, *self.headers, FROM_HTMX, *headers, form=form)
        if onward := re.search(r"(?i)hx-redirect: (\S+)", head):  # as a volley leads to the next screen
            _, body = await self.requests.ask(onward[1], *self.headers)
        shown.note_answer((gzip.decompress(body) if body.startswith(GZIP_MARK) else body).decode())
        return shown.version
