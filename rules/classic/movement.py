"""A turn's movement, as every kind of unit records it, and the modifiers that follow from it."""

from bisect import bisect_right
from typing import Literal, NamedTuple

from msgspec import Struct

from rules.classic.arithmetic import counting, halved_up
from rules.core.log import Modifier

Gait = Literal["stationary", "walked", "ran", "jumped"]  # a vehicle cruises and flanks
Booster = Literal["masc", "supercharger"]

# Total Warfare, Attack Modifiers Table
ATTACKER_MOVEMENT: dict[Gait, int] = {"stationary": 0, "walked": 1, "ran": 2, "jumped": 3}
TARGET_MOVEMENT_STEPS = (3, 5, 7, 10, 18, 25)  # +1 for each of these that the hexes moved reach
TARGET_JUMPED = 1
ATTACKER_SKIDDED = 1
TARGET_SKIDDED = 2


class Verb(NamedTuple):
    button: str
    present: str
    past: str


GaitWords = dict[Gait, Verb]
ON_FOOT: GaitWords = {
    "stationary": Verb("Stand still", "stands still", "stood"),
    "walked": Verb("Walk", "walks", "walked"),
    "ran": Verb("Run", "runs", "ran"),
    "jumped": Verb("Jump", "jumps", "jumped"),
}


class Movement(Struct, frozen=True, omit_defaults=True):
    gait: Gait = "stationary"
    hexes: int = 0
    boosters: tuple[Booster, ...] = ()
    skidded: bool = False

    def description(self, words: GaitWords = ON_FOOT) -> str:
        """Words that follow a unit's name."""
        verb = words[self.gait].present
        if not self.hexes:
            return verb
        return f"{verb} 1 hex" if self.hexes == 1 else f"{verb} {self.hexes} hexes"

    def as_told(self, hexes: int | None, jumped: bool) -> "Movement":
        """A target's recorded movement, with whatever its attacker says in its place."""
        if hexes is None and not jumped:
            return self
        return Movement("jumped" if jumped else "walked", self.hexes if hexes is None else hexes)

    def attacker_modifiers(self, words: GaitWords = ON_FOOT) -> list[Modifier]:
        moved = Modifier(f"attacker {words[self.gait].past}", ATTACKER_MOVEMENT[self.gait])
        return counting(moved, Modifier("attacker skidded", ATTACKER_SKIDDED if self.skidded else 0))

    def target_modifiers(self) -> list[Modifier]:
        """The target movement modifier, which precision and semi-guided ammunition can cancel."""
        moved = Modifier(f"target moved {self.hexes} hexes", bisect_right(TARGET_MOVEMENT_STEPS, self.hexes))
        return counting(moved, Modifier("target jumped", TARGET_JUMPED if self.gait == "jumped" else 0))


STATIONARY = Movement()


class Hazards(Struct, frozen=True, omit_defaults=True):
    """What a move met on the map."""

    depth: int | None = None  # of the water that it ended in; None leaves the unit where it was, wet or dry
    rubble: bool = False
    pavement_turn: int | None = None  # hexes run before turning on pavement


class Speed(Struct, frozen=True):
    """The movement points that a unit has now."""

    walk: int
    run: int
    jump: int = 0
    boosted: int = 0  # running with every working MASC and supercharger; 0 with none
    working: tuple[Modifier, ...] = ()  # behind `walk`

    def limit(self, movement: Movement) -> int:
        running = self.boosted_by(len(movement.boosters))
        return {"stationary": 0, "walked": self.walk, "ran": running, "jumped": self.jump}[movement.gait]

    def boosted_by(self, boosters: int) -> int:
        """Each booster adds half the walking MP again: x 2 with one, x 2.5 with both."""
        if self.run < self.walk or not boosters:
            return self.run
        return self.run - running_mp(self.walk) + halved_up(self.walk * (3 + boosters))


def running_mp(walk: int) -> int:
    return halved_up(walk * 3)
