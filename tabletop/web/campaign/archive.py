"""A whole campaign going out to a file, coming in from one, or being deleted."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from rules.core.errors import Refused, Unreadable
from tabletop.catalog.formats.campaign import read_campaign, write_campaign
from tabletop.catalog.formats.units import LARGEST_UPLOAD, MEGABYTE
from tabletop.models import Campaign
from tabletop.play import access
from tabletop.play.archive import delete_campaign, restore_campaign, save_campaign
from tabletop.web.guards import gm_page
from tabletop.web.responses import download
from tabletop.web.screens import go_to, render, show
from tabletop.web.visit import Visit


@gm_page
def export(visit: Visit) -> HttpResponse:
    content = b"".join(write_campaign(save_campaign(visit.campaign)))
    return download(content, "application/json", visit.campaign.name, ".json")


@gm_page
def delete(visit: Visit) -> HttpResponse:
    if "confirm" not in visit.request.POST:
        return show(visit, "campaign/delete.html")
    delete_campaign(visit.campaign)
    return go_to(visit.request, "/")


@require_http_methods(["GET", "HEAD", "POST"])
def import_campaign(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "campaign/import.html", {"error": ""})
    try:
        campaign = _restore(request)
    except (Refused, Unreadable) as error:
        return render(request, "campaign/import.html", {"error": str(error)}, status=422)
    access.grant(request, access.link_for(campaign, access.GM))
    return redirect("enter", campaign.slug)


def _restore(request: HttpRequest) -> Campaign:
    upload = request.FILES.get("file")
    if upload is None:
        raise Refused("Choose a file first.")
    if (upload.size or 0) > LARGEST_UPLOAD:
        limit = LARGEST_UPLOAD // MEGABYTE
        raise Refused(f"An upload may be at most {limit} MB. The command import_campaign takes larger files.")
    try:
        saved = read_campaign(upload.read())
    except Unreadable as error:
        raise Unreadable(f"{upload.name}: {error}") from error
    return restore_campaign(saved, request.META["REMOTE_ADDR"])
