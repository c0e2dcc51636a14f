"""Damage to a 'Mech: armour, then structure, then inward."""

from rules.classic import armor
from rules.classic.design import TORSOS
from rules.classic.hits import Hit, HitShruggedOff, LocationEvent, Spot, StructureLost
from rules.classic.mech import balance, criticals, destruction, shields, spikes, warrior
from rules.classic.mech.hit_location import INWARD, first_standing, roll_leg, roll_location
from rules.classic.mech.sheet import MechSheet
from rules.core.log import Weight
from rules.core.table import Table


class CoverStruck(LocationEvent, tag="CoverStruck"):
    weight = Weight.DETAIL
    wording = "Cover takes the hit meant for the {place} of {unit}"


def take_hit(table: Table, mech: MechSheet, hit: Hit) -> Spot:
    roll = roll_leg if hit.seeks_leg else roll_location
    spot = hit.spot or roll(table, mech, hit.side, hit.chart)
    code: str | None = spot.location
    if hit.cover and code in mech.design.legs:
        table.log(CoverStruck(mech.number, spot.location))
        return spot
    points, through_armor = hit.points, spot.through_armor or hit.forces_check
    points = shields.absorb(table, mech, spot, points)
    if points and hit.damage_type == "physical":
        points = spikes.meet_spikes(table, mech, spot, points)
    had_center = not mech.locations["CT"].lost
    if hit.forces_check and not points:
        criticals.call_for_check(table, mech, first_standing(mech, spot.location), 0, offer=hit.offer_checks)
    while code and points > 0:
        if not mech.locations[code].lost:
            points = _strike(table, mech, hit, code, spot.rear and code in TORSOS, points, through_armor)
            through_armor = False
        code = INWARD.get(code)
    if hit.damage_type == "area" and had_center and mech.locations["CT"].lost:
        warrior.kill(table, mech)
    return spot


def _strike(table: Table, mech: MechSheet, hit: Hit, code: str, rear: bool, arriving: int, through_armor: bool) -> int:
    """Damage one location, and return what goes on inward."""
    struck = armor.strike(table, mech, hit, code, rear, arriving, through_armor)
    if struck is None:
        return 0
    balance.count_damage(mech, struck.armor_lost)
    if code == "HD" and mech.design.cockpit != "torso":
        warrior.injure(table, mech, 1, "a hit to the head")
    onward = damage_structure(table, mech, code, struck.excess) if struck.excess else 0
    for modifier in struck.checks:
        weapon = hit.weapon.name if hit.weapon else ""
        criticals.call_for_check(table, mech, code, arriving, modifier, weapon, offer=hit.offer_checks)
    return onward


def damage_armor(table: Table, mech: MechSheet, code: str, rear: bool, points: int, hardened: bool = False) -> int:
    """Return the damage that the armour could not absorb."""
    lost, excess = armor.wear_down(table, mech, code, rear, points, hardened)
    balance.count_damage(mech, lost)
    return excess


def damage_structure(table: Table, mech: MechSheet, code: str, points: int) -> int:
    """Return the damage that is left once the location is destroyed."""
    location = mech.locations[code]
    left = location.structure
    if mech.design.structure_type == "reinforced":
        lost, excess = armor.absorb_double(mech, structure_key(code), left, points)
    else:
        factor = 2 if mech.design.structure_type == "composite" else 1
        lost = min(left, points * factor)
        excess = (points * factor - lost) // factor
    location.lose_structure(lost)
    table.log(StructureLost(mech.number, lost, code, left - lost) if lost else HitShruggedOff(mech.number, code))
    balance.count_damage(mech, lost)
    if not location.structure:
        destruction.lose_location(table, mech, code)
    return excess


def structure_key(code: str) -> str:
    """How `dented` names a location's structure."""
    return f"{code} structure"
