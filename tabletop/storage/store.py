"""Lays a table from rows, and writes back the rows that changed."""

import secrets
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.dispatch import Signal

from rules.core.documents import Document
from rules.core.table import Table
from rules.registry import lay_table
from tabletop.models import AlphaStrikeCard, Battle, Campaign, CriticalSlot, Force, Location, Pilot, StateRow, Unit
from tabletop.storage.caches import Recent
from tabletop.storage.queries import prepared, put

Row = dict[str, Any]
Documents = Mapping[tuple[Any, ...], Document]  # by the columns that tell their rows apart
Edits = Mapping[tuple[Any, ...], Document | None]  # None for a row that is gone

PARTS: dict[str, type[StateRow]] = {"pilot": Pilot, "card": AlphaStrikeCard}

changed = Signal()  # sent with `campaign` when its version rises, inside the transaction

_units_by_stamp: Recent[str, Document] = Recent(2000)


@dataclass
class Loaded:
    table: Table
    unseen: set[int]  # hidden units that were left off the table
    stamps: dict[int, str]  # a unit's stamp changes whenever it does; a finished battle's sheets have none
    unit_ids: dict[int, int]


def load(
    campaign: Campaign,
    battle: int | None = None,
    *,
    with_hidden: bool = True,
    with_roster: bool = False,
    other_battles: Collection[int] = (),
) -> Loaded:
    """A battle with its units, or with no battle, the roster. This is where hidden units are filtered out.

    Retired units come only `with_roster`, which loads every unit that the campaign has.
    """
    battles = _documents(Battle, _battle_rows(campaign.id, list({battle or 0, *other_battles} - {0})))
    listed = _unit_stamps(campaign.id, battle, with_roster=with_roster)
    if battle in battles and battles[battle]["over"] and not with_roster:
        units, listed = {unit["number"]: unit for unit in battles[battle]["final_units"]}, []
    else:
        units = _units(listed)
    unseen = set() if with_hidden else {number for number, unit in units.items() if unit["hidden"]}
    documents = {
        "campaign": {0: Campaign.document_from(vars(campaign))},
        "battle": battles,
        "force": _documents(Force, _force_rows(campaign.id)),
        "unit": {number: unit for number, unit in units.items() if number not in unseen},
    }
    return Loaded(
        lay_table(campaign.game, documents, battle, campaign.counters),
        unseen,
        stamps={row["number"]: row["stamp"] for row in listed},
        unit_ids={row["number"]: row["id"] for row in listed},
    )


@prepared
def _battle_rows(campaign: int, numbers: list[int]) -> QuerySet[Battle, Any]:
    rows: QuerySet[Battle, Any] = Battle.objects.values("details", *Battle.columns)
    return rows.filter(campaign=campaign, number__in=numbers)


@prepared
def _force_rows(campaign: int) -> QuerySet[Force, Any]:
    rows: QuerySet[Force, Any] = Force.objects.values("details", *Force.columns)
    return rows.filter(campaign=campaign)


@prepared
def _unit_stamps(campaign: int, battle: int | None, *, with_roster: bool) -> QuerySet[Unit, Any]:
    rows = Unit.objects.filter(campaign=campaign).values("number", "id", "stamp")
    if with_roster:
        return rows
    return rows.filter(retired__in=[False]) if battle is None else rows.filter(battle=battle)  # `in` uses the index


@prepared
def _location_ids(units: list[int]) -> QuerySet[Location, Any]:
    return Location.objects.filter(unit__in=units).values("id", "unit", "code")


def _documents(model: type[StateRow], rows: Iterable[Row]) -> dict[int, Document]:
    return {row["number"]: model.document_from(row) for row in rows}


def _units(listed: Iterable[Row]) -> dict[int, Document]:
    units, missing = {}, {}
    for row in listed:
        if unit := _units_by_stamp.get(row["stamp"]):
            units[row["number"]] = unit
        else:
            missing[row["id"]] = row["stamp"]
    for id, unit in _read_units(missing).items() if missing else ():
        units[unit["number"]] = _units_by_stamp[missing[id]] = unit
    return units


