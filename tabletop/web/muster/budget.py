"""The budget on the Muster page, and what each force has left of it."""

from rules.core.table import Force
from rules.core.unit import Unit
from tabletop.web.fragments import Fragment
from tabletop.web.valuing import total_of
from tabletop.web.visit import Visit


class ForceTotal(Fragment):
    template = "muster/force/total.html"

    force: int
    points: int
    points_name: str
    limit: int | None
    is_over_limit: bool
    note: str
    unvalued: int
    tons: float


def force_total_of(visit: Visit, force: Force, counted: list[Unit]) -> ForceTotal:
    total = total_of(visit.game, counted)
    limit = None if visit.battle is None else visit.table.battle.points_limit
    return ForceTotal(
        force=force.number,
        points=total.points,
        points_name=visit.game.points_name,
        limit=limit,
        is_over_limit=total.points > limit if limit else False,
        note=total.note,
        unvalued=total.unvalued,
        tons=sum(unit.design.tons for unit in counted),
    )
