"""Reads MegaMek's `.blk` files of tanks, VTOLs, battle armour and conventional infantry."""

import re
from collections.abc import Callable, Iterator
from typing import Any, cast, get_args

from rules.classic.arithmetic import all_that_apply
from rules.classic.construction import connected
from rules.classic.design import ArmorMaterial, ArmorType, ClassicDesign, EngineType, Mount
from rules.classic.equipment import Gear, Sneak, Weapon, item, item_named
from rules.classic.infantry.construction import platoon_figures, squad_figures
from rules.classic.infantry.design import (
    FIELD_GUNS,
    PLATOON,
    SQUAD,
    TROOPERS,
    BattleArmorDesign,
    Coating,
    PlatoonDesign,
    Specialty,
    Transport,
    WeightClass,
)
from rules.classic.vehicle.design import BODY, HULL, ROTOR, TURRET, TURRETS, Bay, Motive, VehicleDesign, structure_of
from rules.core.errors import Unreadable
from rules.core.unit import LONGEST_NAME
from tabletop.catalog.formats.blocks import Blocks, Line
from tabletop.catalog.formats.slots import read_part
from tabletop.catalog.formats.wording import read_name, read_role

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

# MegaMek's numbers for types of armour and engine. Any other is standard.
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
ARMOR_MATERIALS: dict[int | None, ArmorMaterial] = {
    1: "ferro-fibrous",
    5: "light ferro-fibrous",
    6: "heavy ferro-fibrous",
}
PATCHWORK = 7
COATINGS: dict[int | None, Coating] = {
    31: "basic stealth",
    32: "standard stealth",
    33: "improved stealth",
    34: "basic stealth",  # the prototype, which hides as well
    35: "fire-resistant",
    36: "mimetic",
}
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
WEIGHT_CLASSES: tuple[WeightClass, ...] = ("exoskeleton", "light", "medium", "heavy", "assault")
SUIT_PLACES = {
    "la": "LA",
    "ra": "RA",
    "body": BODY,
    "tu": TURRET,
    "sswm": TROOPERS[0],
}  # a support weapon is the leader's
TRANSPORTS: dict[str, Transport] = {
    "leg": "foot",
    "motorized scuba": "foot",
    "scuba": "foot",
    "jump": "jump",
    "motorized": "motorized",
    "tracked": "tracked",
    "wheeled": "wheeled",
    "hover": "hover",
    "vtol": "vtol",
    "microcopter": "vtol",
    "microlite": "vtol",
    "submarine": "submarine",
}
UMU_MP = {"scuba": 1, "motorized scuba": 2, "submarine": 3}
SNEAK_BLOCKS: dict[str, Sneak] = {"sneakcamo": "camo", "sneakir": "ir", "sneakecm": "ecm", "dest": "dest"}
# Tactical Operations, Beast-Mounted Infantry Table. The others have 2 MP.
BEAST_MP = {"horse": 3, "coventry kangaroo": 3, "tariq": 5, "orca": 5, "branth": 6}

UNLISTED_SMALL_ARM = cast(Weapon, item("is-unlisted-small-arms"))

HEAVIEST_TANK = 100
MOST_ARMOR = 400
MOST_SUIT_ARMOR = 30
MOST_MP = 40
MOST_TROOPERS = 60
MOST_ITEMS = 300

_VEHICLE_FLAG = re.compile(r":omni|\((st|pt)\)", re.IGNORECASE)  # pod, sponson and pintle mounts
_BAY = re.compile(r"([a-z]+): ?(\d{1,4}(?:\.\d+)?)", re.ASCII)
_SHOTS = re.compile(r"shots(\d{1,3})#?", re.ASCII)
# Battle armour lists its armour, and the attacks that its hands allow, among its equipment.
_NOT_AN_ITEM = re.compile(
    r"swarm(weapon)?mek|stopswarm|legattack"
    r"|(is |clan )?ba (advanced$|fire res|mimetic|stealth|reactive|(laser )?reflec).*"
)


def read_blk(text: str) -> ClassicDesign:
    """Raises `Unreadable`, naming the line and the cause."""
    file = Blocks(text)
    line = file.line("unittype")
    if line.text.lower() not in READERS:
        raise _no_sheet(line)
    if sum(len(file.lines(name)) for name in file if name.endswith(" equipment")) > MOST_ITEMS:
        raise line.fault(f"a unit may carry at most {MOST_ITEMS} items")
    return READERS[line.text.lower()](file)


