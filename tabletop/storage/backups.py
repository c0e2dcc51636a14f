"""Copies of the whole database."""

import os
import shutil
import sqlite3
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.db import connection

from rules.core.errors import Refused


def unused_name(reason: str, folder: Path | None = None) -> Path:
    """In the data folder's `backups`, unless another folder is given."""
    if folder is None:
        folder = settings.DATA_DIR / "backups"
        folder.mkdir(mode=0o700, exist_ok=True)
    stem = f"{reason}-{datetime.now():%Y-%m-%d-%H%M%S}"
    suffix = ".sqlite3" if connection.vendor == "sqlite" else ".dump"
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(path for path in paths if not path.exists())


def back_up(path: Path) -> None:
    """The database as it stood at one moment. Play goes on meanwhile."""
    if path.exists():
        raise Refused(f"{path} is there already. Choose another name.")
    with whole_or_not_at_all(path) as draft:
        if connection.vendor == "sqlite":
            copy_sqlite(Path(connection.settings_dict["NAME"]), draft)
        else:
            run_postgres_tool("pg_dump", "--format=custom", f"--file={draft}")


def has_data() -> bool:
    return "tabletop_campaign" in connection.introspection.table_names()


def back_up_before_migrating(plan: list[Any], **_: Any) -> None:
    """Receives `pre_migrate`. If the copy cannot be made, nothing is migrated."""
    if plan and has_data():
        back_up(unused_name("before-upgrade"))


@contextmanager
def whole_or_not_at_all(path: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix="unfinished-", dir=path.parent) as folder:
        draft = Path(folder) / path.name
        draft.touch(mode=0o600)  # it holds every link
        yield draft
        draft.replace(path)


def opened_to_read(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, timeout=20))


def copy_sqlite(source: Path, target: Path) -> None:
    with opened_to_read(source) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # one file, which opens from a read-only disk too


def run_postgres_tool(tool: str, *arguments: str, connects: bool = True) -> str:
    """Returns what it printed."""
    if not shutil.which(tool):
        raise Refused(f"A backup, a restore or an upgrade needs PostgreSQL's {tool}, which is not on the PATH.")
    from psycopg.conninfo import make_conninfo  # an extra

    parameters = {
        name: value for name, value in connection.get_connection_params().items() if type(value) in (str, int)
    }
    secret = {"PGPASSWORD": parameters.pop("password")} if "password" in parameters else {}  # arguments are public
    database = [f"--dbname={make_conninfo(**parameters)}"] if connects else []
    ran = subprocess.run(
        [tool, *database, *arguments], env=os.environ | secret, capture_output=True, text=True, errors="replace"
    )
    if ran.returncode:
        raise Refused(" ".join(ran.stderr.split()))
    return ran.stdout
