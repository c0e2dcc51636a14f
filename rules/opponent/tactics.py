"""What the app asks about one of its units, and how it acts on the answer. Each game fills this in."""

from abc import ABC, abstractmethod
from typing import Annotated, Generic, NamedTuple, TypeVar

from msgspec import Meta, Struct

from rules.core.order import UnitOrder
from rules.core.phase import Phase
from rules.core.position import Facing, Sight
from rules.core.table import Table
from rules.core.unit import Unit
from rules.opponent.aims import Errand
from rules.opponent.targets import Preference

AnyUnit = TypeVar("AnyUnit", bound=Unit)


class MoveOption(NamedTuple):
    label: str
    mode: str
    hexes: int = 0


class Instruction(NamedTuple):
    """For the player who moves the miniature."""

    text: str
    why: str
    options: list[MoveOption]  # what may have come of following it
    errand: Errand | None = None


class Shooting(NamedTuple):
    """A target, and the ranges at which the unit has an attack on it."""

    preference: Preference
    ranges: dict[str, str]  # labels by value
    means: str = ""  # what it would attack with, where the player must know that to measure


class Measured(Struct, frozen=True, kw_only=True):
    """What the player reads off the map. All but the range can be left out."""

    range: Annotated[str, Meta(max_length=10)]
    side: Facing = "front"  # of the target
    arc: Facing = "front"  # of the attacker
    woods: Annotated[int, Meta(ge=0, le=2)] = 0  # between the two
    target_woods: Annotated[int, Meta(ge=0, le=2)] = 0
    cover: bool = False


class Tactics(ABC, Generic[AnyUnit]):
    """For one unit, as the table stands."""

    woods: tuple[int, ...]  # the kinds that a unit can stand in

    def __init__(self, table: Table, unit: AnyUnit) -> None:
        self.table, self.unit = table, unit

    @abstractmethod
    def is_due(self, phase: Phase) -> bool:
        """Whether it has yet to do what such a phase is for."""

    @property
    @abstractmethod
    def speed(self) -> int:
        """The slow move first, so that the quick can answer what the players do."""

    @abstractmethod
    def instruction(self) -> Instruction: ...

    @abstractmethod
    def every_move(self) -> dict[str, list[MoveOption]]:
        """By gait, for a player who overrules it."""

    @abstractmethod
    def move(self, option: MoveOption, why: str) -> UnitOrder: ...

    @abstractmethod
    def shootings(self) -> list[Shooting]:
        """In order of preference."""

    @abstractmethod
    def range_told(self, sight: Sight) -> str:
        """As a value of `Shooting.ranges`."""

    @abstractmethod
    def attack(self, target: Unit, measured: Measured) -> UnitOrder:
        """Its best attack, or the order to hold its fire."""

    @abstractmethod
    def hold_fire(self, why: str) -> UnitOrder: ...

    def last_sight(self, target: Unit) -> Sight:
        """The latest word on the two, though they may have moved since."""
        unit = self.unit
        told = [unit.position.sightings.get(target.number), target.position.sightings.get(unit.number)]
        latest = max(filter(None, told), key=lambda sighting: sighting.serial, default=None)
        return latest.sight if latest else Sight()


def future_of(unit: Unit, target: Unit) -> float:
    """What next turn counts for beside this one. A unit that is already destroyed has nothing to save itself for."""
    return 0 if unit.is_destroyed else min(1, 0.2 + min(unit.health, target.health))
