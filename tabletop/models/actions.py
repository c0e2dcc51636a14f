from collections.abc import Iterable

import msgspec
from django.db import models

from rules.core import log
from rules.core.documents import Change
from rules.core.ruleset import Ruleset
from rules.core.table import Payment
from rules.registry import read_events
from tabletop.models.campaigns import Campaign


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Action(models.Model):
    """An order that was carried out: what happened, and what it changed."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="actions", db_index=False)
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=64)  # chosen by the sender, so an order sent twice is applied once
    battle = models.PositiveIntegerField(null=True)
    turn = models.PositiveIntegerField(default=0)
    phase = models.CharField(max_length=30, blank=True)
    given_by = models.PositiveIntegerField(null=True)  # a player's force; none for the GM
    time = models.DateTimeField()
    secret = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    names = models.JSONField(default=dict)  # of the units involved, by number, as they were called then
    hidden = models.JSONField(default=list)  # those of them that were hidden
    order_json = models.TextField()
    rules_json = models.TextField(default="{}")
    events_json = models.TextField()  # null stands where a roll came
    changes_json = models.TextField()
    payments_json = models.TextField(default="[]")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_action_to_a_number"),
            models.UniqueConstraint(fields=["campaign", "key"], name="one_action_to_a_key"),
        ]
        indexes = [models.Index(fields=["campaign", "battle", "number"])]

    @property
    def giver(self) -> int | None:
        """The number of the force whose player gave it. None for the GM."""
        return self.given_by

    @property
    def rules(self) -> Ruleset:
        return msgspec.json.decode(self.rules_json, type=Ruleset)

    @property
    def changes(self) -> list[Change]:
        return msgspec.json.decode(self.changes_json, type=list[Change])

    @property
    def payments(self) -> list[Payment]:
        return msgspec.json.decode(self.payments_json, type=list[Payment])

    def entries(self, rolls: Iterable[log.Roll]) -> list[log.Entry]:
        """Its events, with its rolls in their places. With too few rolls, the places are left out."""
        waiting = iter(rolls)
        entries = (event or next(waiting, None) for event in read_events(self.events_json))
        return [entry for entry in entries if entry is not None]


class Roll(models.Model):
    """One throw, kept in the order thrown."""

    read = msgspec.json.Decoder(log.Roll).decode

    action = models.ForeignKey(Action, models.CASCADE, related_name="rolls")
    json = models.TextField()


class PendingOrder(models.Model):
    """An order that is waiting for real dice or a choice. It has changed nothing yet."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pending_orders", db_index=False)
    key = models.CharField(max_length=64)
    battle = models.PositiveIntegerField(null=True)
    given_by = models.PositiveIntegerField(null=True)
    order_json = models.TextField()
    answers_json = models.TextField(default="[]")
    question_json = models.TextField()
    options = models.JSONField(default=list)
    heading = models.TextField(blank=True)  # what is being resolved
    handed_over = models.JSONField(default=list)  # forces that have left the rest of their dice to the app

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_pending_order_to_a_key")]

    @property
    def giver(self) -> int | None:
        """The number of the force whose player gave it. None for the GM."""
        return self.given_by

    @property
    def answers(self) -> list[log.Roll]:
        return msgspec.json.decode(self.answers_json, type=list[log.Roll])

    @property
    def question(self) -> log.Roll:
        return msgspec.json.decode(self.question_json, type=log.Roll)


class LedgerLine(models.Model):
    """Lines are only ever added. Undoing an action adds lines that reverse its own."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ledger")
    action = models.PositiveIntegerField()
    force = models.PositiveIntegerField()
    amount = models.BigIntegerField()
    reason = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["campaign", "force", "amount"])]  # a balance is summed from the index alone

    @property
    def force_number(self) -> int:
        return self.force
