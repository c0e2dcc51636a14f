"""What a list says in different ways for different kinds of unit.

What MegaMek has no words for goes inside the entity's <tabletop> element, which MegaMek passes over. Where it would
then read the unit far wrong, it is given a location marked `standIn`, which we pass over.
"""

from collections.abc import Iterator
from typing import ClassVar, Generic, TypeVar
from xml.etree.ElementTree import Element

from rules.classic.unit import ClassicUnit

AnyUnit = TypeVar("AnyUnit", bound=ClassicUnit)
Located = list[tuple[str, Element]]
Slots = Iterator[tuple[int, dict[str, str]]]  # each one's index and attributes

HIT = {"isHit": "true", "isDestroyed": "true"}


class Kind(Generic[AnyUnit]):
    wrecked_by: ClassVar[str]  # what `wreckage` tells MegaMek

    def codes(self, unit: AnyUnit) -> tuple[str, ...]:
        """Its locations in MegaMek's order, with those that only hold equipment."""
        return unit.design.locations

    def slot_of(self, unit: AnyUnit, mount: int) -> tuple[str, int]:
        """Its location, and its slot there counting from 1. Without critical slots, that is its place in the list."""
        places = [self.location_of(unit, each) for each in range(mount + 1)]
        return places[mount], places.count(places[mount])

    def location_of(self, unit: AnyUnit, mount: int) -> str:
        return unit.design.mounts[mount].location

    def slots_hit(self, unit: AnyUnit, code: str) -> Slots:
        return iter(())

    def write_systems(self, unit: AnyUnit, entity: Element, extras: Element) -> None:
        """Add the hits that are not points of armour or structure, nor slots."""

    def mark_systems(self, unit: AnyUnit, entity: Element, extras: Element, located: Located) -> Iterator[str]:
        """Mark the hits that are not points of armour or structure. Yield those that do not fit."""
        return iter(())

    def needs_wreckage(self, unit: AnyUnit) -> bool:
        """Whether it is destroyed, and MegaMek could not tell that from its damage."""
        return unit.is_destroyed and not unit.pilot_replaced and not unit.cause_of_destruction()

    def wreckage(self, unit: AnyUnit) -> Iterator[Element]:
        """Locations with damage that destroys it."""
        for index, code in enumerate(self.codes(unit)):
            if code in unit.locations:
                yield Element("location", index=str(index), isDestroyed="true")

    def lost_on_megamek(self, unit: AnyUnit) -> Iterator[str]:
        return iter(())

    def passing(self, unit: AnyUnit) -> Iterator[str]:
        """What it has only until its battle ends, beyond its conditions."""
        return iter(())
