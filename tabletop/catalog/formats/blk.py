"""Reads MegaMek's `.blk` files of tanks, VTOLs, battle armour and conventional infantry."""

import re
from collections.abc import Callable
from functools import partial

from msgspec import structs

from rules.classic.arithmetic import all_that_apply
from rules.classic.construction import connected
from rules.classic.design import ArmorMaterial, ClassicDesign, EngineType, Mount
from rules.classic.equipment import Gear
from rules.classic.vehicle.design import BODY, HULL, ROTOR, TURRET, TURRETS, Bay, Motive, VehicleDesign, structure_of
from rules.core.errors import Unreadable
from tabletop.catalog.formats.blk_common import ARMOR_TYPES, MOST_ITEMS, MOST_MP, identity, is_clan, key_in, read_mounts
from tabletop.catalog.formats.blk_infantry import read_battle_armor, read_platoon
from tabletop.catalog.formats.blocks import Blocks, Line
from tabletop.catalog.formats.quirks import read_quirks

NO_SHEET = {  # by unit type or motion type
    "aero": "Aerospace fighters",
    "aerospacefighter": "Aerospace fighters",
    "convfighter": "Conventional fighters",
    "fixedwingsupport": "Fixed-wing support vehicles",
    "smallcraft": "Small craft",
    "dropship": "DropShips",
    "jumpship": "JumpShips",
    "warship": "WarShips",
    "spacestation": "Space stations",
    "protomek": "ProtoMechs",
    "protomech": "ProtoMechs",
    "supporttank": "Support vehicles",
    "largesupporttank": "Large support vehicles",
    "supportvtol": "Support VTOLs",
    "gunemplacement": "Gun emplacements",
    "handheldweapon": "Handheld weapons",
    "superheavytank": "Superheavy tanks",
    "naval": "Naval vessels",
    "hydrofoil": "Hydrofoils",
    "submarine": "Submarines",
}

ARMOR_MATERIALS: dict[int | None, ArmorMaterial] = {
    1: "ferro-fibrous",
    5: "light ferro-fibrous",
    6: "heavy ferro-fibrous",
}
PATCHWORK = 7
ENGINES: dict[int | None, EngineType] = {
    1: "ice",
    2: "xl",
    3: "xxl",
    4: "light",
    5: "compact",
    6: "fuel-cell",
    7: "fission",
    8: "none",
}

MOTIVES: dict[str, Motive] = {
    "tracked": "tracked",
    "wheeled": "wheeled",
    "hover": "hover",
    "wige": "wige",
    "vtol": "vtol",
}
VEHICLE_BLOCKS = {
    "front": "FR",
    "right": "RS",
    "left": "LS",
    "rear": "RR",
    "rotor": "RO",
    "turret": "TU",
    "rear turret": "TU",
    "front turret": "FT",
    "body": BODY,
}
BAYS: dict[str, Bay] = {
    "troopspace": "troops",
    "infantrybay": "troops",
    "cargobay": "cargo",
    "insulatedcargobay": "cargo",
    "refrigeratedcargobay": "cargo",
    "liquidcargobay": "cargo",
    "livestockcargobay": "cargo",
    "mekbay": "mechs",
    "mechbay": "mechs",
    "asfbay": "fighters",
    "protomekbay": "protomechs",
    "protomechbay": "protomechs",
    "smallcraftbay": "small craft",
    "lightvehiclebay": "light vehicles",
    "heavyvehiclebay": "heavy vehicles",
}
HEAVIEST_TANK = 100
MOST_ARMOR = 400

_BAY = re.compile(r"([a-z]+): ?(\d{1,4}(?:\.\d+)?)", re.ASCII)


class NotPlayed(Unreadable):
    """The file may be sound, but Classic has no sheet for units of its type."""

    def __init__(self, line: Line, units: str = "") -> None:
        self.units = units or NO_SHEET.get(line.text.lower(), f"Units of the type “{line.text[:40]}”")
        super().__init__(f"line {line.number}: {self.units} have no Classic sheet; use an Alpha Strike card")


def read_blk(text: str) -> ClassicDesign:
    """Raises `Unreadable`, naming the line and the cause."""
    file = Blocks(text)
    line = file.line("unittype")
    if line.text.lower() not in READERS:
        raise NotPlayed(line)
    if sum(len(file.lines(name)) for name in file if name.endswith(" equipment")) > MOST_ITEMS:
        raise line.fault(f"a unit may carry at most {MOST_ITEMS} items")
    design = READERS[line.text.lower()](file)
    of_unit, of_weapons = ([line.text for line in file.lines(name)] for name in ("quirks", "weaponquirks"))
    if not (of_unit or of_weapons):
        return design
    return structs.replace(design, quirks=read_quirks(of_unit, of_weapons, partial(_weapon_at, file, design)))


