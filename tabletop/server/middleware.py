from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from tabletop.storage.database import release_connection

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

View = Callable[[HttpRequest], HttpResponse]


def content_security_policy(get_response: View) -> View:
    def add_policy(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = POLICY
        return response

    return add_policy


def release_database(get_response: View) -> View:
    """A phone that stalls in mid-download must not keep one of the few pooled connections from other games."""

    def release_after(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        release_connection()
        return response

    return release_after
