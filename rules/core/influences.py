"""Quirks, abilities, conditions and the like: rows of data that add to a number, or remind the players of a rule.

A resolver says what is happening as a `Moment` and a set of facts, and takes whatever bears on that. It never names
an influence. What a unit is under is gathered by the sources in `rules.registry`.
"""

import tomllib
from collections.abc import Callable, Iterable, Mapping, Set
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, Self, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.core.log import Modifier

Moment = Literal[
    "attack",  # the to-hit number of its own attacks
    "attacked",  # that of attacks on it
    "cluster",  # its own cluster rolls
    "piloting",  # its piloting and driving rolls
    "initiative",  # its side's roll
    "critical",  # critical checks against it
    "weapon heat",  # what one weapon builds as it fires
    "heat built",  # all that it builds in a turn
    "life support",  # the heat that its pilot feels, once that is damaged
    "repair",  # these two are for reminders between battles
    "trade",
    "overheating",  # the target numbers of its rolls against the effects of heat
    "consciousness",  # those of its pilot's rolls to stay awake, and to wake
    "motive",  # its motive damage rolls
    "cooling",  # the heat that it sheds in a turn
    "speed",  # its walking MP; only a battle's conditions are asked
    "Movement",  # in these phases its sheet shows a reminder; the others are often passed over
    "Weapon Attack",
]

# What a clause can ask, as "name" or "name:value". An attack has the same facts for the attacker and the target.
FACTS = {
    "weapon": "a weapon attack; with a value, that weapon's name in lower case, or in Alpha Strike its kind",
    "physical": "a physical attack; with a value, its kind, such as punch",
    "area": "an Alpha Strike attack on a point of the table",
    "limb": "that strikes, or holds the weapon: LA, RT and so on",
    "mount": "the weapon's number on the sheet",
    "class": "of the weapon: energy, ballistic, missile and so on",
    "trait": "of the weapon, such as lrm; in Alpha Strike an ability that takes part, such as LRM",
    "range": "the bracket whose modifier counts, which C3 may shorten: short, medium, long or extreme",
    "distance": "the bracket that the target is really in",
    "indirect": "fire",
    "secondary": "target; with a value, the modifier that is paid for it",
    "already-hit": "the to-hit roll was made outside the app",
    "jammed": "the shot passes through ECM",
    "hand": "of the arm that strikes: working, hit, or none if it was built without",
    "arc": "of the attacker, that the target is in: front, left, right or rear",
    "side": "of the target, that is struck",
    "woods": "the target stands in them",
    "cover": "partial cover adds to the number",
    "moved": "how the attacker did: stationary, walked, ran or jumped; standstill, ground, jump or sprint",
    "jump-modifier": "jumping adds to an Alpha Strike attacker's number, as it does not for every unit or edition",
    "target-moved": "likewise",
    "kind": "of the attacker, or of the unit that rolls: mech, vehicle and so on; in Alpha Strike BM, CV and so on",
    "target-kind": "likewise",
    "airborne": "the attacker is",
    "target-airborne": "the target is",
    "target": "its number",
    "cause": "of a piloting roll: physical, damage, terrain or standing",
    "piloting": "the skill of the pilot who rolls",
    "first-turn": "in a phase, it is the battle's",
    "range-modifier": "what the range adds in Classic, after any swap of brackets",
    "aimed": "at a location",
    "computer": "a targeting computer helps the shot",
    "spotting": "the attacker pays for doing that too",
    "spotted": "indirect fire has a spotter",
    "hot": "heat adds to the attacker's to-hit number",
    "aircraft": "the attacker is an aerospace unit in flight",
    "special": "an ability on the attacker's card, such as ART",
    "cockpit": "of a 'Mech, such as small",
    "cramped": "the unit has the Cramped Cockpit quirk",
    "conditions": "a sort that is in force in Classic: light for any darkness, rain, snow, fog or wind",
    "quad": "the unit is one",
    "nimble": "a ground vehicle has 5 or more cruising MP, or a Move of 10 inches or more",
    "motive": "of a vehicle or a platoon: tracked, hover, foot and so on",
    "target-heat": "each multiple of 5 that a Classic target has reached",
    "legs": "each number up to that of the legs that a cooling 'Mech has left",
    "told": "the key of an influence whose question the player has answered with yes",
}
Told = Annotated[tuple[Annotated[str, Meta(max_length=100)], ...], Meta(max_length=40)]  # an order's field for them
CHOICE = "{}"  # in a fact, stands for what was chosen: "weapon:{}"


