"""Live updates: an ASGI wrapper that holds event streams open, and renders a changed page once for all who watch it.

An ordinary view checks access and returns a stream's first event; the wrapper then
keeps the response open, with no thread or database connection. Without the wrapper the response simply ends,
the browser reconnects, and the stream has become polling.
"""

import asyncio
import signal
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from types import FrameType
from typing import Any, NamedTuple

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, parse_cookie

from rules.core.seats import Place
from tabletop.live.events import event
from tabletop.live.watcher import Listener, watcher
from tabletop.models import Link
from tabletop.storage.caches import Recent

Scope = dict[str, Any]
Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

STREAM_ROUTE = "live/"
HEARTBEAT_SECONDS = 10  # static/shared/live.js gives a stream up after two are missed
LONGEST_TURN = 0.1  # seconds that one slow page can hold up the rest
# The headers that shape an answer, beside its address and its link
SHAPES_A_PAGE = (b"host", b"accept-encoding", b"hx-request", b"tabletop-heard", b"tabletop-shown")


class Holder(NamedTuple):
    """All that a page depends on of who asks for it."""

    link: int
    seat: int
    places: tuple[Place, ...]  # every seat at the device


class Admission(NamedTuple):
    campaign: int
    holder: Holder
    version: int
    is_gm: bool
    present: frozenset[Place]  # the players at the device


def note_admission(request: HttpRequest, link: Link, seat: int, places: Sequence[Place]) -> None:
    """Tell the wrapper which link let this request in, and in which seat."""
    if isinstance(request, ASGIRequest) and "tabletop" in request.scope:
        campaign, holder = link.campaign, Holder(link.id, seat, tuple(places))
        present = frozenset([Place(link.force_number, seat), *places] if link.force_number else [])
        is_gm = link.role == Link.Role.GM
        request.scope["tabletop"]["admission"] = Admission(campaign.id, holder, campaign.version, is_gm, present)


@dataclass
class _SharedPage:
    rendering: asyncio.Lock = field(default_factory=asyncio.Lock)
    response: list[Message] | None = None


class Live:
    def __init__(self, django: Application) -> None:
        self._django = django
        self._turns = asyncio.Lock()
        self._holders: Recent[tuple[str, ...], Holder] = Recent(20_000)  # who each session last was, in each campaign
        self._pages: Recent[tuple[object, ...], _SharedPage] = Recent(200)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["tabletop"] = {}
        is_get = scope.get("method") == "GET"
        if scope["type"] == "lifespan":
            await _live_until_shutdown(receive, send)
        elif is_get and scope["path"].endswith(f"/{STREAM_ROUTE}"):
            await self._stream(scope, receive, send)
        elif is_get and (wanted := dict(scope["headers"]).get(b"tabletop-version")):
            await _send_all(await self._refetch(scope, receive, wanted), send)
        else:
            await self._django(scope, receive, send)
            self._remember_holder(scope)

    async def _stream(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await self._ask_django(scope, receive)
        if not (admission := _admitted(scope, response)):
            await _send_all(response, send)
            return
        headers = [(name, value) for name, value in response[0]["headers"] if name.lower() != b"content-length"]
        await send({**response[0], "headers": headers})
        await send({**response[1], "more_body": True})
        with watcher.listening(admission.campaign, admission.holder.link, admission.version) as listener:
            listener.places = admission.present
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(_notice_hang_up(receive, listener))
                await _send_events(listener, admission.is_gm, send)

    async def _refetch(self, scope: Scope, receive: Receive, wanted: bytes) -> list[Message]:
        """Holders of one link and seat see the same page, so the first to ask for a version renders it for the rest.

        The watcher reads a version and the links that work at it together: a replaced link is given nothing newer.
        """
        holder = self._holders.get(_session(scope))
        version = watcher.versions.get(holder.link) if holder else None
        if version is None or not wanted.isdigit() or version < float(wanted):
            return await self._ask_django(scope, receive)
        headers = dict(scope["headers"])
        key = (holder, version, scope["path"], scope["query_string"], *map(headers.get, SHAPES_A_PAGE))
        page = self._pages[key] = self._pages.get(key) or _SharedPage()
        async with page.rendering:
            if page.response:
                return page.response
            response = await self._ask_django(scope, receive)
            admission = _admitted(scope, response)
            if admission and admission.holder == holder and _is_impersonal(response[0]):
                page.response = response
            return response

    async def _ask_django(self, scope: Scope, receive: Receive) -> list[Message]:
        response: list[Message] = []

        async def keep(message: Message) -> None:
            response.append(message)

        # A change brings every browser at the same moment. Threads that take turns finish sooner than those that vie.
        async with self._turns:
            answering = asyncio.ensure_future(self._django(scope, receive, keep))
            await asyncio.wait([answering], timeout=LONGEST_TURN)
        await answering
        self._remember_holder(scope)
        return response

    def _remember_holder(self, scope: Scope) -> None:
        if admission := scope["tabletop"].get("admission"):
            self._holders[_session(scope)] = admission.holder


def _session(scope: Scope) -> tuple[str, ...]:
    """The session, and the start of the path, which names the campaign. Another link or seat is another session."""
    cookies = "; ".join(value.decode("latin-1") for name, value in scope["headers"] if name == b"cookie")
    return parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME, ""), *scope["path"].split("/")[:3]


def _admitted(scope: Scope, response: list[Message]) -> Admission | None:
    """Django leaves a response unfinished if the browser hangs up."""
    complete = len(response) > 1 and response[0]["status"] == 200 and not response[-1].get("more_body")
    return scope["tabletop"].get("admission") if complete else None


def _is_impersonal(start: Message) -> bool:
    """A page that holds a CSRF token also sets its cookie."""
    headers = {name.lower(): value for name, value in start["headers"]}
    return b"set-cookie" not in headers and headers.get(b"content-type", b"").startswith(b"text/html")


async def _send_all(response: list[Message], send: Send) -> None:
    for message in response:
        await send(message)


async def _send_events(listener: Listener, is_gm: bool, send: Send) -> None:
    """One at each change, and one for a heartbeat when there is none."""
    is_last = False
    while not is_last:
        with suppress(TimeoutError):
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                await listener.woken.wait()
        listener.woken.clear()
        is_last = listener.shut_out
        body = event(listener.version, listener.untold, is_gm)
        listener.untold = {}
        await send({"type": "http.response.body", "body": body, "more_body": not is_last})


async def _notice_hang_up(receive: Receive, listener: Listener) -> None:
    await receive()  # all that can come is a disconnection, which the end of the response also brings
    listener.shut_out = True
    listener.woken.set()


async def _live_until_shutdown(receive: Receive, send: Send) -> None:
    await receive()
    async with watcher.running():
        for number in signal.SIGINT, signal.SIGTERM:
            _end_streams_on(number)
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})


def _end_streams_on(number: signal.Signals) -> None:
    """The server waits for every response to end before it announces a shutdown, so streams must hear of it sooner."""
    loop, servers_handler = asyncio.get_running_loop(), signal.getsignal(number)

    def handler(received: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(watcher.end_streams)
        if callable(servers_handler):
            servers_handler(received, frame)

    signal.signal(number, handler)
