"""The list of special pilot abilities, and those that a unit has now."""

import tomllib
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from rules.core.errors import Refused
from rules.core.influences import Clause, Moment
from rules.core.unit import Pilot, Unit

# By skill: the most abilities that a pilot should have, and the most points of them. A worse pilot has none.
LIMITS = {4: (1, 2), 3: (2, 4), 2: (2, 4), 1: (3, 6), 0: (3, 6)}
POINTS = ("1", "2", "3", "4")  # of an ability that is bought by the use


class Play(Struct, frozen=True, forbid_unknown_fields=True):
    """An ability in one game."""

    text: str
    applied: bool = False  # by the app; otherwise the table plays it
    clauses: tuple[Clause, ...] = ()  # what it adds to numbers; "{}" in a fact stands for its choice
    reminds: tuple[Moment, ...] = ()  # when its text is shown without being asked for
    cost: int | None = None  # where the games differ
    choice: Literal["", "weapon"] | tuple[str, ...] = ""  # what the pilot picks on taking it
    facts: dict[str, str] = {}  # what stands for "{}" with each choice, if not that choice in lower case
    needs: dict[str, int] = {}  # on a roll at the table: a "base", and how often each of the unit's figures is added
    not_with: tuple[str, ...] = ()  # abilities that the same pilot should not have
    uses: int = 0  # in a battle, if they are few and fixed
    declared: int = 0  # how often in a turn its player may call on it from the sheet; its clauses wait for that


class Ability(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    cost: int = 0
    by_the_use: bool = False  # each point buys one use in a battle
    tokens: int = 0  # an Edge ability costs no points, but this many tokens at each use
    megamek: bool = False  # MegaMek knows its key
    classic: Play | None = None
    alpha_strike: Play | None = None

    def play_in(self, game: str) -> Play | None:
        return {"classic": self.classic, "alpha-strike": self.alpha_strike}.get(game)

    def cost_in(self, game: str) -> int:
        play = self.play_in(game)
        return self.cost if play is None or play.cost is None else play.cost


ABILITIES = msgspec.convert(
    tomllib.loads(Path(__file__).with_name("abilities.toml").read_text("utf-8")), dict[str, Ability]
)


class Held(NamedTuple):
    """An ability as one unit has it."""

    key: str
    value: str = ""
    source: str = ""  # empty for the pilot's own
    pool: int = 0

    @property
    def ability(self) -> Ability:
        """A key that is not on the list is kept, and shown as it was spelt."""
        return ABILITIES.get(self.key) or Ability(self.key.replace("_", " ").capitalize())

    @property
    def text(self) -> str:
        return f"{self.key} {self.value}".strip()

    @property
    def name(self) -> str:
        """As the working and the log give it: "Sniper", or "Sniper (Fire Lance)"."""
        return f"{self.ability.name} ({self.source})" if self.source else self.ability.name

    @property
    def title(self) -> str:
        """With its choice: "Lucky 2", "Range Master: Long"."""
        if not self.value or self.pool:
            return self.name
        chosen = f"{self.ability.name}{'' if self.ability.by_the_use else ':'} {self.value}"
        return f"{chosen} ({self.source})" if self.source else chosen

    @property
    def points(self) -> int:
        """Of an ability that is bought by the use."""
        return int(self.value) if self.value.isascii() and self.value.isdecimal() else 1

    @property
    def account(self) -> str:
        """What its uses are counted under."""
        return f"{self.key}/{self.source}" if self.source else self.key

    def cost_in(self, game: str) -> int:
        return self.points if self.ability.by_the_use else self.ability.cost_in(game)


@lru_cache(maxsize=1024)
def read_ability(text: str, source: str = "", pool: int = 0) -> Held:
    key, _, value = " ".join(text.split()).partition(" ")
    return Held(key.lower(), value, source, pool)


def own_abilities(pilot: Pilot) -> list[Held]:
    return [read_ability(text) for text in pilot.abilities]


def abilities_of(unit: Unit) -> list[Held]:
    """All that it has now: its pilot's own, and then those that it is granted. Every rule asks this."""
    granted = [read_ability(grant.ability, grant.source, grant.pool) for grant in unit.granted]
    return own_abilities(unit.pilot) + granted


def has_abilities(unit: Unit) -> bool:
    return bool(unit.pilot.abilities or unit.granted)


def held_by(unit: Unit, *keys: str) -> Held | None:
    """The first of these that it has."""
    if not has_abilities(unit):
        return None
    abilities = abilities_of(unit)
    return next((held for key in keys for held in abilities if held.key == key), None)


def aptitude_of(unit: Unit, skill: Literal["gunnery", "piloting"]) -> str:
    """For `Dice.roll`: the name of its Natural Aptitude for this skill, or else nothing."""
    held = held_by(unit, f"aptitude_{skill}")
    return held.name if held else ""


def checked(text: str, game: str) -> Held:
    """An ability that a player names, with its choice spelt as the list has it. Raises `Refused` if there is none."""
    held = read_ability(text)
    ability, play = held.ability, held.ability.play_in(game)
    if play is None:
        raise Refused(f"There is no pilot ability called “{held.key}” in this game.")
    if play.choice == "weapon":
        if not held.value:
            raise Refused(f"{ability.name} needs the name of a weapon.")
        return held
    options = POINTS if ability.by_the_use else play.choice
    if not options:
        return Held(held.key)
    wanted = held.value or (POINTS[0] if ability.by_the_use else "")
    for option in options:
        if option.lower() == wanted.lower():
            return Held(held.key, option)
    raise Refused(f"{ability.name} needs one of these: {', '.join(options)}.")


def one_of_each(abilities: Iterable[Held]) -> list[str]:
    """As a pilot keeps them. Of two with one key, the later stands."""
    return [held.text for held in {held.key: held for held in abilities if held.key}.values()]


class Allowance(NamedTuple):
    """A pilot's abilities beside the limits for that skill, which are only advice."""

    taken: int
    points: int
    most: int
    most_points: int

    @property
    def is_exceeded(self) -> bool:
        return self.taken > self.most or self.points > self.most_points


def allowance_of(pilot: Pilot, game: str) -> Allowance:
    """Edge abilities, and those that a formation grants, are outside the limits."""
    costs = [cost for held in own_abilities(pilot) if (cost := held.cost_in(game))]
    return Allowance(len(costs), sum(costs), *LIMITS.get(pilot.gunnery, (0, 0)))


def doubts_about(pilot: Pilot, game: str) -> list[str]:
    """What looks against the rules in this pilot's abilities, a sentence each."""
    allowance, own = allowance_of(pilot, game), own_abilities(pilot)
    doubts = []
    if allowance.is_exceeded and not allowance.most:
        doubts.append(f"A pilot of skill {pilot.gunnery} usually has no abilities.")
    elif allowance.is_exceeded:
        most = "1 ability" if allowance.most == 1 else f"{allowance.most} abilities"
        limit = f"{most} and {allowance.most_points} points"
        doubts.append(f"A pilot of skill {pilot.gunnery} usually has at most {limit}.")
    for held in own:
        if play := held.ability.play_in(game):
            doubts += [f"{held.name} is not taken with {other.name}." for other in own if other.key in play.not_with]
    return doubts
