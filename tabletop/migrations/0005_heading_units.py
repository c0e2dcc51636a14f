"""A waiting order notes the units that its heading tells of, so that hiding one of them hides the heading."""

import json
from typing import Any

from django.db import migrations, models


def note_heading_units(apps: Any, schema_editor: Any) -> None:
    for pending in apps.get_model("tabletop", "PendingOrder").objects.all():
        order, question = json.loads(pending.order_json), json.loads(pending.question_json)
        numbers = {order.get("unit"), order.get("target"), question.get("unit")}
        pending.heading_units = sorted(number for number in numbers if number)
        pending.save(update_fields=["heading_units"])


class Migration(migrations.Migration):
    dependencies = [("tabletop", "0004_drop_numbers")]

    operations = [
        migrations.AddField(model_name="pendingorder", name="heading_units", field=models.JSONField(default=list)),
        migrations.RunPython(note_heading_units, migrations.RunPython.noop),
    ]
