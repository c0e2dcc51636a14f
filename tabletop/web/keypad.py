"""Orders that wait for real dice: the keypad for whoever is asked, and a line for everyone else."""

from collections.abc import Set

from markupsafe import Markup
from msgspec import structs

from rules.core.dice import OFFER
from rules.core.log import Modifier, Roll
from rules.core.seats import name_of
from rules.core.table import Table
from tabletop.models import PendingOrder
from tabletop.play.waiting import last_entry
from tabletop.web.dice import dice_to_throw, draw_dice
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.handful import Row, rows_of, title_of
from tabletop.web.visit import Visit


class Question(ViewModel):
    """What every reply names: the order, and how many answers it had when this was asked."""

    pending: str
    step: int
    may_cancel: bool


class Entered(ViewModel):
    """The viewer's last throw, which they can still correct."""

    purpose: str
    dice: Markup
    effect: str


class Keypad(ViewModel):
    """It asks for one choice among `options`, for one roll's `faces` die by die, or else for one of the `totals`.

    Several rolls, or one that needs only a verdict, are laid out in `rows` as well.
    """

    question: Question
    entered: Entered | None
    heading: str
    purpose: str
    needs: int | None
    thrower: str
    count: int
    sides: int
    modifiers: tuple[Modifier, ...]
    options: tuple[str, ...]
    faces: tuple[tuple[str, str], ...]  # each die's colour class and name
    totals: range
    rows: tuple[Row, ...]
    may_miss_rest: bool
    is_offer: bool  # of something to spend, which the last option declines


class HeldEnding(ViewModel):
    """The GM has moved play on while orders wait for dice, and is asked what is to become of them."""

    question: Question
    title: str
    awaited: tuple[str, ...]  # none once they have been finished


class Asking(Fragment):
    template = "shared/frame/asking.html"

    keypad: Keypad | None = None
    ending: HeldEnding | None = None


class Awaited(ViewModel):
    question: Question
    whose: str
    may_roll: bool
    may_take_over: bool
    is_offer: bool
    offer: str  # what is asked, for the GM, who can reply with one of the `options`
    options: tuple[str, ...]


class Waiting(Fragment):
    template = "shared/frame/waiting.html"

    awaited: tuple[Awaited, ...]


def asking_of(visit: Visit) -> Asking:
    for pending in visit.pending if visit.viewer.is_gm else ():
        if pending.is_held:
            awaited = tuple(_title(other) for other in visit.pending if not other.is_held)
            return Asking(ending=HeldEnding(_question(visit, pending), _title(pending), awaited))
    return Asking(_keypad(visit, visit.asked) if visit.asked else None)


def waiting_of(visit: Visit) -> Waiting:
    others = (pending for pending in visit.pending if pending != visit.asked and not pending.is_held)
    return Waiting(tuple(_awaited(visit, pending) for pending in others))


def _title(pending: PendingOrder) -> str:
    return pending.heading.partition("\n")[0]


def _question(visit: Visit, pending: PendingOrder) -> Question:
    return Question(pending.key, pending.step, visit.viewer.answers_for(pending))


def _awaited(visit: Visit, pending: PendingOrder) -> Awaited:
    thrower, is_offer = visit.thrower_of(pending), pending.question.kind == OFFER
    may_reply = is_offer and visit.viewer.is_gm
    return Awaited(
        question=_question(visit, pending),
        whose=name_of(visit.table, thrower) if thrower else "a player",
        may_roll=visit.viewer.is_gm and not is_offer,
        may_take_over=thrower is not None and thrower.force == visit.viewer.force and visit.asked is None,
        is_offer=is_offer,
        offer=pending.question.purpose if may_reply else "",
        options=tuple(pending.options) if may_reply else (),
    )


def _keypad(visit: Visit, pending: PendingOrder) -> Keypad:
    answers, unseen = pending.answers, visit.sight.unseen
    roll = _as_seen(pending.question, unseen)
    place = last_entry(answers, visit.viewer)
    last = None if place is None else _as_seen(answers[place], unseen)
    handful = pending.handful
    is_grid = len(handful.cells) > 1 or roll.verdict
    blanks = [handful.cells[place].roll for place in handful.blanks]
    return Keypad(
        question=_question(visit, pending),
        entered=_entered(last) if last else None,
        heading=" · ".join(pending.heading.splitlines()) if unseen.isdisjoint(pending.heading_units) else "",
        purpose=title_of(handful) if is_grid else roll.purpose[:1].upper() + roll.purpose[1:],
        needs=None if is_grid else roll.target,
        thrower=_thrower(visit.table, roll),
        count=roll.count,
        sides=roll.sides,
        modifiers=roll.modifiers if len(handful.cells) == 1 else (),
        options=tuple(pending.options),
        faces=tuple(dice_to_throw(roll)) if roll.each and roll.count > 1 else (),
        totals=range(roll.count, roll.count * roll.sides + 1),
        rows=rows_of(handful, answers, pending.question.is_shown(unseen)) if is_grid else (),
        may_miss_rest=len(handful.cells) > 1 and all(blank.verdict and blank.can_fail for blank in blanks),
        is_offer=roll.kind == OFFER,
    )


def _entered(roll: Roll) -> Entered:
    if roll.kind == OFFER:
        return Entered("", Markup(), roll.effect)
    return Entered(roll.purpose, draw_dice(roll), roll.effect)


def _as_seen(roll: Roll, unseen: Set[int]) -> Roll:
    """A unit can be hidden while dice are awaited. They are still asked for, with no word of why."""
    return roll if roll.is_shown(unseen) else structs.replace(roll, purpose="a roll", modifiers=(), effect="")


def _thrower(table: Table, roll: Roll) -> str:
    thrower = table.units.get(roll.unit or 0) or table.forces.get(roll.force or 0)
    return thrower.name if thrower else ""
