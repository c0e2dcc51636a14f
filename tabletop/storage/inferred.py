"""What a saved game leaves unsaid about its units, worked out from its log. A migration and imports both use it."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import QuerySet

# How release 0.1.0 worded the lines that were for units. Pay, upkeep and spare pilots are for none.
UNIT_REASONS = (
    r"(?:Bought|Sold|Rearmed|Hired a pilot for|Healed the pilot of) (?P<name>.*)",
    r"Repaired (?P<name>.*) \([a-z ]+\)",
    r"Trained the pilot of (?P<name>.*) to [a-z]+ \d+",
    r"Support: \d+% of repairs",
)


def unit_of_line(reason: str, names: Mapping[str, str], hidden: Collection[int]) -> int | None:
    """Which unit a line that names none by number is for, given its action's `names` and `hidden`.

    It is the action's only unit, or the one that the reason tells of. Where that could be any of several hidden
    units, it is taken to be the first.
    """
    reason = reason.removeprefix("Undone: ").removeprefix("Redone: ")
    matches = (re.fullmatch(pattern, reason, re.DOTALL) for pattern in UNIT_REASONS)
    match = next(filter(None, matches), None)
    if match is None or match.groupdict().get("name") == "a unit":  # one that had gone, or gone out of sight
        return None
    called = {int(number): "a hidden unit" if int(number) in hidden else name for number, name in names.items()}
    if len(called) == 1:
        return min(called)
    return min((number for number, name in called.items() if name == match.groupdict().get("name")), default=None)


def hide_units_that_left_hidden(units: QuerySet[Any]) -> None:
    """A unit that was gone when its game was saved has no sheet to say so, and the log and the ledger must know.

    It left by the last of its actions that stands, or if none does, by the undoing of its first.
    """
    for unit in units.filter(removed=True):
        actions = unit.actions.order_by("number").values_list("hidden", flat=True)
        hidden = actions.filter(undone=False).last()
        if hidden is None:
            hidden = actions.first()
        if hidden and unit.number in hidden:
            unit.hidden = True
            unit.save(update_fields=["hidden"])
