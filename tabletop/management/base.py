import sqlite3
from typing import Any, ClassVar

from django import db
from django.conf import settings
from django.core.management import BaseCommand, CommandError

from rules.core.errors import Refused, Unreadable
from tabletop.storage.database import fault_of, prepare_database

DJANGOS_OPTIONS = {
    "--version",
    "--verbosity",
    "--settings",
    "--pythonpath",
    "--traceback",
    "--no-color",
    "--force-color",
}


class TabletopCommand(BaseCommand):
    """Creates and migrates the database first, and ends on bad input or a failing disk with one clear line."""

    needs_database: ClassVar[bool] = True
    requires_system_checks = ()
    suppressed_base_arguments = DJANGOS_OPTIONS

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.needs_database:
                prepare_database()
            return super().execute(*args, **options)
        except (Refused, Unreadable) as error:
            raise CommandError(str(error)) from error
        except (db.Error, sqlite3.Error) as error:
            if not (fault := fault_of(error)):
                raise
            detail = " ".join(str(error).split()) if settings.DATABASE_URL else f"{settings.DATA_DIR}: {error}"
            raise CommandError(f"{fault} ({detail})") from error
        except BrokenPipeError:
            raise
        except OSError as error:
            raise CommandError(f"{error.filename or 'A file cannot be written'}: {error.strerror}") from error
