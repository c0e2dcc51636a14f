"""The physical attacks that a 'Mech can make, and what each leaves it and its target to roll for."""

from collections.abc import Iterator
from math import ceil

from msgspec import structs

from rules.classic import physical
from rules.classic.arithmetic import counting, first_that_applies, halved_up
from rules.classic.blow import Blow
from rules.classic.design import System
from rules.classic.editions.total_warfare.physical import BlowFigures
from rules.classic.footing import RollDue
from rules.classic.hits import GROUP, Chart, Hit, Spot, in_groups, place_name
from rules.classic.mech import abilities, balance, criticals, mobility, piloting, shields, spikes, targeting
from rules.classic.mech.sheet import MechSheet
from rules.classic.quirks import mechs as quirks
from rules.classic.unit import ClassicUnit
from rules.core.log import Modifier
from rules.core.pilots.abilities import has_abilities, held_by
from rules.core.table import Table

# Total Warfare and Tactical Operations
ACTUATOR_LOST = 2  # an upper or lower arm or leg, which also halves a punch or kick
HAND_OR_FOOT_LOST = 1
SHOULDER_LOST_PUSHING = 2
INDUSTRIAL_TSM = 2
SUPERHEAVY_ATTACKER = 1
ENHANCED_KICK = -1
CLUB_IN_CLAWS = 2
SPOTTING = 1
CLIMBING_AN_INDUSTRIALMECH = Modifier("target is an IndustrialMech", -1)

MISSED_DEATH_FROM_ABOVE_LEVELS = 2

FISTS = ("punch", "blade-punch", "claw")
ARM_JOINTS: tuple[System, ...] = ("upper arm", "lower arm")
LEG_JOINTS: tuple[System, ...] = ("upper leg", "lower leg")


def available(mech: MechSheet, hexes: int | None = None) -> list[Blow]:
    """`hexes` is the length of a charge, when that is not the movement recorded."""
    design = mech.design
    clawed = {design.mounts[mount].location for mount in design.mounts_with("claw")}
    blows = [
        *(_punch(mech, arm) for arm in design.arms if arm not in clawed),
        *(_kick(mech, leg) for leg in design.legs),
        *_weapon_blows(mech),
        *_blade_punches(mech),
        *_shield_bashes(mech),
        *((_club(mech), _push(mech)) if design.arms else ()),
        _charge(mech, mech.moved.hexes if hexes is None else hexes),
        _death_from_above(mech),
    ]
    if has_abilities(mech):
        blows += abilities.special_blows(mech, blows)
    return [_as_things_stand(mech, blow) for blow in blows]


def _as_things_stand(mech: MechSheet, blow: Blow) -> Blow:
    """Add what is the same for every kind of attack."""
    design, is_half_blind = mech.design, piloting.has_lost_head_sensors(mech)
    general = counting(
        Modifier("industrial TSM", INDUSTRIAL_TSM if design.myomer == "industrial-tsm" else 0),
        Modifier("head sensors lost", piloting.HEAD_SENSORS_LOST if is_half_blind else 0),
        Modifier("attacker is also spotting", SPOTTING if mech.is_busy_spotting else 0),
        Modifier("attacker prone", targeting.PRONE if mech.prone and blow.paired else 0),
        Modifier("superheavy attacker", SUPERHEAVY_ATTACKER if design.is_superheavy else 0),
    )
    struck = mech.blows_struck
    is_other_fist = blow.paired and all(kind in FISTS and limb != blow.limb for kind, limb in struck)
    has_blow_to_spare = abilities.has_blow_to_spare(mech)
    cautions = {
        "it has already made a physical attack this turn": struck and not (is_other_fist or has_blow_to_spare),
        "it is prone, and can punch only a vehicle in its own hex": mech.prone and blow.paired,
        "it is prone": mech.prone,
    }
    is_sightless = is_half_blind and targeting.is_blind(mech)
    why = mech.why_cannot_act() or ("has no sensors to see by" if is_sightless else "")
    return structs.replace(
        blow,
        modifiers=(Modifier("piloting", mech.pilot.piloting), *counting(*blow.modifiers), *general),
        damage=_slowed_by_water(mech, blow),
        impossible=f"it {why}" if why else blow.impossible,
        warning=first_that_applies(cautions) or blow.warning,
    )


