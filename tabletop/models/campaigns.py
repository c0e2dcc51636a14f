"""A campaign, its forces, its battles, and the links that let people in."""

import secrets
from functools import cached_property

from django.db import models

from rules.core.unit import LONGEST_NAME
from tabletop.models.base import NumberedRow, StateRow, number_of


def new_slug() -> str:
    return secrets.token_hex(6)


def new_key() -> str:
    return secrets.token_hex(16)


class Campaign(StateRow):
    """A one-off game is a campaign with one battle. Its details are its notes and its price list."""

    columns = ("name", "ongoing")

    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    game = models.CharField(max_length=20)
    name = models.CharField(max_length=LONGEST_NAME)
    ongoing = models.BooleanField(default=False)  # until it is, the players see a one-off game
    version = models.PositiveBigIntegerField(default=0)  # raised by every change, for live updates
    recent_changes = models.JSONField(default=list)  # what the latest few versions touched, for live updates
    counters = models.JSONField(default=dict)  # the last number given to a unit, a force, a battle and an action
    created = models.DateTimeField(auto_now_add=True, db_index=True)
    created_from = models.CharField(max_length=64, blank=True)  # a keyed hash of the address, for the hourly limit

    def __str__(self) -> str:
        return self.name

    @property
    def is_saved_force(self) -> bool:
        return bool(self.details.get("saved_force"))


class Force(NumberedRow):
    """One player's units. Its details are its contract and its spare pilots, and its money is in the ledger."""

    columns = ("number", "name", "real_dice")

    real_dice = models.BooleanField(default=False)  # its player throws them on the table, and the app asks


class Battle(NumberedRow):
    """Its details are its rules, its initiative and, once it is over, the sheets as it left them."""

    columns = ("number", "name", "turn", "phase", "over")
    relations = ("winner",)

    turn = models.PositiveIntegerField(default=1)
    phase = models.CharField(max_length=30)
    over = models.BooleanField(default=False)
    winner = models.ForeignKey(Force, models.RESTRICT, null=True, related_name="victories")  # none in a draw

    @cached_property
    def winner_number(self) -> int | None:
        return number_of(self.winner)


class Link(models.Model):
    """Holding the key is the permission."""

    class Role(models.TextChoices):
        GM = "gm"
        PLAYER = "player"
        SPECTATOR = "spectator"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="links", db_index=False)
    role = models.CharField(max_length=10, choices=Role)
    force = models.ForeignKey(Force, models.RESTRICT, null=True, related_name="links")  # only a player's has one
    key = models.CharField(max_length=32, unique=True, default=new_key)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "role", "force"], name="one_link_to_a_seat"),
            models.UniqueConstraint(
                fields=["campaign", "role"], condition=models.Q(force=None), name="one_link_to_a_role"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.role} link to {self.force or self.campaign}"

    @cached_property
    def force_number(self) -> int | None:
        return number_of(self.force)


class Presence(models.Model):
    """When a device was last connected in one seat of a player's link."""

    link = models.ForeignKey(Link, models.CASCADE, related_name="presences", db_index=False)
    seat = models.PositiveIntegerField()
    seen = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["link", "seat"], name="one_presence_to_a_seat")]

    def __str__(self) -> str:
        return f"seat {self.seat} of the {self.link}"
