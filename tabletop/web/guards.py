"""Decorators for views. A game's view is given a `Visit`, once the link is checked and any order is carried out."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from django_htmx.http import trigger_client_event

from rules.core.errors import Refused, Unreadable
from tabletop.live.wrapper import note_admission
from tabletop.play import access, sitting
from tabletop.play.access import Viewer
from tabletop.play.door import Forbidden, StillWaiting
from tabletop.web.news import add_news
from tabletop.web.posts import carry_out_post, changes_seat
from tabletop.web.responses import SHOWN_HEADER, go_to, refusal
from tabletop.web.visit import Visit

View = Callable[..., HttpResponseBase]


def game_page(view: View) -> View:
    """A page for any of the game's links."""
    return _guarded(view, lambda viewer: viewer)


def gm_page(view: View) -> View:
    return _guarded(view, _only_the_gm)


def public_page(view: View) -> View:
    """A page for the whole room to look at, so whoever opens it is treated as a spectator."""
    return _guarded(view, lambda viewer: access.SPECTATOR)


def open_page(view: View) -> View:
    """A page that belongs to no game, so it needs no link. It is given the request, and may refuse like any other."""

    @wraps(view)
    def refusing_in_words(request: HttpRequest) -> HttpResponseBase:
        try:
            return view(request)
        except (Refused, Unreadable) as error:
            return refusal(request, str(error))

    return refusing_in_words


def _only_the_gm(viewer: Viewer) -> Viewer:
    if not viewer.is_gm:
        raise Forbidden("Only the GM can open this page.")
    return viewer


def _guarded(view: View, treat: Callable[[Viewer], Viewer]) -> View:
    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, battle: int | None = None, **arguments: Any) -> HttpResponseBase:
        link = access.admit(request, slug)
        if link is None:
            return refusal(request, "This browser has no working link to that game. Ask your GM for one.", 403)
        viewer = sitting.viewer_at(request, link)
        note_admission(request, link, viewer.seat, sitting.places_here(request, slug))
        try:
            visit = Visit(request, link.campaign, treat(viewer), battle)
            if request.method == "POST":
                if changes_seat(visit):
                    return go_to(request, reverse("enter", args=(slug,)))
                carry_out_post(visit)
            response = view(visit, **arguments)
        except Forbidden as error:
            return refusal(request, str(error), 403)
        except StillWaiting as error:
            return trigger_client_event(refusal(request, str(error)), "tabletop:dice-awaited")
        except (Refused, Unreadable) as error:
            return refusal(request, str(error))
        except Http404:
            if SHOWN_HEADER not in request.headers:
                raise
            # The page is open, and what it showed has since been hidden, removed or undone.
            return go_to(request, reverse("enter", args=(slug,)))
        response.setdefault("Cache-Control", "private, no-cache")
        add_news(visit, response)
        return response

    return guarded
