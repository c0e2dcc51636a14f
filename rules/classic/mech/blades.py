"""Lances, extended blades and spikes: what comes of a blow beside its damage."""

from collections.abc import Sequence

from rules.classic.blow import Blow
from rules.classic.design import TORSOS
from rules.classic.editions.total_warfare.physical import Breakage
from rules.classic.hits import Hit, Spot, place_name
from rules.classic.mech import criticals, damage, shields
from rules.classic.mech.sheet import MechSheet
from rules.classic.unit import ClassicUnit
from rules.core.table import Table

# Tactical Operations
PIERCED_CHECK = -2
SPIKES_TAKE_OFF = 4
SPIKE_DAMAGE = 2
BARE_BLOWS = ("punch", "blade-punch", "claw", "kick")  # the limb itself meets the target


def strike_home(table: Table, mech: MechSheet, blow: Blow, target: ClassicUnit, spots: Sequence[Spot]) -> None:
    """`spots` are where the blow's damage groups landed."""
    if blow.pierces_on:
        target.be_pierced(table, spots[0], blow.pierces_on)
    if blow.kind in BARE_BLOWS and isinstance(target, MechSheet) and _spikes_at(target, spots[0]):
        mech.take_hit(table, Hit(SPIKE_DAMAGE, Spot(blow.limb)))
    breakage = mech.edition.physical.blade_breaks
    if blow.mount is not None and blow.kind == "blade-punch" and breakage:
        _risk_breaking(table, mech, blow.mount, breakage)
    if blow.mount is not None and blow.kind == "shield":
        shields.wear(mech, blow.mount)


def be_pierced(table: Table, mech: MechSheet, spot: Spot, needs: int) -> None:
    """A point of structure, through armour that has held."""
    code = spot.location
    is_stopped = mech.design.armor_type_at(code) in mech.edition.armor.stops_lances
    if is_stopped or not mech.locations[code].armor_on(spot.rear and code in TORSOS):
        return
    roll = table.dice.roll("critical", f"pierce the {place_name(code)}", target=needs, about=(mech.number,))
    roll.effect = "it goes through" if roll.succeeded else "the armour holds"
    if roll.succeeded:
        damage.damage_structure(table, mech, code, 1)
        criticals.call_for_check(table, mech, code, 1, PIERCED_CHECK)


def meet_spikes(table: Table, mech: MechSheet, spot: Spot, points: int) -> int:
    """Return what is left of a blow or a collision that lands here."""
    spikes = _spikes_at(mech, spot)
    if not spikes:
        return points
    if not mech.damage_to(spikes[0]):
        _risk_breaking(table, mech, spikes[0], mech.edition.physical.spikes_break)
    return max(1, points - SPIKES_TAKE_OFF)


def gore(table: Table, mech: MechSheet, target: ClassicUnit, spots: Sequence[Spot]) -> None:
    """Spikes where a charger takes its own damage add to the target's."""
    for spot in spots:
        if _spikes_at(mech, spot):
            target.take_hit(table, Hit(SPIKE_DAMAGE))


def _spikes_at(mech: MechSheet, spot: Spot) -> list[int]:
    return [mount for mount in mech.working("spikes") if mech.design.mounts[mount].location == spot.location]


def _risk_breaking(table: Table, mech: MechSheet, mount: int, breakage: Breakage) -> None:
    name = mech.design.gear[mount].name.lower()
    with table.dice.thrown_by(mech):
        roll = table.dice.roll("critical", f"wear on the {name}", breakage.dice, about=(mech.number,))
    is_broken = roll.total in breakage.totals
    roll.effect = "broken" if is_broken else "unharmed"
    if is_broken:
        mech.wreck(mount)
