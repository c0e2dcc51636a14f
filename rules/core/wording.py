"""Numbers as players read them, in the log, on pages and from commands."""

from collections.abc import Sequence
from fractions import Fraction


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def percent(chance: Fraction | float, places: int = 0) -> str:
    """It never rounds a possibility to none, or to a certainty."""
    if chance in (0, 1):
        return f"{100 * int(chance)}%"
    step, rounded = 10**-places, round(100 * float(chance), places)
    if rounded == 0:
        return f"<{step:.{places}f}%"
    if rounded == 100 and chance < 1:
        return f">{100 - step:.{places}f}%"
    return f"{rounded:.{places}f}%"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(words: Sequence[str], conjunction: str = "and") -> str:
    """Such as "Brawler, Sniper or Skirmisher"."""
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last
