"""How many points each force has left, turn by turn."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from rules.core.table import Table
from rules.core.unit import Unit


class Standing(NamedTuple):
    label: str
    points: dict[int, int]  # by force


def note_standings(table: Table) -> None:
    """As a turn or the battle ends."""
    battle, left = table.battle, _points_left(table)
    battle.standings.append(_by_force(table, left, _gains(table)))
    battle.unit_standings[len(battle.standings)] = left


def in_sight(table: Table, force: int) -> list[Unit]:
    """The units that a force's points count."""
    return [unit for unit in table.fielded(force) if not unit.hidden]


def full_strength(table: Table) -> dict[int, int]:
    """Each force's points before any damage, with its reinforcements."""
    return _by_force(table, _full_points(table.fielded()), _gains(table))


def standings(table: Table) -> list[Standing]:
    """Each force's points as it began at full strength, after each turn, and as they stand.

    Only the units that can be seen now count, in every turn alike, so no step in a line betrays a hidden one.
    """
    battle = table.battle
    gains, first_turn = _gains(table), battle.unit_standings.get(1)
    full = _by_force(table, _full_points(table.fielded()), gains)
    starters = [unit for unit in table.fielded() if first_turn is None or unit.number in first_turn]
    lines = [Standing("Full", _by_force(table, _full_points(starters), gains))]
    for turn, as_told in enumerate(battle.standings, 1):
        if turn in battle.unit_standings:
            points = _by_force(table, battle.unit_standings[turn], gains)
        else:  # a game that was saved with the forces' totals alone
            points = {force: min(total, full[force]) for force, total in as_told.items() if force in full}
        lines.append(Standing(f"T{turn}", points))
    if not battle.over:
        lines.append(Standing("Now", _by_force(table, _points_left(table), gains)))
    return lines


def _full_points(units: list[Unit]) -> dict[int, float]:
    return {unit.number: unit.points or 0 for unit in units}


def _points_left(table: Table) -> dict[int, float]:
    """By unit, each counted by the share of it that is left."""
    return {
        unit.number: 0 if unit.is_destroyed else round((unit.points or 0) * unit.health, 3) for unit in table.fielded()
    }


def _gains(table: Table) -> dict[int, float]:
    """What its network and TAG multiply each unit's points by. It is never stored, since it depends on who is seen."""
    gains = {}
    for force in table.forces:
        units = in_sight(table, force)
        shares = table.game.force_value(units).units
        gains.update({unit.number: (shares[unit.number].points or 0) / (unit.points or 1) for unit in units})
    return gains


def _by_force(table: Table, points: Mapping[int, float], gains: Mapping[int, float]) -> dict[int, int]:
    totals: defaultdict[int, float] = defaultdict(float)
    for unit in table.fielded():
        if not unit.hidden and unit.number in points:
            totals[unit.force] += points[unit.number] * gains[unit.number]
    return {force: round(total) for force, total in totals.items()}
