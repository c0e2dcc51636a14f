"""Reads the starter vehicles, battle armour and infantry."""

import tomllib
from pathlib import Path
from typing import Any, cast

import msgspec

from rules.classic.construction import connected
from rules.classic.design import ClassicDesign, Mount
from rules.classic.equipment import Weapon, item
from rules.classic.infantry.construction import platoon_figures, squad_figures
from rules.classic.infantry.design import BattleArmorDesign, PlatoonDesign
from rules.classic.vehicle.design import TURRETS, VehicleDesign, structure_of
from tabletop.catalog.formats.quirks import unit_quirk
from tabletop.catalog.formats.slots import read_part

Row = dict[str, Any]

COMPLETE: Row = {"complete": True}


def starter_arms() -> list[ClassicDesign]:
    rows = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return [*map(_vehicle, rows["vehicles"]), *map(_squad, rows["squads"]), *map(_platoon, rows["platoons"])]


def _vehicle(row: Row) -> VehicleDesign:
    implied = {"structure": structure_of(row["figures"]["tons"], tuple(row["armor"])), "mounts": _mounts(row)}
    implied["quirks"] = tuple(map(unit_quirk, row.get("quirks", "").split()))
    return msgspec.convert(COMPLETE | row | row["figures"] | implied, VehicleDesign)


def _squad(row: Row) -> BattleArmorDesign:
    implied = squad_figures(**row["size"]) | {"mounts": _mounts(row)}
    return msgspec.convert(COMPLETE | row | row["figures"] | implied, BattleArmorDesign)


def _platoon(row: Row) -> PlatoonDesign:
    arms = {role: cast(Weapon, item(row[role])) for role in ("primary", "secondary") if role in row}
    implied = platoon_figures(**(row["size"] | arms))
    return msgspec.convert(COMPLETE | row | row["figures"] | implied, PlatoonDesign)


def _mounts(row: Row) -> tuple[Mount, ...]:
    mounts = []
    for location, listed in row["carries"].items():
        for entry in listed.split(", "):
            count, _, name = entry.rpartition("x ")
            part = read_part(name, row["figures"].get("tech") == "Clan")
            mounts += [Mount(part.item.key, location, turret=location in TURRETS, shots=part.shots)] * int(count or 1)
    return connected(mounts)
