"""Every die that was thrown, by the app or on the table."""

from django.db import models

from tabletop.models.actions import Action
from tabletop.models.campaigns import Force
from tabletop.models.units import Unit


class Roll(models.Model):
    """One throw. Ids rise in the order thrown."""

    # The fields of `rules.core.log.Roll` that have a column each. Its units and its force are relations.
    columns = (
        "kind", "purpose", "count", "sides", "each", "colors", "target", "modifiers", "faces", "picked", "total",
        "real", "told", "verdict", "shot", "effect",
    )  # fmt: skip

    action = models.ForeignKey(Action, models.CASCADE, related_name="rolls")
    kind = models.TextField()  # "to_hit", "location" and so on
    purpose = models.TextField()  # in a player's words
    unit = models.ForeignKey(Unit, models.RESTRICT, null=True, related_name="rolls")  # it was thrown for this unit
    force = models.ForeignKey(Force, models.RESTRICT, null=True, related_name="rolls")  # and is this player's to throw
    about: "models.ManyToManyField[Unit, RollSubject]" = models.ManyToManyField(
        Unit, through="RollSubject", related_name="rolls_about"
    )
    count = models.IntegerField(default=2)
    sides = models.IntegerField(default=6)
    each = models.BooleanField(default=False)  # the rule reads the faces, and not only their total
    colors = models.JSONField(default=list)  # a die each, where they must be told apart
    target = models.IntegerField(null=True)  # the total that was needed
    modifiers = models.JSONField(default=list)  # the working behind the target: a reason and a value each
    faces = models.JSONField(default=list)  # empty when a player gave only the total
    picked = models.JSONField(default=list)  # positions of the dice that counted
    total = models.IntegerField(default=0)
    real = models.BooleanField(default=False)  # thrown on the table
    told = models.BooleanField(default=False)  # its player said only whether it hit, and the total is nominal
    verdict = models.BooleanField(default=False)  # no rule read more of it than whether it hit
    shot = models.IntegerField(default=0)  # which weapon of a volley it was for, from 1
    effect = models.TextField(blank=True)  # "hit", "head"

    def __str__(self) -> str:
        return f"{self.purpose}: {self.total} {self.effect}".rstrip()


class RollSubject(models.Model):
    """A unit that a roll is about. Ids rise in the order that the roll names them."""

    roll = models.ForeignKey(Roll, models.CASCADE, related_name="subjects")
    unit = models.ForeignKey(Unit, models.RESTRICT, related_name="+")

    def __str__(self) -> str:
        return f"{self.roll}, about {self.unit}"
