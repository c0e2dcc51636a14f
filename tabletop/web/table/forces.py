"""The forces on the table, side by side: a header and a tile for each unit."""

from collections.abc import Collection, Sequence

from rules.core.phase import Phase
from rules.core.standings import Standing, full_strength, in_sight
from rules.core.table import Battle, Force
from rules.core.unit import Unit
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.table.tiles import Tile, glances_at
from tabletop.web.table.tools import Tool
from tabletop.web.valuing import total_of
from tabletop.web.visit import Visit

TASKS = {Phase.MOVEMENT: "to move", Phase.WEAPON_ATTACK: "to fire"}
USUAL_TASK = "to attack"
FEW, MANY, HORDE = 8, 32, 64  # tiles


class ForceHeader(Fragment):
    template = "table/dashboard/force_header.html"

    number: int
    name: str
    points: int
    full_points: int
    points_name: str
    points_note: str
    share_left: float
    standing: int
    fielded: int
    yet_to_act: int
    task: str
    initiative: str
    dice_awaited: bool


class FieldedForce(ViewModel):
    header: ForceHeader
    tiles: list[Tile]


class Forces(ViewModel):
    """Not a fragment: it is as large as the battle, and a new one would be cached at every action."""

    fielded: list[FieldedForce]
    size_class: str
    muster_url: str  # offered while there are none


def forces_in_play(
    visit: Visit,
    by_turn: Sequence[Standing],
    yet_to_act: Sequence[Unit],
    *,
    linked: bool = True,
    tool: Tool | None = None,
    involved: Collection[int] = (),
) -> Forces:
    table, battle = visit.table, visit.table.battle
    awaited = set() if battle.over else {unit.number for unit in yet_to_act}
    glances, task = glances_at(visit), _task(battle)

    def tile_of(unit: Unit) -> Tile:
        return Tile(
            unit=glances[unit.number],
            url=visit.unit_url(unit) if linked else "",
            due=task if unit.number in awaited else "",
            is_involved=unit.number in involved,
            has_tick_box=tool is Tool.AREA_DAMAGE and not unit.is_out,
            has_hide_button=tool is Tool.HIDE and (unit.hidden or not unit.is_out),
        )

    fielded, full = [], full_strength(table)
    for force in table.forces.values():
        tiles = [tile_of(unit) for unit in table.fielded(force.number)]
        if tiles:
            header = _header(visit, force, tiles, by_turn[-1].points.get(force.number, 0), full.get(force.number, 0))
            fielded.append(FieldedForce(header, tiles))
    return Forces(fielded, _size_class(fielded), visit.url("muster") if linked and visit.is_open else "")


def _task(battle: Battle) -> str:
    return TASKS.get(battle.phase, USUAL_TASK)


def _header(visit: Visit, force: Force, tiles: list[Tile], points: int, full_points: int) -> ForceHeader:
    battle = visit.table.battle
    return ForceHeader(
        number=force.number,
        name=force.name,
        points=points,
        full_points=full_points,
        points_name=visit.game.points_name,
        points_note=total_of(visit.game, in_sight(visit.table, force.number)).note,
        share_left=points / full_points if full_points else 0,
        standing=sum(not tile.unit.is_destroyed for tile in tiles),
        fielded=len(tiles),
        yet_to_act=sum(bool(tile.due) for tile in tiles),
        task=_task(battle),
        initiative=_initiative(battle, force),
        dice_awaited=any(pending.question.force == force.number for pending in visit.pending),
    )


def _initiative(battle: Battle, force: Force) -> str:
    if battle.over or not battle.initiative:
        return ""
    if force.number == battle.initiative[-1]:
        return "won initiative"
    return "acts first" if force.number == battle.initiative[0] else ""


def _size_class(fielded: list[FieldedForce]) -> str:
    """The forces are equally wide, so the largest sets the size of every tile."""
    places = len(fielded) * max((len(force.tiles) for force in fielded), default=0)
    if places > HORDE:
        return "many horde"
    if places > MANY:
        return "many"
    return "few" if places <= FEW else ""
