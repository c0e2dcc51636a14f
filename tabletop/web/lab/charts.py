"""Charts that set rules side by side.

Across the page they are measured in percentages, so a chart fills any width while its lettering keeps its size.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import ceil, floor, log10
from typing import NamedTuple

from markupsafe import Markup, escape

from rules.core.wording import percent

Number = Fraction | float

PLOT_HEIGHT = 180
RIDGE_HEIGHT, RIDGE_PITCH = 34, 60
BAR_PITCH = 42
AXIS_HEIGHT = 36

# Each colour has a mark of its own, so colour is never the only signal.
MARKS = (
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "M-3.5-3.5h7v7h-7z",
    "M0-5l4.5 8h-9z",
    "M0-5l5 5-5 5-5-5z",
    "M0 5l4.5-8h-9z",
    "M-1.5-4.5h3v3h3v3h-3v3h-3v-3h-3v-3h3z",
)


class Series(NamedTuple):
    name: str
    short_name: str  # for the head of a column
    color: int
    values: Mapping[int, Number]


class Bar(NamedTuple):
    name: str
    color: int
    value: Number
    text: str
    error: float = 0


def as_chance(chance: Number) -> str:
    return percent(chance, places=2 if chance < 0.01 else 1)


def as_amount(amount: Number) -> str:
    return f"{float(amount):.{2 if amount < 10 else 1}f}"


def series_mark(color: int) -> Markup:
    return Markup(f'<svg class="mark {_color(color)}" viewBox="-6 -6 12 12" aria-hidden="true">{_mark(color)}</svg>')


def line_chart(
    title: str, lines: Sequence[Series], across: str, as_share: bool = False, names: Mapping[int, str] | None = None
) -> Markup:
    """The steps are evenly spaced, and labelled with their `names` if they have any."""
    steps = list(lines[0].values)
    ticks = _ticks(max(value for line in lines for value in line.values.values()), 5)

    def x(step: int) -> float:
        return 100 * (steps.index(step) + 0.5) / len(steps)

    def y(value: Number) -> float:
        return PLOT_HEIGHT * (1 - float(value) / ticks[-1])

    parts = []
    for tick in ticks:
        parts.append(f'<line class="grid" x2="100%" y1="{y(tick):.1f}" y2="{y(tick):.1f}"/>')
        label = f"{100 * tick:g}%" if as_share else f"{tick:g}"
        parts.append(f'<text class="tick" x="-6" y="{y(tick) + 4:.1f}" text-anchor="end">{label}</text>')
    parts += _axis({(names or {}).get(step, str(step)): x(step) for step in steps}, PLOT_HEIGHT, across)
    for line in lines:
        points = [(x(step), y(value)) for step, value in line.values.items()]
        path = " ".join(f"{left:.1f},{top:.1f}" for left, top in points)
        marks = "".join(f'<svg x="{left:.1f}%" y="{top:.1f}">{_mark(line.color)}</svg>' for left, top in points)
        trace = _stretched(f'<polyline points="{path}"/>', 100, PLOT_HEIGHT)
        parts.append(f'<g class="{_color(line.color)}">{trace}{marks}</g>')
    return _chart("lines", title, PLOT_HEIGHT + AXIS_HEIGHT, parts)


def spread_chart(title: str, spreads: Sequence[Series], across: str) -> Markup:
    """A histogram for each series, one under another on the same axis, each with its mean marked."""
    highest = max(max(spread.values) for spread in spreads)
    width = highest + 1

    def x(count: Number) -> float:
        return 100 * (float(count) + 0.5) / width

    floor_level = RIDGE_PITCH * len(spreads)
    ticks = {f"{tick:g}": x(tick) for tick in _ticks(max(highest, 6), 6) if tick <= highest}
    parts = _axis(ticks, floor_level, across)
    for row, spread in enumerate(spreads, 1):
        base, tallest = RIDGE_PITCH * row, max(spread.values.values())
        mean = sum(count * float(chance) for count, chance in spread.values.items())
        heights = {count: max(RIDGE_HEIGHT * float(chance / tallest), 0.4) for count, chance in spread.values.items()}
        columns = "".join(f"M{count}.06 {RIDGE_HEIGHT}v-{up:.1f}h.88v{up:.1f}z" for count, up in heights.items())
        label_level = base - RIDGE_HEIGHT - 5
        parts += [
            f'<g class="{_color(spread.color)}">',
            _stretched(f'<path d="{columns}"/>', width, RIDGE_HEIGHT, base - RIDGE_HEIGHT),
            f'</g><line class="grid" x2="100%" y1="{base}" y2="{base}"/>',
            f'<line class="mean" x1="{x(mean):.1f}%" x2="{x(mean):.1f}%" y1="{base - RIDGE_HEIGHT}" y2="{base + 3}"/>',
            f'<text y="{label_level}">{escape(spread.name)}</text>',
            f'<text class="tick" x="100%" y="{label_level}" text-anchor="end">peak {as_chance(tallest)}</text>',
        ]
    return _chart("spreads", title, floor_level + AXIS_HEIGHT, parts)


def bar_chart(title: str, bars: Sequence[Bar], full: Number = 0) -> Markup:
    """The longest bar fills the width, unless `full` says what would."""
    scale = 100 / (float(full or max(bar.value + bar.error for bar in bars)) or 1)
    parts = []
    for row, bar in enumerate(bars):
        top, length = BAR_PITCH * row, scale * float(bar.value)
        parts += [
            f'<text y="{top + 13}">{escape(bar.name)}</text>',
            f'<text class="value" x="100%" y="{top + 13}" text-anchor="end">{escape(bar.text)}</text>',
            f'<rect class="track" y="{top + 19}" width="100%" height="12" rx="3"/>',
            f'<rect class="{_color(bar.color)}" y="{top + 19}" width="{length:.1f}%" height="12" rx="3"/>',
        ]
        if bar.error:
            low, high = max(length - scale * bar.error, 0), min(length + scale * bar.error, 100)
            parts.append(f'<line class="error" x1="{low:.1f}%" x2="{high:.1f}%" y1="{top + 25}" y2="{top + 25}"/>')
    return _chart("bars", title, BAR_PITCH * len(bars) - 6, parts)


def _ticks(highest: Number, most: int) -> list[float]:
    """Round numbers from 0 to the first that is not under `highest`."""
    top = float(highest) or 1
    magnitude = 10.0 ** floor(log10(top / most))
    step = next(size * magnitude for size in (1, 2, 5, 10) if size * magnitude * most >= top)
    return [round(step * count, 9) for count in range(ceil(round(top / step, 9)) + 1)]


def _axis(ticks: Mapping[str, float], level: int, name: str) -> list[str]:
    labels = [(f"{left:.1f}", level + 16, tick) for tick, left in ticks.items()] + [("50", level + 32, name)]
    return [f'<text class="tick" x="{x}%" y="{y}" text-anchor="middle">{escape(text)}</text>' for x, y, text in labels]


def _stretched(shape: str, width: int, height: int, top: int = 0) -> str:
    return f'<svg y="{top}" height="{height}" viewBox="0 0 {width} {height}" preserveAspectRatio="none">{shape}</svg>'


def _color(color: int) -> str:
    return f"c{color % len(MARKS)}"


def _mark(color: int) -> str:
    return f'<path d="{MARKS[color % len(MARKS)]}"/>'


def _chart(kind: str, title: str, height: int, parts: Iterable[str]) -> Markup:
    label = escape(f"{title}. The figures are in the table that follows.")
    drawing = f'<svg width="100%" height="{height}" role="img" aria-label="{label}">{"".join(parts)}</svg>'
    return Markup(f'<div class="comparison {kind}">{drawing}</div>')
