"""The state of a 'Mech's gyro and legs, and the damage that unsettles it. `piloting` makes the rolls."""

from rules.classic.footing import LEG_ACTUATORS, Footing, LegHit, RollDue
from rules.classic.mech.sheet import MechSheet
from rules.classic.quirks.rolls import shake_cooling
from rules.core.log import Modifier
from rules.core.unit import Mark

# Total Warfare, Piloting/Driving Skill Roll Table
HEAVY_DAMAGE = 20
HEAVY_DAMAGE_TAKEN = Modifier("20 or more damage", 1)


def footing(mech: MechSheet, at_least: Mark = Mark.IN_EFFECT) -> Footing:
    hits: list[tuple[int, LegHit]] = []
    standing = [leg for leg in mech.design.legs if not is_lost(mech, leg, at_least)]
    for leg in standing:
        for number, slot in mech.locations[leg].slots.items():
            system = mech.design.slots[leg][number - 1].system
            if slot.hit >= at_least and system in LEG_ACTUATORS:
                hits.append((slot.order, LegHit(leg, system)))
    in_order = [hit for _, hit in sorted(hits)]
    return Footing(mech.design, mech.hits_on("gyro", at_least), legs_lost(mech, at_least), in_order)


def legs_lost(mech: MechSheet, at_least: Mark = Mark.IN_EFFECT) -> int:
    return sum(is_lost(mech, leg, at_least) for leg in mech.design.legs)


def is_lost(mech: MechSheet, code: str, at_least: Mark = Mark.IN_EFFECT) -> bool:
    return mech.locations[code].lost >= at_least


def has_enhanced_legs(mech: MechSheet) -> bool:
    enhanced = {mech.design.mounts[mount].location for mount in mech.working("aes")}
    return enhanced.issuperset(mech.design.legs)


def has_hardened_legs(mech: MechSheet) -> bool:
    return any(mech.design.armor_type_at(leg) == "hardened" for leg in mech.design.legs)


def count_damage(mech: MechSheet, points: int) -> None:
    before = mech.damage_this_phase
    mech.damage_this_phase = before + points
    if before < HEAVY_DAMAGE <= before + points:
        mech.owe(RollDue(HEAVY_DAMAGE_TAKEN.reason, cause="damage"))
        shake_cooling(mech)
