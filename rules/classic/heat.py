"""The heat scale, and what a level on it risks."""

from msgspec import Struct

from rules.classic.arithmetic import step_reached
from rules.core.log import Modifier, total_of

CANNOT_BE_MET = 13

# Total Warfare, Heat Scale. Only the highest step that is reached applies.
WALKING_PENALTY = {5: -1, 10: -2, 15: -3, 20: -4, 25: -5}
FIRE_MODIFIER = {8: 1, 13: 2, 17: 3, 24: 4}
AVOID_SHUTDOWN = {14: 4, 18: 6, 22: 8, 26: 10, 30: CANNOT_BE_MET}
AVOID_EXPLOSION = {19: 4, 23: 6, 28: 8}
AVOID_INFERNO_EXPLOSION = {10: 4, 14: 6, 19: 8, 23: 10, 28: 12}
TOP_OF_SCALE = 30


class HeatEffects(Struct, frozen=True):
    """A roll of 0 is not needed."""

    walking: int = 0
    fire: int = 0
    shutdown: int = 0
    explosion: int = 0
    inferno_explosion: int = 0
    pilot_hits: int = 0

    @classmethod
    def at(cls, level: int) -> "HeatEffects":
        """What the scale itself says, whatever the unit carries."""
        scales = WALKING_PENALTY, FIRE_MODIFIER, AVOID_SHUTDOWN, AVOID_EXPLOSION
        return cls(*(step_reached(steps, level) for steps in scales))

    @property
    def phrases(self) -> list[str]:
        """Worst first."""
        shutdown = "shuts down" if self.shutdown == CANNOT_BE_MET else f"shutdown, avoided on {self.shutdown}+"
        phrases = (
            (self.explosion, f"ammunition explosion, avoided on {self.explosion}+"),
            (self.inferno_explosion, f"inferno explosion, avoided on {self.inferno_explosion}+"),
            (self.shutdown, shutdown),
            (self.pilot_hits, f"{self.pilot_hits} pilot hit{'s' if self.pilot_hits > 1 else ''}"),
            (self.fire, f"+{self.fire} to hit"),
            (self.walking, f"−{-self.walking} MP"),
        )
        return [phrase for value, phrase in phrases if value]

    @property
    def is_dangerous(self) -> bool:
        return bool(self.shutdown or self.explosion or self.inferno_explosion or self.pilot_hits)


class HeatForecast(Struct, frozen=True):
    """Where the Heat Phase will leave a unit."""

    level: int
    sources: tuple[Modifier, ...]
    cooling: tuple[Modifier, ...]
    effects: HeatEffects

    @property
    def gained(self) -> int:
        return total_of(self.sources)

    @property
    def shed(self) -> int:
        return total_of(self.cooling)