def _slowed_by_water(mech: MechSheet, blow: Blow) -> int:
    """Half damage from a limb that is under water: rounded down for what is swung, and otherwise up."""
    is_wet = mech.depth if blow.kind == "kick" else mech.is_submerged
    if not is_wet or blow.from_above or not blow.damage:
        return blow.damage
    is_swung = blow.plain_kind not in (*FISTS, "kick", "charge")
    return max(1, blow.damage // 2) if is_swung else halved_up(blow.damage)


def _myomer_factor(mech: MechSheet) -> int:
    return 2 if mobility.tsm_is_active(mech) or mech.design.myomer == "industrial-tsm" else 1


def _damage(mech: MechSheet, attack: BlowFigures, halvings: int = 0) -> int:
    share = mech.design.tons / attack.divisor
    points = (ceil(share) if attack.rounds_up else int(share)) + attack.bonus
    return max(1, points * _myomer_factor(mech) // 2**halvings)


def _lacking(mech: MechSheet, limb: str) -> set[System]:
    """The limb's actuators that are hit, or that it was built without."""
    fitted = {slot.system for slot in mech.design.slots[limb]}
    optional: set[System] = {"lower arm", "hand"} if limb in mech.design.arms else set()
    return mech.systems_hit(limb) | (optional - fitted)


def _joints_lost(mech: MechSheet, limb: str) -> list[Modifier]:
    lacking = _lacking(mech, limb)
    return [Modifier(f"no {joint} actuator", ACTUATOR_LOST) for joint in (*ARM_JOINTS, *LEG_JOINTS) if joint in lacking]


def _why_not_arm(mech: MechSheet, arm: str, needs_hand: bool = False) -> str:
    lacking, name = _lacking(mech, arm), place_name(arm)
    return first_that_applies(
        {
            f"the {name} is gone": balance.is_lost(mech, arm),
            f"the {name} has a damaged shoulder": "shoulder" in lacking,
            f"the {name} has no working hand": needs_hand and "hand" in lacking,
        }
    )


def _fired_from(mech: MechSheet, *limbs: str) -> str:
    """A warning if it fired a weapon from one of these limbs this turn, or with no limb named, from anywhere."""
    for mount, state in mech.mounts.items():
        location, weapon = mech.design.mounts[mount].location, mech.design.weapons.get(mount)
        if state.fired and weapon and (location in limbs or not limbs):
            return f"it fired a weapon from the {place_name(location)} this turn"
    return ""


def _punch(mech: MechSheet, arm: str) -> Blow:
    punch, joints = mech.edition.physical.punch, _joints_lost(mech, arm)
    hand = Modifier("no hand actuator", HAND_OR_FOOT_LOST if "hand" in _lacking(mech, arm) else 0)
    shield = sum(shield.size.punch for shield in shields.working_shields(mech) if shield.arm == arm)
    return Blow(
        kind="punch",
        name=f"punch, {place_name(arm)}",
        limb=arm,
        modifiers=(Modifier("punch", punch.to_hit), *joints, hand, *targeting.enhancement(mech, arm)),
        damage=_damage(mech, punch, len(joints)) + shield,
        chart=punch.chart,
        paired=True,
        impossible=_why_not_arm(mech, arm),
        warning=_fired_from(mech, arm),
    )


def _blade_punches(mech: MechSheet) -> Iterator[Blow]:
    needs = mech.edition.physical.blade_pierces_on
    for mount in mech.working("retractable-blade") if needs else ():
        arm = mech.design.mounts[mount].location
        if arm in mech.design.arms:
            name = f"punch with the blade out, {place_name(arm)}"
            yield structs.replace(_punch(mech, arm), kind="blade-punch", name=name, mount=mount, pierces_on=needs)


def _shield_bashes(mech: MechSheet) -> Iterator[Blow]:
    """A shield strikes for as much as it absorbs, and for as long as it has any capacity."""
    for shield in shields.working_shields(mech):
        if shield.size.bash is not None:
            blow = _swing(mech, shield.mount, BlowFigures(shield.size.bash))
            yield structs.replace(blow, damage=shield.absorbs, impossible=_why_not_arm(mech, shield.arm))


def _kick(mech: MechSheet, leg: str) -> Blow:
    rules, joints = mech.edition.physical, _joints_lost(mech, leg)
    foot = Modifier("no foot actuator", HAND_OR_FOOT_LOST if "foot" in _lacking(mech, leg) else 0)
    enhanced = Modifier("actuator enhancement", ENHANCED_KICK if balance.has_enhanced_legs(mech) else 0)
    backwards = Modifier("kick to the rear", rules.kick_to_the_rear if leg in ("RRL", "RLL") else 0)
    points = _damage(mech, rules.kick, len(joints))
    has_bad_hip = any("hip" in mech.systems_hit(code) for code in rules.hips_needed_to_kick(mech.design, leg))
    return Blow(
        kind="kick",
        name=f"kick, {place_name(leg)}",
        limb=leg,
        modifiers=(Modifier("kick", rules.kick.to_hit), *joints, foot, enhanced, backwards),
        damage=halved_up(points * 3) if _has_talons(mech, leg) else points,
        chart=rules.kick.chart,
        impossible=first_that_applies({"a leg is gone": balance.legs_lost(mech), "a hip is damaged": has_bad_hip}),
        warning=_fired_from(mech, leg),
    )


def _has_talons(mech: MechSheet, *legs: str, needed: int = 1) -> bool:
    """On a working foot, in enough of these legs. They do half as much damage again."""
    taloned = {mech.design.mounts[mount].location for mount in mech.working("talons")}
    working = [leg for leg in legs if leg in taloned and "foot" not in _lacking(mech, leg)]
    return len(working) >= needed


def _weapon_blows(mech: MechSheet) -> Iterator[Blow]:
    weapons = mech.edition.physical.weapons
    for mount, gear in mech.design.gear.items():
        if attack := weapons.get(gear.effect):
            yield _swing(mech, mount, attack)
        elif gear.effect in ("tool", "vibroblade"):
            blow = _swing(mech, mount, BlowFigures(gear.to_hit, needs_hand=gear.effect == "vibroblade"))
            factor = _myomer_factor(mech) if gear.name in mech.edition.physical.tools_doubled_by_tsm else 1
            yield structs.replace(blow, damage=gear.value * factor, heat=gear.heat, burst_dice=gear.burst_dice)
            if gear.effect == "vibroblade":
                yield structs.replace(_swing(mech, mount, weapons["sword"]), kind="sword", name=f"{blow.name}, off")


def _swing(mech: MechSheet, mount: int, attack: BlowFigures) -> Blow:
    gear, arm = mech.design.gear[mount], mech.design.mounts[mount].location
    joints, is_claw, name = _joints_lost(mech, arm), gear.effect == "claw", gear.name.lower()
    return Blow(
        kind=name.replace(" ", "-") if gear.effect == "tool" else gear.effect,
        name=f"{name}, {place_name(arm)}",
        limb=arm,
        modifiers=(Modifier(name, attack.to_hit), *joints, *targeting.enhancement(mech, arm)),
        damage=_damage(mech, attack, len(joints) if is_claw else 0),
        chart=attack.chart,
        pierces_on=attack.pierces_on,
        mount=mount,
        paired=is_claw,
        impossible=_why_not_arm(mech, arm, attack.needs_hand) if mech.works(mount) else f"the {name} is destroyed",
        warning=_fired_from(mech, arm) if arm in mech.design.arms else "",
    )


def _club(mech: MechSheet) -> Blow:
    """Claws can hold one in place of hands, though clumsily."""
    arms, club = mech.design.arms, mech.edition.physical.club
    clawed = {mech.design.mounts[mount].location for mount in mech.working("claw")}
    joints = [joint for arm in arms for joint in _joints_lost(mech, arm)]
    claws = Modifier("held in claws", CLUB_IN_CLAWS if clawed else 0)
    enhanced = targeting.enhancement(mech, arms[0]) if all(targeting.enhancement(mech, arm) for arm in arms) else []
    return Blow(
        kind="club",
        name="club",
        modifiers=(Modifier("club", club.to_hit), *joints, claws, *enhanced),
        damage=_damage(mech, club),
        impossible=next(filter(None, (_why_not_arm(mech, arm, needs_hand=arm not in clawed) for arm in arms)), ""),
        warning=_fired_from(mech, *arms),
    )


def _push(mech: MechSheet) -> Blow:
    arms = mech.design.arms
    return Blow(
        kind="push",
        name="push",
        modifiers=(
            Modifier("push", mech.edition.physical.push),
            Modifier("shoulder hit", mech.hits_on("shoulder") * SHOULDER_LOST_PUSHING),
        ),
        damage=0,
        impossible="an arm is gone" if any(balance.is_lost(mech, arm) for arm in arms) else "",
        warning=_fired_from(mech, *arms),
    )


def _charge(mech: MechSheet, hexes: int) -> Blow:
    blow = physical.charge(mech, hexes)
    pierces_on = mech.edition.physical.lance_pierces_in_a_charge_on if mech.has("lance") else 0
    return structs.replace(blow, pierces_on=pierces_on, warning=_fired_from(mech) or blow.warning)


def _shield_ahead(mech: MechSheet) -> Spot | None:
    """The arm of a shield that takes a charger's own damage. A lance leaves no use for one."""
    held = (shield for shield in shields.working_shields(mech) if shield.stance.takes_a_charge)
    return None if mech.has("lance") else next((Spot(shield.arm) for shield in held), None)


def _death_from_above(mech: MechSheet) -> Blow:
    has_jumped = mech.moved.gait == "jumped"
    has_talons = _has_talons(mech, *mech.design.legs, needed=mech.edition.physical.talons_for_death_from_above)
    points = ceil(mech.design.tons * 3 / 10)
    return Blow(
        kind="death-from-above",
        name="death from above",
        modifiers=(),
        damage=points * 3 // 2 if has_talons else points,
        chart="punch",
        group=GROUP,
        against_skill=True,
        from_above=True,
        impossible="" if has_jumped or mobility.jumping_mp(mech) else "it cannot jump",
        warning=_fired_from(mech) or ("" if has_jumped or not mech.movement else "it did not jump"),
    )


def as_met(mech: MechSheet, attacker: ClassicUnit, blow: Blow) -> Blow:
    """The blow as it must be struck against this 'Mech."""
    if attacker.is_infantry:
        return _as_climbed(mech, blow)
    if held_by(mech, "dodge_maneuver") and not (mech.prone or mech.is_immobile):
        blow = structs.replace(blow, dodge=tuple(piloting.piloting_modifiers(mech)))
    if blow.from_above:
        return structs.replace(blow, damage=halved_up(blow.damage)) if mech.is_submerged else blow
    if not mech.prone:
        return blow
    is_from_a_mech = isinstance(attacker, MechSheet)
    cautions = {
        "a prone ’Mech cannot be charged or pushed": is_from_a_mech and blow.kind in ("charge", "push"),
        "its target is prone, and out of reach unless it lies a level higher": is_from_a_mech and blow.kind != "kick",
    }
    return physical.cautioned(blow, cautions)


def _as_climbed(mech: MechSheet, blow: Blow) -> Blow:
    if mech.design.structure_type == "industrial" and not blow.automatic:
        return structs.replace(blow, modifiers=(*blow.modifiers, CLIMBING_AN_INDUSTRIALMECH))
    return blow


def reel(table: Table, mech: MechSheet, blow: Blow) -> None:
    """An IndustrialMech that a 'Mech or a vehicle strikes makes a critical check, once in a turn."""
    is_climbed = blow.kind in ("leg-attack", "swarm-damage")
    if mech.design.structure_type == "industrial" and blow.damage and not is_climbed and not mech.jolted:
        mech.jolted = True
        criticals.call_for_check(table, mech, mech.locate(table, "front").location, blow.damage)


def follow_through(table: Table, mech: MechSheet, blow: Blow, target: ClassicUnit, landed: bool) -> None:
    physical.owe_rolls(mech, blow.plain_kind, target, landed)
    if blow.style == "two-handed":
        abilities.follow_two_handed_blow(table, mech, blow, landed)
    match blow.kind, landed:
        case "push", True:
            physical.force_back(table, mech, target)
        case "charge", True:
            spots = physical.collide(table, mech, target, mech.is_submerged, _shield_ahead(mech))
            spikes.gore(table, mech, target, spots)
        case "death-from-above", True:
            physical.force_back(table, mech, target)
            points = quirks.landing_damage(table, mech, mech.tons_over(5))
            _suffer(table, mech, points, "kick")
            quirks.check_legs(table, mech, mech.design.legs, points)
        case "death-from-above", False:
            due = RollDue("missed a death from above")
            modifiers = piloting.modifiers_for(mech, due)
            piloting.fall(table, mech, due.reason, modifiers, MISSED_DEATH_FROM_ABOVE_LEVELS, on_back=True)


def _suffer(table: Table, mech: MechSheet, points: int, chart: Chart) -> None:
    for group in in_groups(points):
        mech.take_hit(table, Hit(group, chart=chart, damage_type="physical"))
