import gc
import os
from wsgiref.headers import Headers

from django.conf import settings
from django.core.asgi import get_asgi_application
from django.urls import reverse
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tabletop.settings")

django_application = get_asgi_application()
reverse("home")  # imports every view now, and not during the first request

# These need the models, which are ready only now.
from tabletop.live.wrapper import Live  # noqa: E402
from tabletop.server.middleware import POLICY  # noqa: E402
from tabletop.server.parent import stop_with_parent  # noqa: E402
from tabletop.server.threads import reuse_threads  # noqa: E402
from tabletop.server.uploads import cut_long_bodies  # noqa: E402


def _secure_asset(headers: Headers, path: str, url: str) -> None:
    """Assets do not pass through Django's middleware."""
    headers["Content-Security-Policy"] = POLICY
    headers["X-Content-Type-Options"] = "nosniff"


application = ServeStaticASGI(
    Live(cut_long_bodies(reuse_threads(django_application))),
    root=settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    allow_all_origins=False,
    add_headers_function=_secure_asset,
)

stop_with_parent()

# At its usual pace the collector takes a tenth of a busy server's time, mostly on objects that will never be freed.
gc.freeze()
gc.set_threshold(20_000)
