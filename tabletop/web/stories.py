"""An action as pages tell it: a log line, a short story, and every die."""

from markupsafe import Markup

from rules.core import log
from tabletop.models import Action
from tabletop.play.story import Part, Story
from tabletop.web.dice import draw_dice
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.visit import Visit

LONG_STORY = 4  # parts, past which its kills are told at the top too
REVERSALS_TOLD = 4


class UndoButton(ViewModel):
    """For the macro `undo_button` of shared/story.html."""

    action: int
    undone: bool
    may_undo: bool  # or redo
    may_correct: bool  # its last real die


class EveryDieLink(ViewModel):
    key: str  # changes when a unit is hidden or revealed, which closes a list of dice that is open
    url: str


class Told(ViewModel):
    sentence: str
    tone: log.Tone


class DamageTotal(ViewModel):
    unit_name: str
    points: int
    in_troopers: bool
    places: tuple[tuple[str, int], ...]  # the worst hit first


class Gist(ViewModel):
    """What a summary has room for, for the macro `gist` of shared/story.html."""

    damage: tuple[DamageTotal, ...]
    is_harmless_attack: bool
    events: tuple[Told, ...]
    more: int


class LogLine(Fragment):
    """An item for an `<ol class="log">`."""

    template = "shared/log_line.html"

    number: int
    title: str
    tone: str
    undone: bool
    reversals: str  # who undid and redid it
    secret: bool
    gist: Gist
    every_die: EveryDieLink
    undo: UndoButton | None


class Beat(ViewModel):
    """One part of a short story, such as a weapon's fire."""

    heading: str
    needs: int | None
    dice: Markup
    result: str | None  # of a roll that no heading tells of
    events: tuple[Told, ...]


class ShortStory(Fragment):
    template = "shared/short_story.html"

    number: int
    title: str
    undone: bool
    damage: tuple[DamageTotal, ...]
    kills: tuple[str, ...]
    beats: tuple[Beat, ...]
    every_die: EveryDieLink
    undo: UndoButton | None


def undo_button_of(visit: Visit, story: Story) -> UndoButton | None:
    action = story.action
    may_undo, may_correct = visit.offers.may_undo(action), visit.offers.may_correct(action)
    return UndoButton(action.number, action.undone, may_undo, may_correct) if may_undo or may_correct else None


def gist_of(story: Story, about: int | None = None, most: int = 3) -> Gist:
    """The damage, and the first few things worth telling. Those `about` one unit come first."""
    news = story.news(about)
    is_attack = hasattr(story.entries[0], "target") and any(part.heading for part in story.parts)
    return Gist(
        damage=_damage_totals(story),
        is_harmless_attack=is_attack and not story.damage and not news,
        events=_told(story, news[:most]),
        more=len(news[most:]),
    )


def log_line_of(visit: Visit, story: Story, about: int | None = None, most: int = 3) -> LogLine:
    action = story.action
    return LogLine(
        number=action.number,
        title=story.title,
        tone=story.tone,
        undone=action.undone,
        reversals=_reversals(visit, action),
        secret=action.secret,
        gist=gist_of(story, about, most),
        every_die=_every_die_link(visit, story),
        undo=undo_button_of(visit, story),
    )


def short_story_of(visit: Visit, story: Story) -> ShortStory:
    kills = story.kills if len(story.parts) > LONG_STORY else []
    return ShortStory(
        number=story.action.number,
        title=story.title,
        undone=story.action.undone,
        damage=_damage_totals(story),
        kills=tuple(event.sentence(story.names) for event in kills),
        beats=tuple(_beat(story, part) for part in story.parts),
        every_die=_every_die_link(visit, story),
        undo=undo_button_of(visit, story),
    )


def _reversals(visit: Visit, action: Action) -> str:
    sentences = []
    for reversal in action.reversals[-REVERSALS_TOLD:]:
        is_later = (reversal.turn, reversal.phase) != (action.turn, action.phase)
        phase = visit.game.edition(action.rules).name_of(reversal.phase)
        when = f" in turn {reversal.turn} · {phase}" if is_later and reversal.undone else ""
        sentences.append(f"{'Undone' if reversal.undone else 'Redone'} by {reversal.by or 'the GM'}{when}.")
    return " ".join(sentences)


def _every_die_link(visit: Visit, story: Story) -> EveryDieLink:
    number = story.action.number
    return EveryDieLink(f"{number}-of-{len(story.names)}", visit.url("every_die", number))


def _beat(story: Story, part: Part) -> Beat:
    roll = part.roll
    heading, result = "", None
    if part.heading:
        heading = part.heading.sentence(story.names)
    elif roll:
        heading, result = roll.purpose, roll.effect
    dice = draw_dice(roll) if roll else Markup()
    return Beat(heading, roll.target if roll else None, dice, result, _told(story, part.notable))


def _told(story: Story, events: list[log.Event]) -> tuple[Told, ...]:
    return tuple(Told(event.sentence(story.names), event.tone) for event in events)


def _damage_totals(story: Story) -> tuple[DamageTotal, ...]:
    return tuple(
        DamageTotal(
            unit_name=story.names[unit],
            points=places.total(),
            in_troopers="troopers" in places,
            places=tuple((place, points) for place, points in places.most_common() if place),
        )
        for unit, places in story.damage.items()
    )
