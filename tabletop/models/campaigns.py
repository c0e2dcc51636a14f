"""Within a campaign, things refer to each other by number, so that logs and exports hold no row ids."""

import secrets
from typing import Any, ClassVar

from django.db import models

from rules.core.documents import Document
from rules.core.unit import LONGEST_NAME


def new_slug() -> str:
    return secrets.token_hex(6)


def new_key() -> str:
    return secrets.token_hex(16)


class StateRow(models.Model):
    """A row that holds a piece of state from `rules`, under the same field names. The rest go in `details`."""

    columns: ClassVar[tuple[str, ...]]

    details = models.JSONField(default=dict)

    class Meta:
        abstract = True

    @classmethod
    def values_for(cls, document: Document) -> dict[str, Any]:
        details = dict(document)
        columns = (field for field in cls._meta.fields if field.name in cls.columns)
        values = {field.name: details.pop(field.name, field.get_default()) for field in columns}
        return {**values, "details": details}

    @classmethod
    def document_from(cls, values: dict[str, Any], prefix: str = "") -> Document:
        return {**values[f"{prefix}details"], **{name: values[prefix + name] for name in cls.columns}}


class Campaign(StateRow):
    """A one-off game is a campaign with one battle."""

    columns = ("name", "ongoing")

    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    game = models.CharField(max_length=20)
    name = models.CharField(max_length=LONGEST_NAME)
    ongoing = models.BooleanField(default=False)
    version = models.PositiveBigIntegerField(default=0)  # raised by every change, for live updates
    counters = models.JSONField(default=dict)  # the last number given to a unit, a force, a battle and an action
    created = models.DateTimeField(auto_now_add=True, db_index=True)
    created_from = models.CharField(max_length=64, blank=True)  # a keyed hash of the address, for the hourly limit


class NumberedRow(StateRow):
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=LONGEST_NAME)

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_%(class)s_to_a_number")]


class Force(NumberedRow):
    columns = ("number", "name", "real_dice")

    real_dice = models.BooleanField(default=False)


class Battle(NumberedRow):
    columns = ("number", "name", "turn", "phase", "over", "winner")

    turn = models.PositiveIntegerField(default=1)
    phase = models.CharField(max_length=30)
    over = models.BooleanField(default=False)
    winner = models.PositiveIntegerField(null=True)

    @property
    def winner_number(self) -> int | None:
        return self.winner


class Link(models.Model):
    """Holding the key is the permission."""

    class Role(models.TextChoices):
        GM = "gm"
        PLAYER = "player"
        SPECTATOR = "spectator"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="links", db_index=False)
    role = models.CharField(max_length=10, choices=Role)
    force = models.PositiveIntegerField(default=0)  # 0 unless it is a player's
    key = models.CharField(max_length=32, unique=True, default=new_key)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "role", "force"], name="one_link_to_a_seat")]

    @property
    def force_number(self) -> int | None:
        return self.force or None
