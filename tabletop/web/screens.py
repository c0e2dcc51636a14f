"""What every page of a game shares: settle what the link allows, carry out any order that was posted, render.

A page posts orders to its own address and is answered with itself, so a view only has to show the table.
"""

import json
import re
from collections.abc import AsyncIterator, Callable, Iterator
from typing import Annotated, Any, Literal

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, register_converter
from django.urls.converters import IntConverter
from django.utils.cache import patch_vary_headers
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect
from msgspec import Meta, Struct

from rules.core.errors import Refused, Unreadable
from rules.registry import read_order
from tabletop.live import wrapper
from tabletop.play import access, door
from tabletop.play.undo import set_undone
from tabletop.web import news
from tabletop.web.fields import nested, read_fields
from tabletop.web.visit import Visit

Screen = Callable[..., HttpResponseBase]


class _Count(IntConverter):
    regex = "[0-9]{1,9}"  # fits a database's integer


register_converter(_Count, "count")


def battle_path(route: str, screen: Screen, name: str, *, gm_only: bool = False, public: bool = False) -> URLPattern:
    """A `public` page is for the whole room to look at, so whoever opens it is treated as a spectator."""
    return path(f"c/<slug:slug>/b/<count:battle>/{route}", guarded(screen, gm_only, public), name=name)


def campaign_path(route: str, screen: Screen, name: str, *, gm_only: bool = False) -> URLPattern:
    return path(f"c/<slug:slug>/{route}", guarded(screen, gm_only), name=name)


def open_path(route: str, page: Screen, name: str, methods: tuple[str, ...] = ("GET", "HEAD")) -> URLPattern:
    """A page that belongs to no game, so it needs no link. It is given the request, and may refuse like any other."""

    @require_http_methods(methods)
    def view(request: HttpRequest) -> HttpResponseBase:
        try:
            return page(request)
        except (Refused, Unreadable) as error:
            return refusal(request, str(error))

    return path(route, view, name=name)


def show(visit: Visit, template: str, status: int = 200, **context: Any) -> HttpResponse:
    context.update(visit=visit, table=visit.table, viewer=visit.viewer)
    return render(visit.request, template, context, status=status)


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Leave for another page, whether or not htmx sent the request."""
    return HttpResponseClientRedirect(url) if request.headers.get("HX-Request") else redirect(url)


def refusal(request: HttpRequest, message: str, status: int = 422) -> HttpResponse:
    """An open page shows the message as a notice, and keeps whatever was typed."""
    if request.headers.get("HX-Request"):
        return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
    return render(request, "shared/problem.html", {"message": message}, status=status)


def streamed(request: HttpRequest, chunks: Iterator[str], content_type: str, filename: str) -> StreamingHttpResponse:
    """A download that is made as it is sent."""

    async def one_by_one() -> AsyncIterator[str]:
        while (chunk := await sync_to_async(lambda: next(chunks, None))()) is not None:
            yield chunk

    # Under ASGI, Django would gather a plain iterator whole, and gzip each chunk apart, which browsers cut short.
    content = one_by_one() if isinstance(request, ASGIRequest) else chunks
    headers = {"Content-Disposition": content_disposition_header(True, filename), "Content-Encoding": "identity"}
    return StreamingHttpResponse(content, content_type=content_type, headers=headers)


def guarded(screen: Screen, gm_only: bool = False, public: bool = False) -> Callable[..., HttpResponseBase]:
    @require_http_methods(["GET", "HEAD", "POST"])
    def view(request: HttpRequest, slug: str, battle: int | None = None, **arguments: Any) -> HttpResponseBase:
        link = access.admit(request, slug)
        if link is None:
            return refusal(request, "This browser has no working link to that game. Ask your GM for one.", 403)
        wrapper.note_admission(request, link)
        visit = Visit(request, link.campaign, access.SPECTATOR if public else access.viewer_of(link), battle)
        try:
            if gm_only and not visit.viewer.is_gm:
                raise door.Forbidden("Only the GM can open this page.")
            if request.method == "POST":
                _act(visit)
            response = screen(visit, **arguments)
        except (Refused, Unreadable) as error:
            return refusal(request, str(error), 403 if isinstance(error, door.Forbidden) else 422)
        response.setdefault("Cache-Control", "private, no-cache")
        patch_vary_headers(response, ["HX-Request"])
        _add_news(visit, response)
        return response

    return view


def _add_news(visit: Visit, response: HttpResponseBase) -> None:
    """A player's page says which action it last heard of, and is told what has hit their units since."""
    heard = visit.request.headers.get("Tabletop-Heard", "")
    if re.fullmatch(_Count.regex, heard):
        notices = news.notices_since(visit, int(heard))
        response["Tabletop-News"] = json.dumps({"heard": news.latest_action(visit), "notices": notices})


class _Reply(Struct):
    dice: Literal["answer", "back", "roll_rest", "cancel"]
    pending: str
    step: int
    numbers: Annotated[str, Meta(pattern=r"^[0-9\s,]*$", max_length=500)] = ""


class _Undo(Struct):
    action: Annotated[int, Meta(ge=1, lt=2**31)]
    undone: bool


def _act(visit: Visit) -> None:
    """Posts that are none of these are left to the screen, which builds its own order and calls `visit.give`."""
    if not visit.viewer.plays:
        raise door.Forbidden("A spectator's link only reads.")
    fields = nested(visit.request.POST)
    fields.pop("key", None)
    if "order" in fields:
        order = read_order(fields, visit.campaign.game)
        if not order.from_pages:
            raise door.Forbidden("That order cannot be sent from a page.")
        visit.give(order)
    elif "pending" in fields:
        reply = read_fields(fields, _Reply)
        numbers = [int(number) for number in re.findall(r"[0-9]+", reply.numbers)]
        visit.outcome = door.reply(visit.campaign, visit.viewer, reply.pending, reply.step, reply.dice, numbers)
    elif "undone" in fields:
        undo = read_fields(fields, _Undo)
        visit.outcome = set_undone(visit.campaign, visit.viewer, undo.action, undo.undone)
