"""What the players have said of the map: the woods that a unit stands in, and what lies between it and its targets."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Woods = Annotated[int, Meta(ge=0, le=2)]  # none, light or heavy
Facing = Literal["front", "left", "right", "rear"]


class Sight(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What an attacker said of its target."""

    hexes: int | None = None
    bracket: str = ""  # in a game that is played in inches
    woods: int = 0  # between the two

    # These hold in one direction only.
    target_woods: int = 0
    cover: bool = False
    side: Facing = "front"  # of the target
    arc: Facing = "front"  # of the attacker

    @property
    def turned_round(self) -> "Sight":
        """The part that holds for the return shot."""
        return Sight(hexes=self.hexes, bracket=self.bracket, woods=self.woods)


class Sighting(Struct, frozen=True):
    """A sight, and when it was taken."""

    sight: Sight
    turn: int
    own_moves: int
    target_moves: int
    serial: int  # among the pair's sightings, so that the newer of the two is known


class Position(Struct, kw_only=True, omit_defaults=True):
    """A move is only counted. It outdates every sighting of the unit, without a change to any other sheet."""

    woods: Woods = 0
    woods_turn: int = 0  # the turn whose move ends in those woods
    moves: int = 0
    recorded_since: int = 0  # the first and last of an unbroken run of turns whose movement is recorded
    recorded_until: int = 0
    sightings: dict[int, Sighting] = {}  # by target

    def is_accounted_for(self, since: int, turn: int) -> bool:
        """Whether its movement is recorded for every turn after `since`."""
        return since == turn or (self.recorded_until == turn and self.recorded_since <= since + 1)
