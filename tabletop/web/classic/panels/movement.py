"""Recording the turn's move."""

from rules.classic.movement import Gait
from rules.classic.unit import ClassicUnit
from rules.core.log import Modifier, total_of
from tabletop.web.classic.panels.open_sheet import AnySheet
from tabletop.web.classic.panels.parts import Checkbox
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.frame import Link


class GaitRow(Fragment):
    template = "classic/sheet/gait.html"

    gait: Gait
    label: str
    hexes: range
    boosted: range  # those that only MASC or a supercharger reaches
    chosen: int | None


class MoveEffect(ViewModel):
    on_its_attacks: int
    on_attacks_at_it: int


class MoveForm(Fragment):
    template = "classic/sheet/move_form.html"

    unit: int
    description: str
    boosters: tuple[Checkbox, ...]
    gaits: tuple[GaitRow, ...]
    stands_still: bool
    effect: MoveEffect | None
    slowed_by: tuple[Modifier, ...]
    hazards: Fragment | None
    terrain: Link  # to the Move screen, where woods are marked


class Move(ViewModel):
    posture: Fragment | None
    form: MoveForm


class MovePanel(Fragment):
    """It is empty in the Movement Phase, when the move is above the diagram."""

    template = "classic/sheet/move_panel.html"

    move: Move | None


def move_panel_of(sheet: AnySheet) -> MovePanel:
    return MovePanel(move_of(sheet) if sheet.may_act and not sheet.moves_now else None)


def move_of(sheet: AnySheet) -> Move:
    unit = sheet.unit
    movement, speed = unit.movement, unit.speed
    spent = unit.mp_spent
    walk, run, boosted = speed.walk - spent, max(0, speed.run - spent), speed.boosted - spent
    gaits = [_gait_row(unit, "walked", 0, walk, walk)] if speed.walk and walk >= 0 else []
    if sheet.runs and (speed.run or speed.boosted or spent):
        gaits.append(_gait_row(unit, "ran", 0, run, max(run, boosted)))
    if speed.jump and not spent:
        gaits.append(_gait_row(unit, "jumped", 1, speed.jump, speed.jump))
    form = MoveForm(
        unit=unit.number,
        description=movement.description(unit.gait_words) if movement else "not recorded this turn",
        boosters=tuple(sheet.boosters()),
        gaits=tuple(gaits),
        stands_still=movement is not None and movement.gait == "stationary",
        effect=_effect(unit) if movement else None,
        slowed_by=speed.working if len(speed.working) > 1 else (),
        hazards=sheet.hazards(),
        terrain=Link(f"In {unit.woods_called(unit.position.woods)}", f"{sheet.visit.url('move')}?stay=true"),
    )
    return Move(sheet.posture(), form)


def _gait_row(unit: ClassicUnit, gait: Gait, least: int, unaided: int, most: int) -> GaitRow:
    return GaitRow(
        gait=gait,
        label=unit.gait_words[gait].button,
        hexes=range(least, most + 1),
        boosted=range(unaided + 1, most + 1),
        chosen=unit.moved.hexes if unit.moved.gait == gait else None,
    )


def _effect(unit: ClassicUnit) -> MoveEffect:
    return MoveEffect(total_of(unit.movement_modifiers(unit.moved)), total_of(unit.evasion(unit.moved)))
