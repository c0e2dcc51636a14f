"""Turns numbers into relations, rolls' JSON into columns, and gives every 'Mech all of its critical slots.

A number can outlive its force, battle or unit, which an undo or a sale deleted. That is given a row, as removed.
"""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery

from tabletop.storage.sheets import slot_contents  # only the rules know what a piece of equipment is called

BATCH = 500
LARGEST = 2**31 - 1

RELATIONS = [
    ("Unit", "force", "Force"),
    ("Unit", "battle", "Battle"),
    ("Battle", "winner", "Force"),
    ("Action", "battle", "Battle"),
    ("Action", "given_by", "Force"),
    ("PendingOrder", "battle", "Battle"),
    ("PendingOrder", "given_by", "Force"),
    ("Link", "force", "Force"),
    ("LedgerLine", "force", "Force"),
    ("LedgerLine", "action", "Action"),
]
ROLL_COLUMNS = [
    "kind", "purpose", "count", "sides", "each", "colors", "target", "modifiers", "faces", "picked", "total", "real",
    "effect",
]  # fmt: skip


def batches(rows: Any) -> Iterator[list[Any]]:
    after = 0
    while batch := list(rows.filter(id__gt=after).order_by("id")[:BATCH]):
        yield batch
        after = batch[-1].id


def row_id(model: Any, campaign: int, number: int | None) -> int | None:
    if number is None or number < 0:
        return None
    row, _ = model.objects.get_or_create(campaign_id=campaign, number=number, defaults={"removed": True})
    return int(row.id)


def storable(value: Any) -> Any:
    """A roll that came from an edited export can hold what no column does."""
    if isinstance(value, list):
        return [storable(item) for item in value]
    if isinstance(value, str):
        return value.replace("\0", "")
    if isinstance(value, int) and abs(value) > LARGEST:
        return LARGEST if value > 0 else -LARGEST
    return value


def fill_foreign_keys(apps: Any, schema_editor: Any) -> None:
    for model_name, field, target_name in RELATIONS:
        model, target = apps.get_model("tabletop", model_name), apps.get_model("tabletop", target_name)
        rows = model.objects.filter(**{f"old_{field}__gt": 0})  # a link with no force held 0
        if target_name != "Action":
            for campaign, number in rows.values_list("campaign", f"old_{field}").distinct():
                row_id(target, campaign, number)
        referred_to = target.objects.filter(campaign=OuterRef("campaign"), number=OuterRef(f"old_{field}"))
        rows.update(**{field: Subquery(referred_to.values("id"))})


def fill_slots(apps: Any, schema_editor: Any) -> None:
    Unit, Slot = apps.get_model("tabletop", "Unit"), apps.get_model("tabletop", "CriticalSlot")
    for slots in batches(Slot.objects.all()):
        for slot in slots:
            slot.order = slot.details.pop("order", 0)
        Slot.objects.bulk_update(slots, ["order", "details"])
    for units in batches(Unit.objects.filter(kind="mech").prefetch_related("location_set")):
        for unit in units:
            contents = slot_contents(unit.kind, unit.blueprint)
            slots = [
                Slot(location_id=location.id, index=index, holds=holds)
                for location in unit.location_set.all()
                for index, holds in enumerate(contents[location.code], 1)
            ]
            Slot.objects.bulk_create(
                slots, update_conflicts=True, unique_fields=["location", "index"], update_fields=["holds"]
            )


def fill_units_of_actions(apps: Any, schema_editor: Any) -> None:
    Action, Unit = apps.get_model("tabletop", "Action"), apps.get_model("tabletop", "Unit")
    Involvement = Action.units.through
    for actions in batches(Action.objects.only("campaign", "names")):
        id_of = cache(row_id)
        Involvement.objects.bulk_create(
            Involvement(action_id=action.id, unit_id=id_of(Unit, action.campaign_id, int(number)))
            for action in actions
            for number in action.names
        )


def fill_rolls(apps: Any, schema_editor: Any) -> None:
    Roll, Unit, Force = (apps.get_model("tabletop", name) for name in ("Roll", "Unit", "Force"))
    for batch in batches(Roll.objects.values_list("id", "action", "action__campaign", "json", named=True)):
        id_of = cache(row_id)
        rolls = []
        for id, action, campaign, text in batch:
            fields = {name: storable(value) for name, value in json.loads(text).items()}
            rolls.append(
                Roll(
                    id=id,
                    action_id=action,
                    unit_id=id_of(Unit, campaign, fields.get("unit")),
                    force_id=id_of(Force, campaign, fields.get("force")),
                    **{name: fields[name] for name in ROLL_COLUMNS if name in fields},
                )
            )
        Roll.objects.bulk_create(
            rolls, update_conflicts=True, unique_fields=["id"], update_fields=["unit", "force", *ROLL_COLUMNS]
        )


class Migration(migrations.Migration):
    dependencies = [("tabletop", "0002_add_relations")]

    operations = [
        migrations.RunPython(fill_foreign_keys),
        migrations.RunPython(fill_slots),
        migrations.RunPython(fill_units_of_actions),
        migrations.RunPython(fill_rolls),
    ]
