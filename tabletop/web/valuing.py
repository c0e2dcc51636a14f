"""Values on the pages: a force's total with what it counts, and the working behind one unit's."""

from collections.abc import Iterable

from django.http import HttpResponse

from rules.core.game import Game
from rules.core.unit import Unit
from rules.core.value import Step, Valuation
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.guards import game_page
from tabletop.web.pages import show_part
from tabletop.web.visit import Visit

BONUSES = {"C3 network": "C3", "Nova CEWS": "Nova CEWS", "TAG": "TAG"}  # by the reason in a unit's working
MARKS = {"published": "published", "typed": "typed"}  # by `Design.points_source`
ORIGINS = {
    "computed": "Worked out from the design.",
    "published": "The published Master Unit List record gives {points}.",
    "typed": "Typed in as {points}.",
    "": "It came with a value of {points}.",
}


class Total(ViewModel):
    points: int
    note: str  # "with skill and C3", "and 2 with no BV", or blank when it is the plain sum
    unvalued: int  # how many units it leaves out


def counted_in(visit: Visit, force: int) -> list[Unit]:
    """A battle counts all that was brought to it. A roster leaves out its wrecks."""
    units = (unit for unit in visit.table.units.values() if unit.force == force)
    return [unit for unit in units if unit.battle is not None or not unit.is_destroyed]


def total_of(game: Game, units: Iterable[Unit]) -> Total:
    """Of units that the viewer can see, so that no bonus tells of a hidden one."""
    counted = list(units)
    value = game.force_value(counted)
    reasons = {step.reason for valuation in value.units.values() for step in valuation.working}
    extras = ["skill"] if any(unit.points != unit.design.points for unit in counted) else []
    extras += [name for reason, name in BONUSES.items() if reason in reasons]
    notes = []
    if extras:
        notes.append(f"with {', '.join(extras[:-1])} and {extras[-1]}" if len(extras) > 1 else f"with {extras[0]}")
    if value.unvalued:
        notes.append(f"and {len(value.unvalued)} with no {game.points_name}")
    return Total(value.points, ", ".join(notes), len(value.unvalued))


def mark_of(unit: Unit) -> str:
    """A word for a value that was not worked out here."""
    return "" if unit.design.points is None else MARKS.get(unit.design.points_source, "")


class ValueLine(Fragment):
    """One line of a unit's page, which opens to the working."""

    template = "shared/value_line.html"

    facts: tuple[str, ...]
    points: int | None
    points_name: str
    mark: str
    url: str


def value_line_of(visit: Visit, unit: Unit, facts: Iterable[str] = ()) -> ValueLine:
    mark = mark_of(unit)
    url = f"{visit.url('value', unit.number)}?of={unit.points}{mark}"  # so that a new value is fetched again
    return ValueLine(tuple(facts), unit.points, visit.game.points_name, mark, url)


class Line(ViewModel):
    reason: str
    note: str
    figure: str
    is_total: bool


class Part(ViewModel):
    caption: str
    lines: list[Line]


class Working(ViewModel):
    remarks: list[str]
    parts: list[Part]


@game_page
def value(visit: Visit, number: int) -> HttpResponse:
    unit = visit.unit(number, Unit)
    own = visit.game.valuation(unit.design)
    parts = [_part("From the design", own), _part("As it is fielded", _as_fielded(visit, unit))]
    return show_part("shared/working.html", Working(_remarks(visit, unit, own), [part for part in parts if part.lines]))


def _as_fielded(visit: Visit, unit: Unit) -> Valuation:
    """With no working if nothing changes its value."""
    fielded = visit.game.force_value(counted_in(visit, unit.force)).units.get(unit.number, Valuation())
    return Valuation() if fielded.points == unit.design.points else fielded


def _remarks(visit: Visit, unit: Unit, own: Valuation) -> list[str]:
    design, name = unit.design, visit.game.points_name
    if design.points is None:
        return [own.obstacle or f"It was given no {name}.", "A value can be typed on the Muster page."]
    origin = ORIGINS[design.points_source].format(points=f"{design.points:,} {name}")
    if own.points is None:
        return [origin, own.obstacle]
    return [origin] if own.points == design.points else [origin, f"Its figures come to {own.points:,} {name}."]


def _part(caption: str, valuation: Valuation) -> Part:
    return Part(caption, [Line(step.reason, step.note, _figure(step), step.sign == "=") for step in valuation.working])


def _figure(step: Step) -> str:
    size = f"{abs(step.figure):,.{3 if step.sign == '×' else 2}f}".rstrip("0").removesuffix(".")
    if step.figure < 0:
        return f"− {size}"
    return size if step.sign == "=" else f"{step.sign} {size}"
