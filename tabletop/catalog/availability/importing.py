"""Brings availability tables into the shared catalogue: all of an import's tables, or none."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from pathlib import PurePosixPath

import msgspec

from rules.core.errors import Unreadable
from tabletop.catalog.availability.factions import Faction
from tabletop.catalog.availability.reading import read_xml_factions, read_yaml_faction, read_year
from tabletop.catalog.availability.tables import stored_factions
from tabletop.catalog.formats.units import MEGABYTE, UnitFile
from tabletop.models import AvailabilityTable
from tabletop.storage.database import writing

KILOBYTE = 1024
LARGEST_TABLE = 4 * MEGABYTE
LARGEST_FACTION_FILE = 256 * KILOBYTE
LARGEST_IMPORT = 48 * MEGABYTE
MOST_FACTIONS = 10_000

_FACTION_FOLDER = re.compile(r"(?:(?:.*/)?universe/)?(?:factions|commands)/")
_SIGN = re.compile(rb"<ratgen|<faction\s+key=|^(?:yearsActive|fallBackFactions|ratingLevels):", re.MULTILINE)


def _is_in_its_place(path: PurePosixPath) -> bool:
    if path.suffix == ".xml":
        return path.parent.name in ("forcegenerator", "")
    return bool(_FACTION_FOLDER.match(path.as_posix()))


@dataclass
class TableImport:
    """Tables that have been read, and wait to be stored."""

    years: dict[int, bytes] = field(default_factory=dict)  # as they are stored, which takes far less memory
    from_xml: dict[str, tuple[Faction, str]] = field(default_factory=dict)  # by key, each with its file and line
    from_yaml: dict[str, tuple[Faction, str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    size: int = 0

    def __bool__(self) -> bool:
        return bool(self.years or self.factions)

    @property
    def factions(self) -> dict[str, tuple[Faction, str]]:
        """MegaMek reads the YAML, though it still carries the XML."""
        return self.from_xml | self.from_yaml

    @property
    def summary(self) -> str:
        counts = {"year": len(self.years), "faction": len(self.factions)}
        parts = [f"{count:,} {noun}{'' if count == 1 else 's'}" for noun, count in counts.items() if count]
        return f"Availability tables read: {' and '.join(parts)}."

    def read(self, file: UnitFile) -> None:
        """In a folder or zip, someone else's file is passed over."""
        name, data = file.name, file.head(LARGEST_TABLE + 1)
        path = PurePosixPath(name.lower())
        if file.among_others and not _is_in_its_place(path) and not _SIGN.search(data):
            return
        largest = LARGEST_TABLE if path.suffix == ".xml" else LARGEST_FACTION_FILE
        self.size += len(data)
        if len(data) > largest:
            raise Unreadable(f"{name}: such a table may be at most {largest // KILOBYTE:,} KB")
        if self.size > LARGEST_IMPORT:
            raise Unreadable(f"{name}: the tables of an import may come to at most {LARGEST_IMPORT // MEGABYTE} MB")
        try:
            if path.suffix != ".xml":
                faction, line = read_yaml_faction(data)
                self.from_yaml[faction.key] = faction, f"{name}, line {line}"
            elif path.stem == "factions":
                for faction, line in read_xml_factions(data):
                    self.from_xml[faction.key] = faction, f"{name}, line {line}"
            elif table := read_year(int(path.stem), data):
                self.years[table.year] = msgspec.json.encode(table)
            else:
                self.notes.append(f"{name}: this holds no availability, and is passed over")
        except Unreadable as error:
            raise Unreadable(f"{name}, {error}") from error
        if max(len(self.from_xml), len(self.from_yaml)) > MOST_FACTIONS:
            raise Unreadable(f"{name}: an import may hold at most {MOST_FACTIONS:,} factions")

    def store(self, dry_run: bool = False) -> None:
        """Years with factions are a whole set, and replace the last. Either alone replaces only its namesakes."""
        is_whole_set = bool(self.years and self.factions)
        with writing():
            factions = {} if is_whole_set else {faction.key: faction for faction in stored_factions()}
            factions |= {key: faction for key, (faction, _) in self.factions.items()}
            self._refuse_circles(factions)
            if dry_run:
                return
            rows = AvailabilityTable.objects.all()
            (rows if is_whole_set else rows.filter(year__in=self.years) | rows.filter(year=None)).delete()
            for year, content in self.years.items():
                rows.create(year=year, content=content.decode())
            rows.create(year=None, content=msgspec.json.encode(list(factions.values())).decode())

    def _refuse_circles(self, factions: dict[str, Faction]) -> None:
        try:
            TopologicalSorter({key: faction.parents for key, faction in factions.items()}).prepare()
        except CycleError as error:
            imported = self.factions
            faction, place = next(imported[key] for key in error.args[1] if key in imported)
            raise Unreadable(f"{place}: {faction.key} is among its own parents, or theirs") from error


def import_tables(files: Iterable[UnitFile], dry_run: bool = False) -> TableImport:
    """Those of the files that are tables. Raises `Unreadable`, naming the file and line, and then stores nothing."""
    tables = TableImport()
    for file in files:
        if file.may_be_table:
            tables.read(file)
    if tables:
        tables.store(dry_run)
    return tables
