"""Piloting skill rolls and falls."""

from collections.abc import Sequence

from rules.classic.arithmetic import counting
from rules.classic.design import CockpitType
from rules.classic.facts import on_piloting
from rules.classic.footing import RollDue
from rules.classic.heat import CANNOT_BE_MET
from rules.classic.hits import Hit, in_groups
from rules.classic.infantry.unit import swarmers_of
from rules.classic.mech import balance, criticals, stalling, warrior
from rules.classic.mech.sheet import MechSheet
from rules.classic.planet import weighted_fall
from rules.classic.quirks.rolls import shake_cooling
from rules.core.log import Advice, Modifier, UnitEvent, total_of
from rules.core.pilots.abilities import aptitude_of, held_by
from rules.core.pilots.rerolls import after_piloting
from rules.core.table import Table
from rules.core.unit import Mark

# Total Warfare, Piloting/Driving Skill Roll Table
COCKPIT_MODIFIER: dict[CockpitType, int] = {"small": 1, "torso": 1}
HEAD_SENSORS_LOST = 4  # with a torso cockpit
HARDENED_ARMOR = 1
INDUSTRIAL_TSM = 1
ENHANCED_LEGS = -2
HOPPER_FALLING = -2  # to avoid injury, as it loses a leg

SHUTDOWN = RollDue("shutdown")


class Fell(UnitEvent, tag="Fell"):
    tone = "bad"
    wording = "{unit} falls ({reason}) for {points} damage to its {side}, and lies facing {facing}"

    reason: str
    points: int
    side: str
    facing: str


class StayedUp(UnitEvent, tag="StayedUp"):
    tone = "good"
    wording = "{unit} keeps its feet ({reason})"

    reason: str


def piloting_modifiers(mech: MechSheet, at_least: Mark = Mark.IN_EFFECT, cause: str = "") -> list[Modifier]:
    """The skill, all that lasts from one roll to the next, and what its influences add for this cause."""
    design, legs, footing = mech.design, mech.edition.legs, balance.footing(mech, at_least)
    cockpit: CockpitType = "small" if design.small_console else design.cockpit
    lasting = counting(
        legs.gyro_modifier(footing),
        *legs.leg_modifiers(footing),
        Modifier(f"{cockpit} cockpit", COCKPIT_MODIFIER.get(cockpit, 0)),
        Modifier("head sensors lost", HEAD_SENSORS_LOST if has_lost_head_sensors(mech, at_least) else 0),
        Modifier("hardened armour", HARDENED_ARMOR if balance.has_hardened_legs(mech) else 0),
        Modifier("industrial TSM", INDUSTRIAL_TSM if design.myomer == "industrial-tsm" else 0),
        Modifier("actuator enhancement", ENHANCED_LEGS if balance.has_enhanced_legs(mech) else 0),
    )
    return [Modifier("piloting", mech.pilot.piloting), *lasting, *on_piloting(mech, cause).modifiers]


def has_lost_head_sensors(mech: MechSheet, at_least: Mark = Mark.IN_EFFECT) -> bool:
    """Those that a pilot in a torso cockpit sees by."""
    in_head = (index + 1 for code, index in mech.design.places_of("sensors") if code == "HD")
    return mech.design.cockpit == "torso" and all(mech.slot_mark("HD", number) >= at_least for number in in_head)


def rolls_due(mech: MechSheet) -> list[RollDue]:
    """A fall that is certain makes the rolls pointless."""
    if mech.is_destroyed or mech.prone:
        return []
    falls = [due for due in mech.piloting_due if due.falls]
    return [falls[0]] if falls else mech.piloting_due


def modifiers_for(mech: MechSheet, due: RollDue) -> list[Modifier]:
    """The working of a roll at the end of this phase, when all its damage counts."""
    rules, modifiers = mech.edition.piloting, piloting_modifiers(mech, Mark.MARKED, due.cause)
    if mech.damage_this_phase >= balance.HEAVY_DAMAGE:
        modifiers.append(balance.HEAVY_DAMAGE_TAKEN)
    if rules.shutdown and _is_shutting_down(mech):
        modifiers.append(Modifier(SHUTDOWN.reason, rules.shutdown))
    return modifiers + rules.modifiers_of(due, mech.piloting_due)


def describe(mech: MechSheet, due: RollDue) -> str:
    target = total_of(modifiers_for(mech, due))
    is_certain = due.falls or _is_hopeless(mech, target)
    return f"a fall ({due.reason})" if is_certain else f"piloting roll on {target}+ ({due.reason})"


