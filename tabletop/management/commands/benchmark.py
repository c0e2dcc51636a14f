from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from tabletop.management.base import TabletopCommand


class Command(TabletopCommand):
    help = "Measure Tabletop against its targets, in a checkout. It takes some minutes, on servers and data of its own."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("sections", metavar="SECTION", nargs="*", help="as in docs/performance.md; all by default")
        parser.add_argument(
            "--catalog",
            metavar="PATH",
            type=Path,
            action="append",
            default=[],
            help="a folder or zip of unit files; give it again for more, of which the first is held to the targets",
        )
        parser.add_argument("--quick", action="store_true", help="a tenth of the work, for a rough look")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print a line of JSON for each figure")

    def handle(
        self, *args: Any, sections: list[str], catalog: list[Path], quick: bool, as_json: bool, **options: Any
    ) -> None:
        if not (settings.RESOURCES / "tests" / "benchmarks").is_dir():
            raise CommandError("The benchmark needs a checkout of Tabletop. There, run `uv run manage.py benchmark`.")
        import_module("tests.benchmarks.sections").run(sections, catalog, quick, as_json, self.stdout)
