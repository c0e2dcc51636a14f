from rules.core.seats import Place, is_shared
from rules.core.table import Table

UNNAMED = "First player"


def player_name(table: Table, place: Place) -> str:
    """For a list of players, in which a force's own name would not tell one of its players from another."""
    force = table.forces[place.force]
    seat = force.seats.get(place.seat)
    if seat and seat.name:
        return seat.name
    return UNNAMED if is_shared(force) else force.name
