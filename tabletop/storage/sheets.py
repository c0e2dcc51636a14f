"""The way between a unit's document and its rows: the unit's own, its pilot, its card, its locations and its slots."""

import secrets
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

from rules.classic.design import MechDesign
from rules.core.documents import Document
from rules.registry import read_design
from tabletop.models import AlphaStrikeCard, Battle, CriticalSlot, Force, Location, Pilot, Unit
from tabletop.storage.caches import Recent
from tabletop.storage.numbers import RowIds
from tabletop.storage.rows import put, put_numbered

Documents = Mapping[int, Document]

PARTS: dict[str, type[Pilot | AlphaStrikeCard]] = {"pilot": Pilot, "card": AlphaStrikeCard}

_units_by_stamp: Recent[str, Document] = Recent(2000)


@lru_cache(maxsize=1024)
def slot_contents(kind: str, blueprint: str) -> dict[str, list[str]]:
    """What each critical slot of a design holds, by location. Only a 'Mech has any."""
    design = read_design(kind, blueprint)
    if not isinstance(design, MechDesign):
        return {}
    return {code: [design.slot_name(slot) for slot in slots] for code, slots in design.slots.items()}


def read_units(stamps: Mapping[int, str]) -> dict[int, Document]:
    """Documents by number, given stamps by id. Only the units that this process has not seen so are read."""
    units, missing = [], []
    for id, stamp in stamps.items():
        if unit := _units_by_stamp.get(stamp):
            units.append(unit)
        else:
            missing.append(id)
    if missing:
        for id, unit in _read_rows(missing).items():
            _units_by_stamp[stamps[id]] = unit
            units.append(unit)
    return {unit["number"]: unit for unit in units}


def _read_rows(ids: Collection[int]) -> dict[int, Document]:
    units: dict[int, Document] = {}
    row: Mapping[str, Any]
    for row in Unit.objects.filter(id__in=ids).values(
        "id", "force__number", "battle__number", "details", *Unit.columns
    ):
        units[row["id"]] = {**Unit.document_from(row), "force": row["force__number"], "battle": row["battle__number"]}
    for part, model in PARTS.items():
        for row in model.objects.filter(unit__in=list(units)).values("unit", "details", *model.columns):
            units[row["unit"]][part] = model.document_from(row)

    locations: dict[int, Document] = {}
    for row in Location.objects.filter(unit__in=list(units)).values("id", "unit", "code", "details", *Location.columns):
        locations[row["id"]] = {**Location.document_from(row), "slots": {}}
        units[row["unit"]].setdefault("locations", {})[row["code"]] = locations[row["id"]]
    hit_slots = CriticalSlot.objects.filter(location__unit__in=list(units), order__isnull=False)
    for row in hit_slots.values("location", "index", "details", *CriticalSlot.columns):
        if location := locations.get(row["location"]):
            location["slots"][str(row["index"])] = CriticalSlot.document_from(row)
    return units


def write_units(stored: Documents, edits: Mapping[int, Document | None], ids: RowIds) -> None:
    """Write only the rows that differ from `stored`, in one query to each kind. An edit of None removes a unit."""
    units = {number: unit for number, unit in edits.items() if unit is not None}
    removed = [number for number in edits if number not in units]
    put_numbered(Unit, [_unit_row(unit, ids) for unit in units.values()], removed, ids)

    before = {ids.of(Unit, number): stored.get(number, {}) for number in edits}
    after = {ids.of(Unit, number): units.get(number, {}) for number in edits}
    for part in PARTS:
        _write_part(part, before, after)
    _write_locations(before, after)


def _unit_row(unit: Document, ids: RowIds) -> Unit:
    stamp = secrets.token_hex(16)
    _units_by_stamp[stamp] = unit
    return Unit(
        campaign_id=ids.campaign.id,
        force_id=ids.of(Force, unit["force"]),
        battle_id=ids.of_any(Battle, unit["battle"]),
        stamp=stamp,
        **Unit.values_for(unit),
    )


def _write_part(part: str, before: Documents, after: Documents) -> None:
    model: Any = PARTS[part]
    changed = {id: unit.get(part) for id, unit in after.items() if unit.get(part) != before[id].get(part)}
    put(model, [model(unit_id=id, **model.values_for(new)) for id, new in changed.items() if new], key=["unit"])
    if gone := [id for id, new in changed.items() if not new]:
        model.objects.filter(unit__in=gone).delete()


def _write_locations(before: Documents, after: Documents) -> None:
    locations, slots = [], []
    for id, unit in after.items():
        old, new = before[id].get("locations", {}), unit.get("locations", {})
        is_same_design = unit.get("blueprint") == before[id].get("blueprint")
        if old and not (is_same_design and old.keys() == new.keys()):
            Location.objects.filter(unit=id).delete()
            old = {}
        for code, location in new.items():
            if location != old.get(code):
                row = Location(unit_id=id, code=code, **Location.values_for(location))
                locations.append(row)
                contents = slot_contents(unit["kind"], unit["blueprint"]).get(code, [])
                slots += _changed_slots(row, contents, old.get(code), location)
    put(Location, locations, key=["unit", "code"])
    put(CriticalSlot, slots, key=["location", "index"])


def _changed_slots(row: Location, contents: list[str], old: Document | None, new: Document) -> list[CriticalSlot]:
    """A location's document lists only the slots that are hit. A new location is given all of its slots."""
    holds = {str(index): name for index, name in enumerate(contents, 1)}
    hits = new["slots"]
    if old is None:
        changed = list(holds | hits)
    else:
        changed = [index for index in old["slots"] | hits if old["slots"].get(index) != hits.get(index)]
    return [
        CriticalSlot(
            location=row, index=int(index), holds=holds.get(index, ""), **CriticalSlot.values_for(hits.get(index, {}))
        )
        for index in changed
    ]
