"""Reads the starter 'Mechs, whose rows leave out all that every 'Mech has."""

import re
import tomllib
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from rules.classic.construction import structure_of
from rules.classic.design import ARMS, LOCATIONS, TORSOS, MechDesign
from tabletop.catalog.formats.mtf import ARMOR_MATERIALS, STRUCTURE_MATERIALS, chosen
from tabletop.catalog.formats.quirks import read_quirks, weapon_in_slot
from tabletop.catalog.formats.slots import read_part, read_slots

_REPEATED = re.compile(r"(\d+)x (.+)")


def starter_mechs() -> list[MechDesign]:
    rows = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["mechs"]
    return [_mech(row) for row in rows]


def _mech(row: dict[str, Any]) -> MechDesign:
    figures = row.pop("figures")
    config, clan = figures.get("config", "biped"), figures.get("tech") == "Clan"
    names = {
        location: _with_systems(location, _slot_names(row.pop(location, ""), clan)) for location in LOCATIONS[config]
    }
    slots, mounts = read_slots(names, clan, superheavy=False)
    fillers = " ".join(slot.filler for location in slots.values() for slot in location)
    of_unit, of_weapons = (row.pop(name, "").split() for name in ("quirks", "weapon_quirks"))
    implied = {
        "complete": True,
        "armor_material": chosen(fillers, ARMOR_MATERIALS, ""),
        "structure_material": chosen(fillers, STRUCTURE_MATERIALS, ""),
        "clan_case": clan,
        "engine_rating": figures["walk"] * figures["tons"],
        "structure": structure_of(figures["tons"], config),
        "slots": slots,
        "mounts": mounts,
        "quirks": read_quirks(of_unit, of_weapons, partial(weapon_in_slot, slots, mounts)),
    }
    return msgspec.convert(implied | row | figures, MechDesign)


def _slot_names(listed: str, clan: bool) -> list[str]:
    names = []
    for entry in filter(None, listed.split(", ")):
        count, name = repeated.groups() if (repeated := _REPEATED.fullmatch(entry)) else (1, entry)
        names += [name] * int(count) * max(read_part(name, clan).item.slots, 1)
    return names


def _with_systems(location: str, names: list[str]) -> list[str]:
    if location == "HD":
        return ["life support", "sensors", "cockpit", *(names or [""]), "sensors", "life support"]
    if location == "CT":
        return [*["engine"] * 3, *["gyro"] * 4, *["engine"] * 3, *names]
    if location in ARMS:
        return ["shoulder", "upper arm", *names]
    return names if location in TORSOS else ["hip", "upper leg", "lower leg", "foot", *names]
