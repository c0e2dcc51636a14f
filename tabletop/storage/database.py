"""Opening the database, writing to it, and saying why that failed."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext

from django import db
from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from rules.core.errors import Refused

MIGRATION_SECONDS = 600  # to wait for another process to finish migrating

SQLITE_FAULTS = {
    sqlite3.SQLITE_FULL: "The disk that holds Tabletop's data is full. Free some space, then try again.",
    sqlite3.SQLITE_IOERR: "The disk that holds Tabletop's data is full or failing. Free some space, then try again.",
    sqlite3.SQLITE_READONLY: "Tabletop is not allowed to write to its data folder.",
    sqlite3.SQLITE_CANTOPEN: "Tabletop is not allowed to write to its data folder.",
    sqlite3.SQLITE_BUSY: "Another program is holding Tabletop's database. Close it, then try again.",
    sqlite3.SQLITE_CORRUPT: "Tabletop's database is damaged. The command `restore` brings back a backup.",
    sqlite3.SQLITE_NOTADB: "Tabletop's database is damaged. The command `restore` brings back a backup.",
}

# SQLite's own wait for the write lock is a sleep that grows, which lets an unlucky writer wait for seconds.
_sqlite_writer = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that will write."""
    with _sqlite_writer if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


def fault_of(error: db.Error | sqlite3.Error) -> str | None:
    """What is wrong with the disk or the database server. None if the fault is the program's own."""
    cause = error if isinstance(error, sqlite3.Error) else error.__cause__
    if isinstance(cause, sqlite3.Error):
        return SQLITE_FAULTS.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)  # the low byte is the kind
    return "Tabletop's database is out of reach or out of space." if isinstance(error, db.OperationalError) else None


def prepare_database() -> None:
    """Create it, or bring it up to date."""
    with one_process_at_a_time():
        executor = MigrationExecutor(connection)
        if executor.loader.applied_migrations.keys() - executor.loader.disk_migrations.keys():
            raise Refused("This data was saved by a newer Tabletop. Upgrade, or `restore` an older backup.")
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)


@contextmanager
def one_process_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        # An empty database is a lock that every system has, and that a crash lets go of.
        with closing(sqlite3.connect(settings.DATA_DIR / "starting.lock", timeout=MIGRATION_SECONDS)) as lock:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
            yield
    else:
        import psycopg  # an extra

        # Not from the pool, which would go on trying for half a minute and never say what was wrong.
        with connection.wrap_database_errors, psycopg.connect(**connection.get_connection_params()) as database:
            database.execute("SELECT pg_advisory_xact_lock(hashtext('tabletop migration'))")
            yield


def disconnect() -> None:
    """Close this thread's connection, and those in PostgreSQL's pool."""
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]


def release_connection() -> None:
    """Give this thread's connection back to PostgreSQL's pool. Django would hold it until the answer is delivered."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()
