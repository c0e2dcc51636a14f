"""A battle's log summed up, for the report."""

import msgspec

from rules.core.order import AttackOrder
from rules.core.report import Removed, Report
from rules.registry import order_named
from tabletop.models import Action, Unit
from tabletop.storage.caches import Recent
from tabletop.web.table.whole_log import whole_log
from tabletop.web.visit import Visit

_summaries: Recent[tuple[str, int | None, int, bool, frozenset[int]], Report] = Recent(20)


def summary_of(visit: Visit) -> Report:
    """It reads the whole log, so it is kept until the campaign changes. Links that see the same units share it."""
    key = (
        visit.campaign.slug,
        visit.battle,
        visit.campaign.version,
        visit.viewer.is_gm,
        frozenset(visit.loaded.unseen),
    )
    summary = _summaries.get(key)
    if summary is None:
        summary = _sum_up(visit)
        _summaries[key] = summary
    return summary


def _sum_up(visit: Visit) -> Report:
    summary = Report(visit.table, visit.loaded.unseen, _removed(visit))
    for stories in whole_log(visit, visit.sight.before_hiding()):
        for story in stories:
            if not story.action.undone:
                summary.add(story.action.turn, _attacker(story.action, visit.game.key), story.entries, story.names)
    return summary


def _removed(visit: Visit) -> list[Removed]:
    """The units that the battle's log tells of, and that have been taken out of it."""
    involved = Action.units.through.objects.filter(action__in=visit.actions.filter(undone=False).values("id"))
    rows = Unit.with_removed.filter(id__in=involved.values("unit"), force__isnull=False).order_by("number")
    if not visit.viewer.is_gm:
        rows = rows.filter(hidden=False)
    units = (Removed(*row) for row in rows.values_list("number", "force__number", "name"))
    return [unit for unit in units if unit.number not in visit.table.units and unit.number not in visit.loaded.unseen]


def _attacker(action: Action, game: str) -> int | None:
    order = msgspec.json.decode(action.order_json)
    return int(order["unit"]) if issubclass(order_named(order["order"], game), AttackOrder) else None
