"""A Classic unit's row on the Move screen. A tap on its hexes records a move, at the easiest gait that covers them."""

from typing import Any

from msgspec import Struct

from rules.classic.mech.unit import Mech
from rules.classic.movement import Gait
from rules.classic.orders.turn import Move
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.situation import Hexes
from rules.core.wording import signed
from tabletop.web.classic.panels.movement import GaitRow, MoveForm, move_of
from tabletop.web.classic.panels.parts import Checkbox
from tabletop.web.classic.sheet import SHEETS
from tabletop.web.forms import Form
from tabletop.web.fragments import Fragment
from tabletop.web.frame import Link
from tabletop.web.influences import reminders_of, switches_for
from tabletop.web.moves.rows import Key, Row, summary_of, woods_keys
from tabletop.web.templating import order, vals
from tabletop.web.visit import Visit

WOODS = {1: ("Light", "woods"), 2: ("Heavy", "woods")}
FURTHER = ("masc", "supercharger", "depth", "rubble", "pavement_turn")  # fields of `Move`


class Further(Fragment):
    template = "moves/further.html"

    unit: int
    recorded: str  # the move, so that what was said of it is cleared once it is made
    boosters: tuple[Checkbox, ...]
    meets_hazards: bool
    can_skid: bool
    depth: int | None


class Tapped(Struct):
    mover: int
    gait: Gait | None = None
    hexes: Hexes | None = None
    still: bool = False


def classic_row_of(visit: Visit, unit: ClassicUnit, name: str) -> Row:
    form, table = _form_of(visit, unit), visit.table
    gaits = form.gaits if unit.can_move else ()
    moved = "yet to move" if unit.can_move else "immobile"
    if form.effect:
        moved = f"{signed(form.effect.on_attacks_at_it)} to be hit"
    return Row(
        unit=unit.number,
        force=unit.force,
        turn=table.battle.turn,
        name=name,
        sheet=Link(unit.name, visit.unit_url(unit)),
        summary=summary_of(unit, "prone" if unit.is_prone else "", moved),
        is_due=unit.movement is None and unit.can_move,
        woods=() if unit.is_airborne else woods_keys(table, unit, WOODS, has_moved=unit.movement is not None),
        keys=_keys(unit, gaits) if unit.can_move else (),
        gaits=tuple((row.gait, row.label) for row in gaits) if len(gaits) > 1 else (),
        gait=unit.moved.gait,
        further=_further(unit, form),
        reminders=reminders_of(visit, unit),
        switches=switches_for(visit, unit, only_choices=True),
    )


def posted_move(visit: Visit, fields: dict[str, Any]) -> Move | None:
    """None for a gait that is picked before the hexes, which will bring it with them."""
    tapped = Form(Tapped, fields).valid()
    unit = visit.unit(tapped.mover, ClassicUnit)
    if tapped.still:
        mode, hexes = "stationary", 0
    elif tapped.hexes is not None:
        mode, hexes = _gait_for(_form_of(visit, unit).gaits, tapped.hexes, tapped.gait), tapped.hexes
    elif unit.movement and tapped.gait:
        mode, hexes = tapped.gait, unit.movement.hexes
    else:
        return None
    further = {name: fields[name] for name in FURTHER if name in fields}
    return Form(Move, further | {"unit": unit.number, "mode": mode, "hexes": hexes}).valid()


def _form_of(visit: Visit, unit: ClassicUnit) -> MoveForm:
    return move_of(SHEETS[type(unit)](visit, unit, "")).form


def _gait_for(gaits: tuple[GaitRow, ...], hexes: int, picked: Gait | None = None) -> Gait:
    """The one that was picked if it covers the hexes, or else the easiest that does."""
    covering = [row.gait for row in gaits if hexes in row.hexes]
    if picked and (picked in covering or not covering):
        return picked
    return covering[0] if covering else "walked"


def _keys(unit: ClassicUnit, gaits: tuple[GaitRow, ...]) -> tuple[Key, ...]:
    movement = unit.movement
    is_still = movement is not None and movement.gait == "stationary"
    keys = [Key("Still", "", vals(mover=unit.number, still=True), is_still, is_order=False)]
    if isinstance(unit, Mech) and unit.prone:
        keys.append(Key("Stand", "2 MP", order("stand_up", unit=unit.number), is_chosen=False, style="outline"))
    for hexes in sorted({hexes for row in gaits for hexes in row.hexes}):
        easiest = next(row for row in gaits if hexes in row.hexes)
        is_chosen = movement is not None and not is_still and movement.hexes == hexes
        style = "hexes boosted" if hexes in easiest.boosted else f"hexes {easiest.gait}"
        fields = vals(mover=unit.number, hexes=hexes)
        keys.append(Key(str(hexes), easiest.label.lower(), fields, is_chosen, style, is_order=False))
    return tuple(keys)


def _further(unit: ClassicUnit, form: MoveForm) -> Further:
    depth = unit.depth if isinstance(unit, Mech) and unit.movement else 0
    recorded = f"{unit.movement.gait}-{unit.movement.hexes}" if unit.movement else "none"
    can_skid = bool(unit.edition.piloting.skid)
    return Further(unit.number, recorded, form.boosters, isinstance(unit, Mech), can_skid, depth or None)
