"""TEMPORARY: pages that have no view model yet. Use `pages`, `guards` and `responses`."""

import re
from typing import Any

from django import shortcuts
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.backends.utils import csrf_input

from tabletop.play import topics
from tabletop.web import pages
from tabletop.web.classic.drawing import infantry, mech, vehicle  # noqa: F401
from tabletop.web.fragments import draw
from tabletop.web.frame import frame_of
from tabletop.web.games import Tab
from tabletop.web.responses import go_to as go_to
from tabletop.web.responses import is_htmx
from tabletop.web.responses import refusal as refusal
from tabletop.web.responses import streamed as streamed
from tabletop.web.visit import Visit


def show(visit: Visit, template: str, status: int = 200, **context: Any) -> HttpResponse:
    name = "classic/sheet.html" if "kinds/" in template else template
    source = (settings.RESOURCES / "templates" / name).read_text()
    found = re.search(r'set tab = "(\w+)"', source)
    tab = next((tab for tab in Tab if found and tab.page == found[1]), None)
    context.update(visit=visit, table=visit.table, viewer=visit.viewer, frame=frame_of(visit, tab))
    return render(visit.request, template, context, status)


def render(request: HttpRequest, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    if template.endswith(("odds.html", "every_die.html", "estimates.html")):
        return shortcuts.render(request, template, context)
    token = csrf_input(request) if "visit" not in context and get_token(request) else ""
    drawn = draw(template, {**context, "request": request, "csrf_input": token})
    visit = context.get("visit")
    shown = pages._shown(drawn, visit and visit.campaign.version, [topics.EVERYTHING, topics.PLAY])
    stream = visit and pages.Stream(
        visit.campaign_url("stream"), visit.campaign.counters.get("action", 0) if visit.viewer.force else None
    )
    if is_htmx(request):
        response = pages._changes(request, drawn, shown)
    else:
        response = pages._document(request, pages.Page(""), drawn, shown, stream)
    response.status_code = status
    return response
