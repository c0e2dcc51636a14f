"""A force's formations. Each member carries the name, grouping and type, so they go wherever its sheet goes."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from rules.core.formations.members import Member
from rules.core.formations.requirements import Shortfall
from rules.core.formations.types import FORMATION_TYPES, GROUPINGS, FormationType
from rules.core.game import Game
from rules.core.unit import Unit


class Formation(NamedTuple):
    name: str
    grouping: str  # a key of `GROUPINGS`
    key: str  # of its type, or blank
    units: list[Unit]

    @property
    def type(self) -> FormationType | None:
        return FORMATION_TYPES.get(self.key)

    @property
    def kind(self) -> str:
        """Such as "Battle Lance", or with no type, "Lance"."""
        return kind_of(self.key, self.grouping)

    @property
    def title(self) -> str:
        """Its name, with its type if it has one that the name does not give."""
        return f"{self.name}: {self.kind}" if self.type and self.kind not in self.name else self.name

    @property
    def in_sight(self) -> tuple[int, ...]:
        """The units that an event about it declares. It is secret only if all of them are."""
        return in_sight(self.units)

    def members(self, game: Game) -> tuple[Member, ...]:
        return tuple(member_for(game, unit) for unit in self.units)

    def shortfalls(self, game: Game) -> tuple[Shortfall, ...]:
        """What it lacks for its own type."""
        return shortfalls_for(self.key, self.members(game), game.key) if self.type else ()


def kind_of(key: str, grouping: str) -> str:
    word = GROUPINGS[grouping].name
    return f"{FORMATION_TYPES[key].name} {word}" if key in FORMATION_TYPES else word


def in_sight(units: Sequence[Unit]) -> tuple[int, ...]:
    return tuple(unit.number for unit in units if not unit.hidden) or tuple(unit.number for unit in units)


def member_for(game: Game, unit: Unit) -> Member:
    return _member(game, unit.kind, unit.blueprint, unit.pilot.gunnery)


@lru_cache(maxsize=1024)
def _member(game: Game, kind: str, blueprint: str, gunnery: int) -> Member:
    return game.as_member(game.read_design(kind, blueprint), gunnery)


@lru_cache(maxsize=16_384)
def shortfalls_for(key: str, members: tuple[Member, ...], game: str) -> tuple[Shortfall, ...]:
    return tuple(FORMATION_TYPES[key].shortfalls(members, game))


def formations_of(units: Iterable[Unit]) -> list[Formation]:
    """Those of one force's units, in order of name. Where members differ, the first that all can see has the say."""
    by_name = defaultdict(list)
    for unit in sorted(units, key=lambda unit: unit.number):
        if unit.group:
            by_name[unit.group].append(unit)
    formations = []
    for name in sorted(by_name, key=_counting_order):
        members = by_name[name]
        first = min(members, key=lambda unit: unit.hidden)
        grouping = first.grouping if first.grouping in GROUPINGS else usual_grouping(name, members)
        formations.append(Formation(name, grouping, first.formation, members))
    return formations


def formation_named(name: str, units: Iterable[Unit]) -> Formation | None:
    return next(iter(formations_of(unit for unit in units if unit.group == name)), None)


def _counting_order(name: str) -> str:
    """Lance 2 comes before Lance 10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(9), name.casefold())


def usual_grouping(name: str, units: Sequence[Unit]) -> str:
    """The one that the name speaks of. Failing that, Clan units form stars."""
    for key, grouping in GROUPINGS.items():
        if re.search(rf"\b{grouping.name}\b", name, re.IGNORECASE):
            return key
    return "star" if 2 * sum(unit.design.tech in ("Clan", "Mixed") for unit in units) > len(units) else "lance"


def unused_name(word: str, taken: Container[str]) -> str:
    return next(name for number in count(1) if (name := f"{word} {number}") not in taken)


def join(unit: Unit, name: str, comrades: Iterable[Unit]) -> None:
    """Move it to the formation of that name among its force's units, or to a new one, or with no name to none."""
    if name == unit.group:
        return
    joined = formation_named(name, comrades)
    unit.leave_formation()
    unit.group = name
    if joined:
        unit.grouping, unit.formation = joined.grouping, joined.key


def receive(newcomers: Sequence[Unit], comrades: Sequence[Unit]) -> None:
    """Formations of one name become one, unless each has a type of its own. Then the newcomers' is renamed."""
    for arriving in formations_of(newcomers):
        present = formation_named(arriving.name, comrades)
        if present is None:
            continue
        if present.type and arriving.type and present.key != arriving.key:
            name = unused_name(arriving.kind, {unit.group for unit in (*comrades, *newcomers)})
            for unit in arriving.units:
                unit.group, unit.grouping = name, arriving.grouping
        else:
            for unit in (*present.units, *arriving.units):
                unit.grouping, unit.formation = present.grouping, present.key or arriving.key


def group_line(unit: Unit) -> str:
    """Its formation's name and type, for its own sheet."""
    return formations_of([unit])[0].title if unit.group else ""
