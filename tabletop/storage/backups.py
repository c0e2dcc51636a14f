"""Copies of the whole database, and putting one back."""

import os
import shutil
import sqlite3
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.db import connection

from rules.core.errors import Refused, Unreadable
from tabletop.storage.database import disconnect

SQLITE_COMPANIONS = ("-wal", "-shm")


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
    with _whole_or_not_at_all(path) as draft:
        if connection.vendor == "sqlite":
            _copy_sqlite(Path(connection.settings_dict["NAME"]), draft)
        else:
            _run_postgres_tool("pg_dump", "--format=custom", f"--file={draft}")


def back_up_before_migrating(plan: list[Any], **_: Any) -> None:
    """Receives `pre_migrate`. If the copy cannot be made, nothing is migrated."""
    if plan and connection.vendor == "sqlite" and "tabletop_campaign" in connection.introspection.table_names():
        back_up(unused_name("before-upgrade"))


def restore(path: Path) -> Path | None:
    """Put a backup in the database's place. Returns where what it replaced is kept."""
    if not path.is_file():
        raise Unreadable(f"{path}: there is no such file")
    disconnect()
    if connection.vendor != "sqlite":
        _run_postgres_tool("pg_restore", "--list", str(path.absolute()))
        back_up(kept := unused_name("before-restore"))
        options = "--clean", "--if-exists", "--no-owner", "--single-transaction"
        _run_postgres_tool("pg_restore", *options, str(path.absolute()))
        return kept
    _check_is_a_backup(path)
    database = Path(connection.settings_dict["NAME"])
    with _whole_or_not_at_all(database) as draft:
        _copy_sqlite(path, draft)
        return _set_aside(database)


@contextmanager
def no_restoring() -> Iterator[None]:
    """Keep a SQLite database open, which is how `restore` knows of a server, even one that is idle."""
    if connection.vendor != "sqlite":
        yield
        return
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=20)) as held:
        held.execute("PRAGMA schema_version").fetchall()
        yield
        held.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # the server's threads end without closing their connections


@contextmanager
def _whole_or_not_at_all(path: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix="unfinished-", dir=path.parent) as folder:
        draft = Path(folder) / path.name
        draft.touch(mode=0o600)  # it holds every link
        yield draft
        draft.replace(path)


def _opened_to_read(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, timeout=20))


def _copy_sqlite(source: Path, target: Path) -> None:
    with _opened_to_read(source) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # one file, which opens from a read-only disk too


def _check_is_a_backup(path: Path) -> None:
    with suppress(sqlite3.DatabaseError), _opened_to_read(path) as backup:
        backup.execute("SELECT count(*) FROM tabletop_campaign")
        if backup.execute("PRAGMA integrity_check").fetchone() == ("ok",):
            return
    raise Unreadable(f"{path}: this is not a backup of Tabletop, or it is damaged")


def _set_aside(database: Path) -> Path | None:
    """Moved and not copied, since it may be damaged. Its log goes with it, or would be applied to the backup."""
    if not database.exists():
        return None
    try:
        with closing(sqlite3.connect(database, timeout=1)) as probe:
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Refused("Tabletop is running. Stop it, then restore.") from error
    kept = database.replace(unused_name("before-restore"))
    for ending in SQLITE_COMPANIONS:
        with suppress(FileNotFoundError):
            Path(f"{database}{ending}").replace(f"{kept}{ending}")
    return kept


def _run_postgres_tool(tool: str, *arguments: str) -> None:
    if not shutil.which(tool):
        raise Refused(f"This needs PostgreSQL's {tool}, which is not on the PATH.")
    from psycopg.conninfo import make_conninfo  # an extra

    parameters = {
        name: value for name, value in connection.get_connection_params().items() if type(value) in (str, int)
    }
    secret = {"PGPASSWORD": parameters.pop("password")} if "password" in parameters else {}  # arguments are public
    command = [tool, f"--dbname={make_conninfo(**parameters)}", *arguments]
    ran = subprocess.run(command, env=os.environ | secret, capture_output=True, text=True, errors="replace")
    if ran.returncode:
        raise Refused(" ".join(ran.stderr.split()))
