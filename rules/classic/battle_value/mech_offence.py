"""A 'Mech's offensive rating."""

from math import ceil

from rules.classic.arithmetic import halved_up
from rules.classic.battle_value import offence
from rules.classic.battle_value.mech_movement import Pace
from rules.classic.battle_value.offence import Rated
from rules.classic.battle_value.working import Working, rounded
from rules.classic.design import MechDesign, MyomerType
from rules.classic.equipment import Behavior, Effect, Gear, Weapon

HEAT_ALLOWANCE = 6
RUNNING_HEAT = 2
LEAST_JUMPING_HEAT = 3
STEALTH_HEAT = 10
EFFICIENCY_CHANGE: dict[Effect, int] = {
    "null-signature": -10,
    "void-signature": -10,
    "chameleon": -6,
    "partial-wing": 3,
    "emergency-coolant": 4,
}
HEAT_MULTIPLIER: dict[Behavior, float] = {"ultra": 2, "rotary": 6, "streak": 0.5}
ADD_ON_HEAT: dict[Effect, int] = {"capacitor": 5, "pulse-module": 2, "insulator": -1}
PROTOTYPE_HEAT = {"is-prototype-er-large-laser": 3, "is-prototype-medium-pulse-laser": 3}
MYOMER_MODIFIER: dict[MyomerType, float] = {"standard": 1, "tsm": 1.5, "industrial-tsm": 1.15}
NO_FIRE_CONTROL = 0.9
# A physical weapon's damage is a point for so many tons, rounded up, and a bonus. Then comes the worth of a point.
PHYSICAL_WEAPONS: dict[Effect, tuple[int, int, float]] = {
    "hatchet": (5, 0, 1.5),
    "sword": (10, 1, 1.725),
    "retractable-blade": (10, 0, 1.725),
    "mace": (4, 0, 1),
    "lance": (5, 0, 1),
    "claw": (7, 0, 1.275),
}


def rate_offence(working: Working, design: MechDesign, pace: Pace) -> None:
    enhanced = [design.mounts[mount].location for mount in design.mounts_with("aes")]
    enhanced_arms = [location for location in enhanced if location in design.arms]
    serving = offence.add_ons(design)
    weapons = offence.rate_weapons(design, serving, enhanced_arms) + _vibroblades(design, enhanced_arms)
    _halve_for_facing(design, weapons)
    weapons = _halved_for_heat(design, weapons, serving, heat_efficiency(design, pace))
    offence.add_weapons(working, weapons)
    offence.add_ammunition(working, design, [rated.weapon for rated in weapons])
    _add_equipment(working, design, pace, enhanced_arms)
    _add_weight(working, design, enhanced)
    leap = halved_up(pace.airmech or max(pace.jump, pace.umu))
    offence.apply_speed_factor(working, pace.run + leap)
    if design.cockpit == "industrial":
        working.multiply("No advanced fire control", NO_FIRE_CONTROL)
    working.close_rating("Offensive rating")


def _vibroblades(design: MechDesign, enhanced_arms: list[str]) -> list[Rated]:
    """They make heat, and so take their place among the weapons."""
    blades = []
    for mount in design.mounts_with("vibroblade"):
        gear = design.gear[mount]
        rated = Rated(mount, Weapon(key=gear.key, name=gear.name, category="support", heat=gear.heat), gear.bv, [])
        if design.mounts[mount].location in enhanced_arms:
            rated.times(offence.ENHANCED_ARM, "AES")
        blades.append(rated)
    return blades


def _halve_for_facing(design: MechDesign, weapons: list[Rated]) -> None:
    """Arms and turrets can turn, so their weapons count for neither front nor rear."""
    if not any(design.mounts[rated.mount].rear for rated in weapons):
        return
    front: list[Rated] = []
    rear: list[Rated] = []
    for rated in weapons:
        mount = design.mounts[rated.mount]
        if not mount.turret and mount.location not in design.arms:
            (rear if mount.rear else front).append(rated)
    offence.halve_weaker_facing(front, rear)


