"""The hits that are not points of armour or structure. They differ with the kind of unit."""

from collections.abc import Iterator
from functools import singledispatch
from itertools import product
from xml.etree.ElementTree import Element, SubElement

from msgspec import structs

from rules.campaign.repairs import is_dead
from rules.classic.hits import place_name
from rules.classic.mech.unit import Mech
from rules.classic.unit import ClassicUnit
from rules.classic.vehicle.design import BODY, ROTOR, TURRET
from rules.classic.vehicle.sheet import SystemHit
from rules.classic.vehicle.systems import MOST_SENSOR_HITS
from rules.classic.vehicle.tables import DRIVING_MODIFIERS, Result
from rules.classic.vehicle.unit import Vehicle
from rules.core.unit import Mark
from tabletop.catalog.formats.mul.elements import flag, number, text
from tabletop.catalog.formats.slots import read_part

FIRST_LOCATIONS = {"vehicle": ("BD",), "battle-armor": ("SQ",)}  # MegaMek counts these, which take no damage, first
HIT = {"isHit": "true", "isDestroyed": "true"}
MOTIVE_HITS: tuple[Result, ...] = ("minor", "moderate", "heavy", "major", "rotor-damage", "rotors-destroyed")

Located = list[tuple[str, Element]]


def codes_of(unit: ClassicUnit) -> tuple[str, ...]:
    """In MegaMek's order, which is the sheet's."""
    return (*FIRST_LOCATIONS.get(unit.kind, ()), *unit.design.locations)


@singledispatch
def slot_of(unit: ClassicUnit, mount: int) -> tuple[str, int]:
    """Its location, and its slot there counting from 1. Without critical slots, that is its place in the list."""
    codes = codes_of(unit)
    places = [code if (code := each.location) in codes else codes[0] for each in unit.design.mounts]
    return places[mount], places[: mount + 1].count(places[mount])


@singledispatch
def slots_hit(unit: ClassicUnit, code: str) -> Iterator[tuple[int, dict[str, str]]]:
    return iter(())


@singledispatch
def mark_systems(unit: ClassicUnit, entity: Element, located: Located) -> Iterator[str]:
    """Mark the hits that are not points of armour or structure. Yield those that do not fit."""
    return iter(())


@singledispatch
def write_systems(unit: ClassicUnit, entity: Element) -> None:
    """Add the elements that stand beside the locations."""


# 'Mechs


@slot_of.register
def _(unit: Mech, mount: int) -> tuple[str, int]:
    return next(((code, index + 1) for code, index in unit.design.places_of(mount)), ("", 0))


@slots_hit.register
def _(unit: Mech, code: str) -> Iterator[tuple[int, dict[str, str]]]:
    for index, slot in enumerate(unit.design.slots[code], 1):
        kind = {"type": unit.design.slot_name(slot) if slot.mounts else "System"}
        if index in unit.locations[code].slots:
            yield index, kind | HIT
        elif f"{code}:{index}" in unit.unplated:
            yield index, kind | {"armorHit": "true"}


@mark_systems.register
def _(unit: Mech, entity: Element, located: Located) -> Iterator[str]:
    """Equipment can be destroyed with no slot of it hit. Then its first slot is marked."""
    destroyed = []
    for code, location in located:
        slots = dict(enumerate(unit.design.slots[code], 1))
        for element in location.findall("slot"):
            index = number(element, "index") or 0
            if index in slots and slots[index].is_hittable:
                if flag(element, "isHit"):
                    unit.mark_slot(code, index)
                elif flag(element, "isDestroyed") and slots[index].mounts:
                    destroyed.append((code, index, slots[index].mounts[0]))
                if flag(element, "armorHit"):
                    unit.unplated.add(f"{code}:{index}")
            elif flag(element, "isHit") and text(element, "type").lower() != "empty":
                yield f"slot {index} of its {place_name(code)} holds nothing that can be hit"
    for code, index, mount in destroyed:
        if not unit.damage_to(mount):
            unit.mark_slot(code, index)


# Vehicles


def _crew_hits(vehicle: Vehicle) -> dict[str, Result]:
    """By the attribute of <tcriticals>."""
    if vehicle.design.flies:
        return {"engine": "engine", "driver": "pilot", "commander": "co-pilot"}
    return {"engine": "engine", "driver": "driver", "commander": "commander"}


def _stabilizer(code: str) -> tuple[Result, str]:
    return ("flight-stabilizer", "") if code == ROTOR else ("stabilizer", code)


