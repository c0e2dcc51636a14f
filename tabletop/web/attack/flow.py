"""The way through an attack form: pick a target, answer what bears on it, attack once, and read what happened.

A form lives in the page's address. Its button posts the same fields with `go`, and the view makes the order of them.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar

import msgspec
from django.http import HttpResponse
from msgspec import Meta, Struct

from rules.classic.weapons.stand_in import OFF_SHEET
from rules.core.errors import Refused
from rules.core.log import UnitAndTargetEvent
from rules.core.order import AttackOrder
from rules.core.position import Sight
from rules.core.sightings import sight_between
from rules.core.tags import tag_of
from rules.core.unit import Unit
from tabletop.models import Action
from tabletop.play import topics
from tabletop.play.story import Story
from tabletop.storage.history import involving, of_order
from tabletop.web.forms import Form, nested
from tabletop.web.games import Tab
from tabletop.web.guidance import next_to_act
from tabletop.web.pages import Page, show
from tabletop.web.visit import Visit

AnyUnit = TypeVar("AnyUnit", bound=Unit)


class Said(Struct):
    """The fields that every attack form has."""

    target: int | None = None
    after: Annotated[int, Meta(ge=0, lt=2**31)] | None = None  # the unit's latest attack when the form was drawn


class AttackFlow(ABC, Generic[AnyUnit]):
    """One unit's form, as its fields stand. Each game's forms say only what differs."""

    unit_kind: type[AnyUnit]
    orders: ClassVar[tuple[type[AttackOrder], ...]]  # those that the form can give
    takes_paper_targets: ClassVar[bool] = False
    per_target: ClassVar[Mapping[str, str]]  # the fields that hold for one target only, each with its blank value

    def __init__(self, visit: Visit, number: int, fields: Mapping[str, Any]) -> None:
        self.visit = visit
        self.table = visit.table
        self.attacker = visit.unit(number, self.unit_kind)
        self.fields = fields
        self.said = Form(Said, fields).valid()
        if self.said.target is not None and not self.has_picked:  # what was said of a lost target goes with it
            told_of_it = {name.partition(".")[0] for name in self.per_target}
            self.fields = {name: value for name, value in fields.items() if name not in told_of_it}

    @classmethod
    def in_address(cls, visit: Visit, number: int) -> Self:
        return cls(visit, number, nested(visit.request.GET))

    @classmethod
    def after_any_attack(cls, visit: Visit, number: int) -> Self:
        """The form to draw, once an attack that was posted has been made. A stale form makes none."""
        if "go" not in visit.request.POST:
            return cls.in_address(visit, number)
        posted = cls(visit, number, nested(visit.request.POST))
        if not posted.is_stale:
            visit.give(posted.order())
        elif posted.latest_story is None:
            raise Refused(f"{posted.attacker.name} has just attacked from another screen, so it did not attack again.")
        return cls(visit, number, nested(visit.request.GET) | {"after": posted.said.after})

    @abstractmethod
    def order(self) -> AttackOrder:
        """The attack that a posted form stands for."""

    # The target

    @cached_property
    def others(self) -> list[AnyUnit]:
        """Every unit that can be picked."""
        standing = (unit for unit in self.table.fielded() if unit is not self.attacker and not unit.is_out)
        return [unit for unit in standing if isinstance(unit, self.unit_kind)]

    @property
    def enemies(self) -> list[AnyUnit]:
        return [unit for unit in self.others if self.table.are_enemies(unit.force, self.attacker.force)]

    @property
    def friends(self) -> list[AnyUnit]:
        return [unit for unit in self.others if not self.table.are_enemies(unit.force, self.attacker.force)]

    def other(self, number: int | None) -> AnyUnit | None:
        return next((unit for unit in self.others if unit.number == number), None)

    @property
    def has_picked(self) -> bool:
        """Whether the form names a target that is still there."""
        is_on_paper = self.takes_paper_targets and self.said.target == OFF_SHEET
        return is_on_paper or self.other(self.said.target) is not None

    @cached_property
    def target(self) -> AnyUnit | None:
        return self.other(self.said.target) if self.has_picked else self.usual_target()

    @property
    def target_field(self) -> int:
        """The target, as an order names it."""
        return self.target.number if self.target else OFF_SHEET

    @abstractmethod
    def usual_target(self) -> AnyUnit | None:
        """Where the form starts."""

    def check_target(self) -> None:
        """A posted attack never falls on the usual target in place of the one that it named."""
        if not self.has_picked:
            raise Refused("That target is no longer there.")

    # The questions

    @cached_property
    def kept(self) -> Sight:
        """What has been said of the target already, and still holds."""
        return (sight_between(self.table, self.attacker, self.target) if self.target else None) or Sight()

    def answers_to(self, asked: Collection[str]) -> dict[str, Any]:
        """Fields for the order. An answer to any other question, such as one about the last target, is dropped."""
        answers = {name: value for name, value in self.fields.items() if name in asked}
        return answers | {"unit": self.attacker.number, "target": self.target_field}

    # The attack, once it is made

    @cached_property
    def latest_attack(self) -> Action | None:
        """The newest that the unit made with one of the form's orders, and that is not undone."""
        number, standing = self.attacker.number, self.visit.actions.filter(undone=False)
        attacks = standing.none()
        for kind in self.orders:
            attacks |= of_order(standing, tag_of(kind))
        by_it_or_on_it = involving(attacks, number)
        return next((each for each in by_it_or_on_it if msgspec.json.decode(each.order_json)["unit"] == number), None)

    @property
    def after(self) -> int:
        """For the form to send back. Nothing changes it but the unit's own attacks."""
        return self.latest_attack.number if self.latest_attack else 0

    @property
    def is_stale(self) -> bool:
        """Whether the unit has attacked since the form was drawn."""
        return self.said.after is not None and self.said.after < self.after

    @cached_property
    def latest_story(self) -> Story | None:
        stories = self.visit.stories([self.latest_attack]) if self.latest_attack else []
        return stories[0] if stories else None

    def struck_in(self, story: Story) -> AnyUnit | None:
        """None for a blast, or for a target on paper."""
        title = story.entries[0]
        unit = self.table.units.get(title.target) if isinstance(title, UnitAndTargetEvent) else None
        return unit if isinstance(unit, self.unit_kind) else None

    def next_attacker(self) -> Unit | None:
        following = next_to_act(self.visit, self.attacker)
        return None if following is self.attacker else following

    # The page

    def show(self, page: Page, shown: Iterable[Unit | None]) -> HttpResponse:
        """`shown` are the other units whose sheets bear on the page."""
        visit, attacker = self.visit, self.attacker
        units: list[Unit] = [attacker, *(unit for unit in shown if unit is not None)]
        forces = [force for force in self.table.forces if force == attacker.force or visit.viewer.commands(force)]
        follows = [
            topics.roll_call(self.table.battle.number),
            *(topics.unit(unit.number) for unit in units),
            *(topics.due(force) for force in forces),
        ]
        return show(visit, page, tab=Tab.UNITS, follows=follows)
