"""What an order leaves behind: rolls and typed events, in the order they happened.

An event holds values and is worded only when it is shown. It is stored under the tag that its class spells out, which
never changes once released. Every entry declares the units that it tells of, so hiding a unit is one filter.
"""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Set
from enum import IntEnum
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

from msgspec import Struct, structs

Names = Mapping[int, str]
Tone = Literal["", "good", "warning", "bad"]

SET_ASIDE = "set_aside"  # the kind of a roll once it has been thrown again, so that nothing counts it


class Modifier(NamedTuple):
    """One line of the working behind a number."""

    reason: str
    value: int | bool  # the first release stored the +1 of a quad's kick to the rear as `true`


def total_of(modifiers: Iterable[Modifier]) -> int:
    return sum([modifier.value for modifier in modifiers])


def units_among(*numbers: int | None) -> tuple[int, ...]:
    """Each unit once, in the order given. Unit 0 is one that is not in the app."""
    return tuple([number for number in dict.fromkeys(numbers) if number])


class Roll(Struct, omit_defaults=True, gc=False):
    """One throw. A resolver fills in `effect`, and for a handful `picked`, once it knows them."""

    kind: str  # the list that a script's faces come from: "to_hit", "location" and so on
    purpose: str
    count: int = 2
    sides: int = 6
    each: bool = False  # the rule reads the faces, so a total alone is no answer
    target: int | None = None
    modifiers: tuple[Modifier, ...] = ()  # the working behind the target, or with no target, what is added to the roll
    colors: tuple[str, ...] = ()  # a die each: "red", "white", "spare", or a component's name to colour by
    unit: int | None = None  # whose player throws it
    force: int | None = None
    faces: tuple[int, ...] = ()  # empty when a player gave only the total
    total: int = 0
    real: bool = False  # thrown on the table
    effect: str = ""
    picked: tuple[int, ...] = ()  # positions of the dice that counted
    about: tuple[int, ...] = ()  # the units that it concerns
    told: bool = False  # its player said only whether it hit, so `total` is just some total that does the same
    verdict: bool = False  # no rule reads more of it than whether it hit
    shot: int = 0  # which weapon of a volley it is for, from 1
    aptitude: str = ""  # the ability by which it is the best two of three dice; once stored, only its purpose tells

    @property
    def units(self) -> tuple[int, ...]:
        """The thrower, and then the other units that it concerns."""
        return units_among(self.unit, *self.about)

    def is_shown(self, hidden: Set[int]) -> bool:
        """Whether it may be shown to someone who cannot see these units."""
        return hidden.isdisjoint(self.units)

    @property
    def succeeded(self) -> bool:
        return self.target is not None and self.total >= self.target

    @property
    def margin(self) -> int:
        """How far it is over its target number, or under."""
        return self.total - (self.target or 0)

    @property
    def can_succeed(self) -> bool:
        return self.target is not None and self.target <= self.count * self.sides

    @property
    def can_fail(self) -> bool:
        return self.target is not None and self.target > self.count

    @property
    def as_thrown(self) -> str:
        """Its faces, or as much as its player said of them."""
        if self.told:
            return "hit" if self.succeeded else "miss"
        return " ".join(map(str, self.faces)) or str(self.total)

    def sentence(self, names: Names) -> str:
        needed = "" if self.target is None else f", needing {self.target}"
        return f"{self.purpose}{needed}: [{self.as_thrown}] {self.effect}".rstrip()


class Weight(IntEnum):
    """Where an event appears in the story of an action."""

    DETAIL = 0  # only among every die
    NOTABLE = 1  # in the short story too
    HEADING = 2  # opens a part of the story, such as one weapon's fire; its first roll is drawn beside it


class Event(Struct, tag_field="event", omit_defaults=True, gc=False):
    """A fact. The first event that an order logs is the title of its action."""

    wording: ClassVar[str]  # a format string over the fields; `unit` and `target` read as names
    weight: ClassVar[Weight] = Weight.NOTABLE
    tone: ClassVar[Tone] = ""

    @property
    @abstractmethod
    def units(self) -> tuple[int, ...]:
        """Every unit that it names or betrays, the one that acts first."""

    def is_shown(self, hidden: Set[int]) -> bool:
        """Whether it may be shown to someone who cannot see these units."""
        return hidden.isdisjoint(self.units)

    def sentence(self, names: Names) -> str:
        values = structs.asdict(self)
        for role in ("unit", "target"):
            if role in values:
                values[role] = names.get(values[role], "a unit")
        return self.wording.format_map(values)

    def under_way(self, names: Names) -> str:
        """The words for a heading whose dice are still being asked for."""
        return self.sentence(names)


class NoUnitEvent(Event):
    """A fact about the battle, a force or the campaign, which tells nothing of any unit."""

    @property
    def units(self) -> tuple[int, ...]:
        return ()


class UnitEvent(Event):
    """A fact about one unit."""

    unit: int

    @property
    def units(self) -> tuple[int, ...]:
        return (self.unit,) if self.unit else ()


class UnitAndTargetEvent(UnitEvent):
    """What one unit does to another."""

    target: int

    @property
    def units(self) -> tuple[int, ...]:
        return units_among(self.unit, self.target)


class SeveralUnitsEvent(Event, kw_only=True):
    """Words that may tell of any units. Whoever logs it says which."""

    if TYPE_CHECKING:  # code must give it, though an event of the first release was stored without it
        about: tuple[int, ...]
    else:
        about: tuple[int, ...] = ()

    @property
    def units(self) -> tuple[int, ...]:
        return units_among(*self.about)


class Damage(UnitEvent, tag="Damage"):
    """Points that a unit lost. Summaries and battle reports add these up, so log each point once."""

    weight = Weight.DETAIL
    wording = "{unit} takes {points} damage"

    points: int

    @property
    def place(self) -> str:
        """The heading under which a summary totals these points."""
        return ""


class Destroyed(UnitEvent, tag="Destroyed"):
    tone = "bad"
    wording = "{unit} is destroyed: {cause}"

    cause: str
    about: tuple[int, ...] = ()  # other units that the cause tells of

    @property
    def units(self) -> tuple[int, ...]:
        return units_among(self.unit, *self.about)


class Advice(SeveralUnitsEvent, tag="Advice"):
    """The order was carried out, though it looks against the rules."""

    tone = "warning"
    wording = "{text}"

    text: str


Entry = Roll | Event
