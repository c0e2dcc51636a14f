"""Bins, and whatever else can be spent, to and from a list."""

import tomllib
from collections.abc import Iterator
from importlib import resources
from xml.etree.ElementTree import Element, SubElement

from rules.classic.equipment import ITEMS, Ammo, items_named
from rules.classic.sheet import UNTOUCHED
from rules.classic.unit import ClassicUnit
from tabletop.catalog.formats.mul.elements import name_in, number, text
from tabletop.catalog.formats.mul.kind import Located, Slots
from tabletop.catalog.formats.mul.kinds import KINDS
from tabletop.catalog.formats.slots import read_part

AMMO_NAMES = tomllib.loads(resources.files(__package__).joinpath("ammunition.toml").read_text("utf-8"))
AMMO_KEYS = {name.lower(): key for names in AMMO_NAMES.values() for key, name in names.items()}

MOST_SHOTS = 200  # MegaMek refuses more, and leaves the bin full
COOLANT_POD = "Coolant Pod"  # to MegaMek, a bin of one shot


def bins_by_slot(unit: ClassicUnit) -> dict[tuple[str, int], int]:
    """Of two bins in one slot of a superheavy, MegaMek reads only the first."""
    return {KINDS[type(unit)].slot_of(unit, bin): bin for bin in reversed(unit.design.bins)}


def _pods_by_slot(unit: ClassicUnit) -> dict[tuple[str, int], int]:
    return {KINDS[type(unit)].slot_of(unit, pod): pod for pod in unit.design.mounts_with("coolant-pod")}


def bin_slots(unit: ClassicUnit, code: str) -> Slots:
    """Every bin, even a full one, as MegaMek writes them."""
    for (place, index), bin in bins_by_slot(unit).items():
        if place == code:
            load = unit.ammo_in(bin)
            halves = AMMO_NAMES["half"] if unit.capacity(bin) < load.shots else {}
            name = halves.get(load.key) or AMMO_NAMES["whole"].get(load.key, load.name)
            yield index, {"type": name, "shots": str(max(0, unit.shots_left(bin)))}
    for (place, index), pod in _pods_by_slot(unit).items():
        if place == code:
            yield index, {"type": COOLANT_POD, "shots": "0" if unit.state_of(pod).spent else "1"}


def unlisted_mounts(unit: ClassicUnit) -> list[int]:
    """Those that are spent or reloaded, and have no slot to say so: one-shot launchers, mostly."""
    listed = {*bins_by_slot(unit).values(), *_pods_by_slot(unit).values()}
    return [mount for mount, state in sorted(unit.mounts.items()) if state != UNTOUCHED and mount not in listed]


def write_unlisted(unit: ClassicUnit, extras: Element) -> None:
    for mount in unlisted_mounts(unit):
        state, key = unit.state_of(mount), unit.design.mounts[mount].key
        SubElement(extras, "item", mount=str(mount), key=key, spent=str(state.spent), munition=state.munition)


def mark_unlisted(unit: ClassicUnit, extras: Element) -> Iterator[str]:
    """The item in that place on the sheet, or where designs differ, another of its kind."""
    waiting = dict(enumerate(unit.design.mounts))
    for element in extras.findall("item"):
        key, listed = text(element, "key"), number(element, "mount")
        alike = [mount for mount, fitted in waiting.items() if fitted.key == key]
        if not alike:
            yield f"it has no {ITEMS[key].name if key in ITEMS else key[:60]} to mark as spent"
            continue
        mount = listed if listed is not None and listed in alike else alike[0]
        del waiting[mount]
        state, load, fitted = unit.change(mount), ITEMS.get(text(element, "munition")), unit.design.bins.get(mount)
        if fitted and isinstance(load, Ammo) and load.family == fitted.family:
            state.munition = load.key
        state.spent = min(number(element, "spent") or 0, unit.capacity(mount) if fitted else 1)


def fill_bins(unit: ClassicUnit, located: Located) -> Iterator[str]:
    """A listed bin is the one in that slot, or where designs differ, the nearest one of its kind."""
    waiting, pods = dict(unit.design.bins), _pods_by_slot(unit)
    slots = {bin: KINDS[type(unit)].slot_of(unit, bin) for bin in waiting}
    for code, location in located:
        for slot in location.findall("slot"):
            name, shots = name_in(slot, "type"), number(slot, "shots")
            if shots is None:
                continue
            here = (code, number(slot, "index") or 0)
            if here in pods:
                unit.change(pods[here]).spent = 0 if shots else 1
                continue
            loads = {bin: load for bin, fitted in waiting.items() if (load := _load_called(name, fitted))}
            if not loads:
                yield f"it has no bin for {name[:60]}"
                continue
            bin = max(loads, key=lambda bin: (slots[bin] == here, slots[bin][0] == code))
            state = unit.change(bin)
            state.munition = "" if loads[bin].key == waiting.pop(bin).key else loads[bin].key
            state.spent = max(0, unit.capacity(bin) - shots)


def _load_called(name: str, fitted: Ammo) -> Ammo | None:
    """What the name means in a bin that was built for `fitted`, if it fits there."""
    known = ITEMS.get(AMMO_KEYS.get(name.lower(), ""))
    meanings = (known, read_part(name, fitted.clan).item, *items_named(known.name if known else name))
    return next((load for load in meanings if isinstance(load, Ammo) and load.family == fitted.family), None)
