"""What a 'Mech's own state does to weapon fire, by it and at it."""

from rules.classic import heat
from rules.classic.arithmetic import counting, step_reached
from rules.classic.design import ARMS, Config
from rules.classic.hits import Side
from rules.classic.mech import balance
from rules.classic.mech.sheet import MechSheet
from rules.core.log import Modifier

# Total Warfare, Attack Modifiers Table
SENSOR_HIT = 2  # each, until the last stops all fire
SHOULDER_HIT = 4
PRONE = 2
PRONE_ON_SOUND_LEGS: dict[Config, int] = {"quad": 0, "tripod": 1}
NO_FIRE_CONTROL = 1
ENHANCED_ARM = -1


def attacker_modifiers(mech: MechSheet, mount: int) -> list[Modifier]:
    location = mech.design.mounts[mount].location
    return general_modifiers(mech) + (arm_modifiers(mech, location) if location in ARMS else [])


def general_modifiers(mech: MechSheet) -> list[Modifier]:
    """Those that every weapon has."""
    design = mech.design
    prone = 0
    if mech.prone:
        prone = PRONE_ON_SOUND_LEGS[design.config] if _rests_on_its_legs(mech) else PRONE
    return counting(
        Modifier("heat", step_reached(heat.FIRE_MODIFIER, mech.heat)),
        Modifier("sensors hit", mech.hits_on("sensors") * SENSOR_HIT),
        Modifier("attacker prone", prone),
        Modifier("no advanced fire control", NO_FIRE_CONTROL if design.cockpit == "industrial" else 0),
        *(Modifier(system.name, system.own_fire) for system in mech.stealth_systems),
    )


def arm_modifiers(mech: MechSheet, arm: str) -> list[Modifier]:
    damaged = mech.systems_hit(arm)
    if "shoulder" in damaged:
        modifiers = [Modifier("shoulder hit", SHOULDER_HIT)]
    else:
        actuators = mech.edition.to_hit.arm_actuators
        modifiers = [Modifier(f"{name} hit", value) for name, value in actuators.items() if name in damaged]
    return counting(*modifiers, *enhancement(mech, arm))


def enhancement(mech: MechSheet, arm: str) -> list[Modifier]:
    is_enhanced = any(mech.design.mounts[mount].location == arm for mount in mech.working("aes"))
    return [Modifier("actuator enhancement", ENHANCED_ARM)] if is_enhanced else []


def limb_arcs(mech: MechSheet, mount: int, arcs: tuple[Side, ...], twisted: bool) -> tuple[Side, ...]:
    """An arm covers its own side too, and flips to the rear if neither has an elbow. Legs do not twist."""
    design = mech.design
    location = design.mounts[mount].location
    if location in ARMS and arcs == ("front",):
        can_flip = not (twisted or design.places_of("lower arm") or design.places_of("hand"))
        side: Side = "left" if location == "LA" else "right"
        return ("front", side, "rear") if can_flip else ("front", side)
    return () if twisted and location in design.legs else arcs


def why_cannot_fire(mech: MechSheet, mount: int) -> str:
    if not mech.works(mount):
        return "destroyed"
    if 0 < len(mech.design.places_of("sensors")) <= mech.hits_on("sensors"):
        return "sensors destroyed"
    if not mech.prone or _rests_on_its_legs(mech):
        return ""
    location = mech.design.mounts[mount].location
    if len(_forelimbs_left(mech)) < mech.edition.to_hit.arms_to_fire_prone:
        return "prone, with a limb missing"
    if location == propping_limb(mech):
        return "propping the ’Mech up"
    return "in a leg, and prone" if location in mech.design.legs and location not in forelimbs(mech) else ""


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
        mounts = (mount for mount in design.weapons if design.mounts[mount].location == limb and mech.works(mount))
        return sum(design.weapons[mount].damage * (design.weapons[mount].rack or 1) for mount in mounts)

    left = _forelimbs_left(mech)
    is_one_enough = mech.edition.to_hit.arms_to_fire_prone == 1
    if is_one_enough and len(left) == 1:
        return left[0]
    return mech.propped_on or min(reversed(forelimbs(mech)), key=firepower)
