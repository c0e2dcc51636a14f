"""Standing modifiers: a name and a number that the players give to whatever Tabletop has no rule for."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from rules.core.influences import Clause, Influence, Moment
from rules.core.phase import Phase
from rules.core.wording import signed

HEADING = "Standing modifiers"
MOST_STANDING = 20  # on one unit, or on a battle and its forces

Applies = Literal["attacks", "weapon-attacks", "physical-attacks", "attacks-on", "piloting", "initiative"]
Until = Literal["phase", "turn", "battle", "removed"]
ModifierName = Annotated[str, Meta(min_length=1, max_length=40)]
ModifierValue = Annotated[int, Meta(ge=-20, le=20)]


class Scope(NamedTuple):
    moment: Moment
    facts: tuple[str, ...]
    words: str


APPLIES: dict[Applies, Scope] = {
    "attacks": Scope("attack", (), "attacks"),
    "weapon-attacks": Scope("attack", ("weapon|area",), "weapon attacks"),
    "physical-attacks": Scope("attack", ("physical",), "physical attacks"),
    "attacks-on": Scope("attacked", (), "attacks against it"),
    "piloting": Scope("piloting", (), "piloting rolls"),
    "initiative": Scope("initiative", (), "initiative"),
}


class Standing(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One that has run out stays on the sheet unseen, so that undoing the end of a turn brings it back."""

    name: ModifierName
    value: ModifierValue
    applies: Applies
    force: int | None = None  # of one that the battle holds; with none, it is for everyone
    until: Until = "battle"
    turn: int = 0  # the last that it counts in, if it is for a phase or some turns
    phase: Phase = Phase.NONE
    phase_name: str = ""  # as the edition has it

    @property
    def key(self) -> str:
        """Another with this key takes its place."""
        return f"{self.force or 0} {self.applies} {self.name.lower()}"

    def counts_in(self, turn: int, phase: Phase) -> bool:
        if self.until == "phase":
            return (turn, phase) == (self.turn, self.phase)
        return self.until != "turn" or turn <= self.turn

    @property
    def effect(self) -> str:
        """Such as "+2 to weapon attacks until the end of turn 3"."""
        ends = {
            "phase": f"until the end of the {self.phase_name or self.phase} Phase",
            "turn": f"until the end of turn {self.turn}",
            "battle": "for this battle",
            "removed": "until it is removed",
        }
        return f"{signed(self.value)} to {APPLIES[self.applies].words} {ends[self.until]}"

    def as_influence(self, holder: str) -> Influence:
        """`holder` tells it from a namesake on another."""
        moment, facts, _ = APPLIES[self.applies]
        return Influence(
            key=f"{holder} {self.key}",
            kind=HEADING,
            name=self.name,
            detail=signed(self.value),
            text=f"{self.effect}.",
            clauses=(Clause(on=moment, when=facts, add=self.value),),
        )
