"""What a player tells the app of a pilot's abilities during a battle."""

from typing import Annotated

from msgspec import Meta

from rules.core.errors import Refused
from rules.core.log import SeveralUnitsEvent, UnitEvent
from rules.core.order import UnitOrder
from rules.core.pilots.abilities import held_by
from rules.core.pilots.state import AbilityText
from rules.core.pilots.uses import counted, name_of, spend, uses_left
from rules.core.table import Table
from rules.core.unit import Unit

MOST_QUARRY = 12


class UsesMarked(UnitEvent, tag="UsesMarked"):
    wording = "{unit} is marked with {left} left of {ability}"

    ability: str
    left: int


class QuarryChosen(SeveralUnitsEvent, tag="QuarryChosen", kw_only=True):
    wording = "{unit}, a Blood Stalker, hunts {quarry}"

    unit: int
    quarry: str


class MarkUses(UnitOrder, kw_only=True, tag="mark_uses"):
    """For a use that was spent on a roll that the app did not see, or that is given back."""

    ability: AbilityText  # its key, or "edge" or "edge_tokens"; for one that is granted, "key/source"
    left: Annotated[int, Meta(ge=0, le=100)]

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, Unit)
        held = next((held for held in counted(table, unit) if held.account == self.ability), None)
        if held is None or unit.battle is None:
            raise Refused(f"{unit.name} has no such uses to mark.")
        spend(unit, held, uses_left(table, unit, held) - self.left)
        table.log(UsesMarked(unit.number, name_of(held), uses_left(table, unit, held)))


class ChooseQuarry(UnitOrder, kw_only=True, tag="choose_quarry"):
    """A Blood Stalker's. It is one enemy, unless a formation lets it name all of another."""

    unit_fields = ("unit", "quarry")

    quarry: Annotated[list[int], Meta(max_length=MOST_QUARRY)] = []

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, Unit)
        if not held_by(unit, "blood_stalker") or unit.battle is None:
            raise Refused(f"{unit.name} is no Blood Stalker in a battle.")
        hunted = [table.unit(number, Unit) for number in dict.fromkeys(self.quarry)]
        if any(other.hidden or not table.are_enemies(unit.force, other.force) for other in hunted):
            raise Refused("A quarry must be an enemy that is in sight.")
        unit.uses.quarry = [other.number for other in hunted]
        names = ", ".join(other.name for other in hunted) or "nobody"
        table.log(QuarryChosen(unit=unit.number, quarry=names, about=(unit.number, *unit.uses.quarry)))
