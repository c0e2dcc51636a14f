"""A battle's log summed up, for the report."""

import msgspec

from rules.core.order import AttackOrder
from rules.core.report import Report
from rules.registry import order_named
from tabletop.models import Action
from tabletop.storage.caches import Recent
from tabletop.web.table.whole_log import whole_log
from tabletop.web.visit import Visit

_summaries: Recent[tuple[str, int | None, int, bool], Report] = Recent(20)


def summary_of(visit: Visit) -> Report:
    """It reads the whole log, so it is kept until the campaign changes. All links but the GM's see the same."""
    key = (visit.campaign.slug, visit.battle, visit.campaign.version, visit.viewer.is_gm)
    summary = _summaries.get(key)
    if summary is None:
        summary = _sum_up(visit)
        _summaries[key] = summary
    return summary


def _sum_up(visit: Visit) -> Report:
    summary = Report(visit.table, visit.loaded.unseen)
    for stories in whole_log(visit, visit.sight.before_hiding()):
        for story in stories:
            if not story.action.undone:
                summary.add(story.action.turn, _attacker(story.action, visit.game.key), story.entries, story.names)
    return summary


def _attacker(action: Action, game: str) -> int | None:
    order = msgspec.json.decode(action.order_json)
    return int(order["unit"]) if issubclass(order_named(order["order"], game), AttackOrder) else None
