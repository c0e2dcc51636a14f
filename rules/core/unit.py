"""What every game's units have in common: a frozen design, a pilot, and a little state that changes."""

from collections.abc import Callable, Container
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

import msgspec
from msgspec import Meta, Struct, field

from rules.core.formations.state import Bonuses
from rules.core.influences import Influence
from rules.core.marks import ABSENCES, Marks
from rules.core.pilots.career import Career, Insignia, Sortie
from rules.core.pilots.state import Abilities, AbilityText, EdgePoints, Grant, Triggers, Uses
from rules.core.planet.state import Condition
from rules.core.position import Position
from rules.core.ruleset import Ruleset
from rules.core.standing import Standing
from rules.core.value import Valuation

LONGEST_NAME = 100
LEVELS = {1: "Introductory", 2: "Standard", 3: "Advanced", 4: "Experimental", 5: "Unofficial"}  # of rules

Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Skill = Annotated[int, Meta(ge=0, le=8)]
Level = Annotated[int, Meta(ge=0, le=5)]  # one of the `LEVELS`, or 0 if it is not known
Mood = Literal["wary", "steady", "bold"]
PointsSource = Literal["", "computed", "published", "typed"]  # blank in what release 0.1 stored
ObjectiveKind = Literal["building", "convoy"]
PaperDamage = Literal["", "armor", "structure", "crippled", "destroyed", "beyond_repair"]


class Mark(IntEnum):
    """A hit is marked at once and takes effect at the end of the phase."""

    CLEAR = 0
    MARKED = 1
    IN_EFFECT = 2


class Design(Struct, frozen=True, kw_only=True, tag_field="kind", omit_defaults=True, dict=True):
    """A unit as it left the factory. Each kind gives itself a tag, which is the tag of its `Unit` too."""

    game: ClassVar[str]

    chassis: Name
    model: Name = ""
    clan_name: Name = ""
    tons: float = 0
    tech: str = "Inner Sphere"  # or "Clan", or "Mixed"
    year: int | None = None
    role: Name = ""
    level: Level = 0
    mul_id: int | None = None
    points: int | None = None  # Battle Value or Point Value, before skill
    points_source: PointsSource = ""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def name(self) -> str:
        clan_name = f"({self.clan_name})" if self.clan_name else ""
        return " ".join(filter(None, (self.chassis, clan_name, self.model)))

    @property
    def type_name(self) -> str:
        """The type that a search filters by, such as "BattleMech" or "VTOL"."""
        raise NotImplementedError

    @property
    def fixed_skill(self) -> int | None:
        """For a design whose crew comes with it, and is counted in its points."""
        return None

    @property
    def is_objective(self) -> bool:
        """A building or a convoy, which is there to be attacked and is no part of its side's strength."""
        return False

    @property
    def blueprint(self) -> str:
        """The design as it is stored."""
        return msgspec.json.encode(self, order="deterministic").decode()


AnyDesign = TypeVar("AnyDesign", bound=Design)


@lru_cache(maxsize=1024)
def _design_from(blueprint: str, kind: type[Design]) -> Design:
    return msgspec.json.decode(blueprint, type=kind)


def design_from(blueprint: str, kind: type[AnyDesign]) -> AnyDesign:
    """Units of one design share the one object, and whatever it has worked out and cached."""
    return _design_from(blueprint, kind)  # type: ignore[return-value]


class Pilot(Struct, kw_only=True):
    """A MechWarrior, or a crew. Alpha Strike's single Skill is `gunnery`."""

    name: Name = ""
    callsign: Name = ""
    gunnery: Skill = 4
    piloting: Skill = 5
    hits: Annotated[int, Meta(ge=0, le=6)] = 0
    kills: int = 0
    months_out: int = 0  # that must end before their wounds have healed
    external_id: Name = ""  # MekHQ's key
    abilities: Abilities = []
    edge: EdgePoints = 0  # re-rolls in each battle, which are spent without asking
    edge_triggers: Triggers = []  # what they are spent on
    edge_tokens: EdgePoints = 0  # in each battle, which the player spends on seeing a roll
    record: dict[int, Sortie] = {}  # by battle
    career: Career | None = None
    insignia: Insignia | None = None  # once they have chosen one

    @property
    def full_name(self) -> str:
        """With any callsign: Ann Lee “Ace”. Blank for a pilot who has neither."""
        callsign = f"“{self.callsign}”" if self.callsign else ""
        return f"{self.name} {callsign}".strip()


