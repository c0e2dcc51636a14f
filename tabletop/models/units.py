from django.db import models

from rules.core.unit import LONGEST_NAME
from tabletop.models.campaigns import NumberedRow, StateRow


class Unit(NumberedRow):
    columns = ("number", "name", "kind", "force", "battle", "hidden", "retired", "blueprint")

    kind = models.CharField(max_length=20)
    force = models.PositiveIntegerField()
    battle = models.PositiveIntegerField(null=True)
    hidden = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)
    blueprint = models.TextField()
    stamp = models.CharField(max_length=32)  # new at every change to the unit or its parts, so it can key a cache

    class Meta(NumberedRow.Meta):
        indexes = [models.Index(fields=["campaign", "battle"]), models.Index(fields=["campaign", "retired"])]


class Pilot(StateRow):
    columns = ("name", "gunnery", "piloting", "hits", "kills")

    unit = models.OneToOneField(Unit, models.CASCADE, related_name="pilot")
    name = models.CharField(max_length=LONGEST_NAME)
    gunnery = models.PositiveSmallIntegerField(default=4)
    piloting = models.PositiveSmallIntegerField(default=5)
    hits = models.PositiveSmallIntegerField(default=0)
    kills = models.PositiveIntegerField(default=0)


class AlphaStrikeCard(StateRow):
    columns = ("armor", "structure", "heat", "criticals")

    unit = models.OneToOneField(Unit, models.CASCADE, related_name="card")
    armor = models.IntegerField(default=0)
    structure = models.IntegerField(default=0)
    heat = models.IntegerField(default=0)
    criticals = models.JSONField(default=list)


class Location(StateRow):
    columns = ("armor", "rear", "structure")

    unit = models.ForeignKey(Unit, models.CASCADE, db_index=False)
    code = models.CharField(max_length=10)
    armor = models.IntegerField(default=0)
    rear = models.IntegerField(default=0)
    structure = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["unit", "code"], name="one_location_to_a_code")]


class CriticalSlot(StateRow):
    """A slot that has been hit. What it holds is in the unit's design."""

    columns = ("hit",)

    location = models.ForeignKey(Location, models.CASCADE, db_index=False)
    index = models.PositiveSmallIntegerField()
    hit = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["location", "index"], name="one_slot_to_an_index")]
