"""What speed is worth: it makes a unit harder to hit, and brings its weapons to bear."""

from functools import cache
from math import ceil, pow

from rules.classic.arithmetic import step_reached

# Total Warfare, Attack Modifiers Table: the modifier from so many hexes moved
TARGET_MOVEMENT = {3: 1, 5: 2, 7: 3, 10: 4, 18: 5, 25: 6}
RUN_MULTIPLIER = (1.5, 2, 2.5)  # with no booster, with one, and with MASC and a supercharger


def top_speed(walk: int, boosters: int) -> int:
    return ceil(walk * RUN_MULTIPLIER[min(boosters, 2)])


@cache
def movement_modifier(mp: int) -> int:
    return step_reached(TARGET_MOVEMENT, mp)


def best_modifier(run: int, jump: int = 0, umu: int = 0) -> int:
    """The highest target movement modifier that it can earn."""
    return max(movement_modifier(max(run, umu)), movement_modifier(jump) + 1 if jump else 0)


@cache
def speed_factor(mp: int) -> float:
    """TechManual, Speed Factor Table."""
    return round(pow(1 + (mp - 5) / 10, 1.2), 2)
