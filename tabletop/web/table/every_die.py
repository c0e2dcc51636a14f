"""An action in full: every roll and every event."""

from markupsafe import Markup

from rules.core.log import Entry, Modifier, Names, Roll, Tone
from rules.house import in_force
from tabletop.play.story import Story
from tabletop.web.dice import draw_dice
from tabletop.web.fragments import ViewModel


class Throw(ViewModel):
    is_throw = True

    purpose: str
    needs: int | None
    on_the_table: bool
    modifiers: tuple[Modifier, ...]
    dice: Markup
    result: str


class Happening(ViewModel):
    is_throw = False

    sentence: str
    weight: int
    tone: Tone


class EveryDie(ViewModel):
    entries: list[Throw | Happening]
    rules_in_force: list[str]


def every_die_of(story: Story) -> EveryDie:
    return EveryDie([_told(entry, story.names) for entry in story.entries[1:]], in_force(story.action.rules))


def _told(entry: Entry, names: Names) -> Throw | Happening:
    if not isinstance(entry, Roll):
        return Happening(entry.sentence(names), entry.weight.value, entry.tone)
    total = "" if entry.each else str(entry.total)
    return Throw(entry.purpose, entry.target, entry.real, entry.modifiers, draw_dice(entry), entry.effect or total)
