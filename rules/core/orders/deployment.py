"""Hidden deployment: a unit that its own team sees and plays, and that the enemy knows nothing of."""

from collections.abc import Container

from rules.core.conduct import key_of
from rules.core.errors import Refused
from rules.core.log import UnitEvent
from rules.core.order import UnitOrder
from rules.core.orders.referee import UnitRevealed
from rules.core.seats import Place, place_of
from rules.core.table import Table
from rules.core.unit import Unit


class HiddenFromEnemy(UnitEvent, tag="HiddenFromEnemy"):
    wording = "{unit} is hidden from the enemy"


class DeployHidden(UnitOrder, kw_only=True, tag="deploy_hidden"):
    """It lasts until the unit attacks or is revealed, or the battle ends. The GM can give it to any unit."""

    hidden: bool = True

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, Unit)
        if unit.battle != table.battle.number:
            raise Refused(f"{unit.name} is not in this battle.")
        if self.hidden:
            table.log(HiddenFromEnemy(self.unit))
            hide_from_enemy(table, unit)
        else:
            table.log(UnitRevealed(self.unit))
            table.reveal(unit)


def hide_from_enemy(table: Table, unit: Unit) -> None:
    unit.hidden = unit.known_to_team = True
    table.battle.ambushers[key_of(place_of(table, unit))] = True


def take_newcomers(table: Table, place: Place, apart_from: Container[int]) -> None:
    """A player runs the units that their order has brought into their force, and sees any that came hidden."""
    for number, unit in table.units.opened.items():
        if number not in table.units.stored and number not in apart_from and unit.force == place.force:
            unit.seat = place.seat
            if unit.hidden and unit.battle is not None:
                hide_from_enemy(table, unit)
