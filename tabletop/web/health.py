from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """For a proxy to probe, and the empty view that benchmarks measure against."""
    return HttpResponse("ok", content_type="text/plain")
