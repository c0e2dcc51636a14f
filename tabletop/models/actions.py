"""What the players did: the log, the orders that wait for dice, and the ledger."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated

import msgspec
from django.db import models
from msgspec import Meta, Struct

from rules.core import log
from rules.core.documents import Change, Document
from rules.core.handful import Cell, Handful
from rules.core.ruleset import Ruleset
from rules.core.table import Payment
from rules.registry import read_events
from tabletop.models.base import number_of
from tabletop.models.campaigns import Battle, Campaign, Force
from tabletop.models.units import Unit

HELD = "held"  # the kind of question that an ending asks while other orders wait for dice
MOST_REVERSALS = 20  # remembered of one action

Words = Annotated[str, Meta(max_length=200, pattern=r"^[^\x00]*$")]


class World(Struct):
    """The battle and the units that an order started from."""

    battle: Document | None
    units: dict[int, Document]


class Thrown(Struct):
    """All that is needed to take up again an order that was finished with real dice."""

    answers: list[log.Roll]
    world: World | None


class Reversal(Struct, forbid_unknown_fields=True):
    """An undo or a redo, and where play stood after it."""

    undone: bool
    by: Words  # a force's name; blank for the GM
    turn: Annotated[int, Meta(ge=0, lt=2**31)]
    phase: Words


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class GivenOrder(models.Model):
    """Where an order was given and by whom, whether it is done or still waiting."""

    battle: models.ForeignKey[Battle | None, Battle | None]
    given_by: models.ForeignKey[Force | None, Force | None]
    seat = models.PositiveIntegerField(default=0)  # of the player who gave it, within their force

    class Meta:
        abstract = True

    @cached_property
    def battle_number(self) -> int | None:
        return number_of(self.battle)

    @cached_property
    def giver(self) -> int | None:
        """The number of the force whose player gave it. None for the GM."""
        return number_of(self.given_by)


class Action(GivenOrder):
    """An order that was carried out: what happened, and what it changed."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="actions", db_index=False)
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=64)  # chosen by the sender, so an order sent twice is applied once
    battle = models.ForeignKey(Battle, models.RESTRICT, null=True, related_name="actions")  # none between battles
    turn = models.PositiveIntegerField(default=0)
    phase = models.CharField(max_length=30, blank=True)
    given_by = models.ForeignKey(Force, models.RESTRICT, null=True, related_name="actions")  # none for the GM
    time = models.DateTimeField()
    secret = models.BooleanField(default=False)  # only the GM is told of it
    undone = models.BooleanField(default=False)
    units = models.ManyToManyField(Unit, related_name="actions")  # those that it told of or changed
    names = models.JSONField(default=dict)  # what those units were called then, by number
    hidden = models.JSONField(default=list)  # the numbers of those that were hidden then
    order_json = models.TextField()
    rules_json = models.TextField(default="{}")  # the edition and house rules that it was played under
    events_json = models.TextField()  # null stands where a roll came
    changes_json = models.TextField()  # each value before and after, for undo and redo
    payments_json = models.TextField(default="[]")
    reversals_json = models.TextField(default="[]")  # each undo and redo of it
    thrown_json = models.TextField(default="null")  # for correcting its last real die

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_action_to_a_number"),
            models.UniqueConstraint(fields=["campaign", "key"], name="one_action_to_a_key"),
        ]
        indexes = [models.Index(fields=["campaign", "battle", "number"])]

    def __str__(self) -> str:
        if not self.events_json:
            return "an action under way"
        title = self.entries([])[0]
        return title.sentence({int(number): name for number, name in self.names.items()})

    @property
    def has_rolls(self) -> bool:
        """Asks the database nothing. An event that holds a null makes it true as well."""
        return "null" in self.events_json

    @property
    def rules(self) -> Ruleset:
        return msgspec.json.decode(self.rules_json, type=Ruleset)

    @property
    def changes(self) -> list[Change]:
        return msgspec.json.decode(self.changes_json, type=list[Change])

    @property
    def payments(self) -> list[Payment]:
        return msgspec.json.decode(self.payments_json, type=list[Payment])

    @property
    def reversals(self) -> list[Reversal]:
        return msgspec.json.decode(self.reversals_json, type=list[Reversal])

    @property
    def thrown(self) -> Thrown | None:
        return None if self.thrown_json == "null" else msgspec.json.decode(self.thrown_json, type=Thrown)

    def entries(self, rolls: Iterable[log.Roll]) -> list[log.Entry]:
        """Its events, with its rolls in their places. With too few rolls, the places are left out."""
        waiting = iter(rolls)
        entries = (event or next(waiting, None) for event in read_events(self.events_json))
        return [entry for entry in entries if entry is not None]


class PendingOrder(GivenOrder):
    """An order that is waiting for real dice or a choice. It has changed nothing yet."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pending_orders", db_index=False)
    key = models.CharField(max_length=64)
    battle = models.ForeignKey(Battle, models.RESTRICT, null=True, related_name="pending_orders")
    given_by = models.ForeignKey(Force, models.RESTRICT, null=True, related_name="pending_orders")  # none for the GM
    order_json = models.TextField()
    answers_json = models.TextField(default="[]")
    question_json = models.TextField()
    handful_json = models.TextField(default="null")  # the rolls that are asked for along with that one
    options = models.JSONField(default=list)
    heading = models.TextField(blank=True)  # what is being resolved
    heading_units = models.JSONField(default=list)  # the numbers of the units that it tells of
    handed_over = models.JSONField(default=list)  # forces that have left the rest of their dice to the app
    stand_ins_json = models.TextField(default="{}")  # by force, a seat that throws in place of its teammates
    world_json = models.TextField(default="null")  # what it started from

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_pending_order_to_a_key")]

    def __str__(self) -> str:
        return f"waiting for {self.question.purpose}"

    @property
    def answers(self) -> list[log.Roll]:
        return msgspec.json.decode(self.answers_json, type=list[log.Roll])

    @property
    def question(self) -> log.Roll:
        return msgspec.json.decode(self.question_json, type=log.Roll)

    @property
    def handful(self) -> Handful:
        """An order that the first release left waiting asks for one roll."""
        if self.handful_json == "null":
            return Handful([Cell(self.question, self.question.purpose)], len(self.answers))
        return msgspec.json.decode(self.handful_json, type=Handful)

    @property
    def stand_ins(self) -> dict[int, int]:
        return msgspec.json.decode(self.stand_ins_json, type=dict[int, int])

    @property
    def world(self) -> World | None:
        return None if self.world_json == "null" else msgspec.json.decode(self.world_json, type=World)

    @property
    def is_held(self) -> bool:
        """It would move play on while other orders wait for dice, so the GM is asked what is to become of those."""
        return self.question.kind == HELD

    @property
    def step(self) -> int:
        """What a reply names, so that it is used once: the number of answers so far. Being held comes before any."""
        return -1 if self.is_held else len(self.answers)


class LedgerLine(models.Model):
    """Lines are only ever added. Undoing an action adds lines that reverse its own."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ledger")
    action = models.ForeignKey(Action, models.RESTRICT, null=True, related_name="ledger")  # an imported one may lack it
    force = models.ForeignKey(Force, models.RESTRICT, related_name="ledger")
    unit = models.ForeignKey(Unit, models.RESTRICT, null=True, related_name="ledger")  # it is hidden while this unit is
    amount = models.BigIntegerField()  # money coming in is positive
    reason = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["campaign", "force", "unit", "amount"], name="all_that_a_balance_needs")]

    def __str__(self) -> str:
        return f"{self.amount:+,} {self.reason}"

    @cached_property
    def force_number(self) -> int:
        return self.force.number
