"""What only the GM does: area damage, free dice, notes, and hiding units."""

from collections.abc import Set
from typing import Annotated

from msgspec import Meta

from rules.core.errors import Refused
from rules.core.log import Event, NoUnitEvent, UnitEvent, Weight, units_among
from rules.core.order import Order
from rules.core.table import Table
from rules.core.unit import Name, Unit

MOST_AREA_DAMAGE = 200
MOST_DAMAGE_AT_ONCE = 10_000  # over all the units, which keeps one order to a few thousand rolls
LONGEST_NOTE = 1000


class AreaStruck(Event, tag="AreaStruck"):
    wording = "{cause}: {points} damage to each unit caught"

    cause: str
    points: int
    unit: int | None = None  # set when only hidden units are caught, which hides the whole action with them
    caught: tuple[int, ...] = ()

    @property
    def units(self) -> tuple[int, ...]:
        return units_among(self.unit)

    def is_shown(self, hidden: Set[int]) -> bool:
        """It names nobody, so it is shown as long as any unit that was caught can be seen."""
        return any(unit not in hidden for unit in self.caught) if self.caught else super().is_shown(hidden)


class CaughtInArea(UnitEvent, tag="CaughtInArea"):
    weight = Weight.HEADING
    wording = "{unit} is caught"


class FreeDiceRolled(NoUnitEvent, tag="FreeDiceRolled"):
    wording = "{purpose}: {total} on {count}d{sides}"

    purpose: str
    count: int
    sides: int
    total: int = 0


class NoteAdded(NoUnitEvent, tag="NoteAdded"):
    wording = "Note: {text}"

    text: str


class UnitHidden(UnitEvent, tag="UnitHidden"):
    wording = "{unit} is hidden"


class UnitRevealed(UnitEvent, tag="UnitRevealed"):
    wording = "{unit} is revealed"


class FormerUnitRevealed(NoUnitEvent, tag="FormerUnitRevealed"):
    wording = "A unit that has since left its force is revealed"


class AreaDamage(Order, kw_only=True, tag="area_damage"):
    """Artillery, a collapsing building or the like. Each unit takes the points in full."""

    units: list[int] = []
    points: Annotated[int, Meta(ge=1, le=MOST_AREA_DAMAGE)]
    cause: Name = ""

    def resolve(self, table: Table) -> None:
        caught = [table.unit(number, Unit) for number in dict.fromkeys(self.units)]
        if not caught:
            raise Refused("Pick the units that are caught.")
        if len(caught) * self.points > MOST_DAMAGE_AT_ONCE:
            raise Refused(f"At most {MOST_DAMAGE_AT_ONCE:,} points in all can be dealt at once. Pick fewer units.")
        unseen = caught[0].number if all(unit.hidden for unit in caught) else None
        table.log(
            AreaStruck(self.cause.strip() or "Area damage", self.points, unseen, tuple(unit.number for unit in caught))
        )
        for unit in caught:
            table.log(CaughtInArea(unit.number))
            with table.dice.thrown_by(unit):
                table.game.deal_area_damage(table, unit, self.points)


class MaybeSecretOrder(Order, kw_only=True):
    secret: bool = False

    @property
    def is_secret(self) -> bool:
        return self.secret


class RollFreeDice(MaybeSecretOrder, kw_only=True, tag="roll_free_dice"):
    count: Annotated[int, Meta(ge=1, le=40)] = 2
    sides: Annotated[int, Meta(ge=2, le=100)] = 6
    purpose: Name = ""

    def resolve(self, table: Table) -> None:
        title = FreeDiceRolled(self.purpose.strip() or "The GM rolls", self.count, self.sides)
        table.log(title)
        title.total = table.dice.roll("free", title.purpose, self.count, self.sides, about=()).total


class AddNote(MaybeSecretOrder, kw_only=True, tag="add_note"):
    text: Annotated[str, Meta(max_length=LONGEST_NOTE)] = ""

    def resolve(self, table: Table) -> None:
        if not self.text.strip():
            raise Refused("Write the note first.")
        table.log(NoteAdded(self.text.strip()))


class SetHidden(Order, kw_only=True, tag="set_hidden"):
    """Once a battle is over, a unit can still be revealed, which puts it in the report and the log."""

    needs_roster = True
    outlasts_battle = True

    unit: int
    hidden: bool

    def resolve(self, table: Table) -> None:
        if table.battle_number is not None and table.battle.over:
            self._reveal_afterwards(table)
        elif self.hidden:
            table.log(UnitHidden(self.unit))
            unit = table.unit(self.unit, Unit)
            unit.hidden, unit.known_to_team = True, False
        else:
            table.log(UnitRevealed(self.unit))
            table.reveal(table.unit(self.unit, Unit))

    def _reveal_afterwards(self, table: Table) -> None:
        """The battle has a sheet of its own for the unit, which may have been sold since."""
        battle, unit = table.battle, table.units.get(self.unit)
        if self.hidden:
            raise Refused("This battle is over.")
        if not any(sheet["number"] == self.unit for sheet in battle.final_units):
            raise Refused("That unit was not in this battle.")
        table.log(UnitRevealed(self.unit) if unit else FormerUnitRevealed())
        if unit and unit.battle is None:  # in a later battle, it may be lying in wait again
            table.reveal(unit)
        shown = {"hidden": False, "name": unit.name} if unit else {"hidden": False}
        battle.final_units = [sheet | shown if sheet["number"] == self.unit else sheet for sheet in battle.final_units]
