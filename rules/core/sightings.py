"""Keeping what was said of the map, until a move outdates it."""

from rules.core.position import Sight, Sighting
from rules.core.table import Table
from rules.core.unit import Unit


def note_move(table: Table, unit: Unit, *, stood_still: bool, stayed_put: bool) -> None:
    """A unit that turns on the spot has `stayed_put`: it keeps its woods, though it shows another side."""
    position, battle = unit.position, table.battle
    if not position.recorded_until or position.recorded_until < battle.turn - 1:
        position.recorded_since = battle.turn
    position.recorded_until = battle.turn
    if not stood_still:
        position.moves += 1
    if not stayed_put and position.woods_turn != battle.turn:
        position.woods = 0
    if not battle.phased:  # a turn may then hold any number of moves
        position.woods_turn = 0


def note_displaced(unit: Unit, woods: int = 0) -> None:
    """It has been forced into another hex, or has followed its target into one."""
    unit.position.moves += 1
    unit.position.woods = woods


def note_sight(table: Table, attacker: Unit, target: Unit, sight: Sight) -> None:
    serial = 1 + max(_serial(attacker, target), _serial(target, attacker))
    sighting = Sighting(sight, table.battle.turn, attacker.position.moves, target.position.moves, serial)
    attacker.position.sightings[target.number] = sighting


def sight_between(table: Table, attacker: Unit, target: Unit) -> Sight | None:
    """What either has said of the other since both last moved. The later word stands."""
    own, theirs = _sighting(table, attacker, target), _sighting(table, target, attacker)
    if theirs is None or (own and own.serial >= theirs.serial):
        return own.sight if own else None
    if own is None:
        return theirs.sight.turned_round
    return Sight(
        hexes=theirs.sight.hexes,
        bracket=theirs.sight.bracket,
        woods=theirs.sight.woods,
        target_woods=own.sight.target_woods,
        cover=own.sight.cover,
        side=own.sight.side,
        arc=own.sight.arc,
    )


def woods_round(table: Table, target: Unit, onlookers: list[Unit]) -> int:
    """The woods that its player recorded, or failing that, those that one of its attackers saw it in this turn."""
    sightings = (onlooker.position.sightings.get(target.number) for onlooker in onlookers)
    now = table.battle.turn, target.position.moves
    seen = [each.sight.target_woods for each in sightings if each and (each.turn, each.target_moves) == now]
    return target.position.woods or max(seen, default=0)


def _serial(attacker: Unit, target: Unit) -> int:
    sighting = attacker.position.sightings.get(target.number)
    return sighting.serial if sighting else 0


def _sighting(table: Table, attacker: Unit, target: Unit) -> Sighting | None:
    """None if either has moved since, or may have done so without its move being recorded."""
    sighting = attacker.position.sightings.get(target.number)
    if sighting is None or (sighting.own_moves, sighting.target_moves) != (
        attacker.position.moves,
        target.position.moves,
    ):
        return None
    mobile = (unit for unit in (attacker, target) if unit.can_move)
    return (
        sighting if all(unit.position.is_accounted_for(sighting.turn, table.battle.turn) for unit in mobile) else None
    )
