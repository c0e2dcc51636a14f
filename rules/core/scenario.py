"""A scenario as it is written, which is the same for both games, and what a battle keeps of the one that it plays."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.core.marks import Turn
from rules.core.planet.state import FAIR, Conditions
from rules.core.unit import LONGEST_NAME, Name, ObjectiveKind

LONGEST_BRIEFING = 4000
MOST_OBJECTIVES = 12
MOST_ARRIVALS = 6
MOST_NAMED_UNITS = 40

Part = Literal["attacker", "defender"]
PARTS: tuple[Part, Part] = ("attacker", "defender")

Kind = Literal[
    "destroy", "hurt", "commander", "hold", "exit", "rescue", "scan", "carry", "keep", "demolish", "escort", "deny"
]

Title = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
Prose = Annotated[str, Meta(max_length=LONGEST_BRIEFING)]
Percent = Annotated[int, Meta(ge=1, le=100)]
Points = Annotated[int, Meta(ge=0, le=10_000)]
ForceLimit = Annotated[int, Meta(ge=0, le=999_999)]
UnitNames = Annotated[tuple[Title, ...], Meta(max_length=MOST_NAMED_UNITS)]


def other_part(part: Part) -> Part:
    return "defender" if part == "attacker" else "attacker"


class Written(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A part of a scenario's file."""


class Objective(Written, frozen=True, kw_only=True):
    """`rules.scenario.kinds` says which of these settings each kind reads."""

    name: Title
    kind: Kind
    side: Literal["attacker", "defender", "both"] = "both"  # that can score it
    points: Points = 1
    each: bool = False  # it scores for each unit, and not once for a share
    share: Percent = 100
    by: Literal["count", "value"] = "count"  # with `each`, value multiplies the points by the unit's worth
    crippled: Annotated[int, Meta(ge=0, le=100)] = 100  # the percentage of a kill that a crippled unit is
    first: bool = False  # only the side that gets there first scores
    from_turn: Turn = 0
    to_turn: Turn = 0
    running: Turn = 0  # it scores once, when it has been held for so many turns on end
    secret: bool = False  # the commander is known only to its own side
    of: Name = ""  # the name of the enemy's objective that it denies
    wins: bool = False  # meeting it wins the battle outright

    def is_for(self, part: Part) -> bool:
        return self.side in (part, "both")

    def counts_on(self, turn: int) -> bool:
        return self.from_turn <= turn <= (self.to_turn or turn)


class Arrival(Written, frozen=True, kw_only=True):
    """Part of a side that enters late: units of its own that are named, or else a share of those that it musters."""

    side: Part
    turn: Annotated[int, Meta(ge=2, le=99)]
    share: Percent = 50
    units: UnitNames = ()
    where: Name = ""


class Target(Written, frozen=True, kw_only=True):
    """A building or a convoy, which takes the field with its side."""

    name: Title
    kind: ObjectiveKind = "building"
    side: Part = "defender"
    count: Annotated[int, Meta(ge=1, le=12)] = 1
    hit_points: Annotated[int, Meta(ge=1, le=999)] = 30
    alpha_strike_hit_points: Annotated[int, Meta(ge=1, le=200)] = 6


class Brief(Written, frozen=True, kw_only=True):
    """What one side is told and allowed. A limit of 0 is none."""

    secret: Prose = ""
    bv: ForceLimit = 0
    pv: ForceLimit = 0
    most_units: Annotated[int, Meta(ge=0, le=500)] = 0
    units: UnitNames = ()  # that it starts with


class Scenario(Written, frozen=True, kw_only=True):
    name: Title
    about: Annotated[str, Meta(max_length=200)] = ""  # a line for a list of scenarios
    briefing: Prose = ""
    turns: Turn = 0  # for no limit
    winning_score: Points = 0  # for none
    forced_withdrawal: bool = False
    conditions: Conditions = FAIR
    attacker: Brief = Brief()
    defender: Brief = Brief()
    arrivals: Annotated[tuple[Arrival, ...], Meta(max_length=MOST_ARRIVALS)] = ()
    targets: Annotated[tuple[Target, ...], Meta(max_length=6)] = ()
    objectives: Annotated[tuple[Objective, ...], Meta(max_length=MOST_OBJECTIVES)] = ()

    def brief(self, part: Part) -> Brief:
        return self.attacker if part == "attacker" else self.defender


class Mission(Struct, kw_only=True):
    """A scenario in play."""

    scenario: Scenario
    attacker: int  # a force, whose allies play the same part
    defender: int
    parts: dict[int, Part] = {}  # by force, as the teams stood when the battle ended
    targets: list[int] = []  # the buildings and convoys that it has placed
    commanders: dict[Part, int] = {}  # the units that have been named
    holders: dict[str, Part | Literal["nobody"]] = {}  # by `Question.key`

    def force_of(self, part: Part) -> int:
        return self.attacker if part == "attacker" else self.defender
