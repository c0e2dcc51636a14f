"""The parts of the defensive rating that every kind of unit has: armour and defensive equipment."""

from rules.classic.battle_value.offence import add_ammunition, is_defensive
from rules.classic.battle_value.working import Working
from rules.classic.design import ArmorType, ClassicDesign

ARMOR_POINT = 2.5
STRUCTURE_POINT = 1.5
MODULAR_ARMOR = 10  # points
BLUE_SHIELD = 0.2  # added to the modifiers of armour and structure
ARMOR_MODIFIER: dict[ArmorType, float] = {
    "hardened": 2,
    "reactive": 1.5,
    "reflective": 1.5,
    "ballistic-reinforced": 1.5,
    "ferro-lamellor": 1.2,
    "anti-penetrative": 1.2,
    "heat-dissipating": 1.1,
}
BAR_SHARE: dict[ArmorType, float] = {"commercial": 0.5}  # its barrier armour rating, out of 10


def blue_shield_bonus(design: ClassicDesign) -> float:
    return BLUE_SHIELD if design.mounts_with("blue-shield") else 0


def add_armor(working: Working, design: ClassicDesign, doubled: str = "") -> None:
    """A line for each worth that a point has. The armour of the location `doubled` counts twice."""
    shield = blue_shield_bonus(design)
    for (armor, harjel), points in _armor_points(design, doubled).items():
        worth = ARMOR_POINT * (ARMOR_MODIFIER.get(armor, 1) + shield) * BAR_SHARE.get(armor, 1) * (1 + harjel / 10)
        name = "Armour" if armor == "standard" else f"{armor.capitalize()} armour"
        working.add(f"{name} with HarJel" if harjel else name, points * worth, f"{points} points × {worth:g}")


def _armor_points(design: ClassicDesign, doubled: str) -> dict[tuple[ArmorType, int], int]:
    """By type of armour and the bonus of the HarJel under it."""
    modular = [design.mounts[mount].location for mount in design.mounts_with("modular-armor")]
    harjel = {design.mounts[mount].location: design.gear[mount].value for mount in design.mounts_with("harjel-repair")}
    if not (design.patchwork or harjel or doubled):
        return {(design.armor_type, 0): sum(design.armor.values()) + MODULAR_ARMOR * len(modular)}
    totals: dict[tuple[ArmorType, int], int] = {}
    for location in design.locations:
        points = design.armor.get(location, 0) + design.armor.get(f"{location}R", 0)
        points = points * (2 if location == doubled else 1) + MODULAR_ARMOR * modular.count(location)
        kind = design.armor_type_at(location), harjel.get(location, 0)
        totals[kind] = totals.get(kind, 0) + points
    return totals


def add_defensive_equipment(working: Working, design: ClassicDesign) -> None:
    weapons = [weapon for weapon in design.weapons.values() if is_defensive(weapon)]
    for weapon in weapons:
        working.add(weapon.name, weapon.bv)
    if weapons:
        add_ammunition(working, design, weapons)
    for gear in design.gear.values():
        if gear.defensive:
            working.add(gear.name, gear.bv)


def apply_defensive_factor(working: Working, modifier: int) -> None:
    working.multiply("Defensive factor", 1 + modifier / 10, f"+{modifier} to be hit")
