"""Systems that are likelier to fail the more turns running they are used: MASC, superchargers, radical heat sinks."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from rules.classic.heat import CANNOT_BE_MET
from rules.classic.movement import Booster
from rules.core.log import UnitEvent
from rules.core.table import Table

if TYPE_CHECKING:
    from rules.classic.mech.unit import Mech

Strained = Booster | Literal["radical-heat-sink"]

NAMES: dict[Strained, str] = {"masc": "MASC", "supercharger": "supercharger", "radical-heat-sink": "radical heat sink"}

# Total Warfare and Interstellar Operations: the roll that avoids failure, on consecutive turns
AVOID_FAILURE: dict[Strained, tuple[int, ...]] = {
    "masc": (3, 5, 7, 11, CANNOT_BE_MET),
    "supercharger": (3, 5, 7, 11, CANNOT_BE_MET),
    "radical-heat-sink": (3, 5, 7, 10, 11, CANNOT_BE_MET),
}


class SystemFailed(UnitEvent, tag="SystemFailed"):
    tone = "bad"
    wording = "The {system} of {unit} fails"

    system: str


def roll_needed(mech: Mech, system: Strained) -> int:
    return AVOID_FAILURE[system][mech.strain.get(system, 0)]


def holds(table: Table, mech: Mech, system: Strained, kind: str) -> bool:
    """Roll for one use. `kind` is the kind of roll, as a script lists it."""
    if (target := roll_needed(mech, system)) < CANNOT_BE_MET:
        roll = table.dice.roll(kind, f"engage the {NAMES[system]}", target=target, about=(mech.number,))
        roll.effect = "it holds" if roll.succeeded else "it fails"
        if roll.succeeded:
            return True
    table.log(SystemFailed(mech.number, NAMES[system]))
    return False


def end_turn(mech: Mech) -> None:
    """A turn's rest leaves the next roll one step easier than the last one made."""
    used: list[Strained] = [*mech.moved.boosters]
    if mech.radical_sink_on:
        used.append("radical-heat-sink")
    for system, numbers in AVOID_FAILURE.items():
        change = 1 if system in used else -2 if system in mech.strained_last_turn else -1
        steps = min(mech.strain.pop(system, 0) + change, len(numbers) - 1)
        if steps > 0:
            mech.strain[system] = steps
    mech.strained_last_turn, mech.radical_sink_on = used, False
