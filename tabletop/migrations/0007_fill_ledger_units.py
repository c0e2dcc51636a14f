"""Gives each ledger line the unit that it is for, so that hiding the unit hides the line."""

from collections import defaultdict
from typing import Any

from django.db import migrations

from tabletop.storage.inferred import hide_units_that_left_hidden, unit_of_line

BATCH = 500


def fill_units(apps: Any, schema_editor: Any) -> None:
    Line, Unit = apps.get_model("tabletop", "LedgerLine"), apps.get_model("tabletop", "Unit")
    lines = Line.objects.filter(action__isnull=False)
    rows = lines.values_list("id", "campaign", "reason", "action__names", "action__hidden")
    by_unit = defaultdict(list)
    for id, campaign, reason, names, hidden in rows.iterator():
        if number := unit_of_line(reason, names, hidden):
            by_unit[campaign, number].append(id)
    for (campaign, number), ids in by_unit.items():
        unit = Unit.objects.get(campaign=campaign, number=number)
        for start in range(0, len(ids), BATCH):
            Line.objects.filter(id__in=ids[start : start + BATCH]).update(unit=unit)
    hide_units_that_left_hidden(Unit.objects.all())


class Migration(migrations.Migration):
    dependencies = [("tabletop", "0006_add_ledger_units")]

    operations = [migrations.RunPython(fill_units, migrations.RunPython.noop)]
