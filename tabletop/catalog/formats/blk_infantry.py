"""Reads the blocks of battle armour and conventional infantry."""

import re
from collections.abc import Iterator
from typing import NamedTuple, cast, get_args

from rules.classic.arithmetic import all_that_apply
from rules.classic.construction import connected
from rules.classic.design import Mount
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
from rules.classic.vehicle.design import BODY, TURRET
from rules.core.unit import LONGEST_NAME
from tabletop.catalog.formats.blk_common import ARMOR_TYPES, MOST_ITEMS, MOST_MP, identity, is_clan, read_mounts
from tabletop.catalog.formats.blocks import Blocks, Line
from tabletop.catalog.formats.slots import read_part

COATINGS: dict[int | None, Coating] = {
    31: "basic stealth",
    32: "standard stealth",
    33: "improved stealth",
    34: "basic stealth",  # the prototype, which hides as well
    35: "fire-resistant",
    36: "mimetic",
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

MOST_SUIT_ARMOR = 30
MOST_TROOPERS = 60

_SHOTS = re.compile(r"shots(\d{1,3})#?", re.ASCII)
# Battle armour lists its armour, and the attacks that its hands allow, among its equipment.
_NOT_AN_ITEM = re.compile(
    r"swarm(weapon)?mek|stopswarm|legattack"
    r"|(is |clan )?ba (advanced$|fire res|mimetic|stealth|reactive|(laser )?reflec).*"
)


class _Carried(NamedTuple):
    mount: Mount
    flags: list[str]  # that follow its name: `BA-SRM2 Ammo:Body:Shots2#`
    lines_before: int  # in its block, that are no mounts


def _suit_mounts(file: Blocks, troopers: int) -> Iterator[_Carried]:
    singles = {f"trooper {number}": code for number, code in enumerate(TROOPERS[:troopers], 1)}
    for block, carrier in {"squad": "", "point": "", **singles}.items():
        passed_over = 0
        for line in file.lines(f"{block} equipment"):
            name, *flags = line.text.split(":")
            if _NOT_AN_ITEM.fullmatch(name.lower()):
                passed_over += 1
                continue
            flags = [flag.strip().lower() for flag in flags]
            part = read_part(name, is_clan(file))
            place = next((code for flag, code in reversed(SUIT_PLACES.items()) if flag in flags), SQUAD)
            shots = next((int(found[1]) for flag in flags if (found := _SHOTS.fullmatch(flag))), part.shots)
            yield _Carried(Mount(part.item.key, carrier or place, shots=shots if part.shots else 0), flags, passed_over)


def read_battle_armor(file: Blocks) -> BattleArmorDesign:
    troopers = file.whole("trooper count", 1, len(TROOPERS))
    carried = list(_suit_mounts(file, troopers))
    names = {each.mount.item.name for each in carried}
    weight_class = WEIGHT_CLASSES[file.whole("weightclass", 0, len(WEIGHT_CLASSES) - 1)]
    motion = file.line("motion_type").text.lower()
    walk = file.whole("cruisemp", 0, MOST_MP)
    jump = file.whole("jumpingmp", 0, MOST_MP, otherwise=0) if motion != "umu" else 0
    if jump:
        jump += len(names & {"BA Jump Booster", "BA Partial Wing"})
    if "Myomer Booster" in names:
        walk += 1 if weight_class in ("heavy", "assault") else 2
    elif "BA Mechanical Jump Booster" in names:
        walk += 1
    if "BA Mechanical Jump Booster" in names:
        jump = max(jump, 1)
    return BattleArmorDesign(
        **identity(file),
        **squad_figures(troopers, file.whole("armor", 0, MOST_SUIT_ARMOR)),
        walk=walk,
        jump=jump,
        armor_type=ARMOR_TYPES.get(file.number_if_any("armor_type"), "standard"),
        mounts=connected([each.mount for each in carried]),
        unautomated={"vtol": ("VTOL flight",), "umu": ("Underwater movement",)}.get(motion, ()),
        weight_class=weight_class,
        clan_built=is_clan(file),
        quad=file.text("chassis").lower() == "quad",
        coating=COATINGS.get(file.number_if_any("armor_type"), ""),
        packs=tuple(index for index, each in enumerate(carried) if "dwp" in each.flags),
        squad_support=tuple(index for index, each in enumerate(carried) if "sswm" in each.flags),
        lines_before=tuple(
            (index, each.lines_before) for index, each in enumerate(carried) if each.mount.shots and each.lines_before
        ),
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


def _specialties(file: Blocks, dives: bool) -> tuple[Specialty, ...]:
    """The file has a bit for each, in the order of `Specialty`."""
    bits = file.number_if_any("specialization") or 0
    listed = [specialty for place, specialty in enumerate(get_args(Specialty)) if bits & 2**place]
    return (*listed, "scuba") if dives and "scuba" not in listed else tuple(listed)


def read_platoon(file: Blocks) -> PlatoonDesign:
    rides, _, beast = file.line("motion_type").text.lower().partition(":")
    squad_size = file.whole("squad_size", 1, MOST_TROOPERS)
    guns = list(read_mounts(file, "field guns", FIELD_GUNS))
    carried = list(read_mounts(file, "troopers", PLATOON))
    kit = [mount for mount in carried if mount.key.lower() != "antimekgear"]
    if "armorkit" in file and not _armor_kit(kit):
        named = Mount(read_part(file.text("armorkit"), is_clan(file)).item.key, PLATOON)
        kit += [] if named in kit else [named]
    worn = _armor_kit(kit) or _made_to_measure(file)
    arms = file.line("primary"), *file.lines("secondary")[:1]
    unlisted = {line.text[:LONGEST_NAME]: _small_arm(line) is UNLISTED_SMALL_ARM for line in arms}
    by_hand = {
        **unlisted,
        "Riding beasts": rides == "beast",
        "Field gun crews": guns,
        "Specialist training": "specialization" in file,
        "Augmentations": "augmentation" in file,
        "Armour damage divisor": "armordivisor" in file,
        "Sneak suits": any(name in file for name in SNEAK_BLOCKS),
    }
    return PlatoonDesign(
        **identity(file),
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
        unlisted=tuple(all_that_apply(unlisted)),
        umu=UMU_MP.get(rides, 0),
        motorized_scuba=rides == "motorized scuba",
        specialties=_specialties(file, dives=rides in UMU_MP),
        augmentations=tuple(line.text[:LONGEST_NAME].lower() for line in file.lines("augmentation")[:MOST_ITEMS]),
        armor_divisor=float(worn.divisor),
        sneak=worn.sneak,
        anti_mech_kit=any(mount.key.lower() == "antimekgear" for mount in carried)
        or file.text("antimek") not in ("", "8"),
    )
