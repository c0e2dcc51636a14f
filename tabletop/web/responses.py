"""Answers that are not pages: going elsewhere, refusing, and downloads."""

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django_htmx.http import HttpResponseClientRedirect

from tabletop.storage.database import release_connection

SHOWN_HEADER = "Tabletop-Shown"  # sent by an open page: the digests of its fragments


def is_htmx(request: HttpRequest) -> bool:
    return request.headers.get("HX-Request") == "true"


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Leave for another page, whether or not htmx sent the request."""
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def refusal(request: HttpRequest, message: str, status: int = 422) -> HttpResponse:
    """An open page shows the message as a notice, and keeps whatever was typed."""
    if is_htmx(request):
        return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
    return render(request, "shared/problem.html", {"message": message}, status=status)


def download(content: bytes, content_type: str, name: str, suffix: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(name) or 'tabletop'}{suffix}")
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def streamed(request: HttpRequest, chunks: Iterator[str], content_type: str, filename: str) -> StreamingHttpResponse:
    """A download that is made as it is sent."""

    def next_chunk() -> str | None:
        chunk = next(chunks, None)
        release_connection()
        return chunk

    async def one_by_one() -> AsyncIterator[str]:
        while (chunk := await sync_to_async(next_chunk)()) is not None:
            yield chunk

    # Under ASGI, Django would gather a plain iterator whole, and gzip each chunk apart, which browsers cut short.
    content = one_by_one() if isinstance(request, ASGIRequest) else chunks
    headers = {"Content-Disposition": content_disposition_header(True, filename), "Content-Encoding": "identity"}
    return StreamingHttpResponse(content, content_type=content_type, headers=headers)
