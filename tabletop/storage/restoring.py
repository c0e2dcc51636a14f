"""Putting a backup in the database's place."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from django import db
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import F

from rules.core.errors import Refused, Unreadable
from tabletop.models import Campaign, Force, Link
from tabletop.storage.backups import (
    back_up,
    copy_sqlite,
    opened_to_read,
    run_postgres_tool,
    unused_name,
    whole_or_not_at_all,
)
from tabletop.storage.database import disconnect, prepare_database, writing

SQLITE_COMPANIONS = ("-wal", "-shm")
SERVER_NAME = "tabletop server"  # of the connection that each serving process holds to PostgreSQL
VERSIONS_TO_AN_ERA = 1_000_000
STILL_RUNNING = "Tabletop is running. Stop it, then restore."


class Restored(NamedTuple):
    kept: Path | None  # what the backup replaced
    has_present_links: bool


class _Admissions(NamedTuple):
    """Who can get in. That is not taken back in time, or a link that was replaced would work again."""

    links: list[tuple[str, str, int | None, str]]  # a campaign's slug, a role, a force's number and the key
    sessions: list[Session]


def restore(path: Path) -> Restored:
    if not path.is_file():
        raise Unreadable(f"{path}: there is no such file")
    admissions = _present_admissions()
    kept = _restore_sqlite(path) if connection.vendor == "sqlite" else _restore_postgresql(path)
    prepare_database()
    with writing():
        # Open pages ignore any version that they have passed, so the time of the restore goes in front of each.
        era = int(time.time()) * VERSIONS_TO_AN_ERA
        Campaign.objects.update(version=era + F("version") % VERSIONS_TO_AN_ERA, recent_changes=[])
        if admissions:
            _admit(admissions)
    return Restored(kept, admissions is not None)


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


def _present_admissions() -> _Admissions | None:
    """None if the database is new, damaged, or not of this version."""
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return None
    try:
        links = Link.objects.values_list("campaign__slug", "role", "force__number", "key")
        return _Admissions(list(links), list(Session.objects.all()))
    except db.DatabaseError:
        return None


def _admit(admissions: _Admissions) -> None:
    campaigns = Campaign.objects.in_bulk(field_name="slug")
    forces = {(force.campaign_id, force.number): force for force in Force.with_removed.all()}
    for slug, role, number, key in admissions.links:
        if campaign := campaigns.get(slug):
            force = forces.get((campaign.id, number or 0))
            if force or number is None:
                Link.objects.update_or_create(campaign=campaign, role=role, force=force, defaults={"key": key})
    Session.objects.bulk_create(
        admissions.sessions,
        update_conflicts=True,
        unique_fields=["session_key"],
        update_fields=["session_data", "expire_date"],
    )


def _not_a_backup(path: Path) -> Unreadable:
    return Unreadable(f"{path}: this is not a backup of Tabletop, or it is damaged")


def _restore_postgresql(path: Path) -> Path:
    with TemporaryDirectory() as folder:
        script = Path(folder) / "restore.sql"
        _unpack_dump(path, script)
        with connection.cursor() as cursor:
            query = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = %s"
            cursor.execute(query, [SERVER_NAME])
            if cursor.fetchone():
                raise Refused(STILL_RUNNING)
        # Every table goes, since a backup from before an upgrade lacks some that refer to its own.
        tables = [name for name in connection.introspection.table_names() if name.startswith(("tabletop_", "django_"))]
        drops = [f"--command=DROP TABLE {connection.ops.quote_name(name)} CASCADE" for name in tables]
        disconnect()
        kept = unused_name("before-restore")
        back_up(kept)
        options = "--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1"
        run_postgres_tool("psql", *options, *drops, f"--file={script}")
    return kept


def _unpack_dump(path: Path, script: Path) -> None:
    dump = str(path.absolute())
    with path.open("rb") as file:
        is_dump = file.read(5) == b"PGDMP"
    if not is_dump or " tabletop_campaign " not in run_postgres_tool("pg_restore", "--list", dump, connects=False):
        raise _not_a_backup(path)
    run_postgres_tool("pg_restore", "--no-owner", f"--file={script}", dump, connects=False)


def _restore_sqlite(path: Path) -> Path | None:
    disconnect()
    _check_sqlite(path)
    database = Path(connection.settings_dict["NAME"])
    with whole_or_not_at_all(database) as draft:
        copy_sqlite(path, draft)
        return _set_aside(database)


def _check_sqlite(path: Path) -> None:
    with suppress(sqlite3.DatabaseError), opened_to_read(path) as backup:
        backup.execute("SELECT count(*) FROM tabletop_campaign")
        if backup.execute("PRAGMA integrity_check").fetchone() == ("ok",):
            return
    raise _not_a_backup(path)


def _set_aside(database: Path) -> Path | None:
    """Moved and not copied, since it may be damaged. Its log goes with it, or would be applied to the backup."""
    if not database.exists():
        return None
    try:
        with closing(sqlite3.connect(database, timeout=1)) as probe:
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Refused(STILL_RUNNING) from error
    kept = database.replace(unused_name("before-restore"))
    for ending in SQLITE_COMPANIONS:
        with suppress(FileNotFoundError):
            Path(f"{database}{ending}").replace(f"{kept}{ending}")
    return kept
