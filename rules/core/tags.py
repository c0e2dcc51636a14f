"""Whatever is stored goes under a tag that its class spells out, so a class can be renamed and a saved game open."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec import Struct

Key = TypeVar("Key")
Listed = TypeVar("Listed")
AnyStruct = TypeVar("AnyStruct", bound=Struct)


def tag_of(kind: type[Struct]) -> str:
    return str(kind.__struct_config__.tag)


def index(listed: Iterable[Listed], key_of: Callable[[Listed], Key]) -> dict[Key, Listed]:
    """Raises `ValueError` if two share a key."""
    found: dict[Key, Listed] = {}
    for each in listed:
        key = key_of(each)
        if key in found:
            raise ValueError(f"{found[key]} and {each} are both listed as “{key}”.")
        found[key] = each
    return found


def by_tag(kinds: Iterable[type[AnyStruct]]) -> dict[str, type[AnyStruct]]:
    return index(kinds, tag_of)
