"""Telling the players of one force apart."""

from collections.abc import Iterable

from rules.core.seats import Place, is_shared, place_of
from rules.core.table import Table
from rules.core.unit import Unit
from tabletop.web.visit import Visit

UNNAMED = "First player"


def player_name(table: Table, place: Place) -> str:
    """For a list of players, in which a force's own name would not tell one of its players from another."""
    force = table.forces[place.force]
    seat = force.seats.get(place.seat)
    if seat and seat.name:
        return seat.name
    return UNNAMED if is_shared(force) else force.name


def by_teammate(visit: Visit, units: Iterable[Unit]) -> dict[Place, list[Unit]]:
    """Units of the viewer's force, by who runs them. Empty unless the viewer shares it."""
    table, own = visit.table, visit.place
    if own is None or not is_shared(table.forces[own.force]):
        return {}
    players: dict[Place, list[Unit]] = {}
    for unit in units:
        if unit.force == own.force:
            players.setdefault(place_of(table, unit), []).append(unit)
    return dict(sorted(players.items()))


def own_share(visit: Visit, force: int) -> dict[str, int]:
    """The fields of an order for a whole force, narrowed to the viewer's seat if they share it."""
    own = visit.place
    return own._asdict() if own and own.force == force and is_shared(visit.table.forces[force]) else {"force": force}
