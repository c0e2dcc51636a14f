"""The odds lab. It needs no game, and each page's address holds its settings."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rules.core.errors import Refused
from tabletop.web.guards import open_page
from tabletop.web.lab.cluster_tables import tables_page_of
from tabletop.web.lab.criticals import criticals_page_of
from tabletop.web.lab.editions import editions_page_of, under_fire_of
from tabletop.web.lab.estimates import estimates_of
from tabletop.web.lab.findings import findings_of
from tabletop.web.lab.settings import Lab
from tabletop.web.lab.volleys import volleys_page_of
from tabletop.web.pages import show_open, show_part


@require_safe
@open_page
def volleys(request: HttpRequest) -> HttpResponse:
    return show_open(request, volleys_page_of(request.GET))


@require_safe
@open_page
def estimates(request: HttpRequest) -> HttpResponse:
    lab = Lab(request.GET)
    if lab.target is None or not lab.trials:
        raise Refused(next(iter(lab.form.errors.values()), "Pick a target."))
    return show_part("lab/volleys/estimates.html", estimates_of(findings_of(lab.trials), lab.target))


@require_safe
@open_page
def criticals(request: HttpRequest) -> HttpResponse:
    return show_open(request, criticals_page_of(request.GET))


@require_safe
@open_page
def tables(request: HttpRequest) -> HttpResponse:
    return show_open(request, tables_page_of(request.GET))


@require_safe
@open_page
def editions(request: HttpRequest) -> HttpResponse:
    return show_open(request, editions_page_of(request.GET))


@require_safe
@open_page
def under_fire(request: HttpRequest) -> HttpResponse:
    return show_part("lab/editions/under_fire.html", under_fire_of(request.GET))
