"""What is asked of the generator, and what it gives."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.core.errors import Refused
from rules.core.unit import Design, Pilot
from tabletop.catalog.availability.factions import Faction
from tabletop.catalog.designs import Catalog
from tabletop.catalog.search import Text

MOST_UNITS = 60
POINTS = {"classic": "BV", "alpha-strike": "PV"}


class Wish(Struct, kw_only=True, frozen=True):
    """`rules.core.errors.read_as` checks one that comes from outside."""

    game: Literal["classic", "alpha-strike"] = "classic"
    faction: Text
    year: Annotated[int, Meta(ge=2005, le=9999)]
    budget: Annotated[int, Meta(ge=1, le=999_999)]  # in the game's points, after skill
    units: Annotated[int, Meta(ge=1, le=MOST_UNITS)] | None = None  # counting any that are kept
    types: tuple[Text, ...] = ()  # keys of `UNIT_TYPES`, which take turns; usually 'Mechs if there are none
    weights: tuple[Literal["light", "medium", "heavy", "assault"], ...] = ()
    tech: Literal["", "Inner Sphere", "Clan", "Mixed"] = ""
    skill: Literal["", "green", "regular", "veteran", "elite"] = ""  # regular, if the budget allows
    roll_skills: bool = False
    rating: Text = ""
    salvage: bool = False
    formation: Text = ""  # a key of `FORMATION_TYPES`, which every lance or star is to be
    miniatures: dict[str, int] | None = None  # how many of each chassis may be drawn, if there is a limit


class Recruit(Struct, kw_only=True, frozen=True):
    key: str  # for `Catalog.design`; blank for a unit that is in the force already
    name: str
    points: int  # after skill
    pilot: Pilot
    design: Design | None = None  # of a kept unit, whose own copy may differ from the catalogue's or be missing from it
    is_placed: bool = False  # a kept unit that is in a formation already, and stays there

    def design_in(self, catalog: Catalog) -> Design:
        return self.design or catalog.design(self.key)


class GeneratedForce(Struct, kw_only=True, frozen=True):
    faction: Faction
    units: list[Recruit]  # those that were kept come first
    grouping: str  # a key of `GROUPINGS`
    formations: list[list[int]]  # the members of each, by their places in `units`
    notes: list[str]  # where it is not just what was wished for, and why

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.units)


class BudgetUnmet(Refused):
    def __init__(self, message: str, nearest: int) -> None:
        super().__init__(message)
        self.nearest = nearest  # a budget that the same wish and seed can meet
