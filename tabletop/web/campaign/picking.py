"""Which units of a roster can be sent to a battle, and which of them are picked."""

from collections.abc import Callable, Collection
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from rules.campaign.orders.muster import MOST_UNITS
from rules.campaign.orders.roster import Limit, Pick
from rules.campaign.repairs import months_out, why_unfit
from rules.campaign.roster import propose_groups, roster
from rules.campaign.trade import claimant_of
from rules.core.table import Force, Table
from rules.core.unit import Name, Unit
from tabletop.web.campaign.edits import Edits

SENT_UNASKED = 12  # a company; from a larger roster nothing is picked to begin with


class Row(Struct):
    unit: int | None = None  # when it is ticked
    group: Name = ""


class Picking(Struct):
    """The form's fields."""

    name: Name = ""
    limit: Limit | None = None
    edition: Name = ""  # its key; with none, that of the battle before
    rows: Annotated[list[Row], Meta(max_length=MOST_UNITS)] = []

    @property
    def picks(self) -> list[Pick]:
        return [Pick(unit=row.unit, group=row.group) for row in self.rows if row.unit is not None]


class Contingent(NamedTuple):
    """What one force sends."""

    force: Force
    fit: list[Unit]
    unfit: list[Unit]
    proposed: dict[int, str]  # each fit unit's group, unless another is chosen
    sent: dict[int, str]  # each picked unit's group
    groups: list[str]  # to choose from
    fielded: list[Unit]  # in the battle already


def for_a_new_battle(table: Table, force: Force, edits: Edits) -> Contingent:
    def all_or_none(fit: list[Unit]) -> list[int]:
        return [unit.number for unit in fit if not months_out(unit)] if len(fit) <= SENT_UNASKED else []

    return _contingent(force, roster(table, force.number), edits, [], all_or_none)


def for_a_track(table: Table, force: Force, edits: Edits, limit: int, most_units: int) -> Contingent:
    def within_the_limits(fit: list[Unit]) -> list[int]:
        """The strongest first. With `most_units` 0, any number may go."""
        sent: list[int] = []
        left = limit
        for unit in sorted(fit, key=lambda unit: -(unit.points or 0)):
            has_room = not most_units or len(sent) < most_units
            if has_room and (unit.points or 0) <= left and not months_out(unit) and not claimant_of(table, unit):
                sent.append(unit.number)
                left -= unit.points or 0
        return sent

    return _contingent(force, roster(table, force.number), edits, [], within_the_limits)


def as_reinforcements(at_home: Table, force: Force, edits: Edits, fielded: list[Unit]) -> Contingent:
    free = [unit for unit in roster(at_home, force.number) if unit.battle is None]
    return _contingent(force, free, edits, fielded, lambda fit: [])


def _contingent(
    force: Force, units: list[Unit], edits: Edits, fielded: list[Unit], pick: Callable[[list[Unit]], Collection[int]]
) -> Contingent:
    """`pick` says which of the fit are sent unless the form says otherwise."""
    fit = [unit for unit in units if not why_unfit(unit)]
    unasked = pick(fit)
    unfit = [unit for unit in units if why_unfit(unit)]
    proposed, groups = propose_groups(fit)
    sent = {}
    for number, group in proposed.items():
        if edits.is_ticked(f"rows.{number}.unit", number in unasked):
            sent[number] = edits.applied_to(Row(group=group), f"rows.{number}.", "group").group or group
    return Contingent(force, fit, unfit, proposed, sent, list(dict.fromkeys([*groups, *sent.values()])), fielded)
