from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tabletop", "0008_worlds_and_reversals"),
    ]

    operations = [
        migrations.CreateModel(
            name="AvailabilityTable",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("year", models.PositiveSmallIntegerField(null=True, unique=True)),
                ("imported", models.DateTimeField(auto_now_add=True)),
                ("content", models.TextField()),
            ],
        ),
    ]