def _no_sheet(line: Line, units: str = "") -> Unreadable:
    units = units or NO_SHEET.get(line.text.lower(), f"Units of the type “{line.text[:40]}”")
    return line.fault(f"{units} have no Classic sheet; use an Alpha Strike card")


def _identity(file: Blocks) -> dict[str, Any]:
    """The fields that every design has."""
    level = file.text("type").lower()
    return {
        "complete": True,
        "chassis": read_name(*file.line("name")),
        "model": read_name(*file.line("model")) if "model" in file else "",
        "tech": "Mixed" if "mixed" in level else "Clan" if "clan" in level else "Inner Sphere",
        "year": file.number_if_any("year"),
        "role": read_role(file.text("role")),
        "mul_id": file.number_if_any("mul id:") or None,
    }


def _is_clan(file: Blocks) -> bool:
    return "clan" in file.text("type").lower()


def _mounts(file: Blocks, block: str, location: str) -> Iterator[Mount]:
    for line in file.lines(f"{block} equipment"):
        part = read_part(_VEHICLE_FLAG.sub("", line.text), _is_clan(file))
        if not (isinstance(part.item, Gear) and not part.item.hittable and part.item.effect == "none"):
            swivels = location in TURRETS or any(_VEHICLE_FLAG.findall(line.text))
            yield Mount(part.item.key, location, turret=swivels, shots=part.shots, size=part.size)


