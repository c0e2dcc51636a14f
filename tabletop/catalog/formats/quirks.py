"""Quirks as MegaMek's files write them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from rules.classic.design import MOST_QUIRKS, Mount, Quirk, Slot
from rules.classic.equipment import Ammo
from rules.core.unit import LONGEST_NAME

FindWeapon = Callable[[str, int], int | None]  # the mount at a location and a place there, counting from 0


@lru_cache(maxsize=512)
def unit_quirk(line: str) -> Quirk:
    """`KEY` or `KEY:VALUE`."""
    key, _, value = line.partition(":")
    return Quirk(_key(key), value.strip()[:LONGEST_NAME])


def _key(spelling: str) -> str:
    return "_".join(spelling.lower().split())[:LONGEST_NAME]


def weapon_quirk(line: str, find: FindWeapon) -> Quirk:
    """`KEY:LOCATION:PLACE:WEAPON`. One whose weapon is not where it says keeps the weapon's name as its value."""
    key, location, place, name = (field.strip()[:LONGEST_NAME] for field in [*line.split(":", 3), "", "", ""][:4])
    mount = find(location.upper(), int(place)) if place.isdecimal() else None
    if mount is None:
        return Quirk(_key(key), f"{name} {location}".strip()[:LONGEST_NAME])
    return Quirk(_key(key), mount=mount)


def read_quirks(of_unit: Sequence[str], of_weapons: Sequence[str], find: FindWeapon) -> tuple[Quirk, ...]:
    """In the order of the lines, each once."""
    quirks = [unit_quirk(line[: 2 * LONGEST_NAME]) for line in of_unit[:MOST_QUIRKS]]
    quirks += [weapon_quirk(line, find) for line in of_weapons[:MOST_QUIRKS]]
    return each_once(quirks)


def each_once(quirks: Iterable[Quirk]) -> tuple[Quirk, ...]:
    return tuple([quirk for quirk in dict.fromkeys(quirks) if quirk.key][:MOST_QUIRKS])


def weapon_in_slot(slots: Mapping[str, Sequence[Slot]], mounts: Sequence[Mount], code: str, index: int) -> int | None:
    """A hatchet or a shield can have a weapon's quirks too."""
    held = slots[code][index].mounts if 0 <= index < len(slots.get(code, ())) else ()
    return next((mount for mount in held if not isinstance(mounts[mount].item, Ammo)), None)
