"""A file of little but brackets and commas takes thirty times its size in memory, so its values are counted first."""

from rules.core.errors import Unreadable

MOST_VALUES = 3_000_000
BYTES_TO_A_VALUE = 6  # at the least, in any file that Tabletop writes


def check_values(data: bytes, most: int = MOST_VALUES) -> None:
    if sum(data.count(mark) for mark in (b",", b"[", b"{")) > most:
        raise Unreadable(f"it may hold at most {most:,} values")
