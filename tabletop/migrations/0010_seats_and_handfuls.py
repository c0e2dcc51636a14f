import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tabletop", "0009_availability_tables"),
    ]

    operations = [
        migrations.AddField(
            model_name="action",
            name="seat",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="pendingorder",
            name="handful_json",
            field=models.TextField(default="null"),
        ),
        migrations.AddField(
            model_name="pendingorder",
            name="seat",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="pendingorder",
            name="stand_ins_json",
            field=models.TextField(default="{}"),
        ),
        migrations.AddField(
            model_name="roll",
            name="told",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="roll",
            name="verdict",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="roll",
            name="shot",
            field=models.IntegerField(default=0),
        ),
        migrations.CreateModel(
            name="Presence",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seat", models.PositiveIntegerField()),
                ("seen", models.DateTimeField()),
                (
                    "link",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="presences",
                        to="tabletop.link",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("link", "seat"), name="one_presence_to_a_seat")],
            },
        ),
    ]
