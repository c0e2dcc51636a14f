"""What a sheet cannot know of its unit's part in a scenario, and so is told."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

LAST_TURN = 99
MOST_CARRIED = 20

Turn = Annotated[int, Meta(ge=0, le=LAST_TURN)]
Load = Annotated[int, Meta(ge=0, le=MOST_CARRIED)]
Absence = Literal["", "waiting", "exited", "withdrawn", "surrendered"]

ABSENCES: dict[Absence, str] = {  # each follows the unit's name
    "waiting": "has yet to arrive",
    "exited": "has left the map",
    "withdrawn": "has withdrawn",
    "surrendered": "has surrendered",
}


class Marks(Struct, kw_only=True):
    away: Absence = ""  # why it is off the map. It exits by the edge that it was making for, and withdraws by its own
    arrives: Turn = 0  # the turn on which it enters, if it does not start on the map
    left_on: int = 0  # the turn
    scanned_on: int = 0  # the turn
    carrying: Load = 0
    carried: dict[int, Load] = {}  # by turn, what it held as that ended
    crippled_at: int = 0  # the `moment` of the phase in which it was crippled
    lost_at: int = 0  # and of that in which it was destroyed, or surrendered

    @property
    def has_left(self) -> bool:
        """It has got away, by any edge."""
        return self.away in ("exited", "withdrawn")

    def in_words(self) -> list[str]:
        words = [f"arrives turn {self.arrives}" if self.away == "waiting" else self.away]
        if self.carrying:
            words.append(f"carrying {self.carrying}")
        if self.scanned_on:
            words.append("scanned")
        return [word for word in words if word]
