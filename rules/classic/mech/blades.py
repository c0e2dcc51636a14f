"""Lances, extended blades and shields: what comes of a blow beside its damage."""

from collections.abc import Sequence

from rules.classic.blow import Blow
from rules.classic.design import TORSOS
from rules.classic.hits import Hit, Spot, place_name
from rules.classic.mech import criticals, damage, shields, spikes
from rules.classic.mech.sheet import MechSheet
from rules.classic.unit import ClassicUnit
from rules.core.table import Table

# Tactical Operations
PIERCED_CHECK = -2
BARE_BLOWS = ("punch", "blade-punch", "claw", "kick")  # the limb itself meets the target


def strike_home(table: Table, mech: MechSheet, blow: Blow, target: ClassicUnit, spots: Sequence[Spot]) -> None:
    """`spots` are where the blow's damage groups landed."""
    if blow.pierces_on:
        target.be_pierced(table, spots[0], blow.pierces_on)
    if blow.kind in BARE_BLOWS and isinstance(target, MechSheet) and spikes.spikes_at(target, spots[0]):
        mech.take_hit(table, Hit(spikes.SPIKE_DAMAGE, Spot(blow.limb)))
    breakage = mech.edition.physical.blade_breaks
    if blow.mount is not None and blow.kind == "blade-punch" and breakage:
        spikes.risk_breaking(table, mech, blow.mount, breakage)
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
