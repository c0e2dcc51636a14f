"""Piloting skill rolls and falls."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from rules.classic.arithmetic import counting
from rules.classic.design import CockpitType, Config
from rules.classic.heat import CANNOT_BE_MET
from rules.classic.hits import SIDE_AFTER_FALL, Hit, in_groups
from rules.classic.mech import criticals, warrior
from rules.core.log import Modifier, UnitEvent, total_of
from rules.core.table import Table
from rules.core.unit import Mark

if TYPE_CHECKING:
    from rules.classic.mech.unit import Mech

# Total Warfare, Piloting/Driving Skill Roll Table
HEAVY_DAMAGE = 20
HEAVY_DAMAGE_TAKEN = Modifier("20 or more damage", 1)
SHUTDOWN = Modifier("shutdown", 3)
ACTUATOR_MODIFIER = {"hip": 2, "upper leg": 1, "lower leg": 1, "foot": 1}
GYRO_MODIFIER = {1: 3, 2: 6}
GYRO_DESTROYED_AT = 2
HEAVY_DUTY_FIRST_HIT = 1
LEG_DESTROYED = 5
ALL_LEGS_BONUS: dict[Config, int] = {"quad": -2, "tripod": -1}
COCKPIT_MODIFIER: dict[CockpitType, int] = {"small": 1, "torso": 1}
HEAD_SENSORS_LOST = 4  # with a torso cockpit
HARDENED_ARMOR = 1
INDUSTRIAL_TSM = 1
ENHANCED_LEGS = -2

# Total Warfare, Facing After a Fall Table: by 1d6
FACING_AFTER_FALL = (
    "the same way",
    "one hexside to the right",
    "two hexsides to the right",
    "the opposite way",
    "two hexsides to the left",
    "one hexside to the left",
)


class RollDue(Struct, frozen=True, omit_defaults=True):
    reason: str
    modifier: int = 0
    falls: bool = False  # no roll can prevent it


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


def gyro_damage(mech: Mech, at_least: Mark = Mark.IN_EFFECT) -> int:
    """0, 1 for damaged or 2 for destroyed. A heavy-duty gyro takes one hit more to reach each."""
    hits = mech.hits_on("gyro", at_least) - (mech.design.gyro == "heavy-duty")
    return max(0, min(GYRO_DESTROYED_AT, hits))


def legs_lost(mech: Mech, at_least: Mark = Mark.IN_EFFECT) -> int:
    return sum(is_lost(mech, leg, at_least) for leg in mech.design.legs)


def is_lost(mech: Mech, code: str, at_least: Mark = Mark.IN_EFFECT) -> bool:
    return mech.locations[code].lost >= at_least


def legs_short(mech: Mech, at_least: Mark = Mark.IN_EFFECT) -> int:
    """Lost legs as a biped would count them: a quad has one to spare."""
    return max(0, legs_lost(mech, at_least) - (mech.design.config == "quad"))


def leg_hits(mech: Mech, at_least: Mark = Mark.IN_EFFECT) -> list[str]:
    """The damaged actuators that count, in the order they were hit. A hip replaces earlier hits in its leg."""
    counted: list[tuple[int, str]] = []
    for leg in mech.design.legs:
        if is_lost(mech, leg, at_least):
            continue
        slots = mech.design.slots[leg]
        hits = [(hit.order, slots[n - 1].system) for n, hit in mech.locations[leg].slots.items() if hit.hit >= at_least]
        since = max((order for order, system in hits if system == "hip"), default=0)
        counted += [(order, system) for order, system in hits if system in ACTUATOR_MODIFIER and order >= since]
    return [system for _, system in sorted(counted)]


def has_enhanced_legs(mech: Mech) -> bool:
    enhanced = {mech.design.mounts[mount].location for mount in mech.working("aes")}
    return enhanced.issuperset(mech.design.legs)


def piloting_modifiers(mech: Mech, at_least: Mark = Mark.IN_EFFECT) -> list[Modifier]:
    """The skill, and all that lasts from one roll to the next."""
    design, gyro = mech.design, gyro_damage(mech, at_least)
    gyro_modifier = GYRO_MODIFIER.get(gyro, HEAVY_DUTY_FIRST_HIT if mech.hits_on("gyro", at_least) else 0)
    lasting = counting(
        Modifier("gyro destroyed" if gyro == GYRO_DESTROYED_AT else "gyro hit", gyro_modifier),
        Modifier("leg destroyed", legs_short(mech, at_least) * LEG_DESTROYED),
        *(Modifier(f"{system} hit", ACTUATOR_MODIFIER[system]) for system in leg_hits(mech, at_least)),
        Modifier(design.config, 0 if legs_lost(mech, at_least) else ALL_LEGS_BONUS.get(design.config, 0)),
        Modifier(f"{design.cockpit} cockpit", COCKPIT_MODIFIER.get(design.cockpit, 0)),
        Modifier("head sensors lost", _is_blind(mech, at_least) * HEAD_SENSORS_LOST),
        Modifier("hardened armour", has_hardened_legs(mech) * HARDENED_ARMOR),
        Modifier("industrial TSM", (design.myomer == "industrial-tsm") * INDUSTRIAL_TSM),
        Modifier("actuator enhancement", has_enhanced_legs(mech) * ENHANCED_LEGS),
    )
    return [Modifier("piloting", mech.pilot.piloting), *lasting]


def _is_blind(mech: Mech, at_least: Mark) -> bool:
    in_head = (index + 1 for code, index in mech.design.places_of("sensors") if code == "HD")
    return mech.design.cockpit == "torso" and all(mech.slot_mark("HD", number) >= at_least for number in in_head)


def has_hardened_legs(mech: Mech) -> bool:
    return any(mech.design.armor_type_at(leg) == "hardened" for leg in mech.design.legs)


def count_damage(mech: Mech, points: int) -> None:
    before = mech.damage_this_phase
    mech.damage_this_phase = before + points
    if before < HEAVY_DAMAGE <= before + points:
        mech.owe_piloting_roll(HEAVY_DAMAGE_TAKEN.reason)


def gyro_hit(mech: Mech) -> None:
    damage = gyro_damage(mech, Mark.MARKED)
    if damage == GYRO_DESTROYED_AT:
        owe_fall(mech, "gyro destroyed")
    elif damage:
        mech.owe_piloting_roll("gyro hit")


def owe_fall(mech: Mech, reason: str) -> None:
    if not mech.prone:
        mech.piloting_due.append(RollDue(reason, falls=True))


def rolls_due(mech: Mech) -> list[RollDue]:
    """A fall that is certain makes the rolls pointless."""
    if mech.is_destroyed or mech.prone:
        return []
    return [due for due in mech.piloting_due if due.falls][:1] or mech.piloting_due


def modifiers_for(mech: Mech, due: RollDue) -> list[Modifier]:
    """The working of a roll at the end of this phase, when all its damage counts."""
    heavy_damage = [HEAVY_DAMAGE_TAKEN] if mech.damage_this_phase >= HEAVY_DAMAGE else []
    shutdown = [SHUTDOWN] if _is_shutting_down(mech) else []
    own = counting(Modifier(due.reason, due.modifier))
    return [*piloting_modifiers(mech, Mark.MARKED), *heavy_damage, *shutdown, *own]


def describe(mech: Mech, due: RollDue) -> str:
    target = total_of(modifiers_for(mech, due))
    is_certain = due.falls or _is_hopeless(mech, target)
    return f"a fall ({due.reason})" if is_certain else f"piloting roll on {target}+ ({due.reason})"


def _is_shutting_down(mech: Mech) -> bool:
    return RollDue(SHUTDOWN.reason) in mech.piloting_due


def _is_hopeless(mech: Mech, target: int) -> bool:
    """A pilot still has the controls in the phase that the reactor shuts down."""
    return target >= CANNOT_BE_MET or mech.is_unconscious or (mech.shut_down and not _is_shutting_down(mech))


def make_rolls_due(table: Table, mech: Mech) -> None:
    """The first failure is a fall, and ends the rolls."""
    for due in rolls_due(mech):
        if not keep_footing(table, mech, due):
            break
    mech.piloting_due = []


def keep_footing(table: Table, mech: Mech, due: RollDue) -> bool:
    """Roll now, and fall on a failure."""
    modifiers = modifiers_for(mech, due)
    if not due.falls and passes(table, mech, due.reason, modifiers):
        table.log(StayedUp(mech.number, due.reason))
        return True
    fall(table, mech, due.reason, modifiers)
    return False


def passes(table: Table, mech: Mech, reason: str, modifiers: Sequence[Modifier]) -> bool:
    """No dice are thrown for a roll that cannot be made."""
    target = total_of(modifiers)
    if _is_hopeless(mech, target):
        return False
    roll = table.dice.roll(
        "piloting", f"piloting roll: {reason}", target=target, modifiers=modifiers, about=(mech.number,)
    )
    roll.effect = "passed" if roll.succeeded else "failed"
    return roll.succeeded


def fall_damage(mech: Mech, levels: int = 0) -> int:
    points = mech.tons_over(10) * (levels + 1)
    return points // 2 if mech.depth else points


def fall(
    table: Table, mech: Mech, reason: str, modifiers: Sequence[Modifier], levels: int = 0, on_back: bool = False
) -> None:
    """`modifiers` are those of the roll that failed, and carry over to the pilot's roll against injury."""
    row = SIDE_AFTER_FALL.index("rear")
    if not on_back:
        roll = table.dice.roll("facing", "facing after the fall", 1, about=(mech.number,))
        row = roll.total - 1
        roll.effect = f"lands on its {SIDE_AFTER_FALL[row]}"
    side, facing = SIDE_AFTER_FALL[row], FACING_AFTER_FALL[row]
    mech.prone, mech.twist = True, ""
    points = fall_damage(mech, levels)
    table.log(Fell(mech.number, reason, points, side, facing))
    for group in in_groups(points):
        mech.take_hit(table, Hit(group, side=side, damage_type="physical"))
    if mech.design.structure_type == "industrial":
        criticals.call_for_check(table, mech, mech.locate(table, side).location, points)
    height = counting(Modifier("levels fallen", max(0, levels - 1)))
    if warrior.is_aboard_alive(mech) and not passes(table, mech, "avoid injury in the fall", [*modifiers, *height]):
        warrior.injure(table, mech, 1, "the fall")
    mech.piloting_due, mech.damage_this_phase = [], 0
