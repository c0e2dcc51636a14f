"""The GM's changes to a unit's quirks, and the switches that some quirks have."""

from typing import Annotated

from msgspec import Meta

from rules.classic.design import GAME, MOST_QUIRKS, Quirk
from rules.classic.quirks.rows import QUIRKS, QuirkRow, set_switch, title_of
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.situation import Word
from rules.core.errors import Refused
from rules.core.log import UnitEvent
from rules.core.order import UnitOrder, Who
from rules.core.table import Table


class QuirkChanged(UnitEvent, tag="QuirkChanged"):
    wording = "{unit} {change} the quirk {quirk}"

    change: str
    quirk: str


class QuirkSwitched(UnitEvent, tag="QuirkSwitched"):
    wording = "{quirk} on {unit}, {label}: {answer}"

    quirk: str
    label: str
    answer: str


class SetQuirk(UnitOrder, kw_only=True, tag="set_quirk"):
    """Add a quirk to one unit or take one away. Its design is left as it is."""

    game = GAME
    who = Who.NOBODY_ELSE

    quirk: Word  # its key
    value: Word = ""
    mount: Annotated[int, Meta(ge=0, le=1000)] | None = None  # for a weapon's
    has: bool = True

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, ClassicUnit)
        quirk = Quirk(self.quirk.strip().lower(), self.value.strip(), self.mount)
        if self.has:
            self._check_new(unit, quirk)
        elif quirk not in unit.quirks:
            raise Refused(f"{unit.name} does not have that quirk.")
        table.log(QuirkChanged(unit.number, "gains" if self.has else "loses", title_of(unit, quirk)))
        unit.set_quirks([*unit.quirks, quirk] if self.has else [each for each in unit.quirks if each != quirk])
        if table.battle_number is not None:
            unit.fit_to(table.rules)

    def _check_new(self, unit: ClassicUnit, quirk: Quirk) -> None:
        row = QUIRKS.get(quirk.key)
        if row is None:
            raise Refused(f"There is no quirk called “{self.quirk}”.")
        if row.of_weapon and quirk.mount not in unit.design.weapons:
            raise Refused(f"Say which of its weapons has {row.name}.")
        if not row.of_weapon and quirk.mount is not None:
            raise Refused(f"{row.name} is a quirk of a whole unit.")
        if quirk in unit.quirks:
            raise Refused(f"{unit.name} already has {title_of(unit, quirk)}.")
        if len(unit.quirks) >= MOST_QUIRKS:
            raise Refused(f"A unit has at most {MOST_QUIRKS} quirks.")


class SwitchQuirk(UnitOrder, kw_only=True, tag="switch_quirk"):
    game = GAME

    quirk: Word  # its key
    on: bool = True

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, ClassicUnit)
        row = next((row for row in switches_of(unit) if row.key == self.quirk), None)
        if row is None:
            raise Refused(f"{unit.name} has no such quirk to set just now.")
        table.log(QuirkSwitched(unit.number, row.name, row.switch, "yes" if self.on else "no"))
        set_switch(unit, row.key, self.on)


def switches_of(unit: ClassicUnit) -> list[QuirkRow]:
    """The quirks that its player can set as things stand."""
    rows = (QUIRKS[quirk.key] for quirk in unit.quirks_in_play if quirk.key in QUIRKS)
    return [
        row for row in rows if row.switch and (unit.movement is None or row.switch_after in (None, unit.moved.gait))
    ]
