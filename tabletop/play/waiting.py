"""An order that has stopped for real dice: what it asks, of whom, and the entries that it holds."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from rules.core import log
from rules.core.dice import AnswerNeeded, answer, answer_with_verdict
from rules.core.errors import Refused
from rules.core.handful import Cell, Handful, OutOfSight, ScoutingDice
from rules.core.order import Order
from rules.core.seats import has_real_dice, is_thrown_on_the_table
from rules.core.table import Table
from tabletop.models import Action, Campaign, PendingOrder
from tabletop.models.actions import as_json
from tabletop.play.access import Viewer
from tabletop.play.world import as_it_began, lend_lost_units
from tabletop.storage import versions


def forces_asked(pending: PendingOrder, table: Table) -> set[int]:
    """Those in which anyone throws real dice."""
    throwing = {number for number, force in table.forces.items() if has_real_dice(force)}
    return throwing - set(pending.handed_over)


def rolls_asked(pending: PendingOrder, table: Table) -> Callable[[log.Roll], bool]:
    return lambda roll: is_thrown_on_the_table(table, roll, pending.stand_ins)


def look_ahead(
    pending: PendingOrder, order: Order, table: Table, answers: Sequence[log.Roll], misread: Sequence[log.Roll]
) -> list[Cell]:
    """The handful to ask for next. The table is spoilt by it."""
    dice = table.dice = ScoutingDice(forces_asked(pending, table), answers, misread, rolls_asked(pending, table))
    world = pending.world
    assert world, "an order that waits has one"
    lend_lost_units(world, table)
    with as_it_began(world, table), suppress(OutOfSight, AnswerNeeded, Refused):
        order.carry_out(table)
    return dice.handful()


def wait(
    campaign: Campaign,
    pending: PendingOrder,
    table: Table,
    needed: AnswerNeeded,
    answers: Sequence[log.Roll],
    cells: Sequence[Cell] = (),
) -> PendingOrder:
    """Store the order, asking for the handful in `cells`, or with none, for the one thing that is `needed`."""
    cells = list(cells) or [Cell(needed.roll, needed.roll.purpose)]
    heading = _heading(table, needed.roll)
    if [cell.roll for cell in cells] != [needed.roll]:
        heading = heading[:1]
    names = {number: unit.name for number, unit in table.units.opened.items()}
    pending.heading = "\n".join(event.under_way(names) for event in heading)
    pending.heading_units = sorted({unit for event in heading for unit in event.units})
    pending.options = needed.options
    return keep_waiting(campaign, pending, Handful(cells, len(answers)), answers)


def keep_waiting(
    campaign: Campaign, pending: PendingOrder, handful: Handful, answers: Sequence[log.Roll]
) -> PendingOrder:
    pending.answers_json, pending.handful_json = as_json(answers), as_json(handful)
    pending.question_json = as_json(handful.cells[handful.blanks[0]].roll)
    pending.save()
    versions.touch(campaign)
    return pending


def _heading(table: Table, question: log.Roll) -> list[log.Event]:
    """The title of the order and the part of it under way, for the player who is asked."""
    title, *events = [entry for entry in table.dice.log if isinstance(entry, log.Event)]
    parts = [event for event in events if event.weight is log.Weight.HEADING][-1:]
    return [title, *(part for part in parts if part.units[:1] in ((), (question.unit,)))]


def is_current(pending: PendingOrder, step: int, tap: str) -> bool:
    """A quick thumb is ahead of its page, so a tap with a key counts at any step of the handful that it saw."""
    handful = pending.handful
    if tap and not pending.is_held:
        return tap not in handful.taps and handful.start <= step <= pending.step
    return step == pending.step


def was_entered(given: Action | PendingOrder | None, step: int) -> bool:
    """Whether a player's own die stands at this step, or is yet to be asked for."""
    if isinstance(given, PendingOrder):
        return all(roll.real for roll in given.answers[step : step + 1])
    thrown = given.thrown if given else None
    return thrown is not None and any(roll.real for roll in thrown.answers[step : step + 1])


def enter_numbers(handful: Handful, answers: list[log.Roll], numbers: Sequence[int]) -> None:
    """They go in the first blank."""
    place = handful.blanks[0]
    answers.append(answer(replace(handful.cells[place].roll), numbers))
    handful.entered.append(place)


def enter_hits(handful: Handful, answers: list[log.Roll], numbers: Sequence[int]) -> None:
    """The numbers are a row's first cell, and how many of that row hit. They replace what the row held."""
    if len(numbers) != 2 or numbers[0] >= len(handful.cells):
        raise Refused("Say which weapons hit.")
    row, hits = handful.row_of(numbers[0]), numbers[1]
    if hits > len(row):
        raise Refused(f"At most {len(row)} of those can hit.")
    _rub_out(handful, answers, row)
    for count, place in enumerate(row):
        _enter_verdict(handful, answers, place, count < hits)


def enter_misses(handful: Handful, answers: list[log.Roll]) -> None:
    """For every blank that needs no total, and can miss."""
    for place in handful.blanks:
        roll = handful.cells[place].roll
        if roll.verdict and roll.can_fail:
            _enter_verdict(handful, answers, place, False)


def _enter_verdict(handful: Handful, answers: list[log.Roll], place: int, is_hit: bool) -> None:
    answers.append(answer_with_verdict(replace(handful.cells[place].roll), is_hit))
    handful.entered.append(place)


def rub_out_last(handful: Handful, answers: list[log.Roll]) -> None:
    last = handful.entered[-1]
    _rub_out(handful, answers, handful.row_of(last) if answers[-1].told else [last])


def _rub_out(handful: Handful, answers: list[log.Roll], places: Sequence[int]) -> None:
    entries = zip(handful.entered, answers[handful.start :], strict=True)
    kept = {place: roll for place, roll in entries if place not in places}
    handful.entered, answers[handful.start :] = list(kept), kept.values()


def without_last_entry(answers: Sequence[log.Roll], viewer: Viewer) -> tuple[list[log.Roll], list[log.Roll]]:
    """The others, and that one, or all the verdicts that it was given with.

    The app's own rolls after it are kept, so going back is no way to roll them again.
    """
    last = last_entry(answers, viewer)
    if last is None:
        return list(answers), []
    first = last
    while first and answers[first].told and answers[first - 1].told:
        first -= 1
    return [*answers[:first], *answers[last + 1 :]], list(answers[first : last + 1])


def last_entry(answers: Sequence[log.Roll], viewer: Viewer) -> int | None:
    """The position of the latest real throw, if it is this viewer's to correct."""
    last = max((place for place, roll in enumerate(answers) if roll.real), default=None)
    return last if last is not None and viewer.commands(answers[last].force) else None
