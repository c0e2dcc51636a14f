"""A Classic unit's damage diagram, drawn from a table of shapes.

Each drawing is cached under the `Facing`s that it shows, so an unchanged unit costs only the reading of its sheet.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from math import ceil
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from rules.classic.design import ClassicDesign, MechDesign
from rules.classic.hits import place_name
from rules.classic.infantry.design import BattleArmorDesign, PlatoonDesign
from rules.classic.objective import ObjectiveDesign
from rules.classic.support.design import AssetDesign
from rules.classic.unit import ClassicUnit
from rules.classic.vehicle.design import VehicleDesign
from rules.core.unit import Mark
from tabletop.web.classic.drawing.asset import asset_figure
from tabletop.web.classic.drawing.infantry import battle_armor_figure, platoon_figure
from tabletop.web.classic.drawing.mech import mech_figure
from tabletop.web.classic.drawing.objective import objective_figure
from tabletop.web.classic.drawing.shapes import Figure, Shape
from tabletop.web.classic.drawing.vehicle import vehicle_figure

HEADING = 17  # the height of the line with the armour figure
FOOTING = 13  # and of the one with the structure figure
WIDEST_PITCH = 9.0

FIGURES: dict[type[ClassicDesign], Callable[[Any], Figure]] = {
    MechDesign: mech_figure,
    VehicleDesign: vehicle_figure,
    BattleArmorDesign: battle_armor_figure,
    PlatoonDesign: platoon_figure,
    AssetDesign: asset_figure,
    ObjectiveDesign: objective_figure,
}


class Track(NamedTuple):
    """A row of boxes on the sheet: armour, or structure."""

    full: int
    left: int
    marked: int


NO_TRACK = Track(0, 0, 0)


class Facing(NamedTuple):
    """All that the diagram shows of one location, or of its rear."""

    shape: Shape
    armor: Track
    structure: Track
    lost: Mark


class DrawnFacing(NamedTuple):
    state: str  # a class for the group that holds it
    spoken: str
    svg: Markup


def figure_of(design: ClassicDesign) -> Figure:
    return FIGURES[type(design)](design)


def facings_of(unit: ClassicUnit) -> tuple[Facing, ...]:
    return tuple(_facing(unit, shape) for shape in figure_of(unit.design).shapes)


def draw_diagram(unit: ClassicUnit) -> Markup:
    return _diagram(figure_of(unit.design), facings_of(unit))


def draw_silhouette(unit: ClassicUnit) -> Markup:
    """The diagram with no pips or figures, for a dashboard."""
    return _silhouette(figure_of(unit.design), facings_of(unit), unit.health)


def _facing(unit: ClassicUnit, shape: Shape) -> Facing:
    now, new = unit.locations[shape.code], unit.fresh_location(shape.code)
    if shape.rear:
        return Facing(shape, Track(new.rear, now.rear, now.rear_marked), NO_TRACK, now.lost)
    armor = Track(new.armor, now.armor, now.armor_marked)
    structure = Track(new.structure, now.structure, now.structure_marked)
    return Facing(shape, armor, structure, now.lost)


@lru_cache(maxsize=256)
def _diagram(figure: Figure, facings: tuple[Facing, ...]) -> Markup:
    groups = [
        f'<g role="img" class="{drawn.state}" aria-label="{escape(drawn.spoken)}">{drawn.svg}</g>'
        for drawn in map(draw_facing, facings)
    ]
    return _svg(figure, 'class="diagram" role="group" aria-label="Damage diagram"', groups)


@lru_cache(maxsize=1024)
def _silhouette(figure: Figure, facings: tuple[Facing, ...], health: float) -> Markup:
    drawn = []
    for shape, armor, structure, lost in facings:
        outline = f'<polygon class="{_state(armor, structure, lost)}" points="{shape.outline}"/>'
        drawn.append(_troopers(shape, structure) or outline)
    return _svg(figure, f'class="silhouette" role="img" aria-label="{health:.0%} left"', drawn)


def _svg(figure: Figure, attributes: str, shapes: list[str]) -> Markup:
    trim = figure.trim and f'<path class="trim" d="{figure.trim}"/>'
    return Markup(f'<svg {attributes} viewBox="0 0 {figure.width} {figure.height}">{trim}{"".join(shapes)}</svg>')


@lru_cache(maxsize=4096)
def draw_facing(facing: Facing) -> DrawnFacing:
    shape, armor, structure, lost = facing
    x, y, width, height = shape.box
    has_both = bool(armor.full and structure.full)
    pitch = _pitch(width, height - HEADING - FOOTING * has_both, armor.full, structure.full)
    main = armor if armor.full else structure
    parts = [
        f'<polygon points="{shape.outline}"/>',
        f'<text class="code" x="{x}" y="{y + 11}">{escape(shape.label or shape.code)}</text>',
        f'<text class="figure" x="{x + width}" y="{y + 13}">{main.left}</text>',
        _pips("armor", armor, x, y + HEADING, width, pitch),
    ]
    top = y + HEADING + ceil(armor.full / (width // pitch)) * pitch + FOOTING * has_both
    parts.append(_troopers(shape, structure) or _pips("structure", structure, x, top, width, pitch))
    if has_both:
        parts.append(f'<text class="figure inner" x="{x + width}" y="{top - 2:g}">{structure.left}</text>')
        if marked := armor.marked + structure.marked:
            parts.append(f'<text class="fresh" x="{x}" y="{top - 2:g}">−{marked}</text>')
    if lost:
        parts.append(f'<path class="cross" d="M{x} {y}l{width} {height}m0 -{height}l-{width} {height}"/>')
    return DrawnFacing(_state(armor, structure, lost), _spoken(shape, armor, structure, lost), Markup("".join(parts)))


def _state(armor: Track, structure: Track, lost: Mark) -> str:
    if lost:
        return "lost" if lost is Mark.IN_EFFECT else "lost marked"
    if structure.left < structure.full:
        return "breached"
    if armor.left == armor.full:
        return "sound"
    return "worn" if 2 * armor.left >= armor.full else "thin"


def _spoken(shape: Shape, armor: Track, structure: Track, lost: Mark) -> str:
    tracks = {"armour": armor, "structure": structure}
    facts = [f"{name} {track.left} of {track.full}" for name, track in tracks.items() if track.full]
    if marked := armor.marked + structure.marked:
        facts.append(f"{marked} marked this phase")
    return f"{place_name(shape.code, shape.rear)}: {'destroyed' if lost else ', '.join(facts)}"


def _troopers(shape: Shape, track: Track) -> str:
    edges = 0, track.left, track.left + track.marked, track.full
    ranks = zip(("left", "marked", "gone"), edges, edges[1:], strict=False)
    drawn = {state: "".join(shape.troopers[start:end]) for state, start, end in ranks}
    return "".join(f'<path class="troopers {state}" d="{path}"/>' for state, path in drawn.items() if path)


@cache
def _pitch(width: int, height: int, *counts: int) -> float:
    """The widest spacing at which the pips fit."""
    pitch = WIDEST_PITCH
    while pitch > 2 and sum(ceil(count / (width // pitch)) for count in counts) * pitch > height:
        pitch -= 0.25
    return pitch


def _pips(kind: str, track: Track, x: int, y: float, width: int, pitch: float) -> str:
    """A run of pips is one dotted line, which keeps a sheet to a few hundred elements."""
    across = int(width // pitch)
    left = x + (width - (across - 1) * pitch) / 2
    edges = 0, track.left, min(track.left + track.marked, track.full), track.full
    paths = []
    for state, size, start, end in zip(("left", "marked", "gone"), (0.72, 0.72, 0.3), edges, edges[1:], strict=False):
        runs = []
        while start < end:
            row, column = divmod(start, across)
            count = min(across - column, end - start)
            runs.append(f"M{left + column * pitch:g} {y + (row + 0.5) * pitch:g}h{(count - 1) * pitch + 0.1:g}")
            start += count
        if runs:
            stroke = f'stroke-width="{pitch * size:.2g}" stroke-dasharray="0 {pitch:g}"'
            paths.append(f'<path class="{kind} {state}" {stroke} d="{"".join(runs)}"/>')
    return "".join(paths)
