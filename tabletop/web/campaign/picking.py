"""Which units of a roster can be sent to a battle, and which of them are picked."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from rules.campaign.orders.muster import MOST_UNITS
from rules.campaign.orders.roster import Limit, Pick
from rules.campaign.repairs import why_unfit
from rules.campaign.roster import propose_groups, roster
from rules.core.table import Force, Table
from rules.core.unit import Name, Unit

SENT_UNASKED = 12  # a company; from a larger roster nothing is picked to begin with


class Row(Struct):
    unit: int | None = None  # when it is ticked
    group: Name = ""


class Picking(Struct):
    """The form's fields. They are kept in the address once anything is changed."""

    edited: bool = False
    name: Name = ""
    limit: Limit | None = None
    rows: Annotated[list[Row], Meta(max_length=MOST_UNITS)] = []

    @property
    def picks(self) -> list[Pick]:
        return [Pick(unit=row.unit, group=row.group) for row in self.rows if row.unit is not None]


class Contingent(NamedTuple):
    """What one force sends."""

    force: Force
    fit: list[Unit]
    unfit: list[Unit]
    sent: dict[int, str]  # each picked unit's group
    groups: list[str]  # to choose from
    fielded: list[Unit]  # in the battle already


def for_a_new_battle(table: Table, force: Force, picking: Picking) -> Contingent:
    return _contingent(force, roster(table, force.number), picking, fielded=[], sent_unasked=SENT_UNASKED)


def as_reinforcements(at_home: Table, force: Force, picking: Picking, fielded: list[Unit]) -> Contingent:
    free = [unit for unit in roster(at_home, force.number) if unit.battle is None]
    return _contingent(force, free, picking, fielded, sent_unasked=0)


def _contingent(
    force: Force, units: list[Unit], picking: Picking, fielded: list[Unit], sent_unasked: int
) -> Contingent:
    fit = [unit for unit in units if not why_unfit(unit)]
    unfit = [unit for unit in units if why_unfit(unit)]
    proposed, groups = propose_groups(fit)
    if picking.edited:
        sent = {pick.unit: pick.group or proposed[pick.unit] for pick in picking.picks if pick.unit in proposed}
    else:
        sent = proposed if len(fit) <= sent_unasked else {}
    return Contingent(force, fit, unfit, sent, list(dict.fromkeys([*groups, *sent.values()])), fielded)
