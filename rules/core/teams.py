"""Forces on one team share initiative and victory. A force on no team is a side by itself."""

from collections.abc import Iterable, Sequence

from rules.core.table import Table
from rules.core.unit import Unit

Side = tuple[int, ...]  # its forces


def sides_among(table: Table, forces: Iterable[int]) -> list[Side]:
    """These forces with allies together, in the order that each side is first met."""
    sides: dict[Side, list[int]] = {}
    for force in dict.fromkeys(forces):
        sides.setdefault(table.side_of(force), []).append(force)
    return [tuple(side) for side in sides.values()]


def name_of(table: Table, side: Iterable[int]) -> str:
    """Such as "Davion", or "Davion, Steiner and Marik"."""
    *others, last = [table.forces[force].name for force in side]
    return f"{', '.join(others)} and {last}" if others else last


def victory_of(table: Table, side: Sequence[int]) -> str:
    return f"{name_of(table, side)} {'wins' if len(side) == 1 else 'win'}"


def last_side_standing(table: Table, units: Sequence[Unit]) -> Side:
    """The only side that has any of these units left, once the others' are off the table. Otherwise it is empty."""
    sides = sides_among(table, sorted({unit.force for unit in units}))
    forces = {unit.force for unit in units if unit.is_in_the_fight}
    standing = [side for side in sides if forces.intersection(side)]
    return standing[0] if len(standing) == 1 and len(sides) > 1 else ()
