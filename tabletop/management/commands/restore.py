from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from tabletop.management.base import TabletopCommand
from tabletop.models import Campaign
from tabletop.storage.restoring import restore


class Command(TabletopCommand):
    help = "Put a backup in place of all present data, which is kept aside. Stop the server first."
    needs_database = False  # it may be damaged

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="as `backup` wrote it")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        restored = restore(file.expanduser())
        if restored.kept:
            self.stdout.write(f"The data that was here is kept in {restored.kept}")
        if restored.kept and not restored.has_present_links:
            self.stdout.write("Its links could not be read, so replace again any link that was replaced since.")
        count = Campaign.objects.count()
        self.stdout.write("Restored 1 campaign." if count == 1 else f"Restored {count} campaigns.")
