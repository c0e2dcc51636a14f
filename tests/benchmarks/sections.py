"""The benchmark's sections, and running them for the `benchmark` command."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path

from django.core.management.base import CommandError, OutputWrapper
from tqdm import tqdm

from tabletop.server.network import allow_many_connections
from tests.benchmarks import arithmetic, attacks, catalog, live, load, pages, phone
from tests.benchmarks.bench import Bench, new_bench
from tests.benchmarks.figures import Figure

SECTIONS: dict[str, Callable[[Bench], Iterable[Figure]]] = {
    "first-load": pages.first_load,
    "phone": phone.measure,
    "attacks": attacks.measure,
    "rules": arithmetic.measure,
    "catalog": catalog.measure,
    "live": live.measure,
    "processor": load.processor_time,
    "load": load.measure,
    "campaign": pages.long_campaign,
    "pages": pages.pages,
    "commands": pages.commands,
}


def run(sections: list[str], catalogs: list[Path], quick: bool, as_json: bool, output: OutputWrapper) -> None:
    if unknown := [name for name in sections if name not in SECTIONS]:
        raise CommandError(f"There is no section called {unknown[0]}. They are {', '.join(SECTIONS)}.")
    if missing := [path for path in catalogs if not path.exists()]:
        raise CommandError(f"{missing[0]}: there is no such file or folder")
    allow_many_connections()
    verdicts = []
    for section in tqdm(sections or SECTIONS, unit="section", leave=False, disable=None):
        with new_bench([path.resolve() for path in catalogs], quick) as bench:
            figures = list(SECTIONS[section](bench))
        verdicts += [figure.verdict for figure in figures]
        with tqdm.external_write_mode():
            for line in _lines(section, figures, as_json):
                output.write(line)
            output.flush()
    if not as_json:
        met = verdicts.count("met")
        output.write(f"{met} of {met + verdicts.count('NOT MET')} targets met.")


def _lines(section: str, figures: list[Figure], as_json: bool) -> list[str]:
    if as_json:
        return [json.dumps({"section": section, **figure._asdict(), "verdict": figure.verdict}) for figure in figures]
    return [section, *map(str, figures)]
