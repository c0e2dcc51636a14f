"""What concerns a force as a whole."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.classic.design import ClassicDesign


class Member(NamedTuple):
    design: ClassicDesign
    points: int  # adjusted for skill


class Forces:
    def value(self, members: Sequence[Member]) -> int:
        """Its Battle Value. What C3 and TAG add is left to the players."""
        return sum(member.points for member in members)

    def moves_at_once(self, left: int, fewest_left: int) -> int:
        """Total Warfare, Unequal Numbers of Units: by how many it, and the smallest force, have yet to move."""
        return left // fewest_left if fewest_left else left
