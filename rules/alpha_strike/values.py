"""The figures printed on a card, as they are written: damage values such as 3/2/0*, and Move such as 10"/6"j."""

import re
from bisect import bisect_left
from math import floor
from typing import Literal, NamedTuple, get_args

from rules.core.errors import Unreadable

Bracket = Literal["short", "medium", "long", "extreme"]
BRACKETS: tuple[Bracket, ...] = get_args(Bracket)

MINIMAL = 0.5  # 0*, which ranks between 0 and 1 and rounds down to no points
Profile = tuple[float, ...]  # a damage value for each bracket
NO_DAMAGE: Profile = (0, 0, 0, 0)

HAIR = 1e-6  # what a sum such as 0.1 + 0.2 may be out by

LONGEST_MOVE = 999
THRUST_LETTERS = ("a", "i", "k", "p")
JUMP = "j"
TMM_STEPS = (4, 8, 12, 18, 34)  # Target Movement Modifier table: the longest Move that has a TMM of 0, 1, 2 and so on

_VALUE = re.compile(r"(?P<minimal>0\*)|(?P<points>[0-9]{1,3})|[-–—]+")
_MOVE = re.compile(r"([0-9]{1,3})(?:\.[0-9])?(?:[\"”″]|'')?((?:q[tw]|[afghijkmnprstvw])(?:\([a-z]\))?)?")


def nearest(figure: float) -> int:
    """Halves go up, even those that come out a hair short."""
    return floor(figure + 0.5 + HAIR)


def read_profile(text: str) -> Profile:
    """Read up to four values. A dash, or a bracket that is left off, is 0."""
    values = [_VALUE.fullmatch(part) for part in re.split(r"\s*/\s*|\s+", text.strip())]
    if len(values) > len(BRACKETS) or not all(values):
        raise Unreadable(f"“{text}” is not a row of damage values, such as 3/2/0*.")
    read = [MINIMAL if value["minimal"] else int(value["points"] or 0) for value in values if value]
    return (*read, *NO_DAMAGE[len(read) :])


def value_text(value: float) -> str:
    return "0*" if value == MINIMAL else str(int(value))


def profile_text(profile: Profile) -> str:
    """Extreme range is left off when there is no damage there."""
    return "/".join(map(value_text, profile if profile[-1] else profile[:-1]))


class Move(NamedTuple):
    """One way of moving: inches, or Thrust, and the letter that says how."""

    inches: int
    letter: str = ""

    def __str__(self) -> str:
        return f"{self.inches}{self.letter}" if self.letter in THRUST_LETTERS else f'{self.inches}"{self.letter}'


def read_moves(text: str) -> tuple[Move, ...]:
    """The first is always the ground Move: a lone 10"j is read as 10" on the ground and 10" jumping."""
    found = [_MOVE.fullmatch("".join(part.lower().split())) for part in text.split("/")]
    if not all(found):
        raise Unreadable(f'“{text}” is not a Move, such as 8", 10"j, 8"/6"j, 12"h or 6a.')
    moves = [Move(int(move[1]), move[2] or "") for move in found if move]
    if moves[0].letter == JUMP:
        moves.insert(0, Move(moves[0].inches))
    return tuple(moves)


def moves_text(moves: tuple[Move, ...]) -> str:
    ground, *others = moves
    same_as_jump = not ground.letter and others[:1] == [Move(ground.inches, JUMP)]
    return "/".join(map(str, others if same_as_jump else moves))


def tmm_for(inches: int) -> int:
    return bisect_left(TMM_STEPS, inches)
