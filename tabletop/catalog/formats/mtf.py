"""Reads MegaMek's `.mtf` 'Mech files, in the old dialect and the new."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TypeVar

from msgspec import structs

from rules.classic.construction import STRUCTURE, UNAUTOMATED, structure_of
from rules.classic.design import (
    LOCATION_NAMES,
    LOCATIONS,
    ArmorMaterial,
    ArmorType,
    CockpitType,
    Config,
    Conversion,
    EngineType,
    GyroType,
    MechDesign,
    Mount,
    MyomerType,
    Slot,
    StructureMaterial,
    StructureType,
    slot_count,
)
from rules.classic.equipment import Gear, item, item_named
from rules.core.errors import Unreadable
from rules.core.unit import LONGEST_NAME
from tabletop.catalog.formats.quirks import read_quirks, weapon_in_slot
from tabletop.catalog.formats.slots import JUMP_BOOSTER, place_on_sheet, read_slots
from tabletop.catalog.formats.wording import read_level, read_name, read_role

Choice = TypeVar("Choice")

# A type is the first of its table whose word is in the line. With none of them it is standard.
ARMOR_TYPES: dict[str, ArmorType] = {
    "hardened": "hardened",
    "lamellor": "ferro-lamellor",
    "reflective": "reflective",
    "reactive": "reactive",
    "ballistic": "ballistic-reinforced",
    "stealth": "stealth",
    "commercial": "commercial",
    "impact": "impact-resistant",
    "penetrative": "anti-penetrative",
    "dissipating": "heat-dissipating",
}
ARMOR_MATERIALS: dict[str, ArmorMaterial] = {
    "light ferro": "light ferro-fibrous",
    "heavy ferro": "heavy ferro-fibrous",
    "fibrous": "ferro-fibrous",
    "primitive": "primitive",
    "heavy industrial": "heavy industrial",
    "industrial": "industrial",
}
STRUCTURE_MATERIALS: dict[str, StructureMaterial] = {"endo-composite": "endo-composite", "endo": "endo steel"}
STRUCTURE_TYPES: dict[str, StructureType] = {
    "endo": "standard",
    "reinforced": "reinforced",
    "composite": "composite",
    "industrial": "industrial",
}
ENGINES: dict[str, EngineType] = {
    "xxl": "xxl",
    "xl": "xl",
    "light": "light",
    "compact": "compact",
    "ice": "ice",
    "i.c.e": "ice",
    "fuel": "fuel-cell",
    "fission": "fission",
}
GYROS: dict[str, GyroType] = {
    "xl": "xl",
    "compact": "compact",
    "superheavy": "superheavy",
    "heavy": "heavy-duty",
    "none": "none",
}
COCKPITS: dict[str, CockpitType] = {
    "torso": "torso",
    "console": "command-console",
    "small": "small",
    "primitive industrial cockpit (a": "primitive",  # with advanced fire control: "(AFC)" or "(Adv. FCS)"
    "afc": "standard",
    "adv. fcs": "standard",
    "industrial": "industrial",
    "primitive": "primitive",
    "interface": "interface",
    "tripod": "tripod",
    "superheavy": "superheavy",
}
MYOMERS: dict[str, MyomerType] = {"industrial": "industrial-tsm", "triple": "tsm", "tsm": "tsm"}
CONFIGS: dict[str, Config] = {"quad": "quad", "tripod": "tripod", "biped": "biped", "lam": "biped"}
CONVERSIONS: dict[str, Conversion] = {"lam": "LAM", "quadvee": "QuadVee"}
TECH_BASES = {"mixed": "Mixed", "clan": "Clan"}
TYPED_LINES: dict[str, Mapping[str, str]] = {
    "armor": ARMOR_TYPES,
    "structure": STRUCTURE_TYPES,
    "cockpit": COCKPITS,
    "gyro": GYROS,
    "myomer": MYOMERS,
}
PLAYS_AS_STANDARD = ("standard", "ferro", "primitive", "industrial", "patchwork", "quadvee", "masc", "super-cooled")

BLOCKS = {LOCATION_NAMES[code].replace("centre", "center"): code for codes in LOCATIONS.values() for code in codes}
ARMOR_KEYS = {code: f"{code.lower()} armor" for code in BLOCKS.values()}
REAR_KEYS = {"CTR": "rtc armor", "RTR": "rtr armor", "LTR": "rtl armor"}
AS_ON_A_BIPED = {"FRL": "RA", "FLL": "LA", "RRL": "RL", "RLL": "LL"}  # how old files name a quad's legs
ON_A_QUAD = {old: leg for leg, old in AS_ON_A_BIPED.items()}
TSM_SLOT = Slot(filler="Triple-Strength Myomer")
MOST_ARMOR = 200  # the heaviest 'Mech's centre torso carries 120
MOST_MP = 40
MOST_SINKS = 200
LONGEST_SLOT = 200

_LEADING_NUMBER = re.compile(r"\d{1,9}(?:\.0*)?(?![\d.,])", re.ASCII)
_CLAN_NAME = re.compile(r"(.+?) ?\((.+)\)")


class _File:
    """The values and the blocks of slots in a file, each with the number of its line."""

    def __init__(self, text: str) -> None:
        self.values: dict[str, tuple[str, int]] = {}
        self.blocks: dict[str, tuple[list[str], int]] = {}
        self.slotless: list[str] = []  # the names of gear that fills no slot
        self.quirks: dict[str, list[str]] = {"quirk": [], "weaponquirk": []}
        self.bare: list[tuple[str, int]] = []  # lines with no key, where the old dialect has chassis and model
        block: list[str] | None = None
        lines = text.splitlines()
        self.last_line = max(len(lines), 1)
        for number, line in enumerate(map(str.strip, lines), 1):
            if not line or line[0] == "#":
                continue
            if ":" not in line:
                if block is not None:
                    block.append(line)
                elif len(self.values) <= 1:
                    self.bare.append((line, number))
                continue
            key, _, value = line.partition(":")
            key = key.rstrip().lower()
            if block is not None and (key == "commsgear" or value[:5].lower() in ("size:", "shots")):
                block.append(line)
            elif key in BLOCKS:
                block = []
                self.blocks[BLOCKS[key]] = block, number
            elif key in self.quirks:
                block = None
                self.quirks[key].append(value)
            elif key in ("nocrit", "heat sink kit"):
                block = None
                self.slotless.append(value.partition(":")[0][:LONGEST_NAME])
            else:
                block = None
                self.values.setdefault(key, (value.strip(), number))

    def text(self, key: str) -> str:
        return self.values.get(key, ("", 0))[0]

    def line(self, key: str) -> tuple[str, int]:
        if key not in self.values:
            raise _fault(self.last_line, f"the file ends without a “{key}:” line")
        return self.values[key]

    def number(self, key: str, most: int) -> int:
        value, line = self.line(key)
        value = value.rpartition(":")[2].strip()  # patchwork armour gives its type first
        found = _leading_number(value[:40])
        if found is None or found > most:
            raise _fault(line, f"“{key}” must be a whole number from 0 to {most}, not “{value[:40]}”")
        return found

    def number_if_any(self, key: str) -> int | None:
        return _leading_number(self.text(key)[:40])

    def choice(self, key: str, choices: Mapping[str, Choice], otherwise: Choice) -> Choice:
        return chosen(self.text(key), choices, otherwise)


@lru_cache(maxsize=1024)
def _leading_number(text: str) -> int | None:
    found = _LEADING_NUMBER.match(text)
    return int(float(found[0])) if found else None


def chosen(text: str, choices: Mapping[str, Choice], otherwise: Choice) -> Choice:
    """The first choice whose word is in the text."""
    text = text.lower()
    for word, choice in choices.items():
        if word in text:
            return choice
    return otherwise


def _fault(line: int, cause: str) -> Unreadable:
    return Unreadable(f"line {line}: {cause}")


def read_mtf(text: str) -> MechDesign:
    """Raises `Unreadable`, naming the line and the cause."""
    file = _File(text)
    chassis, clan_name, model = _names(file)
    layout, line = file.line("config")
    config = file.choice("config", CONFIGS, None)
    if config is None:
        raise _fault(line, f"“{layout[:40]}” is not a biped, quad, tripod, LAM or QuadVee")
    tons = file.number("mass", max(STRUCTURE))
    if tons not in STRUCTURE:
        raise _fault(file.line("mass")[1], f"a 'Mech weighs 10 to 200 tons in steps of 5, not {tons}")

    tech = file.choice("techbase", TECH_BASES, "Inner Sphere")
    armor_keys = _armor_keys(file, config)
    armor_type: ArmorType = file.choice("armor", ARMOR_TYPES, "standard")
    names = _slot_names(file, config)
    slots, mounts = read_slots(names, tech == "Clan", tons > 100)

    def weapon_at(location: str, index: int) -> int | None:
        code = ON_A_QUAD.get(location, location) if config == "quad" else location
        place = place_on_sheet(code, names.get(code, ()), index, tech == "Clan")
        return None if place is None else weapon_in_slot(slots, mounts, code, place)

    _check_systems(file, slots)
    structure_type: StructureType = file.choice("structure", STRUCTURE_TYPES, "standard")
    sinks = file.text("heat sinks").lower()
    has_tsm = any(TSM_SLOT in location for location in slots.values())
    myomer: MyomerType = file.choice("myomer", MYOMERS, "tsm" if has_tsm else "standard")
    engine: EngineType = file.choice("engine", ENGINES, "standard")
    cockpit: CockpitType = file.choice("cockpit", COCKPITS, "standard")
    converts: Conversion = file.choice("config", CONVERSIONS, "")
    patchwork: dict[str, ArmorType] = {
        location: file.choice(key, ARMOR_TYPES, "standard")
        for location in LOCATIONS[config]
        if ":" in file.text(key := armor_keys[location])
    }
    unlisted = tuple(dict.fromkeys(_unknown_types(file)))
    return MechDesign(
        complete=True,
        chassis=chassis,
        model=model,
        clan_name=clan_name,
        tons=float(tons),
        tech=tech,
        year=file.number_if_any("era"),
        role=read_role(file.text("role")),
        level=read_level(file.text("rules level")),
        mul_id=file.number_if_any("mul id") or None,
        walk=file.number("walk mp", MOST_MP),
        jump=_jumping_mp(file, mounts),
        armor={location: file.number(key, MOST_ARMOR) for location, key in armor_keys.items()},
        structure=structure_of(tons, config),
        armor_type=armor_type,
        armor_material=file.choice("armor", ARMOR_MATERIALS, ""),
        patchwork=patchwork,
        mounts=_with_booster_mp(file, mounts),
        unautomated=(
            *(UNAUTOMATED[part] for part in (converts, cockpit) if part in UNAUTOMATED),
            *unlisted,
        ),
        unlisted=unlisted,
        quirks=read_quirks(file.quirks["quirk"], file.quirks["weaponquirk"], weapon_at),
        config=config,
        converts=converts,
        bimodal="bimodal" in file.text("lam").lower(),
        wheeled="wheel" in file.text("motive").lower(),
        omni="omni" in layout.lower(),
        engine=engine,
        engine_rating=file.number_if_any("engine") or 0,
        gyro=file.choice("gyro", GYROS, "standard"),
        cockpit=cockpit,
        primitive_controls=cockpit == "industrial" and "primitive" in file.text("cockpit").lower(),
        small_console=cockpit == "command-console" and "small" in file.text("cockpit").lower(),
        myomer=myomer,
        structure_type=structure_type,
        structure_material=file.choice("structure", STRUCTURE_MATERIALS, ""),
        heat_sinks=file.number("heat sinks", MOST_SINKS),
        double_sinks="double" in sinks or "laser" in sinks,
        laser_sinks="laser" in sinks or any(mount.key == "clan-laser-heat-sink" for mount in mounts),
        clan_case="clan" in file.text("techbase").lower(),
        fittings=_fittings(file),
        slots=slots,
    )


def _jumping_mp(file: _File, mounts: tuple[Mount, ...]) -> int:
    """A point for each jet. The file's figure, which may be that of its UMUs, stands only for a jump booster."""
    stated = file.number("jump mp", MOST_MP) if "jump mp" in file.values else 0
    keys = [mount.key for mount in mounts]
    jets = sum(map(_is_jump_jet, keys))
    return jets or (stated if JUMP_BOOSTER in keys else 0)


