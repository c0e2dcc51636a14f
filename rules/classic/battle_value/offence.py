"""The parts of the offensive rating that every kind of unit has: weapons, ammunition and offensive equipment."""

from collections.abc import Container, Iterable

from msgspec import Struct

from rules.classic.battle_value.movement import speed_factor
from rules.classic.battle_value.working import Working
from rules.classic.design import ClassicDesign
from rules.classic.equipment import ITEMS, Effect, Weapon

ARRAY_SHARE = 0.67  # of the value of its guns, which also count for themselves
ENHANCED_ARM = 1.25
DRONE = 0.8
TARGETING_COMPUTER = 1.25
FIRE_CONTROL: dict[Effect, float] = {"artemis-iv": 1.2, "artemis-v": 1.3, "apollo": 1.15, "pulse-module": 1.15}


class Rated(Struct, gc=False):
    """A weapon on its way to a value, with a note of each thing that has changed it."""

    mount: int
    weapon: Weapon
    value: float
    notes: list[str]

    def times(self, factor: float, cause: str) -> None:
        self.value *= factor
        self.notes.append(f"{cause} × {factor:g}")


def is_defensive(weapon: Weapon) -> bool:
    return weapon.behavior in ("ams", "b-pod", "m-pod")


def add_ons(design: ClassicDesign) -> dict[int, int]:
    """The mount that serves each weapon. An insulator or a pulse module serves the nearest laser in its location."""
    serving = {mount: link for mount in design.weapons if (link := design.mounts[mount].link) is not None}
    for add_on in (*design.mounts_with("insulator"), *design.mounts_with("pulse-module")):
        lasers = [
            (mount > add_on, abs(mount - add_on), mount)
            for mount, weapon in design.weapons.items()
            if "Laser" in weapon.name
            and design.mounts[mount].location == design.mounts[add_on].location
            and mount not in serving
        ]
        if lasers:
            serving[min(lasers)[-1]] = add_on
    return serving


def rate_weapons(design: ClassicDesign, serving: dict[int, int], enhanced_arms: Container[str] = ()) -> list[Rated]:
    """Each offensive weapon with what serves it, but before its facing and heat count."""
    has_computer, is_drone = design.mounts_with("targeting-computer"), design.mounts_with("drone")
    weapons = []
    for mount, weapon in design.weapons.items():
        if is_defensive(weapon):
            continue
        rated = Rated(mount, weapon, weapon.bv, [])
        if weapon.behavior == "array":
            rated.value = ARRAY_SHARE * sum(design.weapons[gun].bv for gun in design.guns_in(mount))
        if design.mounts[mount].location in enhanced_arms:
            rated.times(ENHANCED_ARM, "AES")
        if mount in serving:
            add_on = design.gear[serving[mount]]
            if add_on.effect == "capacitor":
                rated.value += weapon.capacitor_bv
                rated.notes.append(f"capacitor + {weapon.capacitor_bv}")
            elif add_on.effect in FIRE_CONTROL:
                rated.times(FIRE_CONTROL[add_on.effect], add_on.name)
        if has_computer and "direct-fire" in weapon.traits:
            rated.times(TARGETING_COMPUTER, "targeting computer")
        if is_drone:
            rated.times(DRONE, "drone")
        weapons.append(rated)
    return weapons


def halve_weaker_facing(front: list[Rated], rear: list[Rated]) -> None:
    is_rear_stronger = sum(rated.value for rated in rear) > sum(rated.value for rated in front)
    for rated in front if is_rear_stronger else rear:
        rated.times(0.5, "weaker than the rear" if is_rear_stronger else "rear-facing")


def add_weapons(working: Working, weapons: list[Rated]) -> None:
    for rated in weapons:
        working.add(rated.weapon.name, rated.value, ", ".join(rated.notes))


def add_ammunition(working: Working, design: ClassicDesign, weapons: Iterable[Weapon]) -> None:
    """The ammunition of these weapons, each kind worth no more than the weapons that fire it."""
    limits: dict[str, float] = {}
    for weapon in weapons:
        if weapon.ammo:
            kind = ITEMS[weapon.ammo].name  # Clan and Inner Sphere weapons of one name count together
            limits[kind] = limits.get(kind, 0) + weapon.bv
    carried: dict[str, float] = {}
    for mount, ammo in design.bins.items():
        kind = ITEMS[ammo.family].name
        if kind in limits:
            carried[kind] = carried.get(kind, 0) + ammo.bv * design.mounts[mount].shots / ammo.shots
    for kind, value in carried.items():
        note = "no more than its weapons" if value > limits[kind] else ""
        working.add(f"{kind} ammo", min(value, limits[kind]), note)


def apply_speed_factor(working: Working, mp: int) -> None:
    working.multiply("Speed factor", speed_factor(mp), f"{mp} MP")
