"""Systems that are likelier to fail the more turns running they are used: MASC, superchargers, radical heat sinks."""

from rules.classic.editions.total_warfare.strain import SAFE, Strained
from rules.classic.heat import CANNOT_BE_MET
from rules.classic.mech.sheet import MechSheet
from rules.core.log import UnitEvent
from rules.core.pilots.rerolls import on_trigger
from rules.core.table import Table

NAMES: dict[Strained, str] = {
    "masc": "MASC",
    "supercharger": "supercharger",
    "radical-heat-sink": "radical heat sink",
    "blue-shield": "Blue Shield",
    "emergency-coolant": "emergency coolant",
    "viral-jammer": "viral jammer",
}


class SystemFailed(UnitEvent, tag="SystemFailed"):
    tone = "bad"
    wording = "The {system} of {unit} fails"

    system: str


def roll_needed(mech: MechSheet, system: Strained) -> int:
    """The last number holds for any further step, such as one that was taken under another edition."""
    numbers = mech.edition.strain.avoid_failure[system]
    return numbers[min(mech.strain.get(system, 0), len(numbers) - 1)]


def holds(table: Table, mech: MechSheet, system: Strained, kind: str) -> bool:
    """Roll for one use. `kind` is the kind of roll, as a script lists it."""
    target = roll_needed(mech, system)
    if target == SAFE:
        return True
    if target < CANNOT_BE_MET:
        roll = table.dice.roll(kind, f"engage the {NAMES[system]}", target=target, about=(mech.number,))
        if not roll.succeeded and system != "radical-heat-sink":
            roll = on_trigger(table, mech, roll, "masc_fails")
        roll.effect = "it holds" if roll.succeeded else "it fails"
        if roll.succeeded:
            return True
    table.log(SystemFailed(mech.number, NAMES[system]))
    return False


def end_turn(mech: MechSheet) -> None:
    used: list[Strained] = [*mech.moved.boosters, *mech.risked]
    if mech.radical_sink_on:
        used.append("radical-heat-sink")
    for system, numbers in mech.edition.strain.avoid_failure.items():
        if system in used:
            change = 1
        elif system in mech.edition.strain.never_recover:
            change = 0
        elif system in mech.strained_last_turn:
            change = -mech.edition.strain.first_rest
        else:
            change = -1
        steps = min(mech.strain.pop(system, 0) + change, len(numbers) - 1)
        if steps > 0:
            mech.strain[system] = steps
    mech.strained_last_turn, mech.radical_sink_on, mech.risked = used, False, []