def _is_shutting_down(mech: MechSheet) -> bool:
    return SHUTDOWN in mech.piloting_due


def _is_hopeless(mech: MechSheet, target: int) -> bool:
    """A pilot still has the controls in the phase that the reactor shuts down."""
    return target >= CANNOT_BE_MET or mech.is_unconscious or (mech.shut_down and not _is_shutting_down(mech))


def shut_down(mech: MechSheet) -> None:
    """By heat or on purpose."""
    if not mech.shut_down and mech.edition.piloting.shutdown is not None:
        mech.owe(SHUTDOWN)
    mech.shut_down = True


def make_rolls_due(table: Table, mech: MechSheet) -> None:
    """The first failure is a fall, and ends the rolls."""
    for due in rolls_due(mech):
        if not keep_footing(table, mech, due):
            break
    mech.piloting_due = []


def keep_footing(table: Table, mech: MechSheet, due: RollDue) -> bool:
    """Roll now, and fall on a failure."""
    modifiers = modifiers_for(mech, due)
    for reminder in on_piloting(mech, due.cause).reminders:
        table.log(Advice(reminder, about=(mech.number,)))
    if not due.falls and passes(table, mech, due.reason, modifiers):
        table.log(StayedUp(mech.number, due.reason))
        return True
    fall(table, mech, due.reason, modifiers)
    stalling.risk_stall(table, mech)
    return False


def passes(table: Table, mech: MechSheet, reason: str, modifiers: Sequence[Modifier]) -> bool:
    """No dice are thrown for a roll that cannot be made."""
    target = total_of(modifiers)
    if _is_hopeless(mech, target):
        return False
    roll = table.dice.roll(
        "piloting",
        f"piloting roll: {reason}",
        target=target,
        modifiers=modifiers,
        about=(mech.number,),
        aptitude=aptitude_of(mech, "piloting"),
    )
    roll = after_piloting(table, mech, roll)
    roll.effect = "passed" if roll.succeeded else "failed"
    return roll.succeeded


def fall_damage(mech: MechSheet, levels: int = 0) -> int:
    return weighted_fall(mech, mech.edition.falls.damage(mech.design.tons, levels, mech.depth))


def fall(
    table: Table, mech: MechSheet, reason: str, modifiers: Sequence[Modifier], levels: int = 0, on_back: bool = False
) -> None:
    """`modifiers` are those of the roll that failed. The fall's own damage calls for no further roll."""
    falls = mech.edition.falls
    damage_before = mech.damage_this_phase if table.battle.phased else 0
    row = falls.sides.index("rear")
    if not on_back:
        roll = table.dice.roll("facing", falls.side_roll, 1, about=(mech.number,))
        row = roll.total - 1
        roll.effect = f"lands on its {falls.sides[row]}"
    side, facing = falls.sides[row], falls.facings[row]
    cannot_brace = falls.always_hurts_if_immobile and mech.is_immobile
    mech.prone, mech.twist = True, ""
    points = fall_damage(mech, levels)
    table.log(Fell(mech.number, reason, points, side, facing))
    for group in in_groups(points):
        mech.take_hit(table, Hit(group, side=side, damage_type="fall"))
    if mech.design.structure_type == "industrial":
        criticals.call_for_check(table, mech, mech.locate(table, side).location, points, levels)
    working = falls.injury_modifiers(mech.pilot.piloting, modifiers, levels)
    hopper = held_by(mech, "hopper")
    if hopper and any(due.reason.endswith(hopper.name) for due in mech.piloting_due):
        working = [*working, Modifier(hopper.name, HOPPER_FALLING)]
    if warrior.is_aboard_alive(mech) and (cannot_brace or not passes(table, mech, falls.injury_roll, working)):
        warrior.injure(table, mech, 1, "the fall")
    mech.piloting_due, mech.damage_this_phase = [], damage_before
    shake_cooling(mech)
    _throw_off_swarm(table, mech)


def _throw_off_swarm(table: Table, mech: MechSheet) -> None:
    for swarmer in swarmers_of(table, mech):
        swarmer.fall_off(table, into_water=mech.depth > 0)
    if mech.fire_state.swarmed_off_sheet:
        mech.fire_state.swarmed_off_sheet = False
        harm = "drown unless they can swim" if mech.depth else "take one hit of 2d6"
        table.log(Advice(f"The infantry swarming {mech.name} are thrown off, and {harm}.", about=(mech.number,)))
