"""The real settings, on a data folder that is thrown away. With TEST_ON_POSTGRESQL=1, so is a PostgreSQL server."""

import atexit
import os
import shutil
import tempfile

from tests.postgres import Postgres

os.environ["TABLETOP_DATA_DIR"] = tempfile.mkdtemp(prefix="tabletop-tests-")
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright's synchronous API runs an event loop
atexit.register(shutil.rmtree, os.environ["TABLETOP_DATA_DIR"], ignore_errors=True)
os.environ["TABLETOP_DATABASE_URL"] = ""
if os.environ.get("TEST_ON_POSTGRESQL"):
    _postgres = Postgres()
    atexit.register(_postgres.remove)
    os.environ["TABLETOP_DATABASE_URL"] = _postgres.url

from tabletop.settings import *  # noqa: E402, F403
from tabletop.settings import DATA_DIR, SQLITE  # noqa: E402

# The live server finds assets only by their plain names. Tests of the real server cover the hashed ones.
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
SQLITE["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}  # a file, so that the live server's threads behave as in use
