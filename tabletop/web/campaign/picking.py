"""Which units of a roster can be sent to a battle, and which of them are picked."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from rules.campaign.orders.muster import MOST_UNITS
from rules.campaign.orders.roster import Limit, Pick
from rules.campaign.repairs import why_unfit
from rules.campaign.roster import propose_groups, roster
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
    return _contingent(force, roster(table, force.number), edits, fielded=[], sent_unasked=SENT_UNASKED)


def as_reinforcements(at_home: Table, force: Force, edits: Edits, fielded: list[Unit]) -> Contingent:
    free = [unit for unit in roster(at_home, force.number) if unit.battle is None]
    return _contingent(force, free, edits, fielded, sent_unasked=0)


def _contingent(force: Force, units: list[Unit], edits: Edits, fielded: list[Unit], sent_unasked: int) -> Contingent:
    fit = [unit for unit in units if not why_unfit(unit)]
    unfit = [unit for unit in units if why_unfit(unit)]
    proposed, groups = propose_groups(fit)
    sent = {}
    for number, group in proposed.items():
        if edits.is_ticked(f"rows.{number}.unit", len(fit) <= sent_unasked):
            sent[number] = edits.applied_to(Row(group=group), f"rows.{number}.", "group").group or group
    return Contingent(force, fit, unfit, proposed, sent, list(dict.fromkeys([*groups, *sent.values()])), fielded)
