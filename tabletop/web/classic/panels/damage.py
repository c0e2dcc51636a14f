"""The diagram that takes damage, and what the unit has yet to settle."""

from markupsafe import Markup

from rules.classic.infantry.platoon import Platoon
from rules.classic.infantry.unit import Infantry
from rules.classic.quirks.rows import asked_of_a_hit
from tabletop.web.classic.drawing.diagram import Facing, draw_facing, facings_of, figure_of
from tabletop.web.classic.panels.open_sheet import AnySheet
from tabletop.web.classic.panels.parts import Banner, Button, roll_or_skip
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.frame import Link
from tabletop.web.templating import order

AMOUNTS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20)


class DiagramButton(Fragment):
    """One location, or its rear. It is an `<svg>` within the diagram's, which a browser can parse alone."""

    template = "classic/sheet/diagram_button.html"

    unit: int
    location: str
    is_rear: bool
    is_picked: bool
    takes_damage: bool
    state: str
    spoken: str
    drawing: Markup


class Conditions(Fragment):
    template = "classic/sheet/conditions.html"

    conditions: tuple[str, ...]
    tone: str


class DamageBar(ViewModel):
    width: int
    height: int
    trim: str
    buttons: list[DiagramButton]
    conditions: Conditions
    amounts: tuple[int, ...]
    may_count_troopers: bool
    questions: tuple[tuple[str, str], ...]


class Owed(Fragment):
    template = "classic/sheet/owed.html"

    banners: tuple[Banner, ...]
    swarmed_by: tuple[tuple[int, str], ...]  # each one's number and name
    rolls_due: Banner | None
    stays_in_sight: bool


def damage_bar_of(sheet: AnySheet) -> DamageBar:
    unit, figure = sheet.unit, figure_of(sheet.unit.design)
    return DamageBar(
        width=figure.width,
        height=figure.height,
        trim=figure.trim,
        buttons=[_diagram_button(sheet, facing) for facing in facings_of(unit)],
        conditions=Conditions(tuple(unit.conditions()), "bad" if unit.is_destroyed else "warning"),
        amounts=AMOUNTS if sheet.is_playing else (),
        may_count_troopers=sheet.is_playing and isinstance(unit, Platoon),
        questions=asked_of_a_hit(unit) if sheet.is_playing else (),
    )


def _diagram_button(sheet: AnySheet, facing: Facing) -> DiagramButton:
    shape, drawn = facing.shape, draw_facing(facing)
    return DiagramButton(
        unit=sheet.unit.number,
        location=shape.code,
        is_rear=shape.rear,
        is_picked=shape.code == sheet.at,
        takes_damage=sheet.is_playing,
        state=drawn.state,
        spoken=drawn.spoken,
        drawing=drawn.svg,
    )


def owed_of(sheet: AnySheet) -> Owed:
    infantry = [unit for unit in sheet.visit.table.fielded() if isinstance(unit, Infantry)]
    banners = (*sheet.banners(), *_swarm_off_sheet(sheet))
    return Owed(
        banners=banners,
        swarmed_by=tuple((unit.number, unit.name) for unit in infantry if unit.swarming == sheet.unit.number),
        rolls_due=_rolls_due(sheet) if sheet.is_playing else None,
        stays_in_sight=any(banner.lapses for banner in banners),
    )


def _swarm_off_sheet(sheet: AnySheet) -> list[Banner]:
    unit, text = sheet.unit, "Swarmed"
    if not unit.fire_state.swarmed_off_sheet or unit.is_destroyed:
        return []
    if not sheet.is_playing:
        return [Banner("swarmed", text)]
    damage = Link("Take its damage", f"{sheet.visit.url('under_fire', unit.number)}?kind=swarm-damage")
    return [Banner("swarmed", text, (Button("They are off", order("lose_swarm", unit=unit.number), "quiet"),), damage)]


def _rolls_due(sheet: AnySheet) -> Banner | None:
    due = sheet.unit.rolls_due()
    if not due:
        return None
    text = due[0].capitalize()
    if len(due) > 1:
        text += f" and {len(due) - 1} more"
    if sheet.phase:
        text += ", at the phase’s end"
    return Banner("rolls-due", text, roll_or_skip("Roll now", "rolls_due", unit=sheet.unit.number))
