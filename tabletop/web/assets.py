"""The stylesheet, the script and the icons, served by the app under names that change with their contents."""

import gzip
import hashlib
from dataclasses import dataclass
from functools import cache
from importlib import resources
from pathlib import Path

from django.conf import settings

CONTENT_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png"}


@dataclass(frozen=True)
class Asset:
    content_type: str
    content: bytes
    gzipped: bytes
    digest: str


@cache
def assets() -> dict[str, Asset]:
    """One request each for all the styles and all the scripts. Cascade layers and blocks keep the files apart."""
    static: Path = settings.RESOURCES / "static"
    styles = sorted(static.glob("*/*.css"), key=lambda path: (path.name != "tokens.css", path.name))
    htmx = (resources.files("django_htmx") / "static/django_htmx/htmx-2.min.js").read_bytes()
    scripts = [b"{\n%b}" % path.read_bytes() for path in sorted(static.glob("*/*.js"), key=lambda path: path.name)]
    contents = {
        "tabletop.css": b"\n".join(path.read_bytes() for path in styles),
        "tabletop.js": b";\n".join([htmx, *scripts]),
        **{path.name: path.read_bytes() for path in static.glob("icons/*.*") if path.suffix in CONTENT_TYPES},
    }
    return {
        name: Asset(CONTENT_TYPES[Path(name).suffix], data, gzip.compress(data), hashlib.sha256(data).hexdigest()[:12])
        for name, data in contents.items()
    }


def asset_url(name: str) -> str:
    return f"/assets/{name}?{assets()[name].digest}"
