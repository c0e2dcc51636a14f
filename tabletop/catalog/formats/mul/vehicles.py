"""A vehicle's motive damage and critical hits in a list."""

from collections.abc import Iterator
from itertools import product
from xml.etree.ElementTree import Element, SubElement

from msgspec import structs

from rules.campaign.repairs import FATAL_WOUNDS, is_dead
from rules.classic.vehicle.design import BODY, FRONT_TURRET, ROTOR, TURRET
from rules.classic.vehicle.sheet import SystemHit
from rules.classic.vehicle.systems import MOST_SENSOR_HITS, PASSING, Box, boxes
from rules.classic.vehicle.tables import DRIVING_MODIFIERS, NAMES, Result
from rules.classic.vehicle.unit import Vehicle
from rules.core.errors import Unreadable, read_as
from rules.core.unit import Mark
from tabletop.catalog.formats.mul.elements import flag, name_in, number, text
from tabletop.catalog.formats.mul.kind import HIT, Kind, Located, Slots
from tabletop.catalog.formats.slots import read_part

MOTIVE_HITS: tuple[Result, ...] = ("minor", "moderate", "heavy", "major", "rotor-damage", "rotors-destroyed")
TURRET_LOCKS = {TURRET: "turretlock", FRONT_TURRET: "turret2lock"}
NOT_IN_MEGAMEK: tuple[Result, ...] = ("fuel-tank", "turret-blown-off")
MOST_HITS = 1000
EXTRA_THEATRE = "mash operation theater"  # a line of older unit files, which MegaMek folds into the MASH unit


class VehicleKind(Kind[Vehicle]):
    """MegaMek keeps what the hits come to. The hits themselves, in their order, are among our extras."""

    wrecked_by = "a destroyed body"

    def codes(self, unit: Vehicle) -> tuple[str, ...]:
        return (BODY, *unit.design.locations)

    def location_of(self, unit: Vehicle, mount: int) -> str:
        placing = unit.design.mounts[mount]
        return "" if placing.key.lower() == EXTRA_THEATRE else placing.location

    def slot_of(self, unit: Vehicle, mount: int) -> tuple[str, int]:
        """MegaMek gives the body's first slot to stealth armour, wherever the unit file lists it."""
        code, index = super().slot_of(unit, mount)
        return code, index + 1 if code == BODY and unit.design.armor_type == "stealth" else index

    def slots_hit(self, unit: Vehicle, code: str) -> Slots:
        for mount in unit.design.weapons_in(code):
            if unit.damage_to(mount):
                yield self.slot_of(unit, mount)[1], {"type": unit.design.weapons[mount].name, **HIT}

    def write_systems(self, unit: Vehicle, entity: Element, extras: Element) -> None:
        lost, penalty = _motive_figures(unit, [hit.result for hit in unit.hits if hit.result in MOTIVE_HITS])
        SubElement(entity, "motive", damage=str(lost), penalty=str(penalty))
        criticals = {name: "hit" for name, result in _crew_hits(unit).items() if unit.has_marked(result)}
        if sensors := unit.has_marked("sensors"):
            criticals["sensors"] = str(sensors)
        if criticals:
            SubElement(entity, "tcriticals", criticals)
        for turret, tag in TURRET_LOCKS.items():
            if unit.has_marked("turret-locked", turret):
                SubElement(entity, tag, direction="0")
        for index, code in enumerate(self.codes(unit)):
            if unit.has_marked(*_stabilizer(code)):
                SubElement(_location(entity, index), "stabilizer", isHit="true")
        if unit.has_marked("crew-killed") and not unit.pilot_replaced:
            entity.findall("pilot")[0].set("hits", "Dead")
        if unit.hits or is_dead(unit.pilot):
            _write_hits(unit, extras)

    def mark_systems(self, unit: Vehicle, entity: Element, extras: Element, located: Located) -> Iterator[str]:
        if (hits := extras.find("hits")) is not None:
            yield from _mark_hits(unit, hits)
            return
        _mark_totals(unit, entity)
        for code, location in dict(located).items():
            if code == BODY and flag(location, "isDestroyed"):
                unit.mark("fuel-tank")
            if code != BODY and any(flag(stabilizer, "isHit") for stabilizer in location.findall("stabilizer")):
                unit.mark(*_stabilizer(code))
            for slot in location.findall("slot"):
                if flag(slot, "isHit") or flag(slot, "isDestroyed"):
                    yield from self._destroy_weapon(unit, code, slot)

    def _destroy_weapon(self, unit: Vehicle, code: str, slot: Element) -> Iterator[str]:
        """The weapon of that name, and of several, the one in that slot."""
        weapons, name = unit.design.weapons, read_part(name_in(slot, "type"), clan=False).item.name
        alike = [mount for mount in unit.design.weapons_in(code) if weapons[mount].name == name]
        if working := [mount for mount in alike if not unit.damage_to(mount)]:
            here = (code, number(slot, "index"))
            unit.mark("weapon-destroyed", mount=max(working, key=lambda mount: self.slot_of(unit, mount) == here))
        else:
            yield f"the hit on its {name} is not marked"

    def needs_wreckage(self, unit: Vehicle) -> bool:
        is_plain = unit.has_marked("crew-killed") or any(place.lost for place in unit.locations.values())
        return unit.is_destroyed and not is_plain

    def wreckage(self, unit: Vehicle) -> Iterator[Element]:
        yield Element("location", index="0", isDestroyed="true")

    def lost_on_megamek(self, unit: Vehicle) -> Iterator[str]:
        if unit.has_marked("rotors-destroyed"):
            yield "rotors destroyed (it gets a VTOL with no MP)"
        yield from (NAMES[hit.result] for hit in unit.hits if hit.result in NOT_IN_MEGAMEK)

    def passing(self, unit: Vehicle) -> Iterator[str]:
        return (NAMES[hit.result] for hit in unit.hits if hit.result in PASSING)


