"""The forces on the table, side by side: a header and a tile for each unit."""

from collections.abc import Collection, Sequence

from rules.core import seats
from rules.core.pace import Pace
from rules.core.phase import Phase
from rules.core.standings import Standing, full_strength, in_sight
from rules.core.table import Battle, Force, Table
from rules.core.teams import sides_among
from rules.core.unit import Unit
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.goes import has_calls, progress_of, task_of
from tabletop.web.seats.hiding import Hiding
from tabletop.web.table.packing import pack
from tabletop.web.table.tiles import Tile, glances_at
from tabletop.web.table.tools import Tool
from tabletop.web.templating import order
from tabletop.web.valuing import total_of
from tabletop.web.visit import Visit

TASKS = {Phase.MOVEMENT: "to move", Phase.WEAPON_ATTACK: "to fire"}
USUAL_TASK = "to attack"
FEW, MANY, HORDE = 8, 32, 100  # tiles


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
    team: int
    go: str  # what its side is to do now
    is_done: bool
    dice_awaited: bool


class FieldedForce(ViewModel):
    header: ForceHeader
    tiles: list[Tile]
    rows: int  # on a wide screen


class Forces(ViewModel):
    """Not a fragment: it is as large as the battle, and a new one would be cached at every action."""

    fielded: list[FieldedForce]
    size_class: str
    abreast: int  # these two are for a wide screen
    columns: int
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
            runner=_runner(table, unit),
            due=task if unit.number in awaited else "",
            is_involved=unit.number in involved,
            has_tick_box=tool is Tool.AREA_DAMAGE and not unit.is_out,
            hide_button=_hide_button(unit, tool),
        )

    present = sorted({unit.force for unit in table.fielded()})
    tiles = {
        force: [tile_of(unit) for unit in table.fielded(force)]
        for side in sides_among(table, present)
        for force in side
    }
    packing = pack([len(its_tiles) for its_tiles in tiles.values()])
    fielded, full, left = [], full_strength(table), by_turn[-1].points
    for (force, its_tiles), rows in zip(tiles.items(), packing.rows, strict=True):
        header = _header(visit, table.forces[force], its_tiles, left.get(force, 0), full.get(force, 0))
        fielded.append(FieldedForce(header, its_tiles, rows))
    muster_url = visit.url("muster") if linked and visit.is_open else ""
    return Forces(fielded, _size_class(fielded), packing.abreast, packing.columns, muster_url)


def _runner(table: Table, unit: Unit) -> str:
    return seats.name_of(table, seats.place_of(table, unit)) if seats.is_shared(table.forces[unit.force]) else ""


def _hide_button(unit: Unit, tool: Tool | None) -> Hiding | None:
    """A unit that is hidden in the other way is first hidden in this one."""
    if tool not in (Tool.HIDE, Tool.HIDE_FROM_ENEMY) or (unit.is_out and not unit.hidden):
        return None
    from_enemy = tool is Tool.HIDE_FROM_ENEMY
    is_hidden = unit.hidden and unit.known_to_team == from_enemy
    vals = order("deploy_hidden" if from_enemy else "set_hidden", unit=unit.number, hidden=not is_hidden)
    return Hiding("Reveal" if is_hidden else "Hide", vals)


def _task(battle: Battle) -> str:
    return TASKS.get(battle.phase, USUAL_TASK)


def _header(visit: Visit, force: Force, tiles: list[Tile], points: int, full_points: int) -> ForceHeader:
    battle = visit.table.battle
    progress = progress_of(visit) if has_calls(visit) else None
    go = progress.go if progress else None
    are_some_awaited = progress is not None and battle.pace is not Pace.EVERY_PHASE and bool(progress.awaited)
    awaited = {place.force for place in progress.awaited} if progress else set()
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
        initiative=_initiative(visit.table, force),
        team=force.team,
        go=task_of(battle.phase, go.left) if go and force.number in go.side else "",
        is_done=are_some_awaited and force.number not in awaited,
        dice_awaited=any(pending.question.force == force.number for pending in visit.pending),
    )


def _initiative(table: Table, force: Force) -> str:
    battle, side = table.battle, table.side_of(force.number)
    if battle.over or not battle.initiative:
        return ""
    if battle.initiative[-1] in side:
        return "won initiative"
    return "acts first" if battle.initiative[0] in side and not battle.overrun else ""


def _size_class(fielded: list[FieldedForce]) -> str:
    """The more tiles there are, the less each says."""
    places = sum(len(force.tiles) for force in fielded)
    if places > HORDE:
        return "many horde"
    if places > MANY:
        return "many"
    return "few" if places <= FEW else ""
