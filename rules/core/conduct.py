"""Whose go it is, and who has yet to finish the phase.

Hidden units are neither counted nor waited for, so every link is told the same and nothing here betrays one.
"""

from collections import Counter
from typing import NamedTuple

from rules.core.mission import holds_up_the_phase
from rules.core.pace import Pace
from rules.core.phase import Phase
from rules.core.seats import Place, place_of, places_in
from rules.core.table import Battle, Table
from rules.core.teams import Side, last_side_standing, sides_among
from rules.core.unit import Unit

ATTACKING = (Phase.WEAPON_ATTACK, Phase.PHYSICAL_ATTACK, Phase.COMBAT)


class Go(NamedTuple):
    """A side's turn to act with some of its units."""

    side: Side
    units: int
    left: int  # of those


def key_of(place: Place) -> str:
    """What a seat's word is stored under."""
    return f"{place.force}-{place.seat}"


def is_calling_goes(battle: Battle) -> bool:
    """A table whose GM ends every phase, and has rolled no initiative, has no order of play to be told."""
    return battle.phased and (battle.pace is not Pace.EVERY_PHASE or bool(battle.initiative) or battle.declared_fire)


def in_the_open(table: Table) -> list[Unit]:
    return [unit for unit in table.fielded() if not unit.hidden]


def due_by_seat(table: Table) -> Counter[Place]:
    """How many units each seat has yet to act with. One that has said that it is done has none."""
    if table.battle.resolving:
        return Counter()
    places = (place_of(table, unit) for unit in in_the_open(table) if table.game.is_due(table, unit))
    return Counter(place for place in places if not table.battle.done.get(key_of(place)))


def order_of_goes(table: Table) -> list[Go]:
    """Every go of this phase. A unit that acts out of turn uses up its side's earliest, and the rest stand."""
    battle = table.battle
    if not battle.initiative:
        return []
    counted = Counter(unit.force for unit in in_the_open(table) if table.game.takes_a_go(table, unit))
    due = Counter(place.force for place in due_by_seat(table).elements())
    sides = sides_among(table, [force for force in (*battle.initiative, *sorted(counted)) if force in counted])
    units = [sum(counted[force] for force in side) for side in sides]
    acted = [sum(counted[force] - due[force] for force in side) for side in sides]
    goes = []
    for place, share in table.edition.order_of_play.slots(battle.phase, units):
        used = min(share, acted[place])
        acted[place] -= used
        goes.append(Go(sides[place], share, share - used))
    return goes


def whose_go(table: Table) -> Go | None:
    return next((go for go in order_of_goes(table) if go.left), None)


def awaited_seats(table: Table) -> list[Place]:
    """Those that have not finished the phase. A seat with nothing left that it could do need not say so."""
    standing: dict[Place, list[Unit]] = {place: [] for force in table.forces.values() for place in places_in(force)}
    for unit in in_the_open(table):
        if not unit.is_out:
            standing[place_of(table, unit)].append(unit)
    everyone_says = _everyone_says(table, {place.force for place, units in standing.items() if units})
    awaited = []
    for place, units in standing.items():
        is_done = table.battle.done.get(key_of(place))
        if is_done is None:
            is_done = not (_asks_for_time(table, place) or (units and (everyone_says or _may_act(table, units))))
        if not is_done:
            awaited.append(place)
    return awaited


def all_are_done(table: Table) -> bool:
    if holds_up_the_phase(table.battle):
        return False
    return any(not unit.is_out for unit in in_the_open(table)) and not awaited_seats(table)


def _everyone_says(table: Table, forces: set[int]) -> bool:
    """The app cannot tell when the forces are mustered, when a paper opponent has finished, or if a battle is won.

    Nor does declared fire pass unread.
    """
    phase = table.battle.phase
    if phase is Phase.INITIATIVE or table.battle.resolving:
        return True
    if len(sides_among(table, forces)) > 1:
        return False
    return phase in ATTACKING or bool(last_side_standing(table, in_the_open(table)))


def _asks_for_time(table: Table, place: Place) -> bool:
    return key_of(place) in table.battle.unhurried and table.battle.phase not in (Phase.HEAT, Phase.END)


def _may_act(table: Table, units: list[Unit]) -> bool:
    return any(table.game.is_due(table, unit) for unit in units) or table.game.may_act_yet(table, units)
