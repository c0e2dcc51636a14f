"""The line that tells of the latest action, and offers to undo it."""

from tabletop.web.fragments import Fragment
from tabletop.web.stories import UndoButton, undo_button_of
from tabletop.web.visit import Visit


class LatestAction(Fragment):
    template = "campaign/latest.html"

    title: str = ""  # blank until something has happened
    undone: bool = False
    undo: UndoButton | None = None
    docks: bool = False  # after this device's own taps, it stays in sight at the foot of a long page


def latest_action_of(visit: Visit, docks: bool = False) -> LatestAction:
    story = visit.latest()
    if story is None:
        return LatestAction()
    return LatestAction(story.title, story.action.undone, undo_button_of(visit, story), docks)
