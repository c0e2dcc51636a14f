"""How far a battle has got: its phase, the points left by turn, and its result."""

from collections.abc import Sequence

from markupsafe import Markup

from rules.core.standings import Standing, full_strength
from rules.core.table import Table
from rules.core.teams import victory_of
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.table.charts import draw_standings


class PhaseStep(ViewModel):
    name: str
    is_current: bool


class Trace(ViewModel):
    force: int
    name: str


class StandingsChart(Fragment):
    template = "table/standings.html"

    points_name: str
    drawing: Markup
    legend: tuple[Trace, ...]


def phase_track_of(table: Table) -> tuple[PhaseStep, ...]:
    battle = table.battle
    if battle.over or not battle.phased:
        return ()
    return tuple(PhaseStep(table.edition.name_of(phase), phase is battle.phase) for phase in table.game.phases)


def standings_chart_of(table: Table, by_turn: Sequence[Standing]) -> StandingsChart | None:
    """None if no unit has any points."""
    full = full_strength(table)
    if not any(full.values()):
        return None
    legend = tuple(Trace(number, force.name) for number, force in table.forces.items() if number in full)
    return StandingsChart(table.game.points_name, draw_standings(table, by_turn), legend)


def result_of(table: Table) -> str:
    """Empty until the battle is over."""
    battle = table.battle
    if not battle.over:
        return ""
    winners = [force for force in battle.winners if force in table.forces]
    return victory_of(table, winners) if winners else "A draw"
