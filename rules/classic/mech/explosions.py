"""Ammunition and equipment that explodes inside a 'Mech, and CASE."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.classic.arithmetic import halved_up
from rules.classic.design import TORSOS
from rules.classic.hits import Exploded, ExplosionContained
from rules.classic.mech import criticals, damage, warrior
from rules.classic.mech.hit_location import INWARD
from rules.core.table import Table

if TYPE_CHECKING:
    from rules.classic.mech.unit import Mech

PILOT_HITS = 2
MOST_INFERNO_HEAT = 30
CASE_II_DAMAGE = 1


def explosion_of(mech: Mech, mount: int) -> int:
    """The damage that a critical hit on this item would set off now."""
    design, state = mech.design, mech.state_of(mount)
    if state.exploded or any(index + 1 in mech.locations[code].slots for code, index in design.places_of(mount)):
        return 0
    if mount in design.bins:
        return mech.shots_left(mount) * mech.ammo_in(mount).explosion
    for ppc, weapon in design.weapons.items():
        if mount in (ppc, design.mounts[ppc].link) and (capacitor := mech.charge_of(ppc)):
            return weapon.damage + capacitor.value
    if state.jammed and design.weapons[mount].behavior == "rotary":
        return design.weapons[mount].damage
    return 0 if state.spent else design.mounts[mount].item.explosion


def explode(table: Table, mech: Mech, mount: int, code: str, points: int, offer: bool = False) -> None:
    design = mech.design
    ammo = mech.ammo_in(mount) if mount in design.bins else None
    table.log(Exploded(mech.number, code, (ammo or design.mounts[mount].item).name, points))
    _use_up(mech, mount)
    if ammo and ammo.munition == "inferno":
        mech.add_heat(min(points, MOST_INFERNO_HEAT))
    if ammo and mech.auto_eject and not warrior.why_cannot_eject(mech):
        warrior.eject(table, mech)
    warrior.injure(table, mech, PILOT_HITS, "an explosion")
    had_center = not mech.locations["CT"].lost
    _spread(table, mech, code, points, offer)
    if had_center and mech.locations["CT"].lost:
        warrior.kill(table, mech)


def _use_up(mech: Mech, mount: int) -> None:
    """A capacitor and its PPC go together, so one charge explodes once."""
    mounts = mech.design.mounts
    for other in mech.design.weapons:
        if mount in (other, mounts[other].link) and mech.state_of(other).charged:
            mech.change(other).charged = False
    if mount in mech.design.bins:
        mech.change(mount).exploded = True


def _spread(table: Table, mech: Mech, start: str, points: int, offer: bool) -> None:
    """From structure to structure, ignoring armour, until CASE stops it."""
    code: str | None = start
    while code and points:
        case, arriving = mech.design.case_at(code), points
        vented = case == "case-ii"
        if not mech.locations[code].lost:
            if vented:
                _vent(table, mech, code, points - CASE_II_DAMAGE)
                arriving = CASE_II_DAMAGE
            points = damage.damage_structure(table, mech, code, arriving)
            criticals.call_for_check(table, mech, code, arriving, vented=vented, offer=offer)
        if case:
            if vented or (points and code in INWARD):
                table.log(ExplosionContained(mech.number, code))
            return
        code = INWARD.get(code)


def _vent(table: Table, mech: Mech, code: str, points: int) -> None:
    """CASE II blows out a torso's rear armour, or up to half of another location's."""
    if code not in TORSOS:
        points = min(points, halved_up(mech.design.armor[code]))
    damage.damage_armor(table, mech, code, code in TORSOS, points)
