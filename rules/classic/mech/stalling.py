"""A combustion engine, which a failed piloting roll can stall. A stalled 'Mech counts as shut down."""

from rules.classic.mech.sheet import MechSheet
from rules.core.log import UnitEvent
from rules.core.pilots.abilities import aptitude_of
from rules.core.pilots.rerolls import after_piloting
from rules.core.table import Table


class Stalled(UnitEvent, tag="Stalled"):
    tone = "bad"
    wording = "The engine of {unit} stalls"


def risk_stall(table: Table, mech: MechSheet) -> None:
    is_running = mech.design.engine == "ice" and not (mech.shut_down or mech.is_destroyed)
    if is_running and not _passes(table, mech, "keep the engine running"):
        mech.shut_down, mech.stalled_since = True, table.battle.turn
        table.log(Stalled(mech.number))


def clear_stall(table: Table, mech: MechSheet) -> bool:
    """One attempt in each End Phase, from the turn after it stalled. Returns whether the engine caught."""
    if mech.stalled_since in (None, table.battle.turn) or not _passes(table, mech, "start the stalled engine"):
        return False
    mech.stalled_since = None
    return True


def _passes(table: Table, mech: MechSheet, purpose: str) -> bool:
    """Against the piloting skill, with no modifiers."""
    if mech.is_unconscious:
        return False
    roll = table.dice.roll(
        "piloting", purpose, target=mech.pilot.piloting, about=(mech.number,), aptitude=aptitude_of(mech, "piloting")
    )
    roll = after_piloting(table, mech, roll)
    roll.effect = "passed" if roll.succeeded else "failed"
    return roll.succeeded
