"""Drops the numbers and the JSON that relations and columns have replaced."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tabletop", "0003_fill_relations"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="action",
            name="old_battle",
        ),
        migrations.RemoveField(
            model_name="action",
            name="old_given_by",
        ),
        migrations.RemoveField(
            model_name="battle",
            name="old_winner",
        ),
        migrations.RemoveField(
            model_name="ledgerline",
            name="old_action",
        ),
        migrations.RemoveField(
            model_name="ledgerline",
            name="old_force",
        ),
        migrations.RemoveField(
            model_name="link",
            name="old_force",
        ),
        migrations.RemoveField(
            model_name="pendingorder",
            name="old_battle",
        ),
        migrations.RemoveField(
            model_name="pendingorder",
            name="old_given_by",
        ),
        migrations.RemoveField(
            model_name="roll",
            name="json",
        ),
        migrations.RemoveField(
            model_name="unit",
            name="old_battle",
        ),
        migrations.RemoveField(
            model_name="unit",
            name="old_force",
        ),
        migrations.AlterField(
            model_name="battle",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to="tabletop.campaign",
            ),
        ),
        migrations.AlterField(
            model_name="criticalslot",
            name="hit",
            field=models.PositiveSmallIntegerField(choices=[(0, "Clear"), (1, "Marked"), (2, "In Effect")], default=0),
        ),
        migrations.AlterField(
            model_name="criticalslot",
            name="location",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="slots",
                to="tabletop.location",
            ),
        ),
        migrations.AlterField(
            model_name="force",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to="tabletop.campaign",
            ),
        ),
        migrations.AlterField(
            model_name="ledgerline",
            name="force",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT, related_name="ledger", to="tabletop.force"
            ),
        ),
        migrations.AlterField(
            model_name="location",
            name="unit",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="locations",
                to="tabletop.unit",
            ),
        ),
        migrations.AlterField(
            model_name="unit",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to="tabletop.campaign",
            ),
        ),
        migrations.AddIndex(
            model_name="action",
            index=models.Index(fields=["campaign", "battle", "number"], name="tabletop_ac_campaig_03d086_idx"),
        ),
        migrations.AddIndex(
            model_name="ledgerline",
            index=models.Index(fields=["campaign", "force", "amount"], name="tabletop_le_campaig_97bede_idx"),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=models.UniqueConstraint(fields=("campaign", "role", "force"), name="one_link_to_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=models.UniqueConstraint(
                condition=models.Q(("force", None)), fields=("campaign", "role"), name="one_link_to_a_role"
            ),
        ),
        migrations.AddConstraint(
            model_name="unit",
            constraint=models.CheckConstraint(
                condition=models.Q(("force__isnull", False), ("removed", True), _connector="OR"),
                name="a_unit_is_in_a_force",
            ),
        ),
    ]
