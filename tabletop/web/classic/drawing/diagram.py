"""A Classic unit's damage diagram, drawn from a table of shapes."""

from collections.abc import Callable
from functools import cache, lru_cache, singledispatch
from math import ceil
from typing import NamedTuple

from markupsafe import Markup, escape

from rules.classic.design import ClassicDesign
from rules.classic.hits import place_name
from rules.classic.sheet import Location
from rules.classic.unit import ClassicUnit
from rules.core.unit import Mark

HEADING = 17  # the height of the line with the armour figure
FOOTING = 13  # and of the one with the structure figure
WIDEST_PITCH = 9.0


class Shape(NamedTuple):
    """One target on the diagram. It should be 44 units each way or more, in a figure 360 wide."""

    code: str
    outline: str  # the points of a polygon
    box: tuple[int, int, int, int]  # x, y, width and height of the room inside it for figures and pips
    rear: bool = False
    label: str = ""  # when the code will not do
    troopers: tuple[str, ...] = ()  # path data for each point of structure, in place of pips

    def mirrored(self, code: str, width: int = 360) -> "Shape":
        corners = (corner.split(",") for corner in self.outline.split())
        x, y, across, down = self.box
        outline = " ".join(f"{width - int(x)},{y}" for x, y in corners)
        return self._replace(code=code, outline=outline, box=(width - x - across, y, across, down))


class Figure(NamedTuple):
    height: int
    shapes: tuple[Shape, ...]
    trim: str = ""  # path data for parts that take no damage, such as tracks or a gun barrel
    width: int = 360


class Track(NamedTuple):
    """A row of boxes on the sheet: armour, or structure."""

    full: int
    left: int
    marked: int


@singledispatch
def figure_of(design: ClassicDesign) -> Figure:
    """Each kind of design registers its own, in a module of this package."""
    raise NotImplementedError


def draw_diagram(unit: ClassicUnit, attributes: Callable[[Shape], Markup] | None = None) -> Markup:
    """With `attributes`, each location is a button that carries them."""
    figure = figure_of(unit.design)
    drawn = []
    for shape in figure.shapes:
        armor, structure = _tracks(unit, shape)
        role = f'role="button" tabindex="0" {attributes(shape)}' if attributes else 'role="img"'
        drawn.append(f"<g {role} {_location(shape, armor, structure, unit.locations[shape.code].lost)}</g>")
    return _svg(figure, 'class="diagram" role="group" aria-label="Damage diagram"', drawn)


def draw_silhouette(unit: ClassicUnit) -> Markup:
    """The diagram with no pips or figures, for a dashboard."""
    figure = figure_of(unit.design)
    drawn = []
    for shape in figure.shapes:
        state = _state(*_tracks(unit, shape), unit.locations[shape.code].lost)
        outline = f'<polygon class="{state}" points="{shape.outline}"/>'
        drawn.append(_troopers(shape, _tracks(unit, shape)[1]) or outline)
    return _svg(figure, f'class="silhouette" role="img" aria-label="{unit.health:.0%} left"', drawn)


def _svg(figure: Figure, attributes: str, shapes: list[str]) -> Markup:
    trim = figure.trim and f'<path class="trim" d="{figure.trim}"/>'
    return Markup(f'<svg {attributes} viewBox="0 0 {figure.width} {figure.height}">{trim}{"".join(shapes)}</svg>')


def _tracks(unit: ClassicUnit, shape: Shape) -> tuple[Track, Track]:
    now: Location = unit.locations[shape.code]
    new = unit.fresh_location(shape.code)
    if shape.rear:
        return Track(new.rear, now.rear, now.rear_marked), Track(0, 0, 0)
    return Track(new.armor, now.armor, now.armor_marked), Track(new.structure, now.structure, now.structure_marked)


def _state(armor: Track, structure: Track, lost: Mark) -> str:
    if lost:
        return "lost" if lost is Mark.IN_EFFECT else "lost marked"
    if structure.left < structure.full:
        return "breached"
    if armor.left == armor.full:
        return "sound"
    return "worn" if 2 * armor.left >= armor.full else "thin"


@lru_cache(maxsize=4096)
def _location(shape: Shape, armor: Track, structure: Track, lost: Mark) -> str:
    """The rest of a location's group, from its last attributes on."""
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
    label = _spoken(shape, armor, structure, lost)
    return f'class="{_state(armor, structure, lost)}" aria-label="{escape(label)}">{"".join(parts)}'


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


template_globals = [draw_diagram, draw_silhouette]
