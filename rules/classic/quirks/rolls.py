"""The rolls that quirks call for."""

from rules.classic.quirks.rows import QUIRKS, is_on, set_switch, tell
from rules.classic.quirks.state import RAMSHACKLE
from rules.classic.sheet import RecordSheet
from rules.core.table import Table

LINKAGE_BREAKS_ON = 10
COOLING_FAILS_ON = 10
NO_TROUBLE = 6  # as a ramshackle unit's roll


def linkage_breaks(table: Table, unit: RecordSheet, mount: int) -> bool:
    purpose = f"{QUIRKS['exposed_linkage'].name}, {unit.design.mounts[mount].item.name}"
    roll = table.dice.roll("quirk", purpose, target=LINKAGE_BREAKS_ON, about=(unit.number,))
    roll.effect = "a critical hit" if roll.succeeded else "it holds"
    return roll.succeeded


def shake_cooling(unit: RecordSheet) -> None:
    """After a fall, a physical hit or heavy damage."""
    if unit.has_quirk("flawed_cooling") and not is_on(unit, "flawed_cooling"):
        unit.quirk_state.cooling_shaken = True


def rolls_due(unit: RecordSheet) -> list[str]:
    if unit.is_destroyed or not unit.plays_quirks:
        return []
    due = {
        "a roll for its Ramshackle quirk": _is_yet_to_rattle(unit),
        f"its flawed cooling fails on {COOLING_FAILS_ON}+": unit.quirk_state.cooling_shaken,
    }
    return [phrase for phrase, is_due in due.items() if is_due]


def make_rolls_due(table: Table, unit: RecordSheet) -> None:
    if not rolls_due(unit):
        return
    if _is_yet_to_rattle(unit):
        _roll_ramshackle(table, unit)
    if unit.quirk_state.cooling_shaken:
        _roll_cooling(table, unit)


def waive_rolls_due(unit: RecordSheet) -> None:
    unit.quirk_state.cooling_shaken = False
    if _is_yet_to_rattle(unit):
        unit.quirk_state.ramshackle = NO_TROUBLE


def _is_yet_to_rattle(unit: RecordSheet) -> bool:
    return unit.has_quirk("ramshackle") and not unit.quirk_state.ramshackle


def _roll_ramshackle(table: Table, unit: RecordSheet) -> None:
    roll = table.dice.roll("quirk", QUIRKS["ramshackle"].name, 1, about=(unit.number,))
    unit.quirk_state.ramshackle = roll.total
    roll.effect = QUIRKS[RAMSHACKLE[roll.total]].name if roll.total in RAMSHACKLE else "no trouble"
    tell(table, unit, "ramshackle", f"has {roll.effect} in this battle")


def _roll_cooling(table: Table, unit: RecordSheet) -> None:
    unit.quirk_state.cooling_shaken = False
    roll = table.dice.roll("quirk", QUIRKS["flawed_cooling"].name, target=COOLING_FAILS_ON, about=(unit.number,))
    roll.effect = "it fails" if roll.succeeded else "it holds"
    if roll.succeeded:
        set_switch(unit, "flawed_cooling", True)
        tell(table, unit, "flawed_cooling", "builds 5 more heat in every turn from now on")
