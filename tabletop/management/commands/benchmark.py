import json
from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from tqdm import tqdm

from tabletop.management.base import TabletopCommand
from tabletop.server.network import allow_many_connections
from tests.benchmarks import arithmetic, attacks, catalog, live, load, pages
from tests.benchmarks.bench import Bench, new_bench
from tests.benchmarks.figures import Figure

SECTIONS: dict[str, Callable[[Bench], Iterable[Figure]]] = {
    "first-load": pages.first_load,
    "attacks": attacks.measure,
    "rules": arithmetic.measure,
    "catalog": catalog.measure,
    "live": live.measure,
    "load": load.measure,
    "campaign": pages.long_campaign,
    "pages": pages.pages,
    "commands": pages.commands,
}


class Command(TabletopCommand):
    help = "Measure Tabletop against its targets, with servers and data of the benchmark's own. It takes some minutes."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("sections", metavar="SECTION", nargs="*", help=f"{', '.join(SECTIONS)}; all by default")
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
        if unknown := [name for name in sections if name not in SECTIONS]:
            raise CommandError(f"There is no section called {unknown[0]}. They are {', '.join(SECTIONS)}.")
        if missing := [path for path in catalog if not path.exists()]:
            raise CommandError(f"{missing[0]}: there is no such file or folder")
        allow_many_connections()
        verdicts = []
        for section in tqdm(sections or SECTIONS, unit="section", leave=False, disable=None):
            with new_bench([path.resolve() for path in catalog], quick) as bench:
                figures = list(SECTIONS[section](bench))
            verdicts += [figure.verdict for figure in figures]
            with tqdm.external_write_mode():
                self._show(section, figures, as_json)
        if not as_json:
            met = verdicts.count("met")
            self.stdout.write(f"{met} of {met + verdicts.count('NOT MET')} targets met.")

    def _show(self, section: str, figures: list[Figure], as_json: bool) -> None:
        as_lines = (json.dumps({"section": section, **each._asdict(), "verdict": each.verdict}) for each in figures)
        for line in as_lines if as_json else (section, *map(str, figures)):
            self.stdout.write(line)
        self.stdout.flush()
