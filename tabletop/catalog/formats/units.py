"""Finds the unit files in a file, a folder or a zip, and reads each with the reader for its suffix."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from io import BytesIO, FileIO
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from rules.core.errors import Unreadable
from rules.core.unit import Design
from tabletop.catalog.formats.blk import read_blk
from tabletop.catalog.formats.cards import read_cards
from tabletop.catalog.formats.mtf import read_mtf

MEGABYTE = 1024 * 1024
LARGEST_UNIT_FILE = MEGABYTE
LARGEST_CARD_FILE = 32 * MEGABYTE  # one saved search can hold the whole Master Unit List
LARGEST_UPLOAD = 64 * MEGABYTE
LARGEST_UNPACKED = 512 * MEGABYTE
MOST_MEMBERS = 30_000


class Reader(NamedTuple):
    read: Callable[[str], Sequence[Design]]
    largest: int = LARGEST_UNIT_FILE
    sign: bytes = b""  # in a folder or zip, a file without this is someone else's and is passed over


READERS = {
    ".mtf": Reader(lambda text: [read_mtf(text)]),
    ".blk": Reader(lambda text: [read_blk(text)]),
    ".json": Reader(read_cards, largest=LARGEST_CARD_FILE, sign=b"BFStructure"),
}

_BAD_ZIP = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)


def _suffix(name: str) -> str:
    return name[name.rfind(".") :].lower()


def _reader_for(name: str) -> Reader:
    if reader := READERS.get(_suffix(name)):
        return reader
    raise Unreadable(f"{name}: this is not a unit file ({', '.join(READERS)}) or a zip of them")


def read_designs(name: str, data: bytes) -> list[Design]:
    """Raises `Unreadable`, naming the file."""
    reader = _reader_for(name)
    if len(data) > reader.largest:
        raise Unreadable(f"{name}: a unit file may be at most {reader.largest // MEGABYTE} MB")
    if b"\0" in data:
        raise Unreadable(f"{name}: this is not UTF-8 text; save the file as UTF-8")
    try:
        return list(reader.read(data.decode("utf-8-sig", errors="replace")))
    except Unreadable as error:
        raise Unreadable(f"{name}{',' if str(error).startswith('line ') else ':'} {error}") from error


class Reading(NamedTuple):
    file: str
    designs: Sequence[Design] = ()
    error: str = ""
    note: str = ""


class UnitFile(NamedTuple):
    """A file that has been found but not yet read."""

    name: str
    open: Callable[[], IO[bytes]]
    among_others: bool = False
    refusal: str = ""  # why a zip cannot be looked into

    def read(self) -> Reading:
        if self.refusal:
            return Reading(self.name, error=f"{self.name}: {self.refusal}")
        if _suffix(self.name) == ".zip":
            return Reading(self.name, note=f"{self.name}: a zip inside a zip is not opened; import it by itself")
        try:
            reader = _reader_for(self.name)
            with self.open() as file:
                data = file.read(reader.largest + 1)
            is_ours = reader.sign in data or not self.among_others
            return Reading(self.name, read_designs(self.name, data) if is_ours else ())
        except Unreadable as error:
            return Reading(self.name, error=str(error))
        except (OSError, *_BAD_ZIP) as error:
            return Reading(self.name, error=f"{self.name}: {getattr(error, 'strerror', None) or error}")


def _is_wanted(name: str) -> bool:
    return _suffix(name) in (*READERS, ".zip") and not PurePosixPath(name).name.startswith("._")  # macOS adds those


def files_in(name: str, file: IO[bytes]) -> list[UnitFile]:
    """An open file itself, or the unit files in it if it is a zip."""
    if _suffix(name) != ".zip":
        return [UnitFile(name, lambda: file)]
    try:
        if _member_count(file) > MOST_MEMBERS:
            return [UnitFile(name, BytesIO, refusal=f"a zip may hold at most {MOST_MEMBERS:,} files")]
        archive = ZipFile(file)
    except (OSError, *_BAD_ZIP):
        return [UnitFile(name, BytesIO, refusal="this is not a zip, or it is damaged")]
    if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
        return [UnitFile(name, BytesIO, refusal=f"a zip may unpack to at most {LARGEST_UNPACKED // MEGABYTE} MB")]
    members = [member for member in archive.infolist() if _is_wanted(member.filename)]
    # Python unpacks bzip2 and LZMA a whole block at a time, however large that turns out to be.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        return [UnitFile(name, BytesIO, refusal="a zip must use ordinary (Deflate) compression; zip the files again")]
    return [UnitFile(member.filename, partial(archive.open, member), among_others=True) for member in members]


def _member_count(file: IO[bytes]) -> int:
    """By the mark that opens each entry of its directory, since `ZipFile` builds an object for every one."""
    return sum(chunk.count(b"PK\x01\x02") for chunk in iter(partial(file.read, MEGABYTE), b""))


@contextmanager
def files_at(path: Path) -> Iterator[list[UnitFile]]:
    """The unit files at a path. A folder is searched to any depth, zips in it too."""
    if not path.exists():
        raise Unreadable(f"{path}: there is no such file or folder")
    is_folder = path.is_dir()
    found: list[UnitFile] = []
    with ExitStack() as zips:
        for file in sorted(filter(Path.is_file, path.rglob("*"))) if is_folder else [path]:
            name = file.relative_to(path).as_posix() if is_folder else file.name
            if _suffix(name) == ".zip":
                try:
                    found += files_in(name, zips.enter_context(file.open("rb")))
                except OSError as error:
                    found.append(UnitFile(name, BytesIO, refusal=str(error.strerror)))
            elif _is_wanted(name) or not is_folder:
                found.append(UnitFile(name, partial(FileIO, file), among_others=is_folder))
        yield found
