"""A handful of real dice as a grid: a row to a weapon, with a blank for each total or a button for each verdict."""

from collections.abc import Mapping, Sequence

from rules.core.handful import Handful, Stage, stage_of
from rules.core.log import Roll
from tabletop.web.fragments import ViewModel

TITLES = {Stage.TO_HIT: "Rolls to hit", Stage.CLUSTER: "Cluster hits", Stage.LOCATION: "Hit locations"}


class Slot(ViewModel):
    total: str  # blank until it is entered
    is_next: bool


class Verdict(ViewModel):
    """A button that says how many of a row hit."""

    label: str
    name: str
    numbers: str
    is_chosen: bool


class Row(ViewModel):
    label: str
    needs: int | None
    slots: tuple[Slot, ...]
    verdicts: tuple[Verdict, ...]
    is_next: bool


def title_of(handful: Handful) -> str:
    rolls = [cell.roll for cell in handful.cells]
    return "Which hit?" if all(roll.verdict for roll in rolls) else TITLES[stage_of(rolls[0]) or Stage.TO_HIT]


def rows_of(handful: Handful, answers: Sequence[Roll], is_named: bool) -> tuple[Row, ...]:
    entries = dict(zip(handful.entered, answers[handful.start :], strict=True))
    rows = {tuple(handful.row_of(place)): None for place in range(len(handful.cells))}
    return tuple(_row(handful, places, entries, is_named) for places in rows)


def _row(handful: Handful, places: Sequence[int], entries: Mapping[int, Roll], is_named: bool) -> Row:
    cell, next_blank = handful.cells[places[0]], handful.blanks[0]
    label = cell.label.removesuffix(" to hit").removesuffix(" cluster hits").removeprefix("to hit: ")
    if cell.likeness and cell.roll.verdict and len(places) > 1:
        label = cell.likeness[0]
    label = label[:1].upper() + label[1:] if is_named else "A roll"
    entered = [entries[place] for place in places if place in entries]
    if not cell.roll.verdict:
        totals = [str(entries[place].total) if place in entries else "" for place in places]
        slots = tuple(Slot(total, place == next_blank) for place, total in zip(places, totals, strict=True))
        return Row(label, cell.roll.target, slots, (), next_blank in places)
    hits = sum(roll.succeeded for roll in entered) if len(entered) == len(places) else None
    return Row(
        label=label if len(places) == 1 else f"{len(places)} × {label}",
        needs=cell.roll.target,
        slots=tuple(Slot(str(roll.total), False) for roll in entered if not roll.told),
        verdicts=_verdicts(cell.roll, label, places, hits),
        is_next=next_blank in places,
    )


def _verdicts(roll: Roll, label: str, places: Sequence[int], hits: int | None) -> tuple[Verdict, ...]:
    fewest = 0 if roll.can_fail else len(places)
    most = len(places) if roll.can_succeed else 0
    verdicts = []
    for count in range(fewest, most + 1):
        if len(places) == 1:
            word = "Hit" if count else "Miss"
            name = f"{label}: {word}"
        else:
            word, name = str(count), f"{label}: {count} hit"
        verdicts.append(Verdict(word, name, f"{places[0]} {count}", count == hits))
    return tuple(verdicts)
