"""A ledger line says which unit it is for. The next migration fills that in, in a transaction of its own."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tabletop", "0005_heading_units")]

    operations = [
        migrations.RemoveIndex("ledgerline", "tabletop_le_campaig_97bede_idx"),
        migrations.AddField(
            "ledgerline", "unit", models.ForeignKey("tabletop.unit", models.RESTRICT, null=True, related_name="ledger")
        ),
        migrations.AddIndex(
            "ledgerline", models.Index(fields=["campaign", "force", "unit", "amount"], name="all_that_a_balance_needs")
        ),
    ]
