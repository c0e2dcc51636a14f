from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from tabletop.management.base import TabletopCommand
from tabletop.models import Campaign
from tabletop.storage.backups import restore
from tabletop.storage.database import prepare_database


class Command(TabletopCommand):
    help = "Put a backup in place of all present data, which is kept aside. Stop the server first."
    needs_database = False  # it may be damaged

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="as `backup` wrote it")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if kept := restore(file.expanduser()):
            self.stdout.write(f"The data that was here is kept in {kept}")
        prepare_database()
        count = Campaign.objects.count()
        self.stdout.write("Restored 1 campaign." if count == 1 else f"Restored {count} campaigns.")
