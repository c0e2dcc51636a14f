"""Hits and critical hits (C3.6 and C3.7).

The Original DR is what the dice show. The Final DR adds the DRM. The Modified TH# is the number to roll at or under,
and only it sets the threshold for a critical hit, which is why the DRM must never be folded into it.
"""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from rules.asl.cases import doubles_lower_die, drm_working
from rules.asl.situation import Situation
from rules.asl.to_hit import to_hit_working
from rules.core.dice import Dice
from rules.core.log import Modifier, total_of

Outcome = Literal["miss", "hit", "critical"]
OUTCOME_NAMES: dict[Outcome, str] = {"miss": "miss", "hit": "hit", "critical": "critical hit"}

SNAKE_EYES = 2
MULTIPLE_HIT_CALIBERS = range(15, 41)  # C3.8


class Path(StrEnum):
    """The ways through the rule. The numbers are those of “Rules Deep Dive: Critical Hits”."""

    MISS = "miss"
    OUT_OF_REACH = "out-of-reach"
    UNDER_HALF = "under-half"
    NOT_UNDER_HALF = "not-under-half"
    TWO_UNDER_HALF = "two-under-half"
    TWO_THEN_DIE = "two-then-die"
    IMPROBABLE = "improbable"
    PLAIN_HIT = "plain-hit"
    TWO = "two"
    ONLY_TWO_HITS = "only-two-hits"
    SMOKE = "smoke"
    IMPROBABLE_SMOKE = "improbable-smoke"


PATH_NAMES = {
    Path.MISS: "Over the number",
    Path.OUT_OF_REACH: "Improbable, and no Original 2",
    Path.UNDER_HALF: "Path 1: under half",
    Path.NOT_UNDER_HALF: "Path 2: a hit, but not under half",
    Path.TWO_UNDER_HALF: "Path 3: an Original 2, under half",
    Path.TWO_THEN_DIE: "Path 4: an Original 2, then one die",
    Path.IMPROBABLE: "Path 5: an Improbable Hit (C3.6)",
    Path.PLAIN_HIT: "Vehicle and Area rule: no Original 2",
    Path.TWO: "Vehicle and Area rule: an Original 2",
    Path.ONLY_TWO_HITS: "Vehicle and Area rule: only a 2 could hit",
    Path.SMOKE: "SMOKE: within the number",
    Path.IMPROBABLE_SMOKE: "SMOKE: an Improbable Hit (C3.6)",
}
_WITHIN = "The Final DR of {final} is within the Modified TH# of {number}"
_REASONS = {
    Path.MISS: "The Final DR of {final} is over the Modified TH# of {number}.",
    Path.OUT_OF_REACH: "No Final DR can be as low as the Modified TH# of {number}, so only an Original 2 has a chance.",
    Path.UNDER_HALF: "The Final DR of {final} is under {half}, which is half the Modified TH# of {number}.",
    Path.NOT_UNDER_HALF: _WITHIN + " but not under half of it ({half}), and the Original DR is not 2.",
    Path.TWO_UNDER_HALF: "The Final DR of {final} is under {half}, which is half the Modified TH# of {number}, "
    "so no further die is needed.",
    Path.TWO_THEN_DIE: _WITHIN + " but not under half of it ({half}). The Original 2 earns a dr, which is critical "
    "on a 1 or at no more than {half}.",
    Path.IMPROBABLE: "The Final DR of {final} is over the Modified TH# of {number}, but the Original 2 earns a dr: "
    "1 is critical, 2 or 3 hits, 4 to 6 misses.",
    Path.PLAIN_HIT: _WITHIN + ". On this target type only an Original 2 is critical.",
    Path.TWO: _WITHIN + ", and on this target type an Original 2 is critical.",
    Path.ONLY_TWO_HITS: _WITHIN + ", but no other roll would hit, so the Original 2 is critical only on a dr of 1.",
    Path.SMOKE: _WITHIN + ". SMOKE makes no attack, so it has no critical hit.",
    Path.IMPROBABLE_SMOKE: "The Final DR of {final} is over the Modified TH# of {number}, but the Original 2 earns a "
    "dr: 1 to 3 hits, 4 to 6 misses.",
}
# What each face of the subsequent dr gives, from 1 to 6.
_IMPROBABLE: tuple[Outcome, ...] = ("critical", "hit", "hit", "miss", "miss", "miss")
_IMPROBABLE_TURRET_HIT = 2


