"""A 'Mech's critical slots in a list."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

from rules.classic.hits import place_name
from rules.classic.mech.unit import Mech
from tabletop.catalog.formats.mul.elements import flag, number, text
from tabletop.catalog.formats.mul.kind import HIT, Kind, Located, Slots


class MechKind(Kind[Mech]):
    wrecked_by = "engine hits"

    def slot_of(self, unit: Mech, mount: int) -> tuple[str, int]:
        return next(((code, index + 1) for code, index in unit.design.places_of(mount)), ("", 0))

    def slots_hit(self, unit: Mech, code: str) -> Slots:
        for index, slot in enumerate(unit.design.slots[code], 1):
            marks = dict(HIT) if index in unit.locations[code].slots else {}
            if f"{code}:{index}" in unit.unplated:
                marks["armorHit"] = "true"
            if marks:
                yield index, {"type": unit.design.slot_name(slot) if slot.mounts else "System", **marks}

    def write_systems(self, unit: Mech, entity: Element, extras: Element) -> None:
        if hits := _hits_in_order(unit):
            SubElement(extras, "hits", order=" ".join(f"{code}:{index}" for code, index in hits))
        for slot in sorted(unit.grazed):
            SubElement(extras, "graze", slot=slot)
        for mount, taken in sorted(unit.shield_hits.items()):
            SubElement(extras, "shield", arm=unit.design.mounts[mount].location, hits=str(taken))

    def mark_systems(self, unit: Mech, entity: Element, extras: Element, located: Located) -> Iterator[str]:
        """Equipment can be destroyed with no slot of it hit. Then its first slot is marked."""
        hit, destroyed = [], []
        for code, location in located:
            slots = dict(enumerate(unit.design.slots[code], 1))
            for element in location.findall("slot"):
                index = number(element, "index") or 0
                if index in slots and slots[index].is_hittable:
                    if flag(element, "isHit"):
                        hit.append((code, index))
                    elif flag(element, "isDestroyed") and slots[index].mounts:
                        destroyed.append((code, index, slots[index].mounts[0]))
                    if flag(element, "armorHit"):
                        unit.unplated.add(f"{code}:{index}")
                elif flag(element, "isHit") and text(element, "type").lower() != "empty":
                    yield f"slot {index} of its {place_name(code)} holds nothing that can be hit"
        listed = [name for hits in extras.findall("hits") for name in text(hits, "order").split()]
        order = {name: place for place, name in enumerate(listed)}
        for code, index in sorted(hit, key=lambda slot: order.get(f"{slot[0]}:{slot[1]}", len(listed))):
            unit.mark_slot(code, index)
        for code, index, mount in destroyed:
            if not unit.damage_to(mount):
                unit.mark_slot(code, index)
        _mark_wear(unit, extras)

    def wreckage(self, unit: Mech) -> Iterator[Element]:
        """A lost centre torso would leave nothing to repair."""
        location = Element("location", index=str(self.codes(unit).index("CT")))
        for code, index in unit.design.places_of("engine"):
            if code == "CT":
                SubElement(location, "slot", {"index": str(index + 1), "type": "System", **HIT})
        yield location

    def lost_on_megamek(self, unit: Mech) -> Iterator[str]:
        if _walk_with_hips_first(unit) != unit.speed.walk:
            yield f"the order of its leg hits, which leaves it {unit.speed.walk} walking MP"
        if unit.unplated:
            yield "hits on armoured components"
        if unit.grazed:
            yield "the first hit on an autocannon of one slot"
        if unit.shield_hits:
            yield "the wear on its shields"

    def passing(self, unit: Mech) -> Iterator[str]:
        if unit.heat:
            yield "its heat"


def _mark_wear(mech: Mech, extras: Element) -> None:
    """The hits that have left no slot marked."""
    design = mech.design
    slots = {f"{code}:{index + 1}" for mount in design.weapons for code, index in design.places_of(mount)}
    mech.grazed = slots & {text(graze, "slot") for graze in extras.findall("graze")}
    by_arm = {text(shield, "arm"): number(shield, "hits") for shield in extras.findall("shield")}
    for mount in design.mounts_with("shield"):
        if taken := by_arm.get(design.mounts[mount].location):
            mech.shield_hits[mount] = taken


def _hits_in_order(mech: Mech) -> list[tuple[str, int]]:
    hits = [(hit.order, code, index) for code, place in mech.locations.items() for index, hit in place.slots.items()]
    return [(code, index) for _, code, index in sorted(hits)]


def _walk_with_hips_first(mech: Mech) -> int:
    """A list has no order of hits, and MegaMek counts the hips before the other actuators."""
    reordered = mech.copy()
    for code, index in _hits_in_order(mech):
        if mech.design.slots[code][index - 1].system == "hip":
            reordered.locations[code].slots[index].order = -1
    return reordered.speed.walk
