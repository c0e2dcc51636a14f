"""What each quirk is called, and what it adds to the numbers."""

from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from rules.classic.design import Quirk
from rules.classic.movement import Gait
from rules.classic.quirks.state import COWL
from rules.classic.sheet import RecordSheet
from rules.core.influences import Clause, Influence, bearing, read_influences
from rules.core.log import UnitEvent
from rules.core.table import Table
from rules.core.unit import Unit

IN_PLAY, NOT_IN_PLAY = "Quirks", "Quirks, not in play"
UNKNOWN = "Tabletop does not know this quirk. Apply it by hand."


class QuirkRow(Influence, frozen=True, kw_only=True):
    of_weapon: bool = False  # its clauses are given the weapon's mount
    switch: str = ""  # the label of something that its player sets
    is_a_choice: bool = False  # the switch is, and so it is on the Move screen too
    starts_on: bool = False
    switch_after: Gait | None = None  # the switch is for one turn, in which the unit moves so
    while_on: tuple[Clause, ...] = ()
    while_off: tuple[Clause, ...] = ()


QUIRKS = read_influences(Path(__file__).with_name("quirks.toml"), IN_PLAY, QuirkRow)


class QuirkActed(UnitEvent, tag="QuirkActed"):
    wording = "{quirk}: {unit} {act}"

    quirk: str
    act: str


def tell(table: Table, unit: Unit, key: str, act: str) -> None:
    table.log(QuirkActed(unit.number, QUIRKS[key].name, act))


def row_of(quirk: Quirk) -> QuirkRow:
    if quirk.key in QUIRKS:
        return QUIRKS[quirk.key]
    of_weapon = quirk.mount is not None
    reminder = Clause(on="attack", when=("mount:{}",), remind=UNKNOWN)
    return QuirkRow(
        key=quirk.key,
        kind=IN_PLAY,
        name=quirk.key.replace("_", " ").capitalize(),
        text=UNKNOWN,
        by_hand=True,
        of_weapon=of_weapon,
        clauses=(reminder if of_weapon else Clause(on="Movement", remind=UNKNOWN),),
    )


def detail_of(unit: RecordSheet, quirk: Quirk) -> str:
    """Its weapon, or its value."""
    if quirk.mount is None:
        return quirk.value
    mount = unit.design.mounts[quirk.mount]
    return f"{mount.item.name}, {mount.location}"


def title_of(unit: RecordSheet, quirk: Quirk) -> str:
    name, detail = row_of(quirk).name, detail_of(unit, quirk)
    return f"{name} ({detail})" if detail else name


def is_on(unit: RecordSheet, key: str) -> bool:
    """Of a quirk that has a switch."""
    return QUIRKS[key].starts_on != (key in unit.quirk_state.flipped)


def set_switch(unit: RecordSheet, key: str, on: bool) -> None:
    if on == QUIRKS[key].starts_on:
        unit.quirk_state.flipped.discard(key)
    else:
        unit.quirk_state.flipped.add(key)


def lasting_switches(unit: RecordSheet) -> set[str]:
    """Those that stay flipped when the turn ends."""
    return {key for key in unit.quirk_state.flipped if key in QUIRKS and not QUIRKS[key].switch_after}


def is_short_of_speed(unit: RecordSheet) -> bool:
    return unit.has_quirk("poor_performance") and not is_on(unit, "poor_performance")


def asked_of_a_hit(unit: RecordSheet, *facts: str) -> tuple[tuple[str, str], ...]:
    """What its quirks need to know of a hit whose roll was made outside the app."""
    quirks = [_in_play(unit, quirk) for quirk in unit.quirks_in_play]
    return bearing(quirks, "attacked", lambda: {"side:front", *facts}).questions


def quirks_on(table: Table, unit: Unit) -> list[Influence]:
    """A source of influences. Without the rule they are shown, and do nothing."""
    if not isinstance(unit, RecordSheet):
        return []
    if not unit.plays_quirks:
        return [_only_shown(quirk, detail_of(unit, quirk)) for quirk in unit.quirks]
    return [_in_play(unit, quirk) for quirk in unit.quirks_in_play]


@lru_cache(maxsize=2048)
def _only_shown(quirk: Quirk, detail: str) -> Influence:
    return replace(row_of(quirk), kind=NOT_IN_PLAY, detail=detail, by_hand=False, clauses=())


def _in_play(unit: RecordSheet, quirk: Quirk) -> Influence:
    state = unit.quirk_state
    if quirk.key == "cowl":
        left = COWL - state.cowl_lost
        return replace(QUIRKS["cowl"], detail=f"{left} left", clauses=QUIRKS["cowl"].clauses if left > 0 else ())
    return _played(quirk, detail_of(unit, quirk), quirk.key in state.flipped)


@lru_cache(maxsize=2048)
def _played(quirk: Quirk, detail: str, is_flipped: bool) -> Influence:
    """A weapon's quirk whose weapon was not found is left to the players."""
    row = row_of(quirk)
    switched = row.while_on if row.starts_on != is_flipped else row.while_off
    is_astray = row.of_weapon and quirk.mount is None
    played = replace(row, clauses=row.clauses + switched, by_hand=row.by_hand or is_astray)
    return played.choosing(str(quirk.mount), detail)