def _vehicle(file: Blocks) -> VehicleDesign:
    if file.text("motion_type").lower() in NO_SHEET:
        raise _no_sheet(file.line("motion_type"))
    motive = file.choice("motion_type", MOTIVES)
    tons = file.line("tonnage").decimal("<tonnage>", 1, 1000)
    if tons > HEAVIEST_TANK or "front right equipment" in set(file):
        raise _no_sheet(file.line("tonnage"), NO_SHEET["superheavytank"])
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
        mounts += _mounts(file, block, location)
    effects = [gear.effect for mount in mounts if isinstance(gear := mount.item, Gear)]
    patchwork = {
        location: ARMOR_TYPES.get(file.number_if_any(f"{block}_armor_type"), "standard")
        for block, location in VEHICLE_BLOCKS.items()
        if f"{block}_armor_type" in file and location in armor
    }
    is_patchwork = file.number_if_any("armor_type") == PATCHWORK
    by_hand = {"Patchwork armour": is_patchwork and not patchwork, "Supercharger failure": "supercharger" in effects}
    return VehicleDesign(
        **_identity(file),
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
        clan_built=_is_clan(file),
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


def _suit_mounts(file: Blocks, troopers: int) -> Iterator[tuple[Mount, list[str]]]:
    """Each mount, with the flags that follow its name: `BA-SRM2 Ammo:Body:Shots2#`."""
    singles = {f"trooper {number}": code for number, code in enumerate(TROOPERS[:troopers], 1)}
    for block, carrier in {"squad": "", "point": "", **singles}.items():
        for line in file.lines(f"{block} equipment"):
            name, *flags = line.text.split(":")
            if _NOT_AN_ITEM.fullmatch(name.lower()):
                continue
            flags = [flag.strip().lower() for flag in flags]
            part = read_part(name, _is_clan(file))
            place = next((code for flag, code in reversed(SUIT_PLACES.items()) if flag in flags), SQUAD)
            shots = next((int(found[1]) for flag in flags if (found := _SHOTS.fullmatch(flag))), part.shots)
            yield Mount(part.item.key, carrier or place, shots=shots if part.shots else 0), flags


def _battle_armor(file: Blocks) -> BattleArmorDesign:
    troopers = file.whole("trooper count", 1, len(TROOPERS))
    carried = list(_suit_mounts(file, troopers))
    names = {mount.item.name for mount, _ in carried}
    weight_class = WEIGHT_CLASSES[file.whole("weightclass", 0, len(WEIGHT_CLASSES) - 1)]
    motion = file.line("motion_type").text.lower()
    walk = file.whole("cruisemp", 0, MOST_MP)
    jump = file.whole("jumpingmp", 0, MOST_MP, otherwise=0) if motion != "umu" else 0
    if jump:
        jump += len(names & {"BA Jump Booster", "BA Partial Wing"})
    if "Myomer Booster" in names:
        walk += 1 if weight_class in ("heavy", "assault") else 2
    if "BA Mechanical Jump Booster" in names:
        walk, jump = walk + 1, max(jump, 1)
    return BattleArmorDesign(
        **_identity(file),
        **squad_figures(troopers, file.whole("armor", 0, MOST_SUIT_ARMOR)),
        walk=walk,
        jump=jump,
        armor_type=ARMOR_TYPES.get(file.number_if_any("armor_type"), "standard"),
        mounts=connected([mount for mount, _ in carried]),
        unautomated={"vtol": ("VTOL flight",), "umu": ("Underwater movement",)}.get(motion, ()),
        weight_class=weight_class,
        clan_built=_is_clan(file),
        quad=file.text("chassis").lower() == "quad",
        coating=COATINGS.get(file.number_if_any("armor_type"), ""),
        packs=tuple(index for index, (_, flags) in enumerate(carried) if "dwp" in flags),
        squad_support=tuple(index for index, (_, flags) in enumerate(carried) if "sswm" in flags),
        flies=motion == "vtol",
        umu=file.whole("jumpingmp", 0, MOST_MP, otherwise=0) if motion == "umu" else 0,
    )


def _small_arm(line: Line) -> Weapon:
    found = item_named(line.text)
    return found if isinstance(found, Weapon) and found.category == "infantry" else UNLISTED_SMALL_ARM


def _armor_kit(mounts: list[Mount]) -> Gear | None:
    items = (mount.item for mount in mounts)
    return next((gear for gear in items if isinstance(gear, Gear) and gear.effect == "armor-kit"), None)


def _made_to_measure(file: Blocks) -> Gear:
    """The armour of a platoon that has no kit, which the file gives figure by figure."""
    return Gear(
        key="",
        name="",
        divisor=file.line("armordivisor").decimal("<armordivisor>", 0.1, 10) if "armordivisor" in file else 1.0,
        sneak=tuple(sneak for block, sneak in SNEAK_BLOCKS.items() if block in file),
    )


def _specialties(file: Blocks) -> tuple[Specialty, ...]:
    """The file has a bit for each, in the order of `Specialty`."""
    bits = file.number_if_any("specialization") or 0
    return tuple(specialty for place, specialty in enumerate(get_args(Specialty)) if bits & 2**place)


def _platoon(file: Blocks) -> PlatoonDesign:
    rides, _, beast = file.line("motion_type").text.lower().partition(":")
    squad_size = file.whole("squad_size", 1, MOST_TROOPERS)
    guns = list(_mounts(file, "field guns", FIELD_GUNS))
    carried = list(_mounts(file, "troopers", PLATOON))
    kit = [mount for mount in carried if mount.key.lower() != "antimekgear"]
    if "armorkit" in file and not _armor_kit(kit):
        named = Mount(read_part(file.text("armorkit"), _is_clan(file)).item.key, PLATOON)
        kit += [] if named in kit else [named]
    worn = _armor_kit(kit) or _made_to_measure(file)
    arms = file.line("primary"), *file.lines("secondary")[:1]
    by_hand = {
        **{line.text[:LONGEST_NAME]: _small_arm(line) is UNLISTED_SMALL_ARM for line in arms},
        "Riding beasts": rides == "beast",
        "Field gun crews": guns,
        "Specialist training": "specialization" in file,
        "Augmentations": "augmentation" in file,
        "Armour damage divisor": "armordivisor" in file,
        "Sneak suits": any(name in file for name in SNEAK_BLOCKS),
    }
    return PlatoonDesign(
        **_identity(file),
        **platoon_figures(
            transport="beast" if rides == "beast" else file.choice("motion_type", TRANSPORTS),
            squads=file.whole("squadn", 1, MOST_TROOPERS // squad_size),
            squad_size=squad_size,
            primary=_small_arm(file.line("primary")),
            secondary=_small_arm(file.line("secondary")) if "secondary" in file else None,
            secondaries=file.whole("secondn", 0, squad_size, otherwise=0),
            equipment=guns + kit,
            encumbered=worn.encumbering or "encumberingarmor" in file,
            microlite=rides == "microlite",
            mounted_mp=BEAST_MP.get(beast.strip(), 2) if rides == "beast" else None,
        ),
        unautomated=tuple(all_that_apply(by_hand)),
        umu=UMU_MP.get(rides, 0),
        motorized_scuba=rides == "motorized scuba",
        specialties=_specialties(file),
        augmentations=tuple(line.text[:LONGEST_NAME].lower() for line in file.lines("augmentation")[:MOST_ITEMS]),
        armor_divisor=float(worn.divisor),
        sneak=worn.sneak,
        anti_mech_kit=any(mount.key.lower() == "antimekgear" for mount in carried)
        or file.text("antimek") not in ("", "8"),
    )


READERS: dict[str, Callable[[Blocks], ClassicDesign]] = {
    "tank": _vehicle,
    "vtol": _vehicle,
    "battlearmor": _battle_armor,
    "infantry": _platoon,
}