def _read_units(ids: Collection[int]) -> dict[int, Document]:
    units: dict[int, Document] = {}
    part_columns = [f"{part}__{name}" for part, model in PARTS.items() for name in ("details", *model.columns)]
    row: dict[str, Any]
    for row in Unit.objects.filter(id__in=ids).values("id", "details", *Unit.columns, *part_columns):
        unit = units[row["id"]] = Unit.document_from(row)
        for part, model in PARTS.items():
            if row[f"{part}__details"] is not None:
                unit[part] = model.document_from(row, f"{part}__")
    slot_columns = [f"criticalslot__{name}" for name in ("index", "details", *CriticalSlot.columns)]
    locations = Location.objects.filter(unit__in=list(units))
    for row in locations.values("unit", "code", "details", *Location.columns, *slot_columns):
        unit_locations = units[row["unit"]].setdefault("locations", {})
        location = unit_locations.setdefault(row["code"], {**Location.document_from(row), "slots": {}})
        if row["criticalslot__index"] is not None:
            location["slots"][str(row["criticalslot__index"])] = CriticalSlot.document_from(row, "criticalslot__")
    return units


def save(campaign: Campaign, loaded: Loaded) -> None:
    """Write what changed on the table, in one query to each kind of row, and raise the campaign's version."""
    table = loaded.table
    for model, shelf in (Battle, table.battles), (Force, table.forces):
        edits = {(campaign.id, number): document for number, document in shelf.edits().items()}
        _write(model, ("campaign_id", "number"), edits)
    _write_units(campaign, loaded)
    edited = table.campaigns.edits().get(0)
    counters = {"counters": table.counters} if table.counters != campaign.counters else {}
    touch(campaign, **counters, **(Campaign.values_for(edited) if edited else {}))


def touch(campaign: Campaign, **values: Any) -> None:
    """Raise the version of a locked campaign, which tells every open page to look again."""
    values["version"] = campaign.version + 1
    vars(campaign).update(values)
    Campaign.objects.filter(id=campaign.id).update(**values)
    changed.send(Campaign, campaign=campaign)


def _write_units(campaign: Campaign, loaded: Loaded) -> None:
    edits, stored, ids = loaded.table.units.edits(), loaded.table.units.stored, loaded.unit_ids
    if removed := [ids[number] for number, unit in edits.items() if unit is None]:
        Unit.objects.filter(id__in=removed).delete()
    units = {number: unit for number, unit in edits.items() if unit is not None}
    rows = []
    for unit in units.values():
        _units_by_stamp[stamp := secrets.token_hex(16)] = unit
        rows.append(
            {"campaign_id": campaign.id, "stamp": stamp, **Unit.values_for(_without(unit, *PARTS, "locations"))}
        )
    put(Unit, rows, key=("campaign_id", "number"))
    if not units.keys() <= ids.keys():
        ids = {row["number"]: row["id"] for row in _unit_stamps(campaign.id, None, with_roster=True)}

    before = {(ids[number],): stored.get(number, {}) for number in units}
    after = {(ids[number],): unit for number, unit in units.items()}
    for part, model in PARTS.items():
        _write(
            model,
            ("unit_id",),
            {key: after[key].get(part) for key in after if after[key].get(part) != before[key].get(part)},
        )
    _write_locations(_within(before, "locations"), _within(after, "locations"))


def _write_locations(before: Documents, after: Documents) -> None:
    touched = _edits(before, after).keys()
    old, new = ({key: side[key] for key in touched if key in side} for side in (before, after))
    slots = {key: slot for key, slot in _edits(_within(old, "slots"), _within(new, "slots")).items() if key[:2] in new}
    old, new = ({key: _without(location, "slots") for key, location in side.items()} for side in (old, new))
    _write(Location, ("unit_id", "code"), _edits(old, new))
    if slots:
        ids = {(row["unit"], row["code"]): row["id"] for row in _location_ids(list({key[0] for key in slots}))}
        _write(CriticalSlot, ("location_id", "index"), {(ids[key[:2]], int(key[2])): slots[key] for key in slots})


def _within(documents: Documents, field: str) -> Documents:
    """What each holds in a dictionary, under its own key and the dictionary's."""
    return {(*key, name): inner for key, outer in documents.items() for name, inner in outer.get(field, {}).items()}


def _edits(before: Documents, after: Documents) -> Edits:
    return {key: after.get(key) for key in {**before, **after} if before.get(key) != after.get(key)}


def _write(model: type[StateRow], key: tuple[str, ...], edits: Edits) -> None:
    rows = []
    for values, document in edits.items():
        where = dict(zip(key, values, strict=True))
        if document is None:
            model._default_manager.filter(**where).delete()
        else:
            rows.append(where | model.values_for(document))
    put(model, rows, key)


def _without(document: Mapping[str, Any], *names: str) -> Document:
    return {name: value for name, value in document.items() if name not in names}
