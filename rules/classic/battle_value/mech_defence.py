"""A 'Mech's defensive rating."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.classic.battle_value import defence
from rules.classic.battle_value.mech_movement import Pace
from rules.classic.battle_value.mech_offence import PHYSICAL_WEAPONS, physical_weapon_value
from rules.classic.battle_value.movement import best_modifier, movement_modifier
from rules.classic.battle_value.working import Working
from rules.classic.design import GyroType, MechDesign, StructureType

STRUCTURE_MODIFIER: dict[StructureType, float] = {"standard": 1, "industrial": 0.5, "composite": 0.5, "reinforced": 2}
ENGINE_MODIFIER = (1, 0.825, 0.75, 0.5, 0.5, 0.5, 0.25)  # by the engine's slots in one side torso
GYRO_MODIFIER: dict[GyroType, float] = {"heavy-duty": 1, "none": 0}
STANDARD_GYRO = 0.5
ARMORED_SHARE = 0.05  # of an item's value, for each of its slots that is armoured
ARMORED_SLOT = 5  # where the item has no value
EXPLOSIVE_BIN = 15
FUEL_TANKS = ("is-extended-fuel-tank", "is-lam-fuel-tank")
SIDE_TORSO = {"RA": "RT", "LA": "LT"}
MOST_ENGINE_SLOTS_TO_SURVIVE = 2  # the loss of a side torso


class Explosive(NamedTuple):
    name: str
    locations: list[str]
    penalty: int  # in full, unless every one of those would contain it


def rate_defence(working: Working, design: MechDesign, pace: Pace) -> None:
    engine_slots = [slot.system for slot in design.slots["RT"]].count("engine")
    defence.add_armor(working, design, doubled="CT" if design.cockpit == "torso" else "")
    _add_structure(working, design, engine_slots)
    gyro = design.tons * _gyro_modifier(design)
    working.add("Gyro", gyro)
    defence.add_defensive_equipment(working, design)
    working.add("Armoured components", _armored_components(design, gyro))
    for name, locations, penalty in _explosives(design):
        exposed = [location for location in locations if _is_exposed(design, location, engine_slots)]
        if exposed:
            working.add(name, -penalty, f"can explode in {exposed[0]}")
    working.add("Never less than 1", max(0, 1 - working.figure))
    defence.apply_defensive_factor(working, _modifier_to_be_hit(design, pace))
    working.close_rating("Defensive rating")


def _gyro_modifier(design: MechDesign) -> float:
    if design.gyro == "none" and design.cockpit == "interface":
        return STANDARD_GYRO
    return GYRO_MODIFIER.get(design.gyro, STANDARD_GYRO)


def _add_structure(working: Working, design: MechDesign, engine_slots: int) -> None:
    points = sum(design.structure.values())
    worth = defence.STRUCTURE_POINT * (STRUCTURE_MODIFIER[design.structure_type] + defence.blue_shield_bonus(design))
    engine = ENGINE_MODIFIER[min(engine_slots, len(ENGINE_MODIFIER) - 1)]
    note = f"{points} points × {worth:g}" + (f", engine × {engine}" if engine_slots else "")
    working.add("Structure", points * worth * engine, note)


def _armored_components(design: MechDesign, gyro: float) -> float:
    total = 0.0
    for slot in [slot for slots in design.slots.values() for slot in slots if slot.armored]:
        value = gyro if slot.system == "gyro" else sum(_value_of(design, mount) for mount in slot.mounts)
        total += value * ARMORED_SHARE if value > 0 else ARMORED_SLOT
    return total


def _value_of(design: MechDesign, mount: int) -> float:
    """A PPC and its capacitor are one item. Armour on a bin is of no more worth than on an actuator."""
    for index, weapon in design.weapons.items():
        link = design.mounts[index].link
        if weapon.capacitor_bv and link is not None and mount in (index, link):
            return weapon.bv + weapon.capacitor_bv
    if mount in design.gear and design.gear[mount].effect in PHYSICAL_WEAPONS:
        return physical_weapon_value(design, design.gear[mount])
    return 0 if mount in design.bins else design.mounts[mount].item.bv


def _explosives(design: MechDesign) -> Iterator[Explosive]:
    shared_slots = set()
    for mount, ammo in design.bins.items():
        if not ammo.explosion:
            continue
        if design.is_superheavy:
            if design.places_of(mount) in shared_slots:
                continue
            shared_slots.add(design.places_of(mount))
        yield Explosive(ammo.name, [design.mounts[mount].location], EXPLOSIVE_BIN)
    for mount, weapon in design.weapons.items():
        if weapon.key.startswith("is-hvac"):
            yield Explosive(weapon.name, [design.mounts[mount].location], 1)
        elif weapon.explosion or (weapon.capacitor_bv and design.mounts[mount].link is not None):
            yield _by_the_slot(design, mount, 1)
    for mount, gear in design.gear.items():
        if gear.explosion or gear.effect in ("capacitor", "pulse-module", "emergency-coolant"):
            yield _by_the_slot(design, mount, 1)
        elif gear.key in FUEL_TANKS:
            yield _by_the_slot(design, mount, EXPLOSIVE_BIN)
        elif gear.effect == "blue-shield":
            yield from (Explosive(gear.name, [location], 1) for location in design.locations if location != "HD")


def _by_the_slot(design: MechDesign, mount: int, penalty: int) -> Explosive:
    locations = [location for location, _ in design.places_of(mount)]
    return Explosive(design.mounts[mount].item.name, locations, penalty * len(locations))


def _is_exposed(design: MechDesign, location: str, engine_slots: int) -> bool:
    """Whether an explosion there would be the end of the 'Mech."""
    case = design.case_at(location)
    if case == "case-ii":
        return False
    if location in SIDE_TORSO:
        return not case and _is_exposed(design, SIDE_TORSO[location], engine_slots)
    if location in ("RT", "LT"):
        return not case or engine_slots > MOST_ENGINE_SLOTS_TO_SURVIVE
    return True


def _modifier_to_be_hit(design: MechDesign, pace: Pace) -> int:
    modifier = best_modifier(pace.run, pace.jump, pace.umu)
    if pace.airmech:
        modifier = max(modifier, movement_modifier(pace.airmech) + 1)
    if design.armor_type == "stealth" or design.mounts_with("null-signature"):
        modifier += 2
    if design.mounts_with("chameleon"):
        modifier += 2
    if design.mounts_with("void-signature"):
        modifier = 4 if modifier == 3 else max(modifier, 3)
    return modifier
