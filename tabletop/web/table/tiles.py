"""A unit's tile, on the dashboard and the table display."""

from rules.core.table import Table
from rules.core.unit import Unit
from tabletop.models.actions import as_json
from tabletop.storage.caches import Recent
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.seats.hiding import Hiding
from tabletop.web.table.pictures import Moved, Picture, moved_of, picture_of
from tabletop.web.visit import Visit

MOST_KEPT = 2000


class Glance(ViewModel, cache_hash=True):
    """A unit at a glance: the part of its tile that is the same for everyone who can see it."""

    number: int
    name: str
    pilot: str
    picture: Picture
    moved: Moved | None
    woods: str
    conditions: tuple[str, ...]
    wounds: int
    health: float
    is_destroyed: bool
    is_away: bool
    is_hidden: bool
    known_to_team: bool


class Tile(Fragment):
    template = "table/dashboard/tile.html"

    unit: Glance
    url: str
    runner: str  # its player, in a force that several share
    due: str  # what it has yet to do in this phase
    is_involved: bool  # in the last attack
    has_tick_box: bool
    hide_button: Hiding | None


_glances: Recent[tuple[str, str], Glance] = Recent(MOST_KEPT)


def glances_at(visit: Visit) -> dict[int, Glance]:
    """By number. An action changes few units, so each glance is kept until its unit or the rules change."""
    table, stamps = visit.table, visit.loaded.stamps
    rules = as_json(table.rules)  # they name the edition too
    glances = {}
    for unit in table.fielded():
        stamp = stamps.get(unit.number)
        glance = _glances.get((stamp, rules)) if stamp else None
        if glance is None:
            glance = _glance_at(unit, table)
            if stamp:
                _glances[stamp, rules] = glance
        glances[unit.number] = glance
    return glances


def _glance_at(unit: Unit, table: Table) -> Glance:
    return Glance(
        number=unit.number,
        name=unit.name,
        pilot=unit.pilot.full_name,
        picture=picture_of(unit, table),
        moved=moved_of(unit, table),
        woods=unit.woods_called(unit.position.woods) if unit.position.woods and not unit.is_out else "",
        conditions=(*unit.marks.in_words(), *unit.conditions()),
        wounds=0 if unit.is_destroyed else unit.pilot.hits,
        health=0 if unit.is_destroyed else unit.health,
        is_destroyed=unit.is_destroyed,
        is_away=bool(unit.marks.away),
        is_hidden=unit.hidden,
        known_to_team=unit.known_to_team,
    )
