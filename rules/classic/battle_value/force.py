"""The Battle Value of a force: each unit's own, then TAG, then C3, then skill. Damage changes none of it."""

from collections.abc import Sequence

from rules.classic.battle_value.networks import is_boosted, networks_of
from rules.classic.battle_value.skill import SKILL_MULTIPLIER
from rules.classic.battle_value.working import Working
from rules.classic.editions.total_warfare.values import Guided
from rules.classic.sheet import RecordSheet
from rules.core.value import ForceValue, Valuation

GUIDED = ("semi-guided", "homing")


def value_force(units: Sequence[RecordSheet]) -> ForceValue:
    guided = Guided(sum(map(_guided_ammunition, units)), sum(map(_homing_launchers, units)))
    workings = {}
    for unit in units:
        if unit.design.points is not None:
            working = workings[unit.number] = Working()
            working.add("Battle Value", unit.design.points)
            tags = [unit.design.mounts[at] for at, weapon in unit.design.weapons.items() if weapon.behavior == "tag"]
            working.add("TAG", unit.edition.values.tag_bonus(tags, guided), "for the force's guided ammunition")
    _add_networks(units, workings)
    return ForceValue({unit.number: _with_skill(unit, workings.get(unit.number)) for unit in units})


def _guided_ammunition(unit: RecordSheet) -> float:
    return sum(
        unit.ammo_in(bin).bv * unit.design.mounts[bin].shots / usual.shots
        for bin, usual in unit.design.bins.items()
        if unit.ammo_in(bin).munition in GUIDED
    )


def _homing_launchers(unit: RecordSheet) -> int:
    homing = {ammo.family for ammo in map(unit.ammo_in, unit.design.bins) if ammo.munition == "homing"}
    return sum(weapon.ammo in homing for weapon in unit.design.weapons.values())


def _add_networks(units: Sequence[RecordSheet], workings: dict[int, Working]) -> None:
    """A unit with no value still links the others, but adds nothing to them."""
    unlinked = {number: working.figure for number, working in workings.items()}
    for network in networks_of(units):
        members = [unlinked.get(unit.number, 0) for unit in network]
        for unit in network:
            if unit.number in workings:
                bonus = unit.edition.values.c3_bonus(unlinked[unit.number], members, is_boosted(unit))
                workings[unit.number].add("C3 network", bonus, f"{len(network)} units")
    novas = [unit for unit in units if unit.design.mounts_with("nova")]
    for unit in novas:
        if len(novas) > 1 and unit.number in workings:
            bonus = unit.edition.values.nova_bonus(unlinked[unit.number], sum(unlinked.values()), len(novas))
            workings[unit.number].add("Nova CEWS", bonus, f"{len(novas)} units")


def _with_skill(unit: RecordSheet, working: Working | None) -> Valuation:
    if working is None:
        return Valuation(obstacle="It has no Battle Value.")
    gunnery, piloting = unit.pilot.gunnery, unit.piloting_for_value
    if unit.design.fixed_skill is None:
        working.multiply("Skill", SKILL_MULTIPLIER[gunnery][piloting] / 100, f"{gunnery}/{piloting}")
    return working.result("In this force")