def _location(entity: Element, index: int) -> Element:
    found = entity.find(f"location[@index='{index}']")
    return SubElement(entity, "location", index=str(index)) if found is None else found


def _write_hits(vehicle: Vehicle, extras: Element) -> None:
    hits = SubElement(extras, "hits", wounds=str(vehicle.pilot.hits))
    for hit in vehicle.hits:
        element = SubElement(hits, "hit", result=hit.result)
        if hit.location:
            element.set("location", hit.location)
        if hit.mount is not None:
            element.set("mount", str(hit.mount))


def _mark_hits(vehicle: Vehicle, hits: Element) -> Iterator[str]:
    if len(hits) > MOST_HITS:
        raise Unreadable(f"a vehicle may have at most {MOST_HITS} hits")
    vehicle.pilot.hits = number(hits, "wounds", FATAL_WOUNDS) or 0
    possible = _possible_hits(vehicle)
    for element in hits.findall("hit"):
        fields = {name: text(element, name) for name in ("result", "location")}
        hit = read_as(SystemHit, {**fields, "mount": number(element, "mount")})
        if Box(hit.result, hit.location, hit.mount) not in possible:
            yield f"“{NAMES[hit.result]}” is on a part that its design lacks"
        elif hit.result == "sensors" and vehicle.has_marked("sensors") >= MOST_SENSOR_HITS:
            yield f"only {MOST_SENSOR_HITS} of its sensor hits are marked"
        else:
            vehicle.hits.append(hit)


def _possible_hits(vehicle: Vehicle) -> set[Box]:
    """The boxes of its sheet, and the hits that a list from MegaMek can give it without one."""
    stabilizers = (Box(*_stabilizer(code)) for code in vehicle.locations)
    return {*boxes(vehicle.design), *stabilizers, Box("fuel-tank")}


def _mark_totals(vehicle: Vehicle, entity: Element) -> None:
    """What MegaMek keeps beside the locations."""
    for motive in entity.findall("motive")[:1]:
        for result in _motive_hits(vehicle, number(motive, "damage") or 0, number(motive, "penalty") or 0):
            vehicle.mark(result)
    for criticals in entity.findall("tcriticals")[:1]:
        for _ in range(min(number(criticals, "sensors") or 0, MOST_SENSOR_HITS)):
            vehicle.mark("sensors")
        for name, result in _crew_hits(vehicle).items():
            if text(criticals, name).lower() in ("hit", "console"):
                vehicle.mark(result)
    for turret in vehicle.design.turrets:
        if entity.find(TURRET_LOCKS[turret]) is not None:
            vehicle.mark("turret-locked", turret)
    if is_dead(vehicle.pilot):
        vehicle.mark("crew-killed")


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
