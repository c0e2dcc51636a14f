"""What the `.blk` files of every type of unit have: names, armour and lists of equipment."""

import re
from collections.abc import Iterator
from typing import Any

from rules.classic.design import ArmorType, Mount
from rules.classic.equipment import Gear
from rules.classic.vehicle.design import TURRETS
from tabletop.catalog.formats.blocks import Blocks, Line
from tabletop.catalog.formats.slots import read_part
from tabletop.catalog.formats.wording import read_level, read_name, read_role

# MegaMek's numbers for types of armour. Any other is standard.
ARMOR_TYPES: dict[int | None, ArmorType] = {
    2: "reactive",
    3: "reflective",
    4: "hardened",
    8: "stealth",
    10: "commercial",
    16: "ferro-lamellor",
    22: "stealth",
    23: "anti-penetrative",
    24: "heat-dissipating",
    25: "impact-resistant",
    26: "ballistic-reinforced",
    37: "reflective",
    38: "reactive",
}
MOST_MP = 40
MOST_ITEMS = 300

_VEHICLE_FLAG = re.compile(r":omni|\((st|pt)\)", re.IGNORECASE)  # pod, sponson and pintle mounts


def identity(file: Blocks) -> dict[str, Any]:
    """The fields that every design has."""
    level = file.text("type").lower()
    return {
        "complete": True,
        "chassis": read_name(*file.line("name")),
        "model": read_name(*file.line("model")) if "model" in file else "",
        "tech": "Mixed" if "mixed" in level else "Clan" if "clan" in level else "Inner Sphere",
        "year": file.number_if_any("year"),
        "role": read_role(file.text("role")),
        "level": read_level(level),
        "mul_id": file.number_if_any("mul id:") or None,
    }


def is_clan(file: Blocks) -> bool:
    return "clan" in file.text("type").lower()


def key_in(file: Blocks, line: Line) -> str:
    """That of the item on a line of equipment."""
    return read_part(_VEHICLE_FLAG.sub("", line.text.partition(":")[0]), is_clan(file)).item.key


def read_mounts(file: Blocks, block: str, location: str) -> Iterator[Mount]:
    for line in file.lines(f"{block} equipment"):
        part = read_part(_VEHICLE_FLAG.sub("", line.text), is_clan(file))
        if not (isinstance(part.item, Gear) and not part.item.hittable and part.item.effect == "none"):
            swivels = location in TURRETS or any(_VEHICLE_FLAG.findall(line.text))
            yield Mount(part.item.key, location, turret=swivels, shots=part.shots, size=part.size)