class Clause(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One thing that an influence does."""

    on: Moment
    when: tuple[str, ...] = ()  # facts that must all hold; "a|b" holds if either does
    unless: tuple[str, ...] = ()  # facts of which none may hold
    ask: str = ""  # what only the players know: it counts once they say so, and is asked only if all else holds
    add: int = 0
    remind: str = ""
    best_of: str = ""  # among clauses that share this word, only the largest counts
    game: Literal["", "classic", "alpha-strike"] = ""  # blank for both

    def __post_init__(self) -> None:
        for fact in "|".join((*self.when, *self.unless)).split("|"):
            if fact and fact.partition(":")[0] not in FACTS:
                raise ValueError(f"There is no fact called “{fact}”.")

    def holds(self, facts: Set[str]) -> bool:
        if not facts.isdisjoint(self.unless):
            return False
        return not any(facts.isdisjoint(wanted.split("|")) for wanted in self.when)


class Influence(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A subclass may add fields of its own, such as a cost."""

    key: str
    kind: str  # the heading that it is shown under: "Quirks"
    name: str  # as the working shows it
    text: str = ""  # what it does
    detail: str = ""  # shown after the name: the weapon that it is for, or how long it lasts
    by_hand: bool = False  # the players apply it
    clauses: tuple[Clause, ...] = ()

    def choosing(self, choice: str, detail: str = "") -> Self:
        """With `choice` in place of each "{}" in its facts."""

        def filled(facts: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(fact.replace(CHOICE, choice) for fact in facts)

        clauses = (replace(clause, when=filled(clause.when), unless=filled(clause.unless)) for clause in self.clauses)
        return replace(self, clauses=tuple(clauses), detail=detail)

    def in_game(self, game: str) -> Self:
        """Without the clauses of another game."""
        if all(clause.game in ("", game) for clause in self.clauses):
            return self
        return replace(self, clauses=tuple(clause for clause in self.clauses if clause.game in ("", game)))


Row = TypeVar("Row", bound=Influence)


def read_influences(path: Path, kind: str, row: type[Row]) -> dict[str, Row]:
    """A TOML file that has a table for each key."""
    tables = tomllib.loads(path.read_text("utf-8"))
    return {key: msgspec.convert({"key": key, "kind": kind, **fields}, row) for key, fields in tables.items()}


class Bearing(NamedTuple):
    """What influences come to at one moment."""

    modifiers: tuple[Modifier, ...] = ()
    reminders: tuple[str, ...] = ()  # each a sentence that starts with the influence's name
    questions: tuple[tuple[str, str], ...] = ()  # each an influence's key, and what to ask

    def joined(self, other: "Bearing") -> "Bearing":
        return Bearing(
            self.modifiers + other.modifiers, self.reminders + other.reminders, self.questions + other.questions
        )


NOTHING = Bearing()
Facts = Callable[[], Set[str]]  # called only if a clause needs them


def bearing(influences: Iterable[Influence], moment: Moment, facts: Facts = frozenset) -> Bearing:
    """An influence that is there twice counts once. Its clauses are added up into one line of the working."""
    candidates = [(each, clause) for each in influences for clause in each.clauses if clause.on == moment]
    if not candidates:
        return NOTHING
    known = facts()
    held = {(each.key, clause): each.name for each, clause in candidates if clause.holds(known)}
    counted = {(key, clause): name for (key, clause), name in held.items() if not clause.ask or f"told:{key}" in known}
    return Bearing(
        modifiers=_modifiers(counted),
        reminders=tuple(f"{name}: {clause.remind}" for (_, clause), name in counted.items() if clause.remind),
        questions=tuple((key, f"{name}: {clause.ask}") for (key, clause), name in held.items() if clause.ask),
    )


def _modifiers(names: Mapping[tuple[str, Clause], str]) -> tuple[Modifier, ...]:
    totals: dict[str, int] = {}
    taken: set[str] = set()
    for (_, clause), name in sorted(names.items(), key=lambda entry: -abs(entry[0][1].add)):
        if clause.best_of not in taken:
            totals[name] = totals.get(name, 0) + clause.add
        if clause.best_of:
            taken.add(clause.best_of)
    return tuple(Modifier(name, totals[name]) for name in dict.fromkeys(names.values()) if totals.get(name))


def on_attack(attacker: Iterable[Influence], target: Iterable[Influence], facts: Facts) -> Bearing:
    return bearing(attacker, "attack", facts).joined(bearing(target, "attacked", facts))


def on_any_target(influences: Iterable[Influence], facts: Set[str]) -> tuple[Modifier, ...]:
    """What they add to a unit's attacks whatever the target, as its sheet shows."""
    certain = (replace(each, clauses=tuple(c for c in each.clauses if not c.unless)) for each in influences)
    return bearing(certain, "attack", lambda: facts).modifiers


def as_told(keys: Iterable[str]) -> set[str]:
    """The facts for the questions that a player has answered with yes."""
    return {f"told:{key}" for key in keys}


def facts_among(holding: Mapping[str, object]) -> set[str]:
    return {fact for fact, holds in holding.items() if holds}
