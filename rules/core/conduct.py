"""Whose go it is, and who has yet to finish the phase.

Hidden units are neither counted nor waited for, so every link is told the same and nothing here betrays one. Their
player holds a phase open with the units that are in plain sight, and is waited for only if there are none.
"""

from collections import Counter
from typing import NamedTuple

from rules.core.automatic import is_automatic
from rules.core.mission import holds_up_the_phase
from rules.core.order_of_play import Slot
from rules.core.pace import Pace
from rules.core.phase import Phase
from rules.core.seats import Place, place_of, places_in
from rules.core.table import Battle, Table
from rules.core.teams import Side, last_side_standing, sides_among
from rules.core.unit import Unit

APP_SEAT = -1  # in the order of play, the seat of whichever of a force's units the app runs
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


def lying_low(table: Table) -> set[Place]:
    """The seats that play with no unit in plain sight. It is no secret that theirs are hidden."""
    if not table.battle.ambushers:
        return set()
    places = {place for force in table.forces.values() for place in places_in(force)}
    showing = {place_of(table, unit) for unit in in_the_open(table)}
    return {place for place in places - showing if key_of(place) in table.battle.ambushers}


def is_contested(table: Table) -> bool:
    """Whether anyone is known to have a unit to play."""
    return any(not unit.is_out for unit in in_the_open(table)) or bool(lying_low(table))


def is_always_awaited(table: Table, place: Place) -> bool:
    return key_of(place) in table.battle.unhurried or place in lying_low(table)


def acting_place(table: Table, unit: Unit) -> Place:
    return Place(unit.force, APP_SEAT) if is_automatic(table, unit) else place_of(table, unit)


def due_by_seat(table: Table) -> Counter[Place]:
    """How many units each seat has yet to act with. One that has said that it is done has none."""
    if table.battle.resolving:
        return Counter()
    places = (acting_place(table, unit) for unit in in_the_open(table) if table.game.is_due(table, unit))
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
    for place, share in _slots(table, sides, units):
        used = min(share, acted[place])
        acted[place] -= used
        goes.append(Go(sides[place], share, share - used))
    return goes


def _slots(table: Table, sides: list[Side], units: list[int]) -> list[Slot]:
    """The units that overrun go first, and the rest are shared out as if those were not there."""
    battle, opening, left = table.battle, [], list(units)
    for place, side in enumerate(sides):
        if battle.overrun and battle.initiative[-1] in side:
            opening.append(Slot(place, min(battle.overrun, units[place])))
            left[place] -= opening[-1].units
    return opening + table.edition.order_of_play.slots(battle.phase, left)


def whose_go(table: Table) -> Go | None:
    return next((go for go in order_of_goes(table) if go.left), None)


def awaited_seats(table: Table) -> list[Place]:
    """Those that have not finished the phase. A seat with nothing left that it could do need not say so."""
    standing: dict[Place, list[Unit]] = {place: [] for force in table.forces.values() for place in places_in(force)}
    for unit in in_the_open(table):
        if not unit.is_out:
            standing.setdefault(acting_place(table, unit), []).append(unit)
    everyone_says = _everyone_says(table, {place.force for place, units in standing.items() if units})
    awaited = []
    for place, units in standing.items():
        is_done = table.battle.done.get(key_of(place))
        if is_done is None and place.seat == APP_SEAT:
            is_done = not _app_may_act(table, units)
        elif is_done is None:
            is_done = not (_asks_for_time(table, place) or (units and (everyone_says or _may_act(table, units))))
        if not is_done:
            awaited.append(place)
    return awaited


def all_are_done(table: Table) -> bool:
    if holds_up_the_phase(table.battle):
        return False
    return is_contested(table) and not awaited_seats(table)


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
    return table.battle.phase not in (Phase.HEAT, Phase.END) and is_always_awaited(table, place)


def _app_may_act(table: Table, units: list[Unit]) -> bool:
    """It makes all of a unit's attack at once, and has to ask only whether anyone is in reach."""
    if table.battle.phase is Phase.PHYSICAL_ATTACK:
        return table.game.may_act_yet(table, units)
    return not table.battle.resolving and any(table.game.is_due(table, unit) for unit in units)


def _may_act(table: Table, units: list[Unit]) -> bool:
    return any(table.game.is_due(table, unit) for unit in units) or table.game.may_act_yet(table, units)
