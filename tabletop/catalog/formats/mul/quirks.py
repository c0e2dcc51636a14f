"""Quirks and standing modifiers in a list. As in MegaMek, a list's quirks are added to those of the design."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, SubElement

from msgspec.structs import replace

from rules.classic.design import Quirk
from rules.classic.mech.unit import Mech
from rules.classic.quirks.rows import row_of, title_of
from rules.classic.unit import ClassicUnit
from rules.core.errors import read_as
from rules.core.standing import MOST_STANDING, Standing
from tabletop.catalog.formats.mul.elements import name_in, number, text
from tabletop.catalog.formats.mul.kind import Located, Slots
from tabletop.catalog.formats.mul.kinds import KINDS
from tabletop.catalog.formats.quirks import each_once, unit_quirk, weapon_in_slot
from tabletop.catalog.formats.slots import read_part

CARRIED = ("battle", "removed")  # a modifier that runs out with a turn or a phase means nothing in another game


def write_quirks(unit: ClassicUnit, entity: Element, extras: Element) -> None:
    """Those of the whole unit, and those of its design that it lacks."""
    if own := [quirk for quirk in unit.quirks if quirk.mount is None and not row_of(quirk).of_weapon]:
        entity.set("quirks", _joined(own))
    for quirk in unit.quirk_state.removed:
        mount = {} if quirk.mount is None else {"mount": str(quirk.mount)}
        SubElement(extras, "lacks", {"quirk": quirk.key, "value": quirk.value, **mount})


def quirk_slots(unit: ClassicUnit, code: str) -> Slots:
    for mount in sorted({quirk.mount for quirk in unit.quirks if quirk.mount is not None}):
        place, index = KINDS[type(unit)].slot_of(unit, mount)
        if place == code:
            quirks = _joined(quirk for quirk in unit.quirks if quirk.mount == mount)
            yield index, {"type": unit.design.mounts[mount].item.name, "quirks": quirks}


def _joined(quirks: Iterable[Quirk]) -> str:
    return "::".join(f"{quirk.key} {quirk.value.replace(':', ' ')}".strip() for quirk in quirks)


def _listed(element: Element) -> list[Quirk]:
    return [unit_quirk(item.strip().replace(" ", ":", 1)) for item in text(element, "quirks").split("::")]


def mark_quirks(unit: ClassicUnit, entity: Element, extras: Element, located: Located) -> Iterator[str]:
    """Yields those whose weapon is not there."""
    listed = _listed(entity)
    for code, location in located:
        for slot in location.findall("slot"):
            if text(slot, "quirks"):
                mount = _weapon_in(unit, code, slot)
                if mount is None:
                    yield f"the quirks of its {name_in(slot, 'type') or 'weapon'} are left out, as it has none there"
                else:
                    listed += [replace(quirk, mount=mount) for quirk in _listed(slot)]
    lacked = {
        Quirk(text(each, "quirk"), text(each, "value"), number(each, "mount")) for each in extras.findall("lacks")
    }
    kept = [quirk for quirk in unit.quirks if quirk not in lacked]
    known = {(quirk.key, quirk.mount) for quirk in kept}
    unit.set_quirks(each_once([*kept, *(quirk for quirk in listed if (quirk.key, quirk.mount) not in known)]))


def _weapon_in(unit: ClassicUnit, code: str, slot: Element) -> int | None:
    """Without critical slots, it is the weapon of that name, and of several, the one in that place."""
    design, index, kind = unit.design, number(slot, "index") or 0, KINDS[type(unit)]
    if isinstance(unit, Mech):
        return weapon_in_slot(unit.design.slots, design.mounts, code, index - 1)
    name = name_in(slot, "type")
    names = name, read_part(name, clan=False).item.name
    alike = [m for m, weapon in design.weapons.items() if weapon.name in names and kind.slot_of(unit, m)[0] == code]
    return max(alike, key=lambda mount: kind.slot_of(unit, mount) == (code, index), default=None)


def write_modifiers(unit: ClassicUnit, extras: Element) -> None:
    for _, each in sorted(unit.modifiers.items()):
        if each.until in CARRIED:
            SubElement(
                extras, "modifier", name=each.name, value=str(each.value), applies=each.applies, until=each.until
            )


def mark_modifiers(unit: ClassicUnit, extras: Element) -> None:
    for element in extras.findall("modifier")[:MOST_STANDING]:
        standing = read_as(Standing, {name: text(element, name) for name in ("name", "value", "applies", "until")})
        if standing.until in CARRIED and standing.applies != "initiative":
            unit.modifiers[standing.key] = standing


def lost_on_megamek(unit: ClassicUnit) -> Iterator[str]:
    yield from (f"that it lacks the quirk {title_of(unit, quirk)}" for quirk in unit.quirk_state.removed)
    if unit.modifiers:
        yield "its standing modifiers"
