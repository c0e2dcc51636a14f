"""Real dice by the handful: every to-hit roll of an attack, then every cluster roll, then every hit location.

A resolver throws them weapon by weapon. To learn what it will ask for, the order is run on a table that is thrown
away, with dice that stand in for those that have not been thrown yet.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace

from rules.core.dice import KEEP, AnswerNeeded, AskingDice
from rules.core.log import Event, Roll, Weight

MOST_STAND_INS = 500  # more than any volley throws, unless a stand-in is being rolled again for ever
USUAL_FACE = 4  # two of them strike a side torso, which ends no unit and calls for no other roll


class Stage(IntEnum):
    """How many rolls a stage has depends only on the stages before it."""

    TO_HIT = 0
    CLUSTER = 1
    LOCATION = 2


def stage_of(roll: Roll) -> Stage | None:
    """None for a roll that is asked for alone."""
    if roll.each:
        return None
    if roll.kind == "to_hit" and roll.target is not None:
        return Stage.TO_HIT
    if roll.kind == "cluster" and roll.count == 2:
        return Stage.CLUSTER
    return Stage.LOCATION if roll.purpose == "hit location" else None


class Cell(Struct):
    roll: Roll
    label: str
    likeness: tuple[str, str] | None = None  # of the weapon that it is for


class Handful(Struct):
    """Rolls that are asked for together. What is entered joins the order's answers at once."""

    cells: list[Cell]
    start: int  # how many answers the order had before it
    entered: list[int] = []  # the cell of each answer since
    taps: list[str] = []  # the keys of the replies that it has had, so that one sent again is used once

    @property
    def blanks(self) -> list[int]:
        return [place for place in range(len(self.cells)) if place not in self.entered]

    def row_of(self, place: int) -> list[int]:
        """Like weapons that need only a verdict share a row, and so do the rolls of one weapon."""
        return [other for other, cell in enumerate(self.cells) if _row(cell) == _row(self.cells[place])]


def _row(cell: Cell) -> tuple[object, ...]:
    roll = cell.roll
    return (cell.likeness or cell.label, roll.target) if roll.verdict else (cell.label, roll.target, roll.shot)


class OutOfSight(Exception):
    """What comes next depends on a roll that has not been thrown."""


class ScoutingDice(AskingDice):
    """Gathers the rolls that the order is sure to ask for. Nothing that it throws is kept."""

    def __init__(
        self, asking: Collection[int], answers: Iterable[Roll], misread: Sequence[Roll], throws: Callable[[Roll], bool]
    ) -> None:
        super().__init__(asking, answers, misread, throws)
        self._stand_ins = 0
        self._found: list[Cell] = []
        self._earliest = Stage.LOCATION  # of the rolls that have been stood in for

    def handful(self) -> list[Cell]:
        """Those of the earliest stage that is not finished."""
        earliest = min((stage_of(cell.roll) or Stage.TO_HIT for cell in self._found), default=None)
        return [cell for cell in self._found if stage_of(cell.roll) is earliest]

    def throw(self, roll: Roll) -> None:
        if self._recall(roll):
            return
        stage = stage_of(roll)
        self._stand_ins += 1
        if self._stand_ins > MOST_STAND_INS or (stage is None and not _can_be_passed(roll)):
            raise OutOfSight
        if stage is not None:
            if stage <= self._earliest and self._is_asked_for(roll) and self._has_same_thrower(roll):
                likeness = self.firing.likeness if self.firing else None
                self._found.append(Cell(replace(roll), self._label(roll), likeness))
            self._earliest = min(stage, self._earliest)
        roll.faces = (USUAL_FACE if stage is Stage.LOCATION else 1,) * roll.count
        roll.total = sum(roll.faces)

    def choose(self, purpose: str, options: Sequence[str], *, about: tuple[int, ...]) -> int:
        try:
            return super().choose(purpose, options, about=about)
        except AnswerNeeded:
            return 0

    def offer(self, purpose: str, options: Sequence[str], decline: str = KEEP, *, about: tuple[int, ...]) -> int | None:
        try:
            return super().offer(purpose, options, decline, about=about)
        except AnswerNeeded:
            return None

    def _has_same_thrower(self, roll: Roll) -> bool:
        return all(cell.roll.unit == roll.unit for cell in self._found[:1])

    def _label(self, roll: Roll) -> str:
        """A location is known by the weapon that it is for."""
        if roll.shot and stage_of(roll) is Stage.LOCATION:
            for entry in reversed(self.log):
                if isinstance(entry, Event) and entry.weight is Weight.HEADING:
                    return entry.under_way(defaultdict(str))
        return roll.purpose


def _can_be_passed(roll: Roll) -> bool:
    """What one weapon's hit does to its target has no bearing on the rolls of the next."""
    return bool(roll.shot) and roll.kind not in ("to_hit", "cluster", "location", "slot")
