"""A client that adds next to nothing to a timing, and reads a page's forms as a browser does."""

import gzip
import json
import re
import secrets
from collections.abc import Iterator, Mapping
from html.parser import HTMLParser
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from time import perf_counter
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.conf import settings
from django.urls import URLResolver, get_resolver

from tabletop.live.wrapper import STREAM_ROUTE
from tests.benchmarks.server import PATIENCE_SECONDS, Server

Fields = dict[str, Any]


class Reply(NamedTuple):
    status: int
    body: bytes
    sent_bytes: int  # headers and body, as they crossed the wire
    ms: float

    @property
    def text(self) -> str:
        return self.body.decode()


class Browser:
    """Holds one connection open, as a phone does."""

    def __init__(self, server: Server, *links: str) -> None:
        self._connection = HTTPConnection("127.0.0.1", server.port, timeout=10 * PATIENCE_SECONDS)
        self._cookies = SimpleCookie()
        for path in *links, "/":
            self.get(path)

    def close(self) -> None:
        self._connection.close()

    def get(self, path: str) -> Reply:
        return self._ask("GET", path, {})

    def post(self, path: str, fields: Mapping[str, Any]) -> Reply:
        """As a page's script posts. Raises unless it is accepted, so that no refusal is ever timed."""
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "HX-Request": "true",
            "X-CSRFToken": self._cookies[settings.CSRF_COOKIE_NAME].value,
        }
        reply = self._ask("POST", path, headers, urlencode({"key": secrets.token_hex(16), **fields}).encode())
        if reply.status != 200:
            raise RuntimeError(f"{path} answered {reply.status}: {reply.text[:200]}")
        return reply

    def empty_view(self) -> float:
        return self.get("/health").ms

    def _ask(self, method: str, path: str, headers: dict[str, str], body: bytes | None = None) -> Reply:
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in self._cookies.items())
        started = perf_counter()
        self._connection.request(method, path, body, {**headers, "Cookie": cookies, "Accept-Encoding": "gzip"})
        response = self._connection.getresponse()
        content = response.read()
        ms = 1000 * (perf_counter() - started)
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self._cookies.load(cookie)
        plain = gzip.decompress(content) if response.headers["Content-Encoding"] == "gzip" else content
        sent_bytes = len(content) + len(str(response.headers))
        if onward := response.headers["HX-Redirect"]:  # as a volley leads to the next screen
            landed = self.get(onward)
            return landed._replace(sent_bytes=sent_bytes + landed.sent_bytes, ms=ms + landed.ms)
        return Reply(response.status, plain, sent_bytes, ms)


class Controls(HTMLParser):
    """What each form of a page holds, and what each of its buttons would post."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.forms: list[Fields] = []
        self._senders: list[tuple[str, Fields, Fields]] = []
        self._form: Fields = {}
        self._form_vals: Fields = {}
        self._form_posts = False
        self._select = ""
        self.feed(html)

    def posts(self) -> Iterator[tuple[str, Fields]]:
        """The id of each element that posts, and its fields."""
        return ((id, form | own) for id, form, own in self._senders)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        found = {name: value or "" for name, value in attrs}
        name, kind = found.get("name", ""), found.get("type")
        if tag == "form":
            self._form = {}
            self.forms.append(self._form)
        elif tag == "select":
            self._select = name
        elif tag == "option" and self._select and ("selected" in found or self._select not in self._form):
            self._form[self._select] = found.get("value", "")
        elif tag in ("input", "textarea") and name and "disabled" not in found:
            if kind not in ("checkbox", "radio") or "checked" in found:
                self._form[name] = found.get("value", "")
            else:
                self._form.setdefault(name, "")
        own = json.loads(found.get("hx-vals", "{}"))
        if tag == "form":
            self._form_vals = own
            self._form_posts = "hx-post" in found
        if "hx-post" in found or (tag == "button" and name and self._form_posts):
            pressed = {name: found.get("value", "")} if tag == "button" and name else {}
            self._senders.append((found.get("id", ""), self._form, pressed | self._form_vals | own))

    def handle_endtag(self, tag: str) -> None:
        if tag == "form":
            self._form, self._form_vals, self._form_posts = {}, {}, False
        elif tag == "select":
            self._select = ""


def every_route() -> dict[str, str]:
    """The name of each route, such as "/c/<slug:slug>/log/"."""
    routes = {}
    for entry in get_resolver().url_patterns:
        if isinstance(entry, URLResolver):
            routes |= {f"/{entry.pattern}{inner.pattern}": inner.name for inner in entry.url_patterns}
        else:
            routes[f"/{entry.pattern}"] = entry.name
    return routes


def every_address(campaign: str, battle: int = 1, number: int = 1) -> dict[str, str]:
    """By route, the address of every page that needs no more than a campaign's own path, a battle and a number."""
    addresses = {}
    for route in every_route():
        path = route.replace("/c/<slug:slug>/", campaign).replace("<count:battle>", str(battle))
        path = re.sub(r"<count:\w+>", str(number), path)
        if "<" not in path and not path.endswith(STREAM_ROUTE):
            name = route.replace("/c/<slug:slug>/b/<count:battle>", "battle").replace("/c/<slug:slug>", "campaign")
            addresses[re.sub(r"<count:\w+>", "N", name)] = path
    return addresses