def _motive_figures(vehicle: Vehicle, results: list[Result]) -> tuple[int, int]:
    """The cruising MP that these hits take away, and what they add to driving rolls. MegaMek keeps only these."""
    struck = structs.replace(vehicle, hits=[SystemHit(result, mark=Mark.IN_EFFECT) for result in results])
    return vehicle.design.walk - struck.speed.walk, sum(DRIVING_MODIFIERS.get(result, 0) for result in set(results))


def _motive_hits(vehicle: Vehicle, lost: int, penalty: int) -> list[Result]:
    """The fewest hits that come nearest to those figures."""
    most = min(lost, vehicle.design.walk)
    if vehicle.design.flies:
        return ["rotor-damage"] * most
    slowing = range(min(most, 12) + 2)
    kinds: tuple[Result, ...] = ("minor", "moderate", "heavy", "moderate", "major")
    lists = (
        [kind for kind, count in zip(kinds, counts, strict=True) for _ in range(count)]
        for counts in product((0, 1), slowing, (0, 1, 2), slowing[:3], (0, 1))
    )

    def distance(results: list[Result]) -> tuple[int, int, int]:
        slowed, added = _motive_figures(vehicle, results)
        return abs(slowed - most), abs(added - penalty), len(results)

    return min(lists, key=distance) if lost or penalty else []


@slots_hit.register
def _(unit: Vehicle, code: str) -> Iterator[tuple[int, dict[str, str]]]:
    for mount in unit.design.weapons_in(code):
        if unit.damage_to(mount):
            yield slot_of(unit, mount)[1], {"type": unit.design.weapons[mount].name, **HIT}


@mark_systems.register
def _(unit: Vehicle, entity: Element, located: Located) -> Iterator[str]:
    for motive in entity.findall("motive")[:1]:
        for result in _motive_hits(unit, number(motive, "damage") or 0, number(motive, "penalty") or 0):
            unit.mark(result)
    for criticals in entity.findall("tcriticals")[:1]:
        for _ in range(min(number(criticals, "sensors") or 0, MOST_SENSOR_HITS)):
            unit.mark("sensors")
        for name, result in _crew_hits(unit).items():
            if text(criticals, name).lower() in ("hit", "console"):
                unit.mark(result)
    if entity.find("turretlock") is not None and TURRET in unit.locations:
        unit.mark("turret-locked", TURRET)
    if is_dead(unit.pilot):
        unit.mark("crew-killed")
    for code, location in dict(located).items():
        if code == BODY and flag(location, "isDestroyed"):
            unit.mark("fuel-tank")
        if code != BODY and any(flag(stabilizer, "isHit") for stabilizer in location.findall("stabilizer")):
            unit.mark(*_stabilizer(code))
        for slot in location.findall("slot"):
            if flag(slot, "isHit") or flag(slot, "isDestroyed"):
                yield from _destroy_weapon(unit, code, slot)


def _destroy_weapon(vehicle: Vehicle, code: str, slot: Element) -> Iterator[str]:
    """The weapon of that name, and of several, the one in that slot."""
    weapons, name = vehicle.design.weapons, read_part(text(slot, "type"), clan=False).item.name
    alike = [mount for mount in vehicle.design.weapons_in(code) if weapons[mount].name == name]
    if working := [mount for mount in alike if not vehicle.damage_to(mount)]:
        here = (code, number(slot, "index"))
        vehicle.mark("weapon-destroyed", mount=max(working, key=lambda mount: slot_of(vehicle, mount) == here))
    else:
        yield f"the hit on its {name} is not marked"


@write_systems.register
def _(unit: Vehicle, entity: Element) -> None:
    def location(code: str) -> Element:
        index = str(codes_of(unit).index(code))
        found = entity.find(f"location[@index='{index}']")
        return SubElement(entity, "location", index=index) if found is None else found

    lost, penalty = _motive_figures(unit, [hit.result for hit in unit.hits if hit.result in MOTIVE_HITS])
    SubElement(entity, "motive", damage=str(lost), penalty=str(penalty))
    criticals = {name: "hit" for name, result in _crew_hits(unit).items() if unit.has_marked(result)}
    if sensors := unit.has_marked("sensors"):
        criticals["sensors"] = str(sensors)
    if criticals:
        SubElement(entity, "tcriticals", criticals)
    if unit.has_marked("turret-locked", TURRET):
        SubElement(entity, "turretlock", direction="0")
    for code in unit.design.locations:
        if unit.has_marked(*_stabilizer(code)):
            SubElement(location(code), "stabilizer", isHit="true")
    if unit.has_marked("crew-killed"):
        entity.findall("pilot")[0].set("hits", "Dead")
    elif unit.is_destroyed and not any(place.lost for place in unit.locations.values()):
        location(BODY).set("isDestroyed", "true")  # a list has no other way to say that it blew up
