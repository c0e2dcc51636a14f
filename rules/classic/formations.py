"""A Classic design as a formation's requirements see it."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from rules.classic.design import ClassicDesign
from rules.classic.equipment import Weapon
from rules.classic.infantry.design import TROOPERS, BattleArmorDesign, PlatoonDesign
from rules.classic.support.design import AssetDesign
from rules.classic.vehicle.design import VehicleDesign
from rules.core.formations.members import Family, Gear, Member

WEIGHT_CLASSES = ("Light", "Medium", "Heavy", "Assault")
WEIGHT_STEPS = (40, 60, 80)  # the tonnage at which medium, heavy and assault begin
FARTHEST = 18  # hexes at which any type of formation asks for damage
ASSET_FAMILIES: dict[str, Family] = {"infantry": "infantry", "battle-armor": "battle armour"}
MOST_SHOTS = {"ultra": 2, "rotary": 6}
FIRES_A_RACK = ("cluster", "streak", "hag")

_AUTOCANNON = re.compile(r"AC/|-X AC")
_STANDARD_OR_LBX = re.compile(r"^AC/|-X AC")


def member_of(design: ClassicDesign, gunnery: int) -> Member:
    weight = weight_class(design.tons)
    movement = f"Walk {design.walk}, Jump {design.jump}" if design.jump else f"Walk {design.walk}"
    return Member(
        name=design.name,
        chassis=design.chassis,
        role=design.role,
        family=_family(design),
        weight=weight,
        move=design.walk,
        jump=design.jump,
        armor=sum(design.armor.values()),
        damage=tuple(_damage_at(design, hexes) for hexes in range(1, FARTHEST + 1)),
        gear=frozenset(_gear(design)),
        weapons=tuple(dict.fromkeys(weapon.name for weapon in design.weapons.values() if not weapon.is_defensive)),
        gunnery=gunnery,
        summary=f"{WEIGHT_CLASSES[weight - 1]} · {movement}",
    )


def weight_class(tons: float) -> int:
    """From 1 for light to 4 for assault."""
    return 1 + bisect_right(WEIGHT_STEPS, tons)


def _family(design: ClassicDesign) -> Family:
    if design.is_objective:
        return "vehicle"
    if isinstance(design, AssetDesign):
        return "vtol" if design.card.mode == "vtol" else ASSET_FAMILIES.get(design.card.asset_type, "vehicle")
    if isinstance(design, VehicleDesign):
        return "vtol" if design.flies else "vehicle"
    if isinstance(design, BattleArmorDesign):
        return "battle armour"
    return "infantry" if isinstance(design, PlatoonDesign) else "mech"


def _damage_at(design: ClassicDesign, hexes: int) -> float:
    """Every weapon that reaches, with its best ammunition, and every missile hitting."""
    total = 0.0
    for mount, weapon in design.weapons.items():
        loaded = [design.bins[index].weapon for index in design.bins_for(weapon)] or [weapon]
        most = max(_most_damage(figures, hexes) for figures in loaded)
        if isinstance(design, PlatoonDesign) and weapon.category == "infantry":
            most = float(design.troopers * design.trooper_damage) if mount == 0 and hexes <= weapon.ranges[-1] else 0
        elif isinstance(design, BattleArmorDesign) and _is_on_every_trooper(design, mount):
            most *= len(design.locations)
        total += most
    return total


def _is_on_every_trooper(design: BattleArmorDesign, mount: int) -> bool:
    return design.mounts[mount].location not in TROOPERS and mount not in design.squad_support


def _most_damage(weapon: Weapon, hexes: int) -> float:
    bracket = next((place for place, reach in enumerate(weapon.ranges) if hexes <= reach), None)
    if bracket is None or weapon.is_defensive or weapon.behavior == "array":
        return 0
    damage = weapon.damage_by_range[bracket] if weapon.damage_by_range else weapon.damage
    return damage * (weapon.rack if weapon.behavior in FIRES_A_RACK else MOST_SHOTS.get(weapon.behavior, 1))


def _gear(design: ClassicDesign) -> Iterator[Gear]:
    for weapon in design.weapons.values():
        if _AUTOCANNON.search(weapon.name):
            yield "autocannon"
        if _STANDARD_OR_LBX.search(weapon.name):
            yield "anti-air"
        if weapon.category == "artillery":
            yield from ("artillery", "anti-air", "indirect")
        if "indirect" in weapon.traits:
            yield "indirect"
        if weapon.traits & {"lrm", "srm"} or weapon.behavior == "streak":
            yield "missiles"
        if weapon.behavior == "tag":
            yield "electronics"
    if any(quirk.key == "anti_air" for quirk in design.quirks):
        yield "anti-air"
    if any(gear.effect in ("ecm", "angel-ecm", "nova", "probe") for gear in design.gear.values()):
        yield "electronics"
