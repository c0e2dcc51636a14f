"""Adds the relations and the rolls' columns beside the numbers and the JSON that they replace.

The next migration fills them, and the one after drops the old. They are three because PostgreSQL cannot alter a table
in the transaction that changed its foreign keys.
"""

from typing import Any

from django.db import migrations, models

# The model, its field, what that refers to, and the relation's name from the other end.
RELATIONS = [
    ("unit", "force", "force", "units"),
    ("unit", "battle", "battle", "units"),
    ("battle", "winner", "force", "victories"),
    ("action", "battle", "battle", "actions"),
    ("action", "given_by", "force", "actions"),
    ("pendingorder", "battle", "battle", "pending_orders"),
    ("pendingorder", "given_by", "force", "pending_orders"),
    ("link", "force", "force", "links"),
    ("ledgerline", "force", "force", "ledger"),
    ("ledgerline", "action", "action", "ledger"),
]


def relation(to: str, related_name: str) -> "models.ForeignKey[Any, Any]":
    return models.ForeignKey(f"tabletop.{to}", models.RESTRICT, null=True, related_name=related_name)


class Migration(migrations.Migration):
    dependencies = [("tabletop", "0001_initial")]

    operations = [
        migrations.RemoveIndex("action", "tabletop_ac_campaig_aaa8af_idx"),
        migrations.RemoveIndex("ledgerline", "tabletop_le_campaig_2f6002_idx"),
        migrations.RemoveIndex("unit", "tabletop_un_campaig_554c4b_idx"),
        migrations.RemoveConstraint("link", "one_link_to_a_seat"),
        *[migrations.RenameField(model, field, f"old_{field}") for model, field, _, _ in RELATIONS],
        *[migrations.AddField(model, field, relation(to, name)) for model, field, to, name in RELATIONS],
        migrations.AlterField("unit", "old_force", models.PositiveIntegerField(null=True)),
        migrations.AddField("campaign", "recent_changes", models.JSONField(default=list)),
        migrations.AddField("force", "removed", models.BooleanField(default=False)),
        migrations.AddField("battle", "removed", models.BooleanField(default=False)),
        migrations.AddField("unit", "removed", models.BooleanField(default=False)),
        migrations.AddField("criticalslot", "holds", models.TextField(blank=True, default="")),
        migrations.AddField("criticalslot", "order", models.IntegerField(null=True)),
        migrations.AddField("action", "units", models.ManyToManyField("tabletop.unit", related_name="actions")),
        migrations.AddField("roll", "kind", models.TextField(default=""), preserve_default=False),
        migrations.AddField("roll", "purpose", models.TextField(default=""), preserve_default=False),
        migrations.AddField("roll", "count", models.IntegerField(default=2)),
        migrations.AddField("roll", "sides", models.IntegerField(default=6)),
        migrations.AddField("roll", "each", models.BooleanField(default=False)),
        migrations.AddField("roll", "colors", models.JSONField(default=list)),
        migrations.AddField("roll", "target", models.IntegerField(null=True)),
        migrations.AddField("roll", "modifiers", models.JSONField(default=list)),
        migrations.AddField("roll", "faces", models.JSONField(default=list)),
        migrations.AddField("roll", "picked", models.JSONField(default=list)),
        migrations.AddField("roll", "total", models.IntegerField(default=0)),
        migrations.AddField("roll", "real", models.BooleanField(default=False)),
        migrations.AddField("roll", "effect", models.TextField(blank=True)),
        migrations.AddField("roll", "unit", relation("unit", "rolls")),
        migrations.AddField("roll", "force", relation("force", "rolls")),
        migrations.CreateModel(
            "RollSubject",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("roll", models.ForeignKey("tabletop.roll", models.CASCADE, related_name="subjects")),
                ("unit", models.ForeignKey("tabletop.unit", models.RESTRICT, related_name="+")),
            ],
        ),
        migrations.AddField(
            "roll",
            "about",
            models.ManyToManyField("tabletop.unit", through="tabletop.RollSubject", related_name="rolls_about"),
        ),
    ]
