"""One stylesheet, one script and the icons. They are put together in the data folder when the server starts.

Django's staticfiles then names each by its contents, and ServeStatic compresses and serves them.
"""

import hashlib
import shutil
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import AppDirectoriesFinder, BaseStorageFinder
from django.core.files.storage import FileSystemStorage
from django.core.management import call_command
from django.templatetags.static import static

SOURCES: Path = settings.RESOURCES / "static"
BUNDLED: Path = settings.ASSETS_DIR / "bundled"
FINISHED: Path = settings.ASSETS_DIR / "finished"  # written last, with a digest of what was collected
HTMX = "django_htmx/htmx-2.min.js"


class BundleFinder(BaseStorageFinder):
    storage = FileSystemStorage(BUNDLED)


def asset_url(name: str) -> str:
    return static(name)


def collect_assets() -> None:
    """Writes nothing if no source has changed, so a server can start beside another, or on a full disk."""
    files = {"tabletop.css": stylesheet(), "tabletop.js": _script(), **_icons()}
    digest = hashlib.sha256(repr(files).encode()).digest()
    if FINISHED.exists() and FINISHED.read_bytes() == digest:
        return
    FINISHED.unlink(missing_ok=True)
    shutil.rmtree(BUNDLED, ignore_errors=True)
    BUNDLED.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (BUNDLED / name).write_bytes(content)
    call_command("collectstatic", clear=True, interactive=False, verbosity=0)
    FINISHED.write_bytes(digest)


def stylesheet() -> bytes:
    """The tokens declare the cascade layers, so they come first."""
    paths = sorted(SOURCES.glob("*/*.css"), key=lambda path: (path.name != "tokens.css", path.name, path))
    return b"\n".join(path.read_bytes() for path in paths)


def _script() -> bytes:
    """htmx, and then each of ours in a function that keeps its names to itself."""
    htmx = AppDirectoriesFinder().find(HTMX)
    assert isinstance(htmx, str)
    paths = sorted(SOURCES.glob("*/*.js"), key=lambda path: (path.name, path))
    scripts = [b"(() => {\n%b\n})()" % path.read_bytes() for path in paths]
    return b";\n".join([Path(htmx).read_bytes(), *scripts])


def _icons() -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in sorted(SOURCES.glob("icons/[!.]*"))}
