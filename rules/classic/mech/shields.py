"""A 'Mech's shields: what they cover, what they take off a hit, and what they cost it."""

from typing import NamedTuple

from rules.classic.arithmetic import counting
from rules.classic.design import ARMS, TORSOS, System
from rules.classic.editions.total_warfare.shields import Part, Size, Stance
from rules.classic.hits import LocationEvent, Spot
from rules.classic.mech.sheet import MechSheet
from rules.core.log import Modifier
from rules.core.table import Table
from rules.core.unit import Mark

# Tactical Operations: what critical hits take from a shield
CAPACITY_A_SLOT = 5  # beside a point of what it absorbs
FOR_ACTUATORS: dict[System, int] = {"shoulder": 2, "upper arm": 1, "lower arm": 1, "hand": 1}  # from both figures


class ShieldStruck(LocationEvent, tag="ShieldStruck"):
    wording = "The shield on the {place} of {unit} takes {points} damage (capacity {left})"

    points: int
    left: int


class Shield(NamedTuple):
    mount: int
    arm: str
    size: Size
    absorbs: int
    capacity: int
    stance_name: str
    stance: Stance

    @property
    def works(self) -> bool:
        return self.absorbs > 0 and self.capacity > 0

    def covers(self, code: str) -> bool:
        side = self.arm[0]
        codes: dict[Part, str] = {
            "arm": self.arm,
            "side torso": f"{side}T",
            "leg": f"{side}L",
            "centre torso": "CT",
            "head": "HD",
        }
        return any(codes[part] == code for part in self.stance.covers)


def shields_of(mech: MechSheet) -> list[Shield]:
    """Those on its arms, whatever state they are in."""
    design = mech.design
    return [_shield(mech, mount) for mount in design.mounts_with("shield") if design.mounts[mount].location in ARMS]


def _shield(mech: MechSheet, mount: int) -> Shield:
    rules, mounted = mech.edition.shields, mech.design.mounts[mount]
    size, slots_hit = rules.sizes[mounted.key], mech.hits_on(mount)
    weakened = sum(FOR_ACTUATORS.get(system, 0) for system in mech.systems_hit(mounted.location))
    absorbs = size.absorbs - slots_hit - weakened
    capacity = size.capacity - slots_hit * CAPACITY_A_SLOT - weakened - mech.shield_hits.get(mount, 0)
    if mech.locations[mounted.location].lost is Mark.IN_EFFECT:
        absorbs = capacity = 0
    mode = mech.state_of(mount).mode
    name = mode if mode in rules.stances else next(iter(rules.stances))
    return Shield(mount, mounted.location, size, max(0, absorbs), max(0, capacity), name, rules.stances[name])


def working_shields(mech: MechSheet) -> list[Shield]:
    return [shield for shield in shields_of(mech) if shield.works]


def absorb(table: Table, mech: MechSheet, spot: Spot, points: int) -> int:
    """Return the damage that gets past. No shield covers the back of a torso or of the head."""
    if spot.rear and spot.location in (*TORSOS, "HD"):
        return points
    for shield in working_shields(mech):
        if points and shield.covers(spot.location):
            taken = min(points, shield.absorbs)
            wear(mech, shield.mount)
            table.log(ShieldStruck(mech.number, shield.arm, taken, shield.capacity - 1))
            points -= taken
    return points


def wear(mech: MechSheet, mount: int) -> None:
    mech.shield_hits[mount] = mech.shield_hits.get(mount, 0) + 1


def _over_weapon(mech: MechSheet, mount: int) -> list[Shield]:
    mounted = mech.design.mounts[mount]
    return [shield for shield in working_shields(mech) if shield.covers(mounted.location) and not mounted.rear]


def blocks_fire(mech: MechSheet, mount: int) -> bool:
    return any(shield.stance.blocks_fire for shield in _over_weapon(mech, mount))


def fire_modifiers(mech: MechSheet, mount: int) -> list[Modifier]:
    over = _over_weapon(mech, mount)
    return counting(*(Modifier(f"{shield.stance_name} shield", shield.stance.to_hit) for shield in over))


def burdens(mech: MechSheet) -> list[Shield]:
    """Those that cost it MP."""
    if not mech.edition.shields.hampers_when_spent:
        return working_shields(mech)
    return [each for each in shields_of(mech) if mech.hits_on(each.mount) < len(mech.design.places_of(each.mount))]


def end_phase(mech: MechSheet) -> None:
    for shield in shields_of(mech) if mech.edition.shields.stance_lasts_a_phase else ():
        if mech.state_of(shield.mount).mode:
            mech.change(shield.mount).mode = ""
