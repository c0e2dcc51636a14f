"""Turns the names written in a 'Mech's critical slots into slots and mounts."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from msgspec import structs

from rules.classic.construction import connected
from rules.classic.design import Mount, Slot, System, slot_count
from rules.classic.equipment import Ammo, Equipment, Gear, Weapon, item, item_named
from rules.core.unit import LONGEST_NAME

SYSTEMS: dict[str, System] = {
    "engine": "engine",
    "fusion engine": "engine",
    "gyro": "gyro",
    "cockpit": "cockpit",
    "command console": "cockpit",
    "sensors": "sensors",
    "life support": "life support",
    "shoulder": "shoulder",
    "upper arm": "upper arm",
    "lower arm": "lower arm",
    "hand": "hand",
    "hip": "hip",
    "upper leg": "upper leg",
    "lower leg": "lower leg",
    "foot": "foot",
    "reactive": "reactive armor",
    "is reactive": "reactive armor",
    "clan reactive": "reactive armor",
    "reactive armor": "reactive armor",
    "avionics": "avionics",
    "landing gear": "landing gear",
    "conversion gear": "conversion gear",
}
EMPTY = Slot()
JUMP_BOOSTER = "is-mechanical-jump-booster"  # its size is its MP
SMALLEST_SPLIT_WEAPON = 8  # slots
INWARD = {"RT": "CT", "LT": "CT", "RA": "RT", "LA": "LT", "FRL": "RT", "FLL": "LT", "HD": "CT"}

_FLAG = re.compile(r"\((r|t|omnipod|armored|split|[\d.]+ tons?)\)|:size:[\d.]+|:\d+$", re.IGNORECASE)
_SIZE = re.compile(r"(?:\(|:size:|:)(\d{1,4}(?:\.\d+)?)(?: tons?\)|$|(?= \())", re.IGNORECASE | re.ASCII)
_BIN_SIZE = re.compile(r"(?:- ?(half|full|proto)|\((\d{1,3})\)|:shots(\d{1,3})#?)$", re.IGNORECASE)


class Part(NamedTuple):
    """What one slot says about an item in it."""

    item: Equipment
    rear: bool
    turret: bool
    shots: int
    size: float = 0


class _Line(NamedTuple):
    slot: Slot  # complete, unless there are parts that can be hit
    parts: tuple[Part, ...] = ()


@lru_cache(maxsize=4096)
def read_part(text: str, clan: bool) -> Part:
    """An item's name with any suffixes. `clan` is the tech base of a name that gives none."""
    flags = {flag.lower() for flag in _FLAG.findall(text)}
    name = " ".join(_FLAG.sub("", text).split())
    size = _BIN_SIZE.search(name)
    found = item_named(name, clan) or (size and item_named(name[: size.start()], clan)) or item(name[:LONGEST_NAME])
    shots = found.shots if isinstance(found, Ammo) else 0
    if size and shots:
        portion, count = (size[1] or "full").lower(), size[2] or size[3]
        shots = int(count) if count else shots // 2 if portion == "half" else shots
    measure = _SIZE.search(text) if isinstance(found, Gear) else None
    return Part(found, "r" in flags, "t" in flags, shots, float(measure[1]) if measure else 0)


@lru_cache(maxsize=4096)
def _read_line(text: str, clan: bool) -> _Line:
    armored = "(armored)" in text.lower()
    name = " ".join(_FLAG.sub("", text).lower().split()).removesuffix(" actuator")
    if name.strip("- ") in ("", "empty"):
        return _Line(EMPTY)
    if name in SYSTEMS:
        return _Line(Slot(SYSTEMS[name], armored=armored))
    parts = tuple(read_part(half, clan) for half in text.split("|")[:2] if half.strip())
    if not parts:
        return _Line(EMPTY)
    first = parts[0].item
    if isinstance(first, Gear) and not first.hittable:
        return _Line(Slot(filler=first.name), () if first.effect == "none" else parts)
    return _Line(Slot(armored=armored), parts)


def read_slots(
    names: Mapping[str, Sequence[str]], clan: bool, superheavy: bool
) -> tuple[dict[str, tuple[Slot, ...]], tuple[Mount, ...]]:
    """`names` has every location, in sheet order. Empty slots go last, as on a printed sheet."""
    mounts: list[Mount] = []
    unfinished: dict[tuple[str, str], list[int]] = {}  # by key and location: a mount, and the slots it still needs

    def mount_for(part: Part, location: str) -> int:
        found = part.item
        if found.slots == 1 and not part.size:
            mounts.append(Mount(found.key, location, part.rear, part.turret, shots=part.shots))
            return len(mounts) - 1
        place = found.key, "" if isinstance(found, Gear) and found.spread else location
        if place not in unfinished and isinstance(found, Weapon) and found.slots >= SMALLEST_SPLIT_WEAPON:
            inward = found.key, INWARD.get(location, "")
            place = inward if inward in unfinished else place
        if place not in unfinished:
            unfinished[place] = [len(mounts), (found.slots + 1) // 2 if superheavy else found.slots]
            mounts.append(Mount(found.key, location, part.rear, part.turret, shots=part.shots))
        progress = unfinished[place]
        if part.size:
            mounts[progress[0]] = _grown(mounts[progress[0]], part.size, superheavy)
        progress[1] -= 1
        if progress[1] == 0:
            del unfinished[place]
        return progress[0]

    slots = {}
    for location, lines in names.items():
        filled = []
        for text in lines:
            slot, parts = _read_line(text, clan)
            if parts:
                first = mount_for(parts[0], location)
                held = (first, mount_for(parts[1], location)) if len(parts) > 1 else (first,)
                if not slot.filler:
                    slot = Slot("", held, "", slot.armored)
            filled.append(slot)
        fixed = 4 if location == "HD" and filled[-1].system else 0  # a head has a free slot between its systems
        filled[fixed:] = [slot for slot in filled[fixed:] if slot is not EMPTY]
        slots[location] = (*filled, *[EMPTY] * (slot_count(location) - len(filled)))
    return slots, connected(mounts)


def place_on_sheet(location: str, lines: Sequence[str], index: int, clan: bool) -> int | None:
    """Where the slot that a file lists at `index` is, once the empty ones have gone last. Both count from 0."""
    if index >= len(lines) or _read_line(lines[index], clan).slot is EMPTY:
        return None
    fixed = 4 if location == "HD" and _read_line(lines[-1], clan).slot.system else 0
    return index - sum(_read_line(text, clan).slot is EMPTY for text in lines[fixed:index])


def _grown(mount: Mount, size: float, superheavy: bool) -> Mount:
    """With one more slot. A location's holds are one mount, to which each slot adds its share of its own hold."""
    if mount.key == JUMP_BOOSTER:
        return structs.replace(mount, size=size)
    share = size / ceil(size / (2 if superheavy else 1))
    return structs.replace(mount, size=round(mount.size + share, 6))
