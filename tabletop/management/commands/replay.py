import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from tqdm import tqdm

from rules.core.errors import Unreadable
from rules.script import run_script
from tabletop.catalog.formats.script import read_script
from tabletop.management.base import TabletopCommand


class Command(TabletopCommand):
    help = "Run scripts of orders with given dice, and print a line of JSON for each."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("scripts", metavar="SCRIPT", nargs="+", type=Path)

    def handle(self, *args: Any, scripts: list[Path], **options: Any) -> None:
        errors = []
        for path in tqdm(scripts, unit="script", delay=1, leave=False, disable=None):
            try:
                result = run_script(*read_script(path))
            except Unreadable as error:
                result = {"error": str(error), "order": 0}
            if "error" in result:
                errors.append(result["error"])
            self.stdout.write(json.dumps(result))
        if errors:
            raise CommandError(f"{len(errors)} of {len(scripts)} scripts stopped. The first: {errors[0]}")
