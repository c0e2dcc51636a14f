"""What a player is told when the database cannot be read or written."""

import logging
from contextlib import suppress

from django import db
from django.contrib.sessions import middleware
from django.contrib.sessions.exceptions import SessionInterrupted
from django.http import HttpRequest, HttpResponse

from tabletop.storage.database import fault_of
from tabletop.web.screens import refusal

logger = logging.getLogger(__name__)


class SessionMiddleware(middleware.SessionMiddleware):
    """Sheets stay readable on a full disk, though the session's year cannot be started again."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        with suppress(SessionInterrupted):
            return super().process_response(request, response)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, db.Error) or not (fault := fault_of(error)):
            return None
        logger.error("%s (%s)", fault, error)
        return refusal(request, f"{fault} Everything that was saved before is safe.", 503)
