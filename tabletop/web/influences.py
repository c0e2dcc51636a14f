"""Quirks, abilities and the like, as every sheet and card shows them, on a screen and on paper."""

from typing import get_args

from rules.classic.quirks.orders import switches_of
from rules.classic.quirks.rows import NOT_IN_PLAY, is_on
from rules.classic.unit import ClassicUnit
from rules.core.influences import Moment, bearing, facts_among
from rules.core.unit import Unit
from tabletop.web.classic.panels.parts import Switch
from tabletop.web.formations.bonuses import BonusPanel, bonus_panel_for
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.pilots.controls import PilotControls, pilot_controls_of
from tabletop.web.templating import order
from tabletop.web.visit import Visit


class ShownInfluence(ViewModel):
    name: str
    text: str
    by_hand: bool


class InfluenceGroup(ViewModel):
    """For the macro `influences` of printing/widgets.html too."""

    heading: str
    entries: tuple[ShownInfluence, ...]

    @property
    def is_folded(self) -> bool:
        """What does not count in this game takes as little room as it can."""
        return self.heading == NOT_IN_PLAY


class Influences(Fragment):
    template = "shared/influences.html"

    groups: tuple[InfluenceGroup, ...]
    reminders: tuple[str, ...]  # for this phase
    switches: tuple[Switch, ...]
    bonus: BonusPanel | None
    pilot_controls: PilotControls | None


def influence_groups_of(unit: Unit) -> tuple[InfluenceGroup, ...]:
    groups: dict[str, list[ShownInfluence]] = {}
    for each in unit.influences:
        name = f"{each.name} ({each.detail})" if each.detail else each.name
        groups.setdefault(each.kind, []).append(ShownInfluence(name, each.text, each.by_hand))
    return tuple(InfluenceGroup(heading, tuple(dict.fromkeys(entries))) for heading, entries in groups.items())


def influences_of(visit: Visit, unit: Unit) -> Influences | None:
    groups = influence_groups_of(unit)
    if not groups:
        return None
    return Influences(
        groups=groups,
        reminders=reminders_of(visit, unit),
        switches=switches_for(visit, unit),
        bonus=bonus_panel_for(visit, unit),
        pilot_controls=pilot_controls_of(visit, unit),
    )


def switches_for(visit: Visit, unit: Unit, only_choices: bool = False) -> tuple[Switch, ...]:
    if visit.battle is None or not visit.may_play(unit) or not isinstance(unit, ClassicUnit):
        return ()
    rows = (row for row in switches_of(unit) if row.is_a_choice or not only_choices)
    return tuple(_switch(unit, row.key, f"{row.name}: {row.switch}") for row in rows)


def _switch(unit: ClassicUnit, key: str, label: str) -> Switch:
    on = is_on(unit, key)
    return Switch(label, order("switch_quirk", unit=unit.number, quirk=key, on=not on), on)


def reminders_of(visit: Visit, unit: Unit) -> tuple[str, ...]:
    if visit.battle is None or unit.is_destroyed:
        return ()
    battle = visit.table.battle
    if battle.over or not battle.phased:
        return ()
    moments = [moment for moment in get_args(Moment) if moment == battle.phase]
    facts = facts_among({"first-turn": battle.turn == 1})
    return bearing(unit.influences, moments[0], lambda: facts).reminders if moments else ()
