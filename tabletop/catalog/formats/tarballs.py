"""Turns a `.tar.gz`, which can only be read from start to end, into a zip of the files that are wanted from it."""

import tarfile
import zlib
from collections.abc import Callable
from gzip import GzipFile
from shutil import copyfileobj
from typing import IO
from zipfile import ZipFile

from rules.core.errors import Unreadable

SUFFIXES = (".tar.gz", ".tgz")
SIGN = b"\x1f\x8b"
GIGABYTE = 1024**3
LARGEST_RELEASE = 4 * GIGABYTE  # unpacked, with all its pictures
MOST_IN_A_RELEASE = 200_000
LONGEST_HEADER = 8192
MOST_HEADER_TEXT = 64 * 1024**2  # `tarfile` keeps every header
FIELD_OVERHEAD = 150


class _Rationed(GzipFile):
    """`tarfile` reads a header whole, whatever length it claims, so each is given an allowance."""

    allowance = LONGEST_HEADER

    def read(self, size: int | None = -1) -> bytes:
        if size is None or not 0 <= size <= self.allowance:
            raise tarfile.TarError("a header is too long")
        self.allowance -= size
        return super().read(size)


def repack(tarball: IO[bytes], into: IO[bytes], is_wanted: Callable[[str], bool], most_bytes: int) -> None:
    """Raises `Unreadable`. Links are passed over, and no name in the tarball is ever used as a path."""
    try:
        with (
            _Rationed(fileobj=tarball, mode="rb") as stream,
            tarfile.TarFile(fileobj=stream, errors="replace") as tar,
            ZipFile(into, "w") as archive,
        ):
            copied: set[str] = set()
            kept = 0
            for count, member in enumerate(iter(tar.next, None), 1):
                _check_limits(member, count)
                if member.isfile() and is_wanted(member.name) and member.name not in copied:
                    if into.tell() + member.size > most_bytes:
                        raise Unreadable(f"its unit files may unpack to at most {most_bytes // 1024**2} MB")
                    stream.allowance = member.size + LONGEST_HEADER
                    _copy(tar, member, archive)
                    copied.add(member.name)
                kept += _header_size(member)
                if kept > MOST_HEADER_TEXT:
                    raise tarfile.TarError("the headers are too long")
                stream.allowance = LONGEST_HEADER
            _check_size(stream.seek(LARGEST_RELEASE + 1))  # the checksum is at the very end
    except (tarfile.TarError, zlib.error, OSError, EOFError, ValueError) as error:
        raise Unreadable("this is not a tar.gz, or it is damaged") from error


def _check_limits(member: tarfile.TarInfo, count: int) -> None:
    if member.size < 0 or member.issparse():
        raise tarfile.TarError("no release has such a file")
    if count > MOST_IN_A_RELEASE:
        raise Unreadable(f"a tar.gz may hold at most {MOST_IN_A_RELEASE:,} files")
    _check_size(member.offset_data + member.size)


def _header_size(member: tarfile.TarInfo) -> int:
    fields = sum(len(key) + len(value) + FIELD_OVERHEAD for key, value in member.pax_headers.items())
    return len(member.name) + len(member.linkname) + fields


def _check_size(unpacked: int) -> None:
    if unpacked > LARGEST_RELEASE:
        raise Unreadable(f"a tar.gz may unpack to at most {LARGEST_RELEASE // GIGABYTE} GB")


def _copy(tar: tarfile.TarFile, member: tarfile.TarInfo, archive: ZipFile) -> None:
    if source := tar.extractfile(member):
        with source, archive.open(member.name, "w") as target:
            copyfileobj(source, target)
