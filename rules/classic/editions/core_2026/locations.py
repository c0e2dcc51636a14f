"""The punch table, whose front and rear columns start from the right. Every other table is Total Warfare's."""

from rules.classic.editions.total_warfare.locations import CHARTS, Columns, Locations


def _from_the_right(punch: Columns) -> Columns:
    """The head is on a 6 in both editions."""
    mirrored = {side: (*reversed(punch[side][:-1]), punch[side][-1]) for side in punch if side in ("front", "rear")}
    return punch | mirrored


class CoreLocations(Locations):
    charts = {config: charts | {"punch": _from_the_right(charts["punch"])} for config, charts in CHARTS.items()}
