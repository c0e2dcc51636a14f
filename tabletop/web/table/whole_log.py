"""A log of any length, read a part at a time."""

from collections.abc import Iterator

from tabletop.play.story import Sight, Story, stories_of
from tabletop.web.visit import Visit

BATCH = 200  # actions in memory at once


def whole_log(visit: Visit, sight: Sight) -> Iterator[list[Story]]:
    """Oldest first, up to the last action that the visit's table knows of."""
    actions = visit.actions.filter(number__lte=visit.campaign.counters.get("action", 0)).order_by("number")
    after = 0
    while batch := list(actions.filter(number__gt=after)[:BATCH]):
        yield list(stories_of(batch, sight))
        after = batch[-1].number
