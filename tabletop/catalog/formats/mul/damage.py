"""A unit's damage and ammunition, to and from its <entity>."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

from rules.classic.hits import place_name
from rules.classic.mech.destruction import remove_location
from rules.classic.mech.unit import Mech
from rules.classic.unit import ClassicUnit
from rules.core.errors import Unreadable
from rules.core.unit import Mark
from tabletop.catalog.formats.mul import quirks
from tabletop.catalog.formats.mul.ammunition import bin_slots, fill_bins, mark_unlisted, write_unlisted
from tabletop.catalog.formats.mul.elements import flag, number, text
from tabletop.catalog.formats.mul.extras import EXTRAS, at_rest, mark_extras, write_extras
from tabletop.catalog.formats.mul.kinds import KINDS

MOST_ELEMENTS = 2000  # of one unit
MOST_MISFITS = 20
MEKBAY_QUAD_LEGS = {9: 4, 10: 5, 11: 6, 12: 7}
TRACKS = {"": "armor", "front": "armor", "rear": "rear", "internal": "structure"}


def mark_damage(unit: ClassicUnit, entity: Element, from_mekbay: bool = False) -> list[str]:
    """Mark a new unit as the list has it. Return whatever did not fit its design, in words."""
    if len(list(entity.iter())) > MOST_ELEMENTS:
        raise Unreadable(f"a unit may have at most {MOST_ELEMENTS:,} tags")
    extras = next(entity.iterfind(EXTRAS), Element(EXTRAS))
    located = [*_located(unit, entity, from_mekbay), *_located(unit, extras, from_mekbay)]
    misfits = [*fill_bins(unit, located), *mark_unlisted(unit, extras)]
    misfits += KINDS[type(unit)].mark_systems(unit, entity, extras, located)
    for code, location in located:
        if code in unit.locations:
            misfits += _mark_points(unit, code, location)
    misfits += quirks.mark_quirks(unit, entity, extras, located)
    mark_extras(unit, extras)
    if unit.cause_of_destruction():
        unit.destruction = Mark.MARKED
    unit.stand_down()
    quirks.mark_modifiers(unit, extras)
    return _in_brief(misfits)


def _in_brief(misfits: list[str]) -> list[str]:
    different = list(dict.fromkeys(misfits))
    if len(different) <= MOST_MISFITS:
        return different
    return [*different[:MOST_MISFITS], "more besides does not fit its design"]


def _located(unit: ClassicUnit, parent: Element, from_mekbay: bool) -> Iterator[tuple[str, Element]]:
    codes = KINDS[type(unit)].codes(unit)
    for location in parent.findall("location"):
        index = number(location, "index")
        if index is None:
            raise Unreadable("a location has no index")
        index = MEKBAY_QUAD_LEGS.get(index, index) if from_mekbay else index
        if index < len(codes) and not flag(location, "standIn"):
            yield codes[index], location


def _mark_points(unit: ClassicUnit, code: str, location: Element) -> Iterator[str]:
    fresh, blown_off = unit.fresh_location(code), location.find("blownoff") is not None
    if blown_off or flag(location, "isDestroyed"):
        if isinstance(unit, Mech):
            remove_location(unit, code)
        else:
            unit.mark_structure(code, 0)
        unit.locations[code].blown_off = blown_off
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


def write_damage(entity: Element, unit: ClassicUnit) -> None:
    kind, extras = KINDS[type(unit)], Element(EXTRAS)
    quirks.write_modifiers(unit, extras)
    quirks.write_quirks(unit, entity, extras)
    unit = at_rest(unit)
    for index, code in enumerate(kind.codes(unit)):
        location, place = Element("location", index=str(index)), unit.locations.get(code)
        slots = _slots(unit, code)
        if place and place.lost:
            if place.blown_off:
                SubElement(location, "blownOff")
            else:
                location.set("isDestroyed", "true")
            if slots:  # among our extras, since MegaMek would bring a listed item back
                SubElement(extras, "location", index=str(index)).extend(slots)
        else:
            if place:
                _write_points(location, unit, code)
            location.extend(slots)
        if len(location) or flag(location, "isDestroyed"):
            entity.append(location)
    kind.write_systems(unit, entity, extras)
    if kind.needs_wreckage(unit):
        for location in kind.wreckage(unit):
            location.set("standIn", "true")
            entity.append(location)
    write_unlisted(unit, extras)
    write_extras(unit, extras)
    if len(extras) or extras.attrib:
        entity.append(extras)


def _write_points(location: Element, unit: ClassicUnit, code: str) -> None:
    for track, kind in ("armor", {}), ("structure", {"type": "Internal"}), ("rear", {"type": "Rear"}):
        if (points := getattr(unit.locations[code], track)) != getattr(unit.fresh_location(code), track):
            SubElement(location, "armor", {"points": str(points), **kind})


def _slots(unit: ClassicUnit, code: str) -> list[Element]:
    """Those that are hit come last, since MegaMek leaves an item as the last of its slots has it."""
    slots = dict(KINDS[type(unit)].slots_hit(unit, code))
    for index, attributes in (*bin_slots(unit, code), *quirks.quirk_slots(unit, code)):
        slots[index] = slots.get(index, {}) | attributes
    in_order = sorted(slots, key=lambda index: ("isHit" in slots[index], index))
    return [Element("slot", {"index": str(index), **slots[index]}) for index in in_order]
