"""The MechWarrior: wounds, consciousness and ejection."""

from rules.classic.arithmetic import counting
from rules.classic.mech.sheet import MechSheet
from rules.core.influences import bearing
from rules.core.log import Modifier, Roll, UnitEvent, total_of
from rules.core.pilots.abilities import aptitude_of
from rules.core.pilots.rerolls import on_trigger
from rules.core.table import Table

FATAL_HITS = 6

# Tactical Operations, Pilot Ejection Modifiers Table
EJECTING_PRONE = 5
EJECTING_UNCONSCIOUS = 3
EJECTING_AUTOMATICALLY = 1
FAILURE_TO_A_HIT = 2  # points by which the roll to land fails


class PilotInjured(UnitEvent, tag="PilotInjured"):
    tone = "warning"
    wording = "The pilot of {unit} is hurt by {cause}: {total} of 6 hits"

    cause: str
    total: int


class PilotKilled(UnitEvent, tag="PilotKilled"):
    tone = "bad"
    wording = "The pilot of {unit} is killed"


class KnockedOut(UnitEvent, tag="KnockedOut"):
    tone = "bad"
    wording = "The pilot of {unit} is knocked out"


class WokeUp(UnitEvent, tag="WokeUp"):
    tone = "good"
    wording = "The pilot of {unit} comes round"


class Ejected(UnitEvent, tag="Ejected"):
    tone = "warning"
    wording = "The pilot of {unit} ejects"


def is_aboard_alive(mech: MechSheet) -> bool:
    return not mech.ejected and mech.pilot.hits < FATAL_HITS


def injure(table: Table, mech: MechSheet, hits: int, cause: str) -> None:
    if hits and is_aboard_alive(mech):
        _wound(table, mech, hits, cause)


def _wound(table: Table, mech: MechSheet, hits: int, cause: str) -> None:
    mech.pilot.hits = min(FATAL_HITS, mech.pilot.hits + hits)
    mech.wounds_due += hits
    table.log(PilotInjured(mech.number, cause, mech.pilot.hits))
    if mech.pilot.hits == FATAL_HITS:
        _die(table, mech)


def kill(table: Table, mech: MechSheet) -> None:
    if is_aboard_alive(mech):
        mech.hits_before_death, mech.pilot.hits = mech.pilot.hits, FATAL_HITS
        _die(table, mech)


def _die(table: Table, mech: MechSheet) -> None:
    table.log(PilotKilled(mech.number))
    table.destroy(mech, "pilot killed")


def consciousness_rolls_due(mech: MechSheet) -> list[int]:
    """The target numbers, for the hits taken since the last were made."""
    if mech.is_destroyed or mech.is_unconscious:
        return []
    return mech.edition.consciousness.rolls(mech.pilot.hits, mech.wounds_due)


def working_to_stay_awake(mech: MechSheet, target: int) -> tuple[int, tuple[Modifier, ...]]:
    """The table's number as influences leave it, and its working if they have changed it."""
    easing = bearing(mech.influences, "consciousness").modifiers
    return target + total_of(easing), (Modifier("pilot hits", target), *easing) if easing else ()


def _consciousness_roll(table: Table, mech: MechSheet, purpose: str, target: int) -> Roll:
    needs, working = working_to_stay_awake(mech, target)
    return table.dice.roll("consciousness", purpose, target=needs, modifiers=working, about=(mech.number,))


def roll_consciousness(table: Table, mech: MechSheet) -> None:
    targets, mech.wounds_due = consciousness_rolls_due(mech), 0
    for target in targets:
        roll = _consciousness_roll(table, mech, "stay conscious", target)
        if not roll.succeeded:
            roll = on_trigger(table, mech, roll, "ko")
        roll.effect = "stays conscious" if roll.succeeded else "knocked out"
        if not roll.succeeded:
            mech.unconscious_since = table.battle.turn
            table.log(KnockedOut(mech.number))
            return


def try_to_wake(table: Table, mech: MechSheet) -> None:
    """In each End Phase, from the turn after the pilot was knocked out."""
    if mech.unconscious_since in (None, table.battle.turn):
        return
    if target := mech.edition.consciousness.numbers.get(mech.pilot.hits):
        roll = _consciousness_roll(table, mech, "wake up", target)
        roll.effect = "wakes" if roll.succeeded else "still unconscious"
        if not roll.succeeded:
            return
    mech.unconscious_since = None
    table.log(WokeUp(mech.number))


def why_cannot_eject(mech: MechSheet) -> str:
    if mech.has_quirk("no_eject"):
        return f"{mech.name} has the No Ejection System quirk."
    if mech.design.cockpit == "torso":
        return "A torso-mounted cockpit has no ejection seat."
    if mech.design.structure_type == "industrial" and not mech.has("ejection-seat"):
        return f"{mech.name} has no working ejection seat."
    return "" if is_aboard_alive(mech) else f"{mech.name} has no living pilot aboard."


def eject(table: Table, mech: MechSheet, automatic: bool = False) -> None:
    """The 'Mech is out of the battle. A pilot who fails a piloting roll lands badly, and may be hurt."""
    mech.ejected = True
    table.log(Ejected(mech.number))
    table.destroy(mech, "pilot ejected")
    modifiers = [
        Modifier("piloting", mech.pilot.piloting),
        *counting(
            Modifier("prone", EJECTING_PRONE if mech.prone else 0),
            Modifier("unconscious", EJECTING_UNCONSCIOUS if mech.is_unconscious else 0),
            Modifier("automatic ejection", EJECTING_AUTOMATICALLY if automatic else 0),
            Modifier("head structure lost", mech.design.structure["HD"] - mech.locations["HD"].structure),
        ),
    ]
    with table.dice.thrown_by(mech):
        roll = table.dice.roll(
            "piloting",
            "land after ejecting",
            target=total_of(modifiers),
            modifiers=modifiers,
            about=(mech.number,),
            aptitude=aptitude_of(mech, "piloting"),
        )
        if not roll.succeeded:
            roll = on_trigger(table, mech, roll, "eject_fails")
    roll.effect = "lands safely" if roll.succeeded else "lands badly"
    hits = (total_of(modifiers) - roll.total) // FAILURE_TO_A_HIT
    if not roll.succeeded and mech.has_quirk("difficult_eject"):
        _wound(table, mech, hits + 1, "a bad landing (Difficult Ejection)")
    elif hits > 0:
        _wound(table, mech, hits, "a bad landing")