@lru_cache(maxsize=1024)
def _is_jump_jet(key: str) -> bool:
    gear = item(key)
    return isinstance(gear, Gear) and gear.effect in ("jump-jet", "improved-jump-jet")


def _with_booster_mp(file: _File, mounts: tuple[Mount, ...]) -> tuple[Mount, ...]:
    """A mechanical jump booster whose slots give no size has the file's jumping MP."""
    for index, mount in enumerate(mounts):
        if mount.key == JUMP_BOOSTER and not mount.size:
            sized = structs.replace(mount, size=float(file.number_if_any("jump mp") or 0))
            return (*mounts[:index], sized, *mounts[index + 1 :])
    return mounts


def _fittings(file: _File) -> tuple[str, ...]:
    """Files list armour and structure here too, which other lines give."""
    found = (item_named(name) for name in dict.fromkeys(file.slotless))
    return tuple(gear.key for gear in found if isinstance(gear, Gear) and gear.hittable)


def _unknown_types(file: _File) -> Iterator[str]:
    for key in TYPED_LINES:
        value = file.text(key)[:LONGEST_NAME]
        if value and not _is_known(key, value):
            yield f"{value} ({key.replace('armor', 'armour')})"
    for key in ARMOR_KEYS.values():
        patch = file.text(key).rpartition(":")[0][:LONGEST_NAME]
        if patch and not _is_known("armor", patch):
            yield f"{patch} (armour)"


