"""Reads the TOML tables into items. A weapon's row brings its ammunition and its one-shot forms with it."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct, structs

from rules.classic.equipment.items import Ammo, Equipment, Gear, Munition, Weapon

FOLDER = Path(__file__).parent
TECH_BASES = {"is": (False,), "clan": (True,), "both": (False, True)}
ONE_SHOT_SUFFIXES = ("(OS)", "(I-OS)")
ONE_SHOT_SHARE = 0.2  # of the launcher's Battle Value

Row = dict[str, Any]


class Spelled(NamedTuple):
    """An item with the spellings of its name. For ammunition they are its weapon's, and `words` are its own."""

    item: Equipment
    spellings: list[str]
    words: tuple[str, ...] = ()


class _Munition(Struct, forbid_unknown_fields=True):
    label: str
    also: list[str] = []
    share: float = 1
    fired: Row = {}


class _Load(Struct, forbid_unknown_fields=True):
    munitions: list[Munition]
    fired: Row = {}


class _Munitions(Struct):
    munitions: dict[Munition, _Munition]
    loads: dict[str, _Load]


class _Feed(Struct):
    """The fields of a weapon's row that describe its ammunition."""

    shots: int = 0
    ammo_bv: float = 0
    shot_kg: float = 0
    loads: dict[str, int] = {}
    munitions: list[Munition] = []
    shot_explosion: int | None = None
    one_shot_too: bool = False


_MUNITIONS = msgspec.toml.decode((FOLDER / "munitions.toml").read_bytes(), type=_Munitions)


def read_tables() -> Iterator[Spelled]:
    for path in sorted(FOLDER.glob("*.toml")):
        table = tomllib.loads(path.read_text(encoding="utf-8"))
        for row, spellings in _rows(table.get("gear", [])):
            yield Spelled(msgspec.convert(row, Gear), spellings)
        for row, spellings in _rows(table.get("weapons", [])):
            yield from _weapon_and_ammo(row, spellings)


def _key(clan: bool, name: str) -> str:
    return "-".join(["clan" if clan else "is", *re.findall(r"[a-z0-9]+", name.lower())])


def _rows(families: list[Row]) -> Iterator[tuple[Row, list[str]]]:
    """Each row with the fields that its family shares. Two rows of one name share their spellings."""
    for family in families:
        shared = {field: value for field, value in family.items() if field not in TECH_BASES}
        spellings: dict[str, list[str]] = {}
        for tech_base, clans in TECH_BASES.items():
            for row in family.get(tech_base, []):
                name = row["name"]
                spellings.setdefault(name, [name]).extend(row.pop("also", []))
                for clan in clans:
                    yield shared | row | {"key": _key(clan, name), "clan": clan}, spellings[name]


def _weapon_and_ammo(row: Row, spellings: list[str]) -> Iterator[Spelled]:
    feed = msgspec.convert(row, _Feed)
    row = {field: value for field, value in row.items() if field not in _Feed.__struct_fields__}
    has_own_ammo = "ammo" not in row and bool(feed.shots or feed.loads)
    if has_own_ammo:
        row["ammo"] = row["key"]
    weapon = msgspec.convert(row, Weapon)
    yield Spelled(weapon, spellings)

    for suffix in ONE_SHOT_SUFFIXES if feed.one_shot_too else ():
        name = f"{weapon.name} {suffix}"
        traits = weapon.traits | {"one-shot"}
        bv = round(weapon.bv * ONE_SHOT_SHARE)
        launcher = structs.replace(weapon, key=_key(weapon.clan, name), name=name, traits=traits, ammo="", bv=bv)
        yield Spelled(launcher, [f"{spelling} {suffix}" for spelling in spellings])

    for size, shots in (feed.loads or {"": feed.shots}).items() if has_own_ammo else ():
        load = _MUNITIONS.loads[size] if size else _Load(feed.munitions)
        loaded: list[Munition] = ["standard", *load.munitions]
        for key in loaded:
            munition = _MUNITIONS.munitions[key]
            fired = msgspec.convert(row | load.fired | munition.fired, Weapon)
            name = " ".join(filter(None, (weapon.name, size, munition.label, "ammo")))
            ammo = Ammo(
                key=_key(weapon.clan, name),
                name=name,
                clan=weapon.clan,
                explosion=_damage_of_a_shot(fired) if feed.shot_explosion is None else feed.shot_explosion,
                bv=feed.ammo_bv * shots * feed.shot_kg / 1000 if feed.shot_kg else feed.ammo_bv,
                family=weapon.key,
                munition=key,
                shots=int(shots * munition.share),
                weapon=fired,
            )
            yield Spelled(ammo, spellings, tuple(size + word for word in (munition.label, *munition.also)))


def _damage_of_a_shot(weapon: Weapon) -> int:
    return weapon.damage * (weapon.rack if weapon.behavior in ("cluster", "streak") else 1)
