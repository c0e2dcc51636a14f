"""Answering with a page: the whole document at first, and after that only the fragments that have changed."""

from collections.abc import Iterable
from typing import ClassVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.cache import patch_vary_headers
from django.utils.html import format_html
from markupsafe import Markup

from tabletop.play import topics
from tabletop.play.topics import Topic
from tabletop.web import news
from tabletop.web.fragments import Drawn, ViewModel, draw
from tabletop.web.frame import frame_of, without_a_seat
from tabletop.web.games import Tab
from tabletop.web.goes import has_calls
from tabletop.web.help.guide import is_guided
from tabletop.web.responses import SHOWN_HEADER, is_htmx
from tabletop.web.scenario.bar import has_scenario
from tabletop.web.visit import Visit


class Page(ViewModel):
    """The view model of a whole page. It is drawn at every request, so unlike a fragment it may hold lists."""

    template: ClassVar[str]  # extends shared/game.html, or outside a game shared/base.html
    head: ClassVar[str] = ""  # a template of further tags for <head>
    is_seated: ClassVar[bool] = True  # it shows the viewer's go and their dice

    title: str


class Stream(ViewModel):
    """Where a game's page listens for changes."""

    url: str
    heard: int | None  # for a player, the last action that they have had news of


def show(visit: Visit, page: Page, *, tab: Tab | None = None, follows: Iterable[Topic] | None = None) -> HttpResponse:
    """A page of a game. It `follows` all that happens in its battle, unless it names the little that it shows."""
    if follows is None:
        follows = [topics.PLAY if visit.battle is None else topics.battle(visit.battle)]
    followed = {topics.EVERYTHING, *follows, *visit.offers.depends_on}
    if visit.battle is not None and has_calls(visit):
        followed.add(topics.goes(visit.battle))
    if visit.battle is not None and (has_scenario(visit) or is_guided(visit)):  # any hit may change what they say
        followed.add(topics.battle(visit.battle))
    if visit.viewer.force:
        followed.add(topics.news(visit.viewer.force))
    frame = frame_of(visit, tab)
    drawn = draw(page.template, {"view": page, "frame": frame if page.is_seated else without_a_seat(frame)})
    shown = _shown(drawn, visit.campaign.version, followed)
    if is_htmx(visit.request):
        return _changes(visit.request, drawn, shown)
    heard = news.latest_action(visit) if visit.viewer.force else None
    stream = Stream(reverse("stream", args=(visit.campaign.slug,)), heard)
    return _document(visit.request, page, drawn, shown, stream)


def show_open(request: HttpRequest, page: Page) -> HttpResponse:
    """A page that belongs to no game."""
    drawn = draw(page.template, {"view": page})
    shown = _shown(drawn)
    return _changes(request, drawn, shown) if is_htmx(request) else _document(request, page, drawn, shown)


def show_part(template: str, view: ViewModel) -> HttpResponse:
    """A slow part of a page, which an `hx-get` asks for once the rest is drawn. It holds no fragments."""
    return HttpResponse(render_to_string(template, {"view": view}))


def _shown(drawn: Drawn, version: int | None = None, followed: Iterable[Topic] = ()) -> Markup:
    """The browser keeps this record of what it shows, and sends the digests back with its next request."""
    return Markup('data-version="{}" data-topics="{}" data-digests="{}"').format(
        "" if version is None else version, " ".join(sorted(followed)), " ".join(drawn.digests())
    )


def _changes(request: HttpRequest, drawn: Drawn, shown: Markup) -> HttpResponse:
    digests = set(request.headers.get(SHOWN_HEADER, "").split())
    fragments = [fragment.out_of_band() for fragment in drawn.changed(digests)]
    record = format_html('<div hx-swap-oob="morph" id="shown" hidden {}></div>', shown)
    response = HttpResponse("\n".join([*fragments, record]))
    patch_vary_headers(response, ["HX-Request", SHOWN_HEADER])
    return response


def _document(
    request: HttpRequest, page: Page, drawn: Drawn, shown: Markup, stream: Stream | None = None
) -> HttpResponse:
    context = {"view": page, "title": page.title, "page": drawn.html, "shown": shown, "stream": stream}
    response = render(request, "shared/document.html", context)
    patch_vary_headers(response, ["HX-Request"])
    return response
