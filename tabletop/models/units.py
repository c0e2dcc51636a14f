"""A unit and its sheet: a pilot, and either locations with their critical slots or an Alpha Strike card."""

from django.db import models

from rules.core.unit import LONGEST_NAME
from tabletop.models.base import NumberedRow, StateRow
from tabletop.models.campaigns import Battle, Force


class Unit(NumberedRow):
    """Its details are what its kind adds: heat, ammunition spent, how it moved. A removed unit has no sheet."""

    columns = ("number", "name", "kind", "hidden", "retired", "blueprint")
    relations = ("force", "battle", "pilot", "card", "locations")

    kind = models.CharField(max_length=20)
    force = models.ForeignKey(Force, models.RESTRICT, null=True, related_name="units")  # only a removed unit lacks one
    battle = models.ForeignKey(Battle, models.RESTRICT, null=True, related_name="units")  # while it is fighting in one
    hidden = models.BooleanField(default=False)  # from everyone but the GM
    retired = models.BooleanField(default=False)
    blueprint = models.TextField()  # its own copy of its design, as JSON
    stamp = models.CharField(max_length=32)  # new at every change to the unit or its parts, so it can key a cache

    class Meta(NumberedRow.Meta):
        indexes = [models.Index(fields=["campaign", "retired"])]
        constraints = [
            *NumberedRow.Meta.constraints,
            models.CheckConstraint(
                condition=models.Q(force__isnull=False) | models.Q(removed=True), name="a_unit_is_in_a_force"
            ),
        ]


class Pilot(StateRow):
    """A MechWarrior, or a crew. Alpha Strike's single Skill is `gunnery`."""

    columns = ("name", "gunnery", "piloting", "hits", "kills")

    unit = models.OneToOneField(Unit, models.CASCADE, related_name="pilot")
    name = models.CharField(max_length=LONGEST_NAME)
    gunnery = models.PositiveSmallIntegerField(default=4)
    piloting = models.PositiveSmallIntegerField(default=5)
    hits = models.PositiveSmallIntegerField(default=0)
    kills = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.name or 'Pilot'} ({self.gunnery}/{self.piloting})"


class AlphaStrikeCard(StateRow):
    """Armour and structure are the points that are left."""

    columns = ("armor", "structure", "heat", "criticals")

    unit = models.OneToOneField(Unit, models.CASCADE, related_name="card")
    armor = models.IntegerField(default=0)
    structure = models.IntegerField(default=0)
    heat = models.IntegerField(default=0)
    criticals = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"card of {self.unit}"


class Location(StateRow):
    """A part of a Classic unit, with the points of front armour, rear armour and structure that it has left."""

    columns = ("armor", "rear", "structure")
    relations = ("slots",)

    unit = models.ForeignKey(Unit, models.CASCADE, related_name="locations", db_index=False)
    code = models.CharField(max_length=10)  # as on the record sheet: "HD", "CT", "LA"
    armor = models.IntegerField(default=0)
    rear = models.IntegerField(default=0)
    structure = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["unit", "code"], name="one_location_to_a_code")]

    def __str__(self) -> str:
        return f"{self.code} of {self.unit}"


class CriticalSlot(StateRow):
    """One line of a 'Mech's critical hit table. A head or a leg has six, and other locations twelve."""

    class Hit(models.IntegerChoices):
        CLEAR = 0
        MARKED = 1  # it takes effect at the end of the phase
        IN_EFFECT = 2

    columns = ("hit", "order")

    location = models.ForeignKey(Location, models.CASCADE, related_name="slots", db_index=False)
    index = models.PositiveSmallIntegerField()  # from 1
    holds = models.TextField(blank=True, default="")  # as the sheet names it: "Gyro", "Medium Laser"
    hit = models.PositiveSmallIntegerField(choices=Hit, default=Hit.CLEAR)
    order = models.IntegerField(null=True)  # where its hit came among the unit's; none until it is hit

    class Meta:
        constraints = [models.UniqueConstraint(fields=["location", "index"], name="one_slot_to_an_index")]

    def __str__(self) -> str:
        return f"{self.index}. {self.holds or 'Empty'}"
