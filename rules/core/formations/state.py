"""What a unit and a force keep, for one battle, of formation bonuses and command abilities."""

from typing import Literal

from msgspec import Struct

from rules.core.pilots.state import Grant

Plan = Literal["roll", "yield", "win"]


class Bonuses(Struct, kw_only=True, omit_defaults=True):
    """A unit's. The pilot abilities among its bonuses are in `Unit.granted`."""

    source: str = ""  # what its formation's bonus is called, while that holds
    tactics: list[Grant] = []  # rows of tactics.toml that it is under
    last_hit: dict[int, int] = {}  # the turn in which its weapons last hit each target
    fell_in: int | None = None  # the turn in which it was destroyed, or 0 if that was before any bonus was in play
    honour: int = 0  # a champion's: 1 once it has felled its quarry, -1 once felled by it


class Bank(Struct, frozen=True, omit_defaults=True):
    """A force's, for Banking Initiative."""

    yielded: int = 0  # turns that it has not yet spent
    plan: Plan = "roll"  # for the next initiative
