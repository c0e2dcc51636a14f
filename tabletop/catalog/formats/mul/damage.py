"""A unit's damage and ammunition, to and from its <entity>."""

import tomllib
from collections.abc import Iterator
from importlib import resources
from xml.etree.ElementTree import Element, SubElement

from rules.classic.equipment import ITEMS, Ammo, items_named
from rules.classic.hits import place_name
from rules.classic.mech.destruction import remove_location
from rules.classic.mech.unit import Mech
from rules.classic.unit import ClassicUnit
from rules.core.errors import Unreadable
from rules.core.unit import Mark
from tabletop.catalog.formats.mul.elements import flag, number, text
from tabletop.catalog.formats.mul.systems import Located, codes_of, mark_systems, slot_of, slots_hit, write_systems
from tabletop.catalog.formats.slots import read_part

AMMO_NAMES = tomllib.loads(resources.files(__package__).joinpath("ammunition.toml").read_text("utf-8"))
AMMO_KEYS = {name.lower(): key for names in AMMO_NAMES.values() for key, name in names.items()}

MEKBAY_QUAD_LEGS = {9: 4, 10: 5, 11: 6, 12: 7}
TRACKS = {"": "armor", "front": "armor", "rear": "rear", "internal": "structure"}


def mark_damage(unit: ClassicUnit, entity: Element, from_mekbay: bool = False) -> list[str]:
    """Mark a new unit as the list has it. Return whatever did not fit its design, in words."""
    located = list(_located(unit, entity, from_mekbay))
    misfits = [*_fill_bins(unit, located), *mark_systems(unit, entity, located)]
    for code, location in located:
        if code in unit.locations:
            misfits += _mark_points(unit, code, location)
    if unit.cause_of_destruction():
        unit.destruction = Mark.MARKED
    unit.stand_down()
    return misfits


def _located(unit: ClassicUnit, entity: Element, from_mekbay: bool) -> Iterator[tuple[str, Element]]:
    codes = codes_of(unit)
    for location in entity.findall("location"):
        index = number(location, "index")
        if index is None:
            raise Unreadable("a location has no index")
        index = MEKBAY_QUAD_LEGS.get(index, index) if from_mekbay else index
        if index < len(codes):  # beyond them are a platoon's field guns, and the like
            yield codes[index], location


def _mark_points(unit: ClassicUnit, code: str, location: Element) -> Iterator[str]:
    fresh, blown_off = unit.fresh_location(code), location.find("blownoff") is not None
    if blown_off and isinstance(unit, Mech):
        remove_location(unit, code, blown_off=True)
    elif blown_off or flag(location, "isDestroyed"):
        unit.mark_structure(code, 0)
    if location.find("breached") is not None:
        yield f"the breach in its {place_name(code)} is not marked"
    for armor in location.findall("armor"):
        track = TRACKS.get(text(armor, "type").lower())
        points = number(armor, "points", none_left="destroyed")
        if track is None:
            raise Unreadable(f"there is no armour of type “{text(armor, 'type')[:20]}”")
        if points is None or unit.locations[code].lost:
            continue
        if points > getattr(fresh, track):
            yield f"its {place_name(code)} has more points than its design, and is left whole"
        elif track == "structure":
            unit.mark_structure(code, points)
        else:
            unit.mark_armor(code, track == "rear", points)


def _load_called(name: str, fitted: Ammo) -> Ammo | None:
    """What the name means in a bin that was built for `fitted`, if it fits there."""
    known = ITEMS.get(AMMO_KEYS.get(name.lower(), ""))
    meanings = (known, read_part(name, fitted.clan).item, *items_named(known.name if known else name))
    return next((load for load in meanings if isinstance(load, Ammo) and load.family == fitted.family), None)


def _fill_bins(unit: ClassicUnit, located: Located) -> Iterator[str]:
    """A listed bin is the one in that slot, or where designs differ, the nearest one of its kind."""
    waiting = dict(unit.design.bins)
    for code, location in located:
        for slot in location.findall("slot"):
            name, shots = text(slot, "type"), number(slot, "shots")
            if shots is None:
                continue
            loads = {bin: load for bin, fitted in waiting.items() if (load := _load_called(name, fitted))}
            if not loads:
                yield f"it has no bin for {name[:60]}"
                continue
            here = (code, number(slot, "index"))
            bin = max(loads, key=lambda bin: (slot_of(unit, bin) == here, slot_of(unit, bin)[0] == code))
            state = unit.change(bin)
            state.munition = "" if loads[bin].key == waiting.pop(bin).key else loads[bin].key
            state.spent = max(0, unit.capacity(bin) - shots)


def write_damage(entity: Element, unit: ClassicUnit) -> None:
    for index, code in enumerate(codes_of(unit)):
        location, place = Element("location", index=str(index)), unit.locations.get(code)
        if place and place.blown_off:
            SubElement(location, "blownOff")
        elif place and place.lost:
            location.set("isDestroyed", "true")
        else:
            if place:
                _write_points(location, unit, code)
            location.extend(sorted(_slots(unit, code), key=lambda slot: number(slot, "index") or 0))
        if len(location) or flag(location, "isDestroyed"):
            entity.append(location)
    write_systems(unit, entity)


def _write_points(location: Element, unit: ClassicUnit, code: str) -> None:
    for track, kind in ("armor", {}), ("structure", {"type": "Internal"}), ("rear", {"type": "Rear"}):
        if (points := getattr(unit.locations[code], track)) != getattr(unit.fresh_location(code), track):
            SubElement(location, "armor", {"points": str(points), **kind})


def _slots(unit: ClassicUnit, code: str) -> Iterator[Element]:
    """Every bin, even a full one, as MegaMek writes them; then whatever else has been hit."""
    hits = dict(slots_hit(unit, code))
    for bin in unit.design.bins:
        place, index = slot_of(unit, bin)
        if place == code:
            load = unit.ammo_in(bin)
            halves = AMMO_NAMES["half"] if unit.capacity(bin) < load.shots else {}
            name = halves.get(load.key) or AMMO_NAMES["whole"].get(load.key, load.name)
            shots = max(0, unit.shots_left(bin))
            yield Element("slot", {"index": str(index), **hits.pop(index, {}), "type": name, "shots": str(shots)})
    for index, attributes in hits.items():
        yield Element("slot", {"index": str(index), **attributes})