def _weapon_at(file: Blocks, design: ClassicDesign, location: str, index: int) -> int | None:
    """Not every line of a block is a mount, so the weapon is found by its place among those like it."""
    blocks = [block for block, code in VEHICLE_BLOCKS.items() if code == location] or [location.lower()]
    lines = [line for block in blocks for line in file.lines(f"{block} equipment")]
    if index >= len(lines):
        return None
    keys = [key_in(file, line) for line in lines[: index + 1]]
    is_squad = location not in design.locations and location != BODY
    alike = [
        mount
        for mount, weapon in design.weapons.items()
        if weapon.key == keys[-1] and (is_squad or design.mounts[mount].location == location)
    ]
    place = keys.count(keys[-1]) - 1
    return alike[place] if place < len(alike) else None


def _vehicle(file: Blocks) -> VehicleDesign:
    if file.text("motion_type").lower() in NO_SHEET:
        raise NotPlayed(file.line("motion_type"))
    motive = file.choice("motion_type", MOTIVES)
    tons = file.line("tonnage").decimal("<tonnage>", 1, 1000)
    if tons > HEAVIEST_TANK or "front right equipment" in set(file):
        raise NotPlayed(file.line("tonnage"), NO_SHEET["superheavytank"])
    always = (*HULL, ROTOR) if motive == "vtol" else HULL
    possible = (*always, TURRET) if motive == "vtol" else (*always, *TURRETS)
    figures = file.lines("armor")
    if not len(always) <= len(figures) <= len(possible):
        raise file.line("armor").fault(
            f"<armor> must list {len(always)} to {len(possible)} figures, not {len(figures)}"
        )
    armor = {code: line.whole("armour", 0, MOST_ARMOR) for code, line in zip(possible, figures, strict=False)}
    mounts: list[Mount] = []
    for block, location in VEHICLE_BLOCKS.items():
        if f"{block} equipment" in file and location not in (*armor, BODY):
            raise file.line(f"{block} equipment").fault(
                f"the {block} holds equipment, but <armor> has no figure for it"
            )
        mounts += read_mounts(file, block, location)
    effects = [gear.effect for mount in mounts if isinstance(gear := mount.item, Gear)]
    patchwork = {
        location: ARMOR_TYPES.get(file.number_if_any(f"{block}_armor_type"), "standard")
        for block, location in VEHICLE_BLOCKS.items()
        if f"{block}_armor_type" in file and location in armor
    }
    is_patchwork = file.number_if_any("armor_type") == PATCHWORK
    by_hand = {"Patchwork armour": is_patchwork and not patchwork, "Supercharger failure": "supercharger" in effects}
    return VehicleDesign(
        **identity(file),
        tons=tons,
        walk=file.whole("cruisemp", 0, MOST_MP),
        jump=effects.count("jump-jet"),
        armor=armor,
        structure=structure_of(tons, tuple(armor)),
        armor_type=ARMOR_TYPES.get(file.number_if_any("armor_type"), "standard"),
        armor_material=ARMOR_MATERIALS.get(file.number_if_any("armor_type"), ""),
        patchwork=patchwork if is_patchwork else {},
        mounts=connected(mounts),
        unautomated=tuple(all_that_apply(by_hand)),
        motive=motive,
        engine=ENGINES.get(file.number_if_any("engine_type"), "standard"),
        carries_cargo="transporters" in file or any(mount.item.name.startswith("Cargo") for mount in mounts),
        bays=_bays(file),
        clan_built=is_clan(file),
        omni="omni" in file,
        trailer="trailer" in file,
    )


def _bays(file: Blocks) -> dict[Bay, float]:
    """A line gives the kind and the size, and may go on with doors: `cargobay:6.0:0:1`."""
    bays: dict[Bay, float] = {}
    for line in file.lines("transporters")[:MOST_ITEMS]:
        found = _BAY.match(line.text.lower())
        if found and found[1] in BAYS:
            bays[BAYS[found[1]]] = bays.get(BAYS[found[1]], 0) + float(found[2])
    return bays


READERS: dict[str, Callable[[Blocks], ClassicDesign]] = {
    "tank": _vehicle,
    "vtol": _vehicle,
    "battlearmor": read_battle_armor,
    "infantry": read_platoon,
}
