from rules.core.declared_fire import DeclarationLapsed, close_declarations, outstanding
from rules.core.errors import Refused
from rules.core.log import Names, NoUnitEvent
from rules.core.order import Order
from rules.core.table import Table
from rules.core.unit import Unit


class DeclaredFireSwitched(NoUnitEvent, tag="DeclaredFireSwitched"):
    on: bool

    def sentence(self, names: Names) -> str:
        return "All fire is declared before any is rolled" if self.on else "Each attack is rolled as it is made"


class SetDeclaredFire(Order, tag="set_declared_fire"):
    on: bool

    def resolve(self, table: Table) -> None:
        if outstanding(table) and not self.on:
            raise Refused("Resolve the fire that has been declared first.")
        table.log(DeclaredFireSwitched(self.on))
        table.battle.declared_fire = self.on


class CloseDeclarations(Order, tag="close_declarations"):
    """The app gives it once every seat is done."""

    from_pages = False

    def resolve(self, table: Table) -> None:
        close_declarations(table)


class DropDeclaration(Order, kw_only=True, tag="drop_declaration"):
    """The app gives it for a unit's next declared attack, when that has become impossible."""

    from_pages = False

    unit: int
    reason: str

    def resolve(self, table: Table) -> None:
        table.log(DeclarationLapsed(self.unit, self.reason))
        del table.unit(self.unit, Unit).declared[:1]
