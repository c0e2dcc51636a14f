from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from tabletop.management.base import TabletopCommand
from tabletop.storage.backups import back_up, has_data, unused_name
from tabletop.storage.database import prepare_database


class Command(TabletopCommand):
    help = "Copy every campaign, link and imported unit to one file, and print its path. Play can go on meanwhile."
    needs_database = False  # a backup is of the data as it is, and may be wanted before an upgrade

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = "a new file, or a folder to put one in; by default `backups` in the data folder"
        parser.add_argument("path", metavar="PATH", type=Path, nargs="?", help=where)

    def handle(self, *args: Any, path: Path | None, **options: Any) -> None:
        if not has_data():
            prepare_database()
        path = path and path.expanduser()
        if path is None or path.is_dir():
            path = unused_name("tabletop", path)
        back_up(path)
        self.stdout.write(str(path))
