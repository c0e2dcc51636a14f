"""The conversion's ways of rounding. Each allows for sums such as 0.1 + 0.2, which come out a hair too high."""

from math import ceil

from rules.alpha_strike.values import HAIR, MINIMAL, nearest


def up(figure: float) -> int:
    return ceil(figure - HAIR)


def tenths(damage: float) -> float:
    """Damage always goes up to the next tenth first."""
    return ceil(damage * 10 - HAIR) / 10


def damage_rounded_up(damage: float) -> float:
    damage = tenths(damage)
    return MINIMAL if 0 < damage < 0.5 else ceil(damage)


def damage_rounded_normally(damage: float) -> float:
    damage = tenths(damage)
    return MINIMAL if 0 < damage < 0.5 else nearest(damage)
