"""Refuses a request that is too big, in words, and before it has filled the disk."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse

from tabletop.catalog.formats.units import LARGEST_UPLOAD, MEGABYTE
from tabletop.live.wrapper import Application, Message, Receive, Scope, Send

LARGEST_REQUEST = LARGEST_UPLOAD + MEGABYTE  # with room for the form around the files


def refuse_too_much(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware. It comes before the CSRF check, which would otherwise be the first to read the form."""

    def check(request: HttpRequest) -> HttpResponse:
        problem = request.method == "POST" and _what_is_too_much(request)
        return HttpResponse(problem, "text/plain; charset=utf-8", 413) if problem else get_response(request)

    return check


def _what_is_too_much(request: HttpRequest) -> str:
    if _is_too_long(request.META.get("CONTENT_LENGTH") or ""):
        return f"An upload may be at most {LARGEST_UPLOAD // MEGABYTE} MB."
    try:
        len(request.POST)  # reads the form
    except TooManyFilesSent:
        return f"At most {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files can be sent at once. Put them in a zip."
    except (RequestDataTooBig, TooManyFieldsSent):
        return "That is more than a form can hold. Send less at once, or upload it as a file."
    return ""


def _is_too_long(length: str) -> bool:
    return length.isdecimal() and float(length) > LARGEST_REQUEST


def cut_long_bodies(django: Application) -> Application:
    """Under ASGI, Django stores a whole body before any middleware runs. This ends one that will be refused."""

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        declared = dict(scope["headers"]).get(b"content-length", b"").decode("latin-1")
        received, is_cut = 0, False

        async def receive_within_limit() -> Message:
            nonlocal received, is_cut
            message = await receive()
            while is_cut and message["type"] == "http.request":
                message = await receive()
            received += len(message.get("body", b""))
            if message["type"] != "http.request" or not (_is_too_long(declared) or received > LARGEST_REQUEST):
                return message
            if not declared:
                scope["headers"].append((b"content-length", b"%d" % received))
            is_cut = True
            return {"type": "http.request"}

        await django(scope, receive_within_limit, send)

    return application