class ToHit(Struct, frozen=True):
    """A To Hit roll, and what came of it."""

    colored: int
    white: int
    final: int
    number: int  # the Modified TH#
    path: Path
    outcome: Outcome
    die: int | None = None  # the subsequent dr

    @property
    def original(self) -> int:
        return self.colored + self.white

    @property
    def reason(self) -> str:
        reason = _REASONS[self.path].format(final=self.final, number=self.number, half=f"{self.number / 2:g}")
        return f"{reason} The dr is {self.die}." if self.die else reason

    @property
    def strikes_turret(self) -> bool:
        if self.path is Path.IMPROBABLE:
            return self.die == _IMPROBABLE_TURRET_HIT
        return self.colored < self.white


def roll_to_hit(dice: Dice, shot: Situation) -> ToHit:
    number, modifiers = total_of(to_hit_working(shot)), drm_working(shot)
    lowest_final = SNAKE_EYES + total_of(modifiers) + doubles_lower_die(shot)
    roll = dice.roll("to_hit", "To Hit DR", modifiers=modifiers, each=True, colors=("red", "white"), about=())
    if doubles_lower_die(shot):
        roll.modifiers += (Modifier("C4: the lower die again", min(roll.faces)),)
    final = roll.total + total_of(roll.modifiers)
    roll.effect = f"Original DR {roll.total}, Final DR {final}"

    path = _path(shot, roll.total, final, lowest_final, number)
    outcome, die = _outcome(dice, path, number)
    colored, white = roll.faces
    return ToHit(colored, white, final, number, path, outcome, die)


def _path(shot: Situation, original: int, final: int, lowest_final: int, number: int) -> Path:
    snake_eyes = original == SNAKE_EYES
    if lowest_final > number:
        improbable = Path.IMPROBABLE_SMOKE if shot.ammo == "smoke" else Path.IMPROBABLE
        return improbable if snake_eyes else Path.OUT_OF_REACH
    if final > number:
        return Path.MISS
    if shot.ammo == "smoke":
        return Path.SMOKE
    if shot.target_type == "infantry":
        if 2 * final < number:
            return Path.TWO_UNDER_HALF if snake_eyes else Path.UNDER_HALF
        return Path.TWO_THEN_DIE if snake_eyes else Path.NOT_UNDER_HALF
    if snake_eyes:
        return Path.ONLY_TWO_HITS if final == number else Path.TWO
    return Path.PLAIN_HIT


def _outcome(dice: Dice, path: Path, number: int) -> tuple[Outcome, int | None]:
    if path in (Path.MISS, Path.OUT_OF_REACH):
        return "miss", None
    if path in (Path.NOT_UNDER_HALF, Path.PLAIN_HIT, Path.SMOKE):
        return "hit", None
    if path in (Path.UNDER_HALF, Path.TWO_UNDER_HALF, Path.TWO):
        return "critical", None

    roll = dice.roll("confirm", "subsequent dr", 1, about=())
    die = roll.total
    outcome: Outcome
    if path is Path.IMPROBABLE:
        outcome = _IMPROBABLE[die - 1]
    elif path is Path.IMPROBABLE_SMOKE:
        outcome = "miss" if _IMPROBABLE[die - 1] == "miss" else "hit"
    else:
        outcome = "critical" if die == 1 or (path is Path.TWO_THEN_DIE and 2 * die <= number) else "hit"
    roll.effect = OUTCOME_NAMES[outcome]
    return outcome, die


def is_multiple_hit(shot: Situation, hit: ToHit) -> bool:
    """C3.8: a light gun that hits on doubles rolls twice for effect."""
    light = shot.caliber in MULTIPLE_HIT_CALIBERS and shot.target_type != "area"
    return light and hit.outcome == "hit" and hit.colored == hit.white
