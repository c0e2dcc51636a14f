import json
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO, Any
from zipfile import is_zipfile

import httpx
from django.core.management import CommandError
from tqdm import tqdm

from rules.alpha_strike.design import CardDesign
from rules.alpha_strike.values import profile_text
from rules.classic.design import ClassicDesign
from rules.core.errors import Unreadable
from rules.core.unit import Design
from rules.registry import valuation
from tabletop.catalog.availability.importing import import_tables
from tabletop.catalog.designs import FULL_CATALOG, import_readings
from tabletop.catalog.formats import tarballs
from tabletop.catalog.formats.units import LARGEST_UNPACKED, MEGABYTE, READERS, Reading, UnitFile, files_at
from tabletop.catalog.search import card_for
from tabletop.management.base import TabletopCommand

SECONDS_OF_SILENCE = 30


class Command(TabletopCommand):
    help = "Bring unit files and availability tables into the catalogue that every campaign shares."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "source",
            metavar="PATH_OR_URL",
            nargs="?",
            default=FULL_CATALOG,
            help="a file, a folder, a zip or a MegaMek release; without one, the public catalogue is fetched",
        )
        parser.add_argument("--dry-run", action="store_true", help="read everything and store nothing")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print a line of JSON for each unit")

    def handle(self, *args: Any, source: str, dry_run: bool, as_json: bool, **options: Any) -> None:
        with _files_from(source) as files:
            tables = import_tables(files, dry_run)  # first, so that a damaged table leaves everything as it was
            files = [file for file in files if not file.may_be_table]
            imported = import_readings(self._read(files, as_json), dry_run=dry_run)
        for note in *tables.notes, *_gathered(imported.notes):
            self.stderr.write(note, style_func=str)
        output = self.stderr if as_json else self.stdout
        if tables:
            output.write(f"Dry run, nothing stored. {tables.summary}" if dry_run else tables.summary, style_func=str)
        if not (imported.keys or imported.errors or imported.passed_over):
            if tables:
                return
            raise CommandError(f"{source} holds no units. Unit files end in {', '.join(READERS)}.")
        if imported.passed_over:
            output.write(imported.passed_over, style_func=str)
        summary = f"Dry run, nothing stored. {imported.summary}" if dry_run else imported.summary
        if not imported.errors:
            output.write(summary, style_func=str)
            return
        if len(files) == 1:
            raise CommandError(imported.errors[0])
        if not as_json:
            for error in imported.errors:
                self.stderr.write(error)
        raise CommandError(summary)

    def _read(self, files: list[UnitFile], as_json: bool) -> Iterator[Reading]:
        for file in tqdm(files, unit="file", delay=0.5, leave=False, disable=None):
            reading = file.read()
            if as_json and not reading.unplayed:
                lines = [{"error": reading.error}] if reading.error else map(_figures_of, reading.designs)
                for line in lines:
                    self.stdout.write(json.dumps({"file": reading.file, **line}))
            yield reading


def _gathered(notes: list[str]) -> Iterator[str]:
    """What is said of several files is said once."""
    files: dict[str, list[str]] = {}
    for note in notes:
        file, _, remark = note.partition(": ")
        files.setdefault(remark, []).append(file)
    for remark, (first, *others) in files.items():
        yield f"{first} and {len(others):,} more: {remark}" if others else f"{first}: {remark}"


def _figures_of(design: Design) -> dict[str, Any]:
    if isinstance(design, ClassicDesign):
        armor, structure = sum(design.armor.values()), sum(design.structure.values())
        weapons = [weapon.name for weapon in design.weapons.values()]
    else:
        armor, structure, weapons = getattr(design, "armor", 0), getattr(design, "structure", 0), []
    by_hand = list(getattr(design, "by_hand", ()))
    return {
        "name": design.name,
        "armor": armor,
        "structure": structure,
        "weapons": weapons,
        "by_hand": by_hand,
        "bv": design.battle_value if isinstance(design, CardDesign) else valuation(design).points,
        "card": _card_figures(design),
    }


def _card_figures(design: Design) -> dict[str, Any] | None:
    """None for a design whose card cannot be worked out."""
    card = card_for(design)
    if card is None:
        return None
    return {
        "size": card.size,
        "move": card.move,
        "armor": card.armor,
        "structure": card.structure,
        "damage": profile_text(card.profile).split("/"),
        "overheat": card.overheat,
        "abilities": [ability.text for ability in card.printed_abilities],
        "pv": card.points,
    }


@contextmanager
def _files_from(source: str) -> Iterator[list[UnitFile]]:
    if not source.lower().startswith(("http://", "https://")):
        with files_at(Path(source).expanduser()) as files:
            yield files
        return
    with TemporaryDirectory() as folder:
        download = Path(folder, "download")
        with download.open("w+b") as file:
            name = _fetch(source, file)
            name = _with_suffix_for(file, name)
        with files_at(download, name) as files:
            yield files


def _with_suffix_for(file: IO[bytes], name: str) -> str:
    """An address need not say what kind of archive it gives."""
    file.seek(0)
    if file.read(len(tarballs.SIGN)) == tarballs.SIGN:
        return name if name.endswith(tarballs.SUFFIXES) else f"{name}.tar.gz"
    return f"{name.removesuffix('.zip')}.zip" if is_zipfile(file) else name


def _fetch(url: str, file: IO[bytes]) -> str:
    """Returns the name of the file that was asked for."""
    too_large = Unreadable(f"{url}: a download may be at most {LARGEST_UNPACKED // MEGABYTE} MB")
    try:
        with httpx.stream("GET", url, follow_redirects=True, timeout=SECONDS_OF_SILENCE) as response:
            if not response.is_success:
                raise Unreadable(f"{url}: the server answered {response.status_code} {response.reason_phrase}")
            size = int(response.headers.get("content-length", 0))
            if size > LARGEST_UNPACKED:
                raise too_large
            with tqdm(total=size or None, unit="B", unit_scale=True, delay=0.5, leave=False, disable=None) as progress:
                for chunk in response.iter_bytes():
                    progress.update(file.write(chunk))
                    if file.tell() > LARGEST_UNPACKED:
                        raise too_large
        return PurePosixPath(httpx.URL(url).path).name or "download"
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:  # the last, for a proxy of an unknown sort
        raise Unreadable(f"{url}: {error or 'the download failed'}") from error