@lru_cache(maxsize=256)
def _is_known(key: str, value: str) -> bool:
    return any(word in value.lower() for word in (*PLAYS_AS_STANDARD, *TYPED_LINES[key]))


def _names(file: _File) -> tuple[str, str, str]:
    """Chassis, Clan name and model."""
    if "chassis" in file.values:
        lines = [file.values["chassis"], file.values.get("model", ("", 0))]
    elif file.bare and file.values.keys() & {"version", "config"}:
        lines = [*file.bare, ("", 0)][:2]
    else:
        raise _fault(1, "this is not a 'Mech file: it has neither “chassis:” nor “Version:” and a name")
    lines.append(file.values.get("clanname", ("", 0)))
    chassis, model, clan_name = (read_name(*line) for line in lines)
    if not chassis:
        raise _fault(lines[0][1], "the chassis has no name")
    if not clan_name and (both := _CLAN_NAME.fullmatch(chassis)):
        chassis, clan_name = both.groups()
    return chassis, clan_name, model


def _armor_keys(file: _File, config: Config) -> dict[str, str]:
    keys = {location: ARMOR_KEYS[location] for location in LOCATIONS[config]}
    if config == "quad":
        for leg, old in AS_ON_A_BIPED.items():
            if keys[leg] not in file.values and ARMOR_KEYS[old] in file.values:
                keys[leg] = ARMOR_KEYS[old]
    return keys | REAR_KEYS


def _slot_names(file: _File, config: Config) -> dict[str, list[str]]:
    names = {}
    for location in LOCATIONS[config]:
        block = file.blocks.get(location) or file.blocks.get(AS_ON_A_BIPED.get(location, ""))
        if block is None:
            raise _fault(file.last_line, f"the file ends without the slots of the {LOCATION_NAMES[location]}")
        lines, start = block
        size = slot_count(location)
        is_cut_short = len(lines) < size and start == max(other for _, other in file.blocks.values())
        if is_cut_short or not lines:
            raise _fault(start, f"the {LOCATION_NAMES[location]} lists {len(lines)} of its {size} slots")
        names[location] = lines[:size]
        if max(map(len, names[location])) > LONGEST_SLOT:
            raise _fault(start, f"a slot of the {LOCATION_NAMES[location]} has over {LONGEST_SLOT} characters")
    return names


def _check_systems(file: _File, slots: dict[str, tuple[Slot, ...]]) -> None:
    systems = {slot.system for location in ("HD", "CT") for slot in slots[location]}
    for system, location in (("engine", "CT"), ("cockpit", "HD")):
        if system not in systems:
            raise _fault(file.blocks[location][1], f"the {LOCATION_NAMES[location]} has no {system}")
