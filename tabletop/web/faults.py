"""What a player is told when the database cannot be read or written."""

import logging

from django import db
from django.contrib.sessions.backends.base import UpdateError
from django.http import HttpRequest, HttpResponse

from tabletop.server.middleware import View
from tabletop.storage.database import fault_of
from tabletop.web.responses import refusal

logger = logging.getLogger(__name__)


class DatabaseFaultMiddleware:
    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        """Sheets stay readable on a full disk, though the session's year cannot be started again."""
        response = self.get_response(request)
        if request.session.modified and response.status_code < 500:
            try:
                request.session.save()
            except UpdateError:
                request.session.modified = False  # or the session middleware would try too, and answer 400
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, db.Error) or not (fault := fault_of(error)):
            return None
        logger.error("%s (%s)", fault, error)
        return refusal(request, f"{fault} Everything that was saved before is safe.", 503)
