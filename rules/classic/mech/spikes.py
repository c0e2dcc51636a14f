"""Spikes, which blunt a blow and hurt whatever meets them, and the roll by which they or a blade may break."""

from collections.abc import Sequence

from rules.classic.editions.total_warfare.physical import Breakage
from rules.classic.hits import Hit, Spot
from rules.classic.mech.sheet import MechSheet
from rules.classic.unit import ClassicUnit
from rules.core.table import Table

# Tactical Operations
SPIKES_TAKE_OFF = 4
SPIKE_DAMAGE = 2


def meet_spikes(table: Table, mech: MechSheet, spot: Spot, points: int) -> int:
    """Return what is left of a blow or a collision that lands here."""
    spikes = spikes_at(mech, spot)
    if not spikes:
        return points
    if not mech.damage_to(spikes[0]):
        risk_breaking(table, mech, spikes[0], mech.edition.physical.spikes_break)
    return max(1, points - SPIKES_TAKE_OFF)


def gore(table: Table, mech: MechSheet, target: ClassicUnit, spots: Sequence[Spot]) -> None:
    """Spikes where a charger takes its own damage add to the target's."""
    for spot in spots:
        if spikes_at(mech, spot):
            target.take_hit(table, Hit(SPIKE_DAMAGE))


def spikes_at(mech: MechSheet, spot: Spot) -> list[int]:
    return [mount for mount in mech.working("spikes") if mech.design.mounts[mount].location == spot.location]


def risk_breaking(table: Table, mech: MechSheet, mount: int, breakage: Breakage) -> None:
    name = mech.design.gear[mount].name.lower()
    with table.dice.thrown_by(mech):
        roll = table.dice.roll("critical", f"wear on the {name}", breakage.dice, about=(mech.number,))
    is_broken = roll.total in breakage.totals
    roll.effect = "broken" if is_broken else "unharmed"
    if is_broken:
        mech.wreck(mount)
