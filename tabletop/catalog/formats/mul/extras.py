"""What any kind of unit can hold that MegaMek has no words for. Our own element carries all that lasts."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

from rules.classic.mech.damage import structure_key
from rules.classic.unit import ClassicUnit
from rules.core.ruleset import Ruleset
from rules.core.unit import Mark
from tabletop.catalog.formats.mul import quirks
from tabletop.catalog.formats.mul.abilities import unknown_to_megamek
from tabletop.catalog.formats.mul.ammunition import MOST_SHOTS, bins_by_slot, unlisted_mounts
from tabletop.catalog.formats.mul.elements import flag, name_in, number, text
from tabletop.catalog.formats.mul.kinds import KINDS

EXTRAS = "tabletop"


def at_rest(unit: ClassicUnit) -> ClassicUnit:
    """A copy with only what lasts from one battle to the next, which is what a list holds."""
    rested = unit.copy()
    rested.stand_down()
    rested.fit_to(Ruleset())  # MegaMek, like the unit's file, takes nothing off a weak head
    return rested


def write_extras(unit: ClassicUnit, extras: Element) -> None:
    if unit.name != unit.design.name:
        extras.set("name", unit.name)
    if unit.is_destroyed:
        extras.set("destroyed", "true")
    if unit.pilot_replaced:
        extras.set("pilotReplaced", "true")
    if unit.pilot.kills:
        extras.set("kills", str(unit.pilot.kills))
    for place in sorted(unit.dented):
        SubElement(extras, "dent", place=place)


def mark_extras(unit: ClassicUnit, extras: Element) -> None:
    """After the points are marked, since marking them rubs out a half point."""
    unit.name = name_in(extras, "name") or unit.name
    if flag(extras, "destroyed"):
        unit.destruction = Mark.IN_EFFECT
        unit.pilot_replaced = flag(extras, "pilotReplaced")
    unit.pilot.kills = number(extras, "kills") or 0
    places = {*unit.design.armor, *map(structure_key, unit.locations)}
    unit.dented = places & {text(dent, "place") for dent in extras.findall("dent")}


def lost_on_megamek(unit: ClassicUnit) -> list[str]:
    """What the unit holds that MegaMek will not read from its list, a phrase each."""
    rested = at_rest(unit)
    lost = (
        *_lasting(rested),
        *KINDS[type(unit)].lost_on_megamek(rested),
        *quirks.lost_on_megamek(unit),
        *_passing(unit, rested),
    )
    return list(dict.fromkeys(lost))


def _lasting(unit: ClassicUnit) -> Iterator[str]:
    kind = KINDS[type(unit)]
    if kind.needs_wreckage(unit):
        yield f"how it was destroyed (it gets {kind.wrecked_by})"
    elif unit.pilot_replaced:
        yield "that it must be repaired before its new pilot can use it"
    if unit.dented:
        yield "half points of armour or structure"
    overfull = [bin for bin in bins_by_slot(unit).values() if MOST_SHOTS < unit.shots_left(bin) < unit.capacity(bin)]
    for mount in filter(unit.works, (*unlisted_mounts(unit), *overfull)):
        name = unit.design.mounts[mount].item.name
        yield f"what is left of its {name}" if mount in unit.design.bins else f"that its {name} is spent"
    if unit.pilot.kills:
        yield "its pilot's kills"
    yield from unknown_to_megamek(unit.pilot)


def _passing(unit: ClassicUnit, rested: ClassicUnit) -> Iterator[str]:
    """What it has only until its battle ends."""
    if unit.is_destroyed:
        return
    yield from KINDS[type(unit)].passing(unit)
    if any(state.jammed for state in unit.mounts.values()):
        yield "jammed weapons"
    if unit.fire_state.pods or unit.fire_state.new_pods:
        yield "the Narc pods on it"
    yield from (f"“{condition}”" for condition in unit.conditions() if condition not in rested.conditions())
