"""Shots that have been fired, each with every die: the log's latest, or those of a worked example."""

from collections.abc import Sequence

from markupsafe import Markup

from rules.asl.aftermath import next_shots
from rules.asl.cases import drm_working
from rules.asl.events import OrdnanceLanded
from rules.asl.examples import Example
from rules.asl.fire_table import NO_EFFECT
from rules.asl.hits import OUTCOME_NAMES, PATH_NAMES, Outcome
from rules.asl.shot import shots_in
from rules.core.log import Entry, Modifier, Roll, total_of
from tabletop.play.story import Story
from tabletop.web.asl.entries import situation_query
from tabletop.web.dice import draw_dice
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.stories import LogLine, UndoButton, undo_button_of
from tabletop.web.visit import Visit


class Throw(ViewModel):
    dice: Markup
    effect: str
    is_real: bool
    modifiers: tuple[Modifier, ...]


class Step(ViewModel):
    """A line of a shot: a throw, the path that the hit took through the rule, or just words."""

    words: str
    throw: Throw | None = None
    path: str = ""
    weight: int = 0


class Account(ViewModel):
    title: str
    outcome: Outcome
    verdict: str
    result: str
    steps: tuple[Step, ...]


class NextShot(ViewModel):
    name: str
    query: str
    drm: int


class ShotCard(ViewModel):
    id: str
    account: Account
    next_shots: tuple[NextShot, ...]
    lead_in: str = ""
    note: str = ""
    undone: bool = False
    undo: UndoButton | None = None


class Shots(Fragment):
    template = "asl/shots.html"

    id: str
    shots: tuple[ShotCard, ...] = ()


class EarlierShots(Fragment):
    template = "asl/earlier.html"

    lines: tuple[LogLine, ...] = ()


def latest_shot_of(visit: Visit, story: Story) -> ShotCard:
    action = story.action
    return ShotCard(
        id=f"shot-{action.number}",
        account=_account(story.entries),
        next_shots=_next_shots(story.entries) if visit.is_open and not action.undone else (),
        undone=action.undone,
        undo=undo_button_of(visit, story),
    )


def example_shots_of(example: Example, may_fire: bool) -> tuple[ShotCard, ...]:
    logs, cards = example.played(), []
    for place, entries in enumerate(logs, 1):
        is_last = place == len(logs)
        card = ShotCard(
            id=f"shot-example-{place}",
            account=_account(entries),
            next_shots=_next_shots(entries) if may_fire and is_last else (),
            lead_in="With the article’s dice" if place == 1 else "It fires again",
            note=example.note if is_last else "",
        )
        cards.append(card)
    return tuple(cards)


def _account(entries: Sequence[Entry]) -> Account:
    shot = shots_in(entries)[0]
    return Account(
        title=entries[0].sentence({}),
        outcome=shot.hit.outcome,
        verdict=OUTCOME_NAMES[shot.hit.outcome].capitalize(),
        result="no effect" if shot.result == NO_EFFECT else shot.result or "",
        steps=tuple(_step(entry) for entry in entries[1:]),
    )


def _step(entry: Entry) -> Step:
    if isinstance(entry, Roll):
        return Step(entry.purpose, throw=Throw(draw_dice(entry), entry.effect, entry.real, tuple(entry.modifiers)))
    if isinstance(entry, OrdnanceLanded):
        return Step(entry.hit.reason, path=PATH_NAMES[entry.hit.path])
    return Step(entry.sentence({}), weight=entry.weight.value)


def _next_shots(entries: Sequence[Entry]) -> tuple[NextShot, ...]:
    shot = shots_in(entries)[0]
    return tuple(
        NextShot(name, situation_query(situation), total_of(drm_working(situation)))
        for name, situation in next_shots(shot.situation, shot.after)
    )
