"""The groupings and the types of formation, and whether a group qualifies for a type."""

import tomllib
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

import msgspec
from msgspec import Struct

from rules.core.formations.members import Family, Member
from rules.core.formations.requirements import Requirement, Shortfall
from rules.core.game import Game
from rules.core.unit import Design

FEWEST = 3  # units in a formation on the ground
FEWEST_IN_A_SQUADRON = 6


class Grouping(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A lance, a star or the like. Its size is advice: a formation may be over or under strength."""

    name: str
    size: int
    to_a_point: dict[Family, int] = {}  # the units that take one place between them

    def strength(self, members: Sequence[Member]) -> Fraction:
        return sum((Fraction(1, self.to_a_point.get(member.family, 1)) for member in members), Fraction(0))


class FormationType(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    used_by: str = ""  # the faction that it belongs to, which is advice
    ideal_role: str = ""  # if every member has it, nothing else is asked but their number
    flies: bool = False
    fewest: int = FEWEST
    needs_of: str = ""  # the key of a type whose requirements it has too
    needs: tuple[Requirement, ...] = ()

    @property
    def requirements(self) -> tuple[Requirement, ...]:
        inherited = FORMATION_TYPES[self.needs_of].needs if self.needs_of else ()
        flying = (Requirement(traits=("aerospace",), share="all"),) if self.flies else ()
        return (*flying, *inherited, *self.needs)

    def shortfalls(self, members: Sequence[Member], game: str) -> list[Shortfall]:
        """All that these members lack. With none, they qualify."""
        requirements = [Requirement(count=FEWEST_IN_A_SQUADRON if self.flies else self.fewest)]
        if not (self.ideal_role and all(member.role == self.ideal_role for member in members)):
            requirements += self.requirements
        return [found for requirement in requirements if (found := requirement.shortfall(members, game))]


class _Tables(Struct, forbid_unknown_fields=True):
    groupings: dict[str, Grouping]
    types: dict[str, FormationType]


_TABLES = msgspec.convert(tomllib.loads(Path(__file__).with_name("types.toml").read_text("utf-8")), _Tables)
GROUPINGS, FORMATION_TYPES = _TABLES.groupings, _TABLES.types


def check_formation(game: Game, designs: Sequence[Design], key: str, gunnery: int = 4) -> list[Shortfall]:
    """All that these designs lack for the type with this key. With none, they qualify."""
    members = [game.as_member(design, gunnery) for design in designs]
    return FORMATION_TYPES[key].shortfalls(members, game.key)
