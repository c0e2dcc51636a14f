"""Charts with their tables, for the macros of lab/figures.html."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from markupsafe import Markup

from tabletop.web.fragments import ViewModel
from tabletop.web.lab.charts import Number, Series, as_amount, as_chance, line_chart, series_mark


class Row(ViewModel):
    head: str
    cells: tuple[str, ...]
    mark: Markup | None = None  # of its series in the charts


class Figures(ViewModel):
    """A table."""

    heads: tuple[str, ...]
    rows: tuple[Row, ...]


class Chart(ViewModel):
    title: str
    drawing: Markup
    figures: Figures
    key: tuple[tuple[Markup, str], ...] = ()  # each line's mark and name


class Bars(ViewModel):
    """One of several bar charts that share a table."""

    title: str
    drawing: Markup


def figures_of(heads: Iterable[str], rows: Iterable[Row]) -> Figures:
    return Figures(tuple(heads), tuple(rows))


def series_figures(
    lines: Sequence[Series], across: str, worded: Callable[[Number], str], names: Mapping[int, str] | None = None
) -> Figures:
    """A column for each series, and a row for each step that any of them has."""
    rows = []
    for step in sorted({step for line in lines for step in line.values}):
        cells = tuple(worded(line.values[step]) if step in line.values else "–" for line in lines)
        rows.append(Row(names[step] if names else str(step), cells))
    return figures_of([across, *(line.short_name for line in lines)], rows)


def lines_of(
    title: str, lines: Sequence[Series], across: str, as_share: bool = False, names: Mapping[int, str] | None = None
) -> Chart:
    return Chart(
        title=title,
        drawing=line_chart(title, lines, across, as_share, names),
        figures=series_figures(lines, across, as_chance if as_share else as_amount, names),
        key=tuple((series_mark(line.color), line.name) for line in lines),
    )