class Fallen(Struct, frozen=True):
    """A pilot on the roll of honour, who is as secret as the unit that they died in."""

    pilot: Pilot
    number: int  # of that unit
    name: Name


class Declaration(Struct, frozen=True):
    """An attack that has been declared, and has yet to be made."""

    order: str  # as JSON
    serial: int  # the number of the action that declared it
    giver: tuple[int, int] | None  # a force and a seat, or None for the GM


class Unit(Struct, kw_only=True, tag_field="kind", dict=True):
    """A unit in a force. A kind of unit adds its own state, every field with a default, and overrides what differs.

    Fields named `locations` and `card` are stored as rows of their own. No dictionary keeps its order in storage.
    """

    number: int
    force: int
    name: Name
    blueprint: str  # its own copy of its design
    pilot: Pilot = field(default_factory=Pilot)
    battle: int | None = None
    group: Name = ""  # its lance, star or point
    grouping: Name = ""  # of its group, as is `formation`: keys in rules/core/formations/types.toml
    formation: Name = ""
    awards: dict[str, AbilityText] = {}  # what its player has picked for it, by the bonus that each comes from
    seat: int = 0  # of the player who runs it; read it by `rules.core.seats.seat_of`
    automatic: bool | None = None  # whether the app runs it, if it differs from its force in that
    mood: Mood = "steady"  # this turn, while the app runs it
    hidden: bool = False
    known_to_team: bool = False  # while it is hidden: from the enemy alone, so its own player plays it
    retired: bool = False
    external_id: Name = ""
    declared: list[Declaration] = []
    destruction: Mark = Mark.CLEAR
    modifiers: dict[str, Standing] = {}  # by key
    kills_in_battle: int = 0
    pilot_replaced: bool = False  # since being killed in it, and it has yet to be repaired
    months_out: int = 0  # that must end before its repairs are done
    points_bought: int | None = None  # of the design that it was before a refit at the list's price
    paper_damage: PaperDamage = ""  # from a battle that was played on paper, and so not marked on its sheet
    granted: list[Grant] = []  # abilities that it has for now, beside its pilot's own
    uses: Uses = field(default_factory=Uses)
    bonuses: Bonuses = field(default_factory=Bonuses)
    position: Position = field(default_factory=Position)
    marks: Marks = field(default_factory=Marks)

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def design(self) -> Design:
        """Each kind narrows this: a `cached_property` that calls `design_from`."""
        raise NotImplementedError

    @property
    def is_destroyed(self) -> bool:
        return self.destruction is not Mark.CLEAR

    @property
    def is_out(self) -> bool:
        """Off the map, or destroyed and no longer able to shoot back."""
        return self.destruction is Mark.IN_EFFECT or bool(self.marks.away)

    @property
    def why_out(self) -> str:
        """Words that follow its name, such as "has withdrawn". Empty if it is not out."""
        return "is destroyed" if self.destruction is Mark.IN_EFFECT else ABSENCES.get(self.marks.away, "")

    @property
    def is_in_the_fight(self) -> bool:
        """It is on the map, or is still to arrive."""
        return not self.is_out or (self.marks.away == "waiting" and not self.is_destroyed)

    @property
    def points(self) -> int | None:
        """Battle Value or Point Value, adjusted for skill."""
        return self.design.points

    @classmethod
    def valuation_of(cls, design: Any) -> Valuation:
        """The value of a design of this kind before skill, worked out from the design, whatever its `points` say."""
        return Valuation(obstacle="The value of this type of unit is not worked out.")

    @property
    def health(self) -> float:
        """The share of its armour and structure that is left, from 0 to 1."""
        raise NotImplementedError

    @cached_property
    def gather_influences(self) -> Callable[["Unit"], list[Influence]]:
        """The table that it is on sets this, and a copy keeps it. Nothing of it is stored."""
        return lambda unit: []

    @property
    def influences(self) -> list[Influence]:
        """Every quirk, ability and condition that it is under."""
        return self.gather_influences(self)

    @cached_property
    def gather_conditions(self) -> Callable[[], tuple[Condition, ...]]:
        """It is set and kept as `gather_influences` is."""
        return tuple

    @property
    def surroundings(self) -> tuple[Condition, ...]:
        """Those of its influences that are the battle's conditions."""
        return self.gather_conditions()

    @property
    def can_command(self) -> bool:
        """Its pilot is alive, awake and aboard, and it has not quit the field."""
        return not self.is_destroyed and self.is_in_the_fight

    @property
    def can_move(self) -> bool:
        return True

    @property
    def is_building(self) -> bool:
        return self.design.is_objective and not self.can_move

    def woods_called(self, woods: int) -> str:
        return "woods" if woods else "the open"

    @property
    def figures(self) -> dict[str, int]:
        """Those that the roll for a pilot ability may start from."""
        return {"gunnery": self.pilot.gunnery, "piloting": self.pilot.piloting}

    def conditions(self) -> list[str]:
        """What is wrong with it, worst first, in a word or two each: "destroyed", "shut down", "prone"."""
        return ["destroyed"] if self.is_destroyed else []

    def play_under(self, rules: Ruleset) -> None:
        """Take note of the edition, if its answers depend on one. The table calls this, and nothing of it is stored."""
        self.is_simplified = rules.beginner

    @cached_property
    def is_simplified(self) -> bool:
        """In beginner's mode, it builds no heat and is rolled no critical hits."""
        return False

    def fit_to(self, rules: Ruleset) -> None:
        """Change what the rules change on the sheet itself, as it enters a battle and whenever they are amended."""

    def restore(self) -> None:
        """Make the sheet as new. The pilot is left alone."""
        self.destruction, self.pilot_replaced, self.paper_damage = Mark.CLEAR, False, ""

    def take_effect(self) -> None:
        """Put everything that is marked into effect."""
        if self.destruction is Mark.MARKED:
            self.destruction = Mark.IN_EFFECT

    def lose_sight_of(self, hidden: Container[int]) -> None:
        """Drop whatever on the sheet would tell of these units, on a table that is only shown."""

    def leave_formation(self) -> None:
        self.awards = {slot: pick for slot, pick in self.awards.items() if not slot.startswith(f"{self.formation}/")}
        self.group = self.grouping = self.formation = ""

    def may_be_upon(self, enemy: "Unit") -> bool:
        """Whether it could be clinging to that unit or touching it, for all that the app knows."""
        return False

    def stand_down(self) -> None:
        """Forget heat and whatever else passes between battles. Damage, ammunition and wounds stay."""
        if self.known_to_team:
            self.hidden = self.known_to_team = False
        self.modifiers = {key: each for key, each in self.modifiers.items() if each.until == "removed"}
        self.automatic, self.mood = None, "steady"
        self.granted, self.uses, self.bonuses = [], Uses(), Bonuses()
        self.position, self.declared, self.marks = Position(), [], Marks()
        self.kills_in_battle = 0
        self.take_effect()

    def report(self) -> dict[str, Any]:
        """The sheet as a script's result shows it."""
        return {"destroyed": self.is_destroyed}

    def copy(self) -> Self:
        copy = msgspec.msgpack.decode(msgspec.msgpack.encode(self), type=type(self))
        copy.gather_influences, copy.gather_conditions = self.gather_influences, self.gather_conditions
        copy.is_simplified = self.is_simplified
        return copy
