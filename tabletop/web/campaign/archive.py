"""A whole campaign going out to a file, coming in from one, or being deleted."""

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from rules.core.errors import Refused, Unreadable
from tabletop.catalog.formats.campaign import read_campaign, write_campaign
from tabletop.catalog.formats.units import LARGEST_UPLOAD, MEGABYTE
from tabletop.models import Campaign
from tabletop.play.archive import delete_campaign, restore_campaign, save_campaign
from tabletop.play.new_game import check_hourly_limit, count_failed_start
from tabletop.web.games import Tab
from tabletop.web.guards import gm_page
from tabletop.web.pages import Page, show, show_open
from tabletop.web.responses import download, go_to, is_htmx
from tabletop.web.starting import start_once
from tabletop.web.visit import Visit


class DeletePage(Page):
    template = "campaign/delete.html"

    name: str
    export_url: str
    campaign_url: str


class ImportPage(Page):
    template = "campaign/import.html"

    csrf_token: str
    error: str


@gm_page
def export(visit: Visit) -> HttpResponse:
    content = b"".join(write_campaign(save_campaign(visit.campaign)))
    return download(content, "application/json", visit.campaign.name, ".json")


@gm_page
def delete(visit: Visit) -> HttpResponse:
    if "confirm" not in visit.request.POST:
        page = DeletePage("Delete", visit.campaign.name, visit.url("export"), visit.url("campaign"))
        return show(visit, page, tab=Tab.CAMPAIGN, follows=[])
    delete_campaign(visit.campaign)
    return go_to(visit.request, "/")


@require_http_methods(["GET", "HEAD", "POST"])
def import_campaign(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _import_form(request)
    try:
        campaign = _restore(request)
    except (Refused, Unreadable) as error:
        return _import_form(request, str(error))
    return go_to(request, reverse("enter", args=(campaign.slug,)))


def _import_form(request: HttpRequest, error: str = "") -> HttpResponse:
    response = show_open(request, ImportPage("Open a saved campaign", get_token(request), error))
    if error and not is_htmx(request):  # htmx shows no answer that has a failing status
        response.status_code = 422
    return response


def _restore(request: HttpRequest) -> Campaign:
    upload = request.FILES.get("file")
    if upload is None:
        raise Refused("Choose a file first.")
    if (upload.size or 0) > LARGEST_UPLOAD:
        limit = LARGEST_UPLOAD // MEGABYTE
        raise Refused(f"An upload may be at most {limit} MB. The command import_campaign takes larger files.")
    address = request.META["REMOTE_ADDR"]
    check_hourly_limit(address)
    try:
        saved = read_campaign(upload.read())
    except Unreadable as error:
        count_failed_start(address)
        raise Unreadable(f"{upload.name}: {error}") from error
    return start_once(request, lambda: restore_campaign(saved, address))
