"""Armour against a hit. Special armours act on each damage group, and only where some of the armour is left."""

from typing import NamedTuple

from rules.classic.arithmetic import halved_up
from rules.classic.design import ArmorType
from rules.classic.editions.total_warfare.armor import CheckCause
from rules.classic.hits import ArmorLost, Hit, HitShruggedOff
from rules.classic.sheet import RecordSheet
from rules.core.table import Table

# Tactical Operations and Interstellar Operations
BARRIER_RATING: dict[ArmorType, int] = {"commercial": 5}
BEATEN_BY_RE_ENGINEERED_LASERS = ("hardened", "ferro-lamellor", "reflective")


class Struck(NamedTuple):
    """What came of a hit on a location's armour."""

    armor_lost: int = 0
    excess: int = 0  # the damage that gets through
    checks: tuple[int, ...] = ()  # the modifier of each critical roll that it earns


def as_met_by(hit: Hit, armor: ArmorType) -> ArmorType:
    beaten = armor in BEATEN_BY_RE_ENGINEERED_LASERS and hit.weapon and "re-engineered" in hit.weapon.traits
    return "standard" if beaten else armor


def strike(
    table: Table, unit: RecordSheet, hit: Hit, code: str, rear: bool, points: int, through_armor: bool = False
) -> Struck | None:
    """A hit meets a location's armour. None if that shrugs it off."""
    rules = unit.edition.armor
    causes: list[CheckCause] = []
    if through_armor:
        causes.append("forced" if hit.forces_check else "through armor")
    armor: ArmorType = "standard"
    lost = 0
    if left := unit.locations[code].armor_on(rear):
        armor = as_met_by(hit, unit.design.armor_type_at(code))
        is_special = armor != "standard" and not rules.counts_as_standard(armor, hit)
        if is_special:
            points = rules.damage_felt(armor, hit, points, left)
            if not points:
                table.log(HitShruggedOff(unit.number, code))
                return None
            if points > BARRIER_RATING.get(armor, points):
                causes.append("barrier")
        lost, points = wear_down(table, unit, code, rear, points, hardened=is_special and armor == "hardened")
    if points:
        causes.append("structure")
    elif hit.piercing is not None:
        causes.append("piercing")
    if not causes:
        return Struck(lost, points)
    checks = []
    for cause in causes:
        by_armor = rules.check_modifier(armor, cause)
        if by_armor is not None:
            by_munition = hit.piercing if cause == "piercing" and hit.piercing else 0
            checks.append(by_armor + by_munition + hit.critical_modifier)
    return Struck(lost, points, tuple(checks))


def wear_down(
    table: Table, unit: RecordSheet, code: str, rear: bool, points: int, hardened: bool = False
) -> tuple[int, int]:
    """Mark damage off a location's armour. Return the points lost, and the damage in excess."""
    location = unit.locations[code]
    left = location.armor_on(rear)
    if hardened:
        lost, excess = absorb_double(unit, f"{code}R" if rear else code, left, points)
    else:
        lost = min(left, points)
        excess = points - lost
    if lost:
        location.lose_armor(lost, rear)
        table.log(ArmorLost(unit.number, lost, code, left - lost, rear))
    elif left and points:
        table.log(HitShruggedOff(unit.number, code))
    return lost, excess


def absorb_double(unit: RecordSheet, key: str, left: int, points: int) -> tuple[int, int]:
    """Points lost and damage in excess, where each point absorbs two. `key` names the place in `unit.dented`."""
    halves = left * 2
    if left and key in unit.dented:
        halves -= 1
    absorbed = min(halves, points)
    halves -= absorbed
    unit.dented.discard(key)
    if halves % 2:
        unit.dented.add(key)
    return left - halved_up(halves), points - absorbed
