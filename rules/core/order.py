"""An order is one change in play. Pages and scripts send the same ones."""

from enum import Enum, auto
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from rules.core.automatic import Reasoned, is_automatic
from rules.core.errors import Refused
from rules.core.formations.settling import are_in_play, keep_bonuses, note_hit
from rules.core.table import Table
from rules.core.unit import Unit


class Who(Enum):
    """Who may give an order, beside the GM."""

    NOBODY_ELSE = auto()
    OWNER = auto()
    ANY_PLAYER = auto()


class Order(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True, tag_field="order"):
    """An order is given by the tag that its class spells out, once it is in its package's `lists`.

    Bound every number and text with `Meta`: the fields are filled straight from forms and scripts.
    """

    game: ClassVar[str | None] = None  # the key of its game, or None for every game
    who: ClassVar[Who] = Who.NOBODY_ELSE
    from_pages: ClassVar[bool] = True  # False when it carries data that only the server may supply
    needs_roster: ClassVar[bool] = False  # also load the units that are not in this battle
    outlasts_battle: ClassVar[bool] = False  # it can still be given in a battle that is over
    unit_fields: ClassVar[tuple[str, ...]] = ("unit", "target", "spotter")  # a script gives these by name

    @property
    def is_secret(self) -> bool:
        """Only the GM may know that it was given."""
        return False

    @property
    def other_battles(self) -> tuple[int, ...]:
        """Those that it reads, beside any that it is given in."""
        return ()

    def owner(self, table: Table) -> int | None:
        """The force that the order is given for. Its player throws the dice."""
        return None

    def needs_gm(self, table: Table) -> bool:
        """Whether this one is for the GM alone, though a player may give others of its kind."""
        return False

    def resolve(self, table: Table) -> None:
        """Log a title, then change the table. After `Refused`, whatever was changed is thrown away."""
        raise NotImplementedError

    def carry_out(self, table: Table) -> None:
        if table.dice.unit is None:
            table.dice.force = self.owner(table)
        self.resolve(table)
        if table.battle_number is not None:
            table.game.after_order(table)
            keep_bonuses(table)


class ForceOrder(Order, kw_only=True):
    who = Who.OWNER

    force: int

    def owner(self, table: Table) -> int:
        return table.force(self.force).number


class UnitOrder(Order, kw_only=True):
    who = Who.OWNER

    unit: int
    why: Annotated[str, Meta(max_length=400)] = ""  # the app's reasons, for a unit that it runs; they name no other

    def owner(self, table: Table) -> int:
        return table.unit(self.unit, Unit).force

    def carry_out(self, table: Table) -> None:
        unit, after_title = table.unit(self.unit, Unit), len(table.dice.log) + 1
        with table.dice.thrown_by(unit):
            super().carry_out(table)
        if self.why and is_automatic(table, unit):
            title = table.dice.log[after_title - 1]
            table.dice.log.insert(after_title, Reasoned(self.why, about=title.units))


class AttackOrder(UnitOrder, kw_only=True):
    """An attack gives a hidden attacker away, and earns it whatever it kills."""

    fires_weapons: ClassVar[bool] = True

    target: int

    def carry_out(self, table: Table) -> None:
        attacker, target = table.unit(self.unit, Unit), table.as_declared.units.get(self.target)
        if target and target.marks.away:
            raise Refused(f"{target.name} {target.why_out}.")
        table.attacker = attacker
        table.reveal(table.attacker)
        before = table.units[self.target].copy() if are_in_play(table) and self.target in table.units else None
        try:
            super().carry_out(table)
            if before:
                note_hit(table, table.attacker, before, self.fires_weapons)
        finally:
            table.attacker = None
