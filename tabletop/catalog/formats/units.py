"""Finds the unit files in a file, a folder, a zip or a MegaMek release, and reads each by its suffix."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from io import BytesIO, FileIO
from pathlib import Path, PurePosixPath
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from rules.core.errors import Unreadable
from rules.core.unit import Design
from tabletop.catalog.formats import tarballs
from tabletop.catalog.formats.bfs import read_bfs
from tabletop.catalog.formats.blk import NotPlayed, read_blk
from tabletop.catalog.formats.cards import count_cardless, read_cards
from tabletop.catalog.formats.mtf import read_mtf

MEGABYTE = 1024 * 1024
LARGEST_UNIT_FILE = MEGABYTE
LARGEST_CARD_FILE = 32 * MEGABYTE  # one saved search can hold the whole Master Unit List
LARGEST_UPLOAD = 64 * MEGABYTE
LARGEST_UNPACKED = 512 * MEGABYTE
MOST_MEMBERS = 30_000
MOST_MEGAMEKS = 100  # every zip's name is compared with each one's folder


class Reader(NamedTuple):
    read: Callable[[str], Sequence[Design]]
    largest: int = LARGEST_UNIT_FILE
    sign: bytes = b""  # in a folder or zip, a file without this is someone else's and is passed over
    count_cardless: Callable[[str], int] | None = None


READERS = {
    ".mtf": Reader(lambda text: [read_mtf(text)]),
    ".blk": Reader(lambda text: [read_blk(text)]),
    ".bfs": Reader(read_bfs),
    ".json": Reader(read_cards, largest=LARGEST_CARD_FILE, sign=b"BFStructure", count_cardless=count_cardless),
}

_BAD_ZIP = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)
_AVAILABILITY_TABLE = re.compile(r"[0-9]{4}\.xml|factions\.xml|.+\.ya?ml", re.IGNORECASE)
_MEGAMEK_UNITS = re.compile(r"((?:.*/)?)data/me(?:k|ch)files/", re.IGNORECASE)


def _suffix(name: str) -> str:
    return name[name.rfind(".") :].lower()


def _reader_for(name: str) -> Reader:
    if reader := READERS.get(_suffix(name)):
        return reader
    raise Unreadable(f"{name}: this is not a unit file ({', '.join(READERS)}) or a zip of them")


def _text_of(data: bytes) -> str:
    return data.decode("utf-8-sig", errors="replace")


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)


def read_designs(name: str, data: bytes) -> list[Design]:
    """Raises `Unreadable`, naming the file."""
    reader = _reader_for(name)
    if len(data) > reader.largest:
        raise Unreadable(f"{name}: a unit file may be at most {reader.largest // MEGABYTE} MB")
    if b"\0" in data:
        raise Unreadable(f"{name}: this is not UTF-8 text; save the file as UTF-8")
    try:
        return list(reader.read(_text_of(data)))
    except Unreadable as error:
        raise Unreadable(f"{name}{',' if str(error).startswith('line ') else ':'} {error}") from error


class Reading(NamedTuple):
    file: str
    designs: Sequence[Design] = ()
    error: str = ""
    note: str = ""
    unplayed: str = ""  # its type, if that is all that is wrong with it: "DropShips"
    cardless: int = 0  # the records of a saved search that have no card


class UnitFile(NamedTuple):
    """A file that has been found but not yet read."""

    name: str
    open: Callable[[], IO[bytes]]
    among_others: bool = False
    refusal: str = ""  # why a zip cannot be looked into

    @property
    def may_be_table(self) -> bool:
        """Of availability, which `tabletop.catalog.availability` reads."""
        return _may_be_table(self.name)

    def head(self, size: int) -> bytes:
        """Its first bytes. Raises `Unreadable`, naming the file."""
        try:
            with self.open() as file:
                return file.read(size)
        except (OSError, *_BAD_ZIP) as error:
            raise Unreadable(f"{self.name}: {_cause(error)}") from error

    def read(self) -> Reading:
        if self.refusal:
            return Reading(self.name, error=f"{self.name}: {self.refusal}")
        if _suffix(self.name) == ".zip":
            return Reading(self.name, note=f"{self.name}: a zip inside a zip is not opened; import it by itself")
        if self.may_be_table and self.among_others:
            return Reading(self.name)
        try:
            reader = _reader_for(self.name)
            data = self.head(reader.largest + 1)
            if self.among_others and reader.sign not in data:
                return Reading(self.name)
            designs = read_designs(self.name, data)
            cardless = reader.count_cardless(_text_of(data)) if reader.count_cardless else 0
            return Reading(self.name, designs, cardless=cardless)
        except Unreadable as error:
            unplayed = error.__cause__.units if isinstance(error.__cause__, NotPlayed) else ""
            return Reading(self.name, error=str(error), unplayed=unplayed)


def _may_be_table(name: str) -> bool:
    return bool(_AVAILABILITY_TABLE.fullmatch(PurePosixPath(name).name))


def _is_wanted(name: str) -> bool:
    is_readable = _suffix(name) in (*READERS, ".zip") or _may_be_table(name)
    return is_readable and not PurePosixPath(name).name.startswith("._")  # macOS adds those


def files_in(name: str, file: IO[bytes]) -> list[UnitFile]:
    """An open file itself, or the unit files in it if it is a zip."""
    if _suffix(name) != ".zip":
        return [UnitFile(name, lambda: file)]
    try:
        archive = _open_zip(file, MOST_MEMBERS)
        return [_file_in(archive, member) for member in _wanted_of(archive.infolist())]
    except Unreadable as error:
        return [UnitFile(name, BytesIO, refusal=str(error))]


def _open_zip(file: IO[bytes], most_members: int) -> ZipFile:
    try:
        if _member_count(file) > most_members:
            raise Unreadable(f"a zip may hold at most {most_members:,} files")
        return ZipFile(file)
    except (OSError, *_BAD_ZIP) as error:
        raise Unreadable("this is not a zip, or it is damaged") from error


def _member_count(file: IO[bytes]) -> int:
    """By the mark that opens each entry of its directory, since `ZipFile` builds an object for every one."""
    file.seek(0)
    return sum(chunk.count(b"PK\x01\x02") for chunk in iter(partial(file.read, MEGABYTE), b""))


def _wanted_of(members: list[ZipInfo]) -> list[ZipInfo]:
    _check_limits(members)
    wanted = [member for member in members if _is_wanted(member.filename)]
    # Python unpacks bzip2 and LZMA a whole block at a time, however large that turns out to be.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in wanted):
        raise Unreadable("a zip must use ordinary (Deflate) compression; zip the files again")
    return wanted


def _check_limits(members: list[ZipInfo]) -> None:
    if len(members) > MOST_MEMBERS:
        raise Unreadable(f"a zip may hold at most {MOST_MEMBERS:,} files")
    if sum(member.file_size for member in members) > LARGEST_UNPACKED:
        raise Unreadable(f"a zip may unpack to at most {LARGEST_UNPACKED // MEGABYTE} MB")


def _file_in(archive: ZipFile, member: ZipInfo) -> UnitFile:
    return UnitFile(member.filename, partial(archive.open, member), among_others=True)


def _megamek_roots(names: Iterable[str]) -> tuple[str, ...]:
    """The folders that MegaMek is installed in, if any is."""
    roots = {found[1] for name in names if (found := _MEGAMEK_UNITS.match(name))}
    if len(roots) > MOST_MEGAMEKS:
        raise Unreadable(f"at most {MOST_MEGAMEKS} copies of MegaMek can be searched at once")
    return tuple(roots)


def _may_hold_units(name: str, roots: tuple[str, ...]) -> bool:
    """MegaMek has zips of other things too, such as its maps."""
    is_other_zip = _suffix(name) == ".zip" and name.startswith(roots) and not _MEGAMEK_UNITS.match(name)
    return _is_wanted(name) and not is_other_zip


def _files_in_release(file: IO[bytes], opened: ExitStack) -> list[UnitFile]:
    """As `files_in`, but of a MegaMek release only the unit files count towards the limits, and its zips are opened."""
    archive = _open_zip(file, tarballs.MOST_IN_A_RELEASE)
    members = archive.infolist()
    if roots := _megamek_roots(member.filename for member in members):
        members = [member for member in members if _may_hold_units(member.filename, roots)]
    found, counted = [], list(members)
    for member in _wanted_of(members):
        if _suffix(member.filename) != ".zip" or not _MEGAMEK_UNITS.match(member.filename):
            found.append(_file_in(archive, member))
            continue
        try:
            inner = _open_zip(_unpacked(archive, member, opened), MOST_MEMBERS)
            found += [_file_in(inner, unit) for unit in _wanted_of(inner.infolist())]
        except Unreadable as error:
            found.append(UnitFile(member.filename, BytesIO, refusal=str(error)))
        else:
            counted += inner.infolist()
            _check_limits(counted)
    return found


def _unpacked(archive: ZipFile, member: ZipInfo, opened: ExitStack) -> IO[bytes]:
    """On the disk, since a zip cannot be read at speed through another's compression."""
    try:
        copy = opened.enter_context(TemporaryFile())  # noqa: SIM115
        with archive.open(member) as source:
            copyfileobj(source, copy)
    except (OSError, *_BAD_ZIP) as error:
        raise Unreadable(_cause(error)) from error
    return copy


