"""A request that starts a game starts one, however often it is sent."""

from collections.abc import Callable

from django.conf import settings
from django.db import IntegrityError
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from tabletop.models import Campaign, Link
from tabletop.models.campaigns import new_key
from tabletop.play import access
from tabletop.storage.database import writing


def start_once(request: HttpRequest, start: Callable[[], Campaign], choice: str = "") -> Campaign:
    """Make this browser the GM of the game that `start` makes, or that it made when this request first came."""
    key = _gm_key(request, choice)
    link = Link.objects.filter(key=key).first()
    if link is None:
        try:
            with writing():
                link = Link.objects.create(campaign=start(), role=Link.Role.GM, key=key)
        except IntegrityError:  # the same request, in another thread, was quicker
            link = Link.objects.get(key=key)
    access.grant(request, link)
    return link.campaign


def _gm_key(request: HttpRequest, choice: str) -> str:
    """It follows from the request's key and the browser's own secret, so nobody else can come by it."""
    key, secret = request.POST.get("key"), request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    if not key or not secret:
        return new_key()
    return salted_hmac("GM link", f"{secret} {request.path} {choice} {key}", algorithm="sha256").hexdigest()[:32]
