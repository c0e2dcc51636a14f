"""Quirks, abilities and the like, as every sheet and card shows them, on a screen and on paper."""

from typing import get_args

from rules.core.influences import Moment, bearing
from rules.core.unit import Unit
from tabletop.web.formations.bonuses import BonusPanel, bonus_panel_for
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.visit import Visit


class ShownInfluence(ViewModel):
    name: str
    text: str
    by_hand: bool


class InfluenceGroup(ViewModel):
    """For the macro `influences` of printing/widgets.html too."""

    heading: str
    entries: tuple[ShownInfluence, ...]


class Influences(Fragment):
    template = "shared/influences.html"

    groups: tuple[InfluenceGroup, ...]
    reminders: tuple[str, ...]  # for this phase
    bonus: BonusPanel | None


def influence_groups_of(unit: Unit) -> tuple[InfluenceGroup, ...]:
    groups: dict[str, list[ShownInfluence]] = {}
    for each in unit.influences:
        name = f"{each.name} ({each.detail})" if each.detail else each.name
        groups.setdefault(each.kind, []).append(ShownInfluence(name, each.text, each.by_hand))
    return tuple(InfluenceGroup(heading, tuple(dict.fromkeys(entries))) for heading, entries in groups.items())


def influences_of(visit: Visit, unit: Unit) -> Influences | None:
    groups = influence_groups_of(unit)
    return Influences(groups, _reminders(visit, unit), bonus_panel_for(visit, unit)) if groups else None


def _reminders(visit: Visit, unit: Unit) -> tuple[str, ...]:
    if visit.battle is None or unit.is_destroyed:
        return ()
    battle = visit.table.battle
    if battle.over or not battle.phased:
        return ()
    moments = [moment for moment in get_args(Moment) if moment == battle.phase]
    return bearing(unit.influences, moments[0]).reminders if moments else ()