def _files_in_archive(name: str, path: Path, opened: ExitStack) -> list[UnitFile]:
    try:
        file: IO[bytes] = opened.enter_context(path.open("rb"))
        if _suffix(name) != ".zip":
            tarball, file = file, opened.enter_context(TemporaryFile())  # noqa: SIM115
            tarballs.repack(tarball, file, _is_wanted, LARGEST_UNPACKED)
        return _files_in_release(file, opened)
    except (OSError, Unreadable) as error:
        return [UnitFile(name, BytesIO, refusal=_cause(error))]


def _files_in_folder(folder: Path, opened: ExitStack) -> Iterator[UnitFile]:
    paths = (path for path in folder.rglob("*") if _is_wanted(path.name) and path.is_file())
    named = {path.relative_to(folder).as_posix(): path for path in sorted(paths)}
    roots = _megamek_roots(named)
    for name, path in named.items():
        if _suffix(name) != ".zip":
            yield UnitFile(name, partial(FileIO, path), among_others=True)
        elif _may_hold_units(name, roots):
            yield from _files_in_archive(name, path, opened)


@contextmanager
def files_at(path: Path, name: str = "") -> Iterator[list[UnitFile]]:
    """The unit files at a path. A folder is searched to any depth, zips in it too. A file may go by another name."""
    if not path.exists():
        raise Unreadable(f"{path}: there is no such file or folder")
    name = name or path.name
    with ExitStack() as opened:
        if path.is_dir():
            yield list(_files_in_folder(path, opened))
        elif name.lower().endswith((".zip", *tarballs.SUFFIXES)):
            yield _files_in_archive(name, path, opened)
        else:
            yield [UnitFile(name, partial(FileIO, path))]