def heat_efficiency(design: MechDesign, pace: Pace) -> int:
    """The heat that its weapons can make before they are worth only half."""
    efficiency = HEAT_ALLOWANCE + design.cooling - _movement_heat(design, pace)
    efficiency += sum([change for effect, change in EFFICIENCY_CHANGE.items() if design.mounts_with(effect)])
    if design.armor_type == "stealth":
        efficiency -= STEALTH_HEAT
    if design.mounts_with("radical-heat-sink"):
        efficiency += ceil(design.heat_sinks * 2 / 5)
    if pace.airmech:
        efficiency += 3
    return efficiency + ceil(design.heat_sinks * len(design.mounts_with("coolant-pod")) / 5)


def _movement_heat(design: MechDesign, pace: Pace) -> int:
    if pace.airmech:
        return rounded(pace.airmech / 3)
    is_xxl = design.engine == "xxl"
    if not pace.jets:
        if design.engine in ("ice", "fuel-cell") or design.mounts_with("super-cooled-myomer"):
            return 0
        return RUNNING_HEAT * 3 if is_xxl else RUNNING_HEAT
    heat = max(LEAST_JUMPING_HEAT, halved_up(pace.jets) if design.mounts_with("improved-jump-jet") else pace.jets)
    if any(design.gear[jet].key == "is-prototype-improved-jump-jet" for jet in design.mounts_with("jump-jet")):
        heat *= 2
    return heat * 2 if is_xxl else heat


def _weapon_heat(weapon: Weapon, add_on: Gear | None) -> float:
    heat = (weapon.heat + PROTOTYPE_HEAT.get(weapon.key, 0)) * HEAT_MULTIPLIER.get(weapon.behavior, 1)
    if "one-shot" in weapon.traits:
        heat /= 4
    if add_on and add_on.effect in ADD_ON_HEAT:
        heat = max(1, heat + ADD_ON_HEAT[add_on.effect])
    return heat


def _halved_for_heat(design: MechDesign, weapons: list[Rated], serving: dict[int, int], efficiency: int) -> list[Rated]:
    """Heatless weapons come first, then the best, and of equals the coolest. That which crosses the line is whole."""
    queue = []
    for rated in weapons:
        heat = _weapon_heat(rated.weapon, design.gear[serving[rated.mount]] if rated.mount in serving else None)
        queue.append((heat > 0, -rated.value, heat, rated.mount, rated))
    queue.sort()
    total = 0.0
    for _, _, heat, _, rated in queue:
        if heat and total >= efficiency:
            rated.times(0.5, f"over {efficiency} heat")
        total += heat
    return [entry[-1] for entry in queue]


def _add_equipment(working: Working, design: MechDesign, pace: Pace, enhanced_arms: list[str]) -> None:
    tons = int(design.tons)
    for mount, gear in design.gear.items():
        if gear.effect in PHYSICAL_WEAPONS:
            value = physical_weapon_value(design, gear)
        elif gear.effect == "ram-plate":
            spikes = sum(design.mounts[spike].location.endswith("T") for spike in design.mounts_with("spikes"))
            value = 1.1 * (tons * pace.run // 10 // 2 + spikes)
        elif gear.bv and not gear.defensive and gear.effect != "vibroblade":
            value = gear.bv
        else:
            continue
        is_enhanced = design.mounts[mount].location in enhanced_arms
        working.add(gear.name, value * offence.ENHANCED_ARM if is_enhanced else value)
    if design.mounts_with("talons"):
        working.add("Talons", halved_up(tons // 5) * _strength(design))


def physical_weapon_value(design: MechDesign, weapon: Gear) -> float:
    tons_a_point, bonus, worth = PHYSICAL_WEAPONS[weapon.effect]
    return (ceil(design.tons / tons_a_point) + bonus) * worth * _strength(design)


def _strength(design: MechDesign) -> int:
    return 2 if design.myomer == "tsm" else 1


def _add_weight(working: Working, design: MechDesign, enhanced: list[str]) -> None:
    """AES adds a tenth for each arm, and for each leg if all have it."""
    limbs = [location for location in enhanced if location in design.arms]
    if enhanced and all(leg in enhanced for leg in design.legs):
        limbs += design.legs
    factor = (1 + len(limbs) / 10) * MYOMER_MODIFIER[design.myomer]
    working.add("Weight", design.tons * factor, "" if factor == 1 else f"{design.tons:g} tons × {factor:g}")
