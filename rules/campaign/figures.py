"""The bounds of any figure or text that comes from outside."""

from typing import Any

from rules.core.errors import Unreadable

LARGEST_FIGURE = 100_000  # of a sheet or a design, other than its weight, its points and its ids
LARGEST_NUMBER = 999_999_999  # fits an address and a database's integer
LONGEST_TEXT = 100_000
UNBOUNDED = ("tons", "points", "battle_value", "mul_id", "number", "force", "battle", "serial", "latest_attack")


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Unreadable(fault)


def check_figures(value: Any, largest: int = LARGEST_FIGURE, least: int = 0) -> None:
    """Every number in a document is one that a sheet could show, and every text one that a database can keep."""
    if isinstance(value, dict):
        for key, inner in value.items():
            check_figures(key)
            check_figures(inner, LARGEST_NUMBER if key in UNBOUNDED else largest, least)
    elif isinstance(value, list):
        for inner in value:
            check_figures(inner, largest, least)
    elif isinstance(value, str):
        require("\0" not in value and len(value) <= LONGEST_TEXT, "it holds something that is not text")
    elif value is not None:
        require(least <= value <= largest, f"{value:,} is not a figure that it could have")
