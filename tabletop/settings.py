"""Settings come from the environment; docs/hosting.md lists them."""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
RESOURCES = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = Path(os.environ.get("TABLETOP_DATA_DIR") or platformdirs.user_data_dir("tabletop", appauthor=False))
DATA_DIR = DATA_DIR.expanduser().absolute()


def _listed(variable: str) -> list[str]:
    return os.environ.get(variable, "").replace(",", " ").split()


def _stored_secret_key() -> str:
    path = DATA_DIR / "secret-key"
    try:
        DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists() or not path.stat().st_size:  # a full disk leaves it empty
            path.touch(mode=0o600)
            with path.open("a", encoding="ascii") as file:
                file.write(f"{secrets.token_urlsafe(50)}\n")
        return path.read_text(encoding="ascii").partition("\n")[0]  # of two first starts at once, one wins
    except OSError as error:
        problem = f"The data folder {DATA_DIR} cannot be used: {error.strerror}. Set TABLETOP_DATA_DIR to another."
        raise ImproperlyConfigured(problem) from error


def _postgresql(url: str) -> dict[str, Any]:
    try:
        if urlsplit(url).scheme not in ("postgres", "postgresql"):
            raise ValueError
        database = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        raise ImproperlyConfigured("TABLETOP_DATABASE_URL must be like postgres://user:password@host/name.") from None
    options: Any = database.get("OPTIONS", {})
    return database | {"OPTIONS": {"connect_timeout": 10, **options, "pool": {"min_size": 1, "max_size": 10}}}


SECRET_KEY = os.environ.get("TABLETOP_SECRET_KEY") or _stored_secret_key()
DEBUG = False
ALLOWED_HOSTS = ["127.0.0.1", "localhost", *_listed("TABLETOP_HOSTS")]
PROXIES = _listed("TABLETOP_PROXIES") or ["127.0.0.1"]  # believed when they give the client's address and scheme

if HTTPS_HOST := os.environ.get("TABLETOP_HTTPS_HOST", "").strip():
    if "/" in HTTPS_HOST:
        raise ImproperlyConfigured("TABLETOP_HTTPS_HOST must be a host name alone, like tabletop.example.org.")
    ALLOWED_HOSTS.append(HTTPS_HOST.partition(":")[0])
    CSRF_TRUSTED_ORIGINS = [f"https://{HTTPS_HOST}"]
    SECURE_SSL_HOST = HTTPS_HOST
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^health$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = ["django.contrib.sessions", "django.contrib.staticfiles", "django_htmx", "rules", "tabletop"]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "tabletop.server.middleware.content_security_policy",
    "tabletop.server.middleware.release_database",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "tabletop.server.uploads.refuse_too_much",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    # With a synchronous one last, Django runs them all in one trip to a thread.
    "tabletop.web.faults.DatabaseFaultMiddleware",
]
ROOT_URLCONF = "tabletop.web.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [RESOURCES / "templates"],
        "OPTIONS": {"environment": "tabletop.web.templating.environment"},
    }
]

ASSETS_DIR = DATA_DIR / "assets"  # filled by `tabletop.server.assets`
STATIC_ROOT = ASSETS_DIR / "served"
STATIC_URL = "/assets/"
STATICFILES_FINDERS = ["tabletop.server.assets.BundleFinder"]
STORAGES = {"staticfiles": {"BACKEND": "servestatic.storage.CompressedManifestStaticFilesStorage"}}

SQLITE: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "tabletop.sqlite3",
    "CONN_MAX_AGE": None,  # each thread keeps its connection, and `tabletop.server.threads` keeps the threads
    "OPTIONS": {
        # On macOS, only `fullfsync` reaches the disk itself.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    },
}
DATABASE_URL = os.environ.get("TABLETOP_DATABASE_URL")
DATABASES = {"default": _postgresql(DATABASE_URL) if DATABASE_URL else SQLITE}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

SESSION_COOKIE_NAME = "tabletop_session"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
CSRF_COOKIE_NAME = "tabletop_csrf"
SECURE_REFERRER_POLICY = "strict-origin"  # an address can hold a link's key
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"keyless": {"()": "tabletop.server.logs.WithoutKeys", "fmt": "%(asctime)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "level": "ERROR", "formatter": "keyless"}},
    "root": {"handlers": ["console"]},
}
