"""What keeps a page alive on a phone: the stream of versions, and the manifest that puts it on the home screen."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from tabletop.live.events import event
from tabletop.server.assets import asset_url
from tabletop.storage.versions import touched_lately
from tabletop.web.guards import game_page
from tabletop.web.visit import Visit


@game_page
def stream(visit: Visit) -> HttpResponse:
    """The first event. `tabletop.live` sends the rest."""
    headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
    campaign = visit.campaign
    first = event(campaign.version, touched_lately(campaign.version, campaign.recent_changes), visit.viewer.is_gm)
    return HttpResponse(first, content_type="text/event-stream", headers=headers)


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": asset_url(f"icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    document = {
        "name": "Tabletop",
        "description": "Live record sheets for games played with miniatures",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#0d1317",
        "theme_color": "#0b6b70",
        "icons": icons,
    }
    return JsonResponse(document, content_type="application/manifest+json", headers={"Cache-Control": "max-age=86400"})
