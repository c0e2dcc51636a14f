"""What a type of formation asks of its members, and how far a group falls short of it."""

import tomllib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from rules.core.formations.members import Family, Gear, Member
from rules.core.wording import counted, listed


class Trait(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Something that a unit has or lacks. It has it if it meets every figure that is given."""

    words: str  # that follow "a unit"
    families: tuple[Family, ...] = ()
    weights: tuple[int, ...] = ()
    move: int = 0
    most_move: int | None = None
    jump: int = 0
    armor: int = 0
    at: int = 1  # the range of `damage` and `most_damage`
    damage: float = 0
    most_damage: float | None = None
    gear: Gear | None = None
    worst_gunnery: int | None = None

    def fits(self, member: Member) -> bool:
        damage = member.damage[self.at - 1]
        return (
            (not self.families or member.family in self.families)
            and (not self.weights or member.weight in self.weights)
            and member.move >= self.move
            and (self.most_move is None or member.move <= self.most_move)
            and member.jump >= self.jump
            and member.armor >= self.armor
            and damage >= self.damage
            and (self.most_damage is None or damage <= self.most_damage)
            and (self.gear is None or self.gear in member.gear)
            and (self.worst_gunnery is None or member.gunnery <= self.worst_gunnery)
        )


_TRAITS = msgspec.convert(
    tomllib.loads(Path(__file__).with_name("traits.toml").read_text("utf-8")), dict[str, dict[str, Trait]]
)


def trait_named(name: str, game: str) -> Trait:
    by_game = _TRAITS[name]
    return by_game.get(game) or by_game["both"]


class Shortfall(NamedTuple):
    """A requirement that is not met."""

    text: str  # such as "needs 1 more unit of Size 3 or more"
    by: int  # how many units would have to be added, changed or taken out
    culprits: tuple[int, ...] = ()  # the places in the list of members that it cannot take


class Requirement(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """It says which units count, by `traits` or `roles`, and has one of the fields after those to say how many."""

    traits: tuple[str, ...] = ()  # any one of them will do
    roles: tuple[str, ...] = ()
    count: int = 0
    share: Literal["", "half", "over half", "three quarters", "all"] = ""
    most: int | None = None
    pairs: int = 0  # each of one design
    same: Literal["", "chassis", "weight"] = ""
    families: int = 0  # at least so many different ones
    either: tuple["Requirement", ...] = ()
    if_all: tuple[str, ...] = ()  # it holds only where every member has one of these traits
    if_any: tuple[str, ...] = ()

    def counts(self, member: Member, game: str) -> bool:
        if self.roles:
            return member.role in self.roles
        return not self.traits or _has_one(member, self.traits, game)

    def shortfall(self, members: Sequence[Member], game: str) -> Shortfall | None:
        if self.if_all and not (members and all(_has_one(member, self.if_all, game) for member in members)):
            return None
        if self.if_any and not any(_has_one(member, self.if_any, game) for member in members):
            return None
        if self.either:
            return self._neither(members, game)
        if self.same:
            return self._odd_ones_out(members)
        if self.families:
            missing = self.families - len({member.family.replace("vtol", "vehicle") for member in members})
            return Shortfall(f"needs {self.families} types of unit", missing) if missing > 0 else None
        places = tuple(place for place, member in enumerate(members) if self.counts(member, game))
        if self.most is not None:
            limit = f"at most {counted(self.most, 'unit')}" if self.most else "no unit"
            extra = len(places) - self.most
            return Shortfall(f"takes {limit}{self.words(game)}", extra, places) if extra > 0 else None
        if self.share == "all":
            others = tuple(place for place in range(len(members)) if place not in places)
            return Shortfall(f"takes only units{self.words(game)}", len(others), others) if others else None
        if self.pairs:
            missing = self.pairs - sum(alike // 2 for alike in Counter(members[at].name for at in places).values())
            wanted = f"{counted(missing, 'more matched pair')}{self.words(game)}"
        else:
            missing = self._least(len(members)) - len(places)
            wanted = f"{counted(missing, 'more unit')}{self.words(game)}"
        return Shortfall(f"needs {wanted}", missing) if missing > 0 else None

    def _least(self, size: int) -> int:
        """Shares round up."""
        shares = {"half": (size + 1) // 2, "over half": size // 2 + 1, "three quarters": (3 * size + 3) // 4}
        return shares.get(self.share, self.count)

    def words(self, game: str) -> str:
        if self.roles:
            return f" with the role {listed(self.roles, 'or')}"
        return " or".join(f" {trait_named(name, game).words}" for name in self.traits)

    def _neither(self, members: Sequence[Member], game: str) -> Shortfall | None:
        unmet = [found for option in self.either if (found := option.shortfall(members, game))]
        if len(unmet) < len(self.either):
            return None
        wanted = ", or ".join(found.text.removeprefix("needs ") for found in unmet)
        return Shortfall(f"needs {wanted}", min(found.by for found in unmet))

    def _odd_ones_out(self, members: Sequence[Member]) -> Shortfall | None:
        values = [getattr(member, self.same) for member in members]
        usual = max(values, key=values.count, default=None)
        others = tuple(place for place, value in enumerate(values) if value != usual)
        what = "weight class" if self.same == "weight" else self.same
        return Shortfall(f"takes only units of one {what}", len(others), others) if others else None


def _has_one(member: Member, traits: Sequence[str], game: str) -> bool:
    return any(trait_named(name, game).fits(member) for name in traits)
