"""What a 'Mech's own state does to weapon fire, by it and at it."""

from rules.classic import heat
from rules.classic.arithmetic import counting, step_reached
from rules.classic.design import ARMS, Config
from rules.classic.equipment import Weapon
from rules.classic.hits import Side
from rules.classic.mech import balance, shields
from rules.classic.mech.sheet import MechSheet
from rules.core.log import Modifier

# Total Warfare, Attack Modifiers Table
SENSOR_HIT = 2  # each, until the last stops all fire
SHOULDER_HIT = 4
PRONE = 2
PRONE_ON_SOUND_LEGS: dict[Config, int] = {"quad": 0, "tripod": 1}
NO_FIRE_CONTROL = 1
PRIMITIVE_INDUSTRIAL = 1
ENHANCED_ARM = -1

FEWEST_LEGS_TO_FIRE_PRONE = 2  # of a quad
TORPEDOES = ("LRT", "SRT")


def attacker_modifiers(mech: MechSheet, mount: int) -> list[Modifier]:
    """A weapon that is split with an arm suffers that arm's damage, but gains nothing from its enhancement."""
    location = outermost_location(mech, mount)
    modifiers = general_modifiers(mech) + shields.fire_modifiers(mech, mount)
    if location not in ARMS:
        return modifiers
    is_split = location != mech.design.mounts[mount].location
    return modifiers + (_arm_damage(mech, location) if is_split else arm_modifiers(mech, location))


def outermost_location(mech: MechSheet, mount: int) -> str:
    """The forelimb that holds any of the item, or else where it is mounted."""
    limbs = (code for code, _ in mech.design.places_of(mount) if code in forelimbs(mech))
    return next(limbs, mech.design.mounts[mount].location)


def general_modifiers(mech: MechSheet) -> list[Modifier]:
    """Those that every weapon has."""
    design = mech.design
    is_primitive = design.cockpit == "primitive" or design.primitive_controls
    is_primitive_industrial = is_primitive and design.structure_type == "industrial"
    prone = 0
    if mech.prone:
        prone = PRONE_ON_SOUND_LEGS[design.config] if _rests_on_its_legs(mech) else PRONE
    return counting(
        Modifier("heat", step_reached(heat.FIRE_MODIFIER, mech.heat)),
        Modifier("sensors hit", mech.hits_on("sensors") * SENSOR_HIT),
        Modifier("attacker prone", prone),
        Modifier("no advanced fire control", NO_FIRE_CONTROL if design.cockpit == "industrial" else 0),
        Modifier("primitive IndustrialMech", PRIMITIVE_INDUSTRIAL if is_primitive_industrial else 0),
        *(Modifier(system.name, system.own_fire) for system in mech.stealth_systems),
    )


def arm_modifiers(mech: MechSheet, arm: str) -> list[Modifier]:
    return _arm_damage(mech, arm) + enhancement(mech, arm)


def _arm_damage(mech: MechSheet, arm: str) -> list[Modifier]:
    damaged = mech.systems_hit(arm)
    if "shoulder" in damaged:
        modifiers = [Modifier("shoulder hit", SHOULDER_HIT)]
    else:
        actuators = mech.edition.to_hit.arm_actuators
        modifiers = [Modifier(f"{name} hit", value) for name, value in actuators.items() if name in damaged]
    return counting(*modifiers)


def enhancement(mech: MechSheet, arm: str) -> list[Modifier]:
    is_enhanced = any(mech.design.mounts[mount].location == arm for mount in mech.working("aes"))
    return [Modifier("actuator enhancement", ENHANCED_ARM)] if is_enhanced else []


def limb_arcs(mech: MechSheet, mount: int, arcs: tuple[Side, ...], twisted: bool) -> tuple[Side, ...]:
    """An arm covers its own side too, and flips to the rear if neither has an elbow. Legs do not twist."""
    design = mech.design
    location = design.mounts[mount].location
    if location in ARMS and arcs == ("front",):
        has_elbows = design.places_of("lower arm") or design.places_of("hand")
        is_stiff = (has_elbows and not mech.has_quirk("hyper_actuator")) or mech.has_quirk("no_arms")
        can_flip = not (twisted or is_stiff)
        side: Side = "left" if location == "LA" else "right"
        return ("front", side, "rear") if can_flip else ("front", side)
    return () if twisted and location in design.legs else arcs


def why_cannot_fire(mech: MechSheet, mount: int) -> str:
    if not mech.works(mount):
        return "destroyed"
    if is_blind(mech):
        return "sensors destroyed"
    if _is_under_water(mech, mount) and not _fires_under_water(mech.design.weapons[mount]):
        return "under water"
    if shields.blocks_fire(mech, mount):
        return "behind the shield"
    if not mech.prone or _rests_on_its_legs(mech):
        return ""
    location = outermost_location(mech, mount)
    if not _can_prop_itself_up(mech):
        return "prone, with a limb missing"
    if location == propping_limb(mech):
        return "propping the ’Mech up"
    return "in a leg, and prone" if location in mech.design.legs and location not in forelimbs(mech) else ""


def is_blind(mech: MechSheet) -> bool:
    """An IndustrialMech's sensors fail at the first hit, unless its cockpit is in the torso."""
    design = mech.design
    is_frail = design.structure_type == "industrial" and design.cockpit != "torso"
    hits_to_fail = 1 if is_frail else len(design.places_of("sensors"))
    return 0 < hits_to_fail <= mech.hits_on("sensors")


def _is_under_water(mech: MechSheet, mount: int) -> bool:
    return mech.is_submerged or (mech.depth > 0 and mech.design.mounts[mount].location in mech.design.legs)


def _fires_under_water(weapon: Weapon) -> bool:
    """Lasers, PPCs and torpedoes do."""
    is_beam = weapon.category == "energy" and weapon.behavior in ("direct", "bombast")
    return is_beam or weapon.name.startswith(TORPEDOES)


def _can_prop_itself_up(mech: MechSheet) -> bool:
    if mech.design.config == "quad":
        legs_left = [leg for leg in mech.design.legs if not balance.is_lost(mech, leg)]
        return bool(_forelimbs_left(mech)) and len(legs_left) >= FEWEST_LEGS_TO_FIRE_PRONE
    return len(_forelimbs_left(mech)) >= mech.edition.to_hit.arms_to_fire_prone


def _rests_on_its_legs(mech: MechSheet) -> bool:
    """A prone quad or tripod needs no prop while its legs and hips are sound."""
    return mech.design.config in PRONE_ON_SOUND_LEGS and not mech.hits_on("hip")


def forelimbs(mech: MechSheet) -> tuple[str, ...]:
    return mech.design.arms or ("FRL", "FLL")


def _forelimbs_left(mech: MechSheet) -> list[str]:
    return [limb for limb in forelimbs(mech) if not balance.is_lost(mech, limb)]


def propping_limb(mech: MechSheet) -> str:
    """The player's choice, or else the one with less to fire."""
    design = mech.design

    def firepower(limb: str) -> int:
        mounts = (mount for mount in design.weapons if outermost_location(mech, mount) == limb and mech.works(mount))
        return sum(design.weapons[mount].damage * (design.weapons[mount].rack or 1) for mount in mounts)

    left = _forelimbs_left(mech)
    if len(left) == 1 and _can_prop_itself_up(mech):
        return left[0]
    return mech.propped_on or min(reversed(forelimbs(mech)), key=firepower)
