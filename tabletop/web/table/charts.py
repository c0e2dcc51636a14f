"""The charts of the dashboard and the battle report."""

from collections.abc import Iterator, Sequence
from math import ceil, floor, log10

from markupsafe import Markup, escape

from rules.core.report import Luck
from rules.core.standings import Standing
from rules.core.table import Table
from tabletop.web.names import force_class

WIDTH, HEIGHT = 320, 124
LEFT, RIGHT, TOP, BOTTOM = 40, 304, 8, 104
MOST_LABELS = 8


def _round_up(points: int) -> int:
    """To an even figure, so that half of it is a whole number too."""
    step = 2 * int(10 ** max(0, floor(log10(max(points, 1))) - 1))
    return max(1, ceil(points / step)) * step


def draw_standings(table: Table, standings: Sequence[Standing]) -> Markup:
    """A line for each force, told apart by its dashes as well as by its colour."""
    forces = [force for force in table.forces.values() if any(force.number in points for _, points in standings)]
    top = _round_up(max((most for _, points in standings for most in points.values()), default=0))
    xs = [round(LEFT + (RIGHT - LEFT) * place / max(1, len(standings) - 1), 1) for place in range(len(standings))]
    parts = list(_axes(xs, [label for label, _ in standings], top))
    words = []
    for force in forces:
        known = [(x, label, p[force.number]) for x, (label, p) in zip(xs, standings, strict=True) if force.number in p]
        spots = [(x, round(BOTTOM - (BOTTOM - TOP) * points / top, 1)) for x, _, points in known]
        line = " ".join(f"{x},{y}" for x, y in spots)
        dots = "".join(f'<circle cx="{x}" cy="{y}" r="2.6"/>' for x, y in spots[-MOST_LABELS * 2 :])
        parts.append(f'<g class="trace {force_class(force.number)}"><polyline points="{line}"/>{dots}</g>')
        words.append(f"{force.name}: " + ", ".join(f"{label} {points:,}" for _, label, points in known))
    label = escape(f"{table.game.points_name} left by turn. " + ". ".join(words))
    return _chart(label, parts)


def _axes(xs: Sequence[float], labels: Sequence[str], top: int) -> Iterator[str]:
    for points, y in (top, TOP), (top // 2, (TOP + BOTTOM) // 2), (0, BOTTOM):
        yield f'<path class="grid" d="M{LEFT} {y}H{RIGHT}"/>'
        figure = f"{points / 1000:g}k" if points and top >= 10_000 else f"{points:,}"
        yield f'<text x="{LEFT - 6}" y="{y + 3}" text-anchor="end">{figure}</text>'
    for place in range(len(xs) - 1, -1, -ceil(len(xs) / MOST_LABELS)):
        yield f'<text x="{xs[place]}" y="{HEIGHT - 5}" text-anchor="middle">{labels[place]}</text>'


def draw_luck(luck: Luck) -> Markup:
    """A bar for how often each total of two dice came up, and a line across it where chance would put it."""
    totals = range(2, 13)
    scale = (BOTTOM - TOP - 8) / max(*luck.totals.values(), luck.expected_throws(7), 1)
    step = WIDTH / len(totals)
    parts = []
    for place, total in enumerate(totals):
        x, height = place * step, luck.totals[total] * scale
        by_chance = BOTTOM - luck.expected_throws(total) * scale
        parts.append(
            f'<rect x="{x + 4:.1f}" y="{BOTTOM - height:.1f}" width="{step - 8:.1f}" height="{height:.1f}" rx="2"/>'
            f'<path class="chance" d="M{x + 1:.1f} {by_chance:.1f}h{step - 2:.1f}"/>'
            f'<text x="{x + step / 2:.1f}" y="{HEIGHT - 5}" text-anchor="middle">{total}</text>'
        )
    words = ", ".join(f"{total}: {luck.totals[total]} against {luck.expected_throws(total):.1f}" for total in totals)
    return _chart(f"Totals of two dice, thrown against expected. {words}", parts)


def _chart(label: str, parts: Sequence[str]) -> Markup:
    frame = f'class="battle-chart" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{label}"'
    return Markup(f"<svg {frame}>{''.join(parts)}</svg>")
