from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """For a proxy to probe, and the empty view that benchmarks measure against."""
    return HttpResponse("ok", content_type="text/plain")


urlpatterns = [path("health", health, name="health")]  # TEMPORARY: until `urls.py` lists it
