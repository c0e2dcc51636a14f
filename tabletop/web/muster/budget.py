"""The budget on the Muster page, and what each force has left of it."""

from rules.core.table import Force
from rules.core.unit import Unit
from rules.scenario.limits import force_limit
from tabletop.web.fragments import Fragment
from tabletop.web.valuing import total_of
from tabletop.web.visit import Visit


class BudgetField(Fragment):
    template = "muster/budget.html"

    label: str
    budget: int | None


class ForceTotal(Fragment):
    template = "muster/force/total.html"

    force: int
    points: int
    points_name: str
    limit: int | None
    left: int | None  # of the limit; under 0 when the force is over it
    standing: str  # what is left, in words
    note: str
    unvalued: int
    tons: float

    @property
    def is_over_limit(self) -> bool:
        return self.left is not None and self.left < 0


def budget_of(visit: Visit, force: int) -> int | None:
    """A scenario's limit comes before the battle's."""
    return None if visit.battle is None else force_limit(visit.table, force) or visit.table.battle.points_limit


def budget_field_of(visit: Visit) -> BudgetField | None:
    if visit.battle is None or not visit.viewer.is_gm:
        return None
    table, points_name = visit.table, visit.game.points_name
    if table.battle.mission and all(force_limit(table, force) for force in table.forces):
        return None
    return BudgetField(f"{points_name} a side" if len(table.forces) > 1 else points_name, table.battle.points_limit)


def force_total_of(visit: Visit, force: Force, counted: list[Unit]) -> ForceTotal:
    total, limit = total_of(visit.game, counted), budget_of(visit, force.number)
    left = limit - total.points if limit else None
    return ForceTotal(
        force=force.number,
        points=total.points,
        points_name=visit.game.points_name,
        limit=limit,
        left=left,
        standing=_standing(left),
        note=total.note,
        unvalued=total.unvalued,
        tons=sum(unit.design.tons for unit in counted),
    )


def _standing(left: int | None) -> str:
    if left is None:
        return ""
    return f"{-left:,} over the limit" if left < 0 else f"{left:,} left"
