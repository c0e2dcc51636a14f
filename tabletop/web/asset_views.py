from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe

from tabletop.web.assets import assets


@require_safe
def asset(request: HttpRequest, name: str) -> HttpResponse:
    if (found := assets().get(name)) is None:
        raise Http404
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(found.gzipped, found.content_type, headers={**headers, "Content-Encoding": "gzip"})
    return HttpResponse(found.content, found.content_type, headers=headers)


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """For a proxy to probe, and the empty view that benchmarks measure against."""
    return HttpResponse("ok", content_type="text/plain")


urlpatterns = [path("assets/<name>", asset, name="asset"), path("health", health, name="health")]
