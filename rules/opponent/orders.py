"""Giving units to the app, and answering for them."""

from rules.core.automatic import is_automatic
from rules.core.conduct import APP_SEAT, awaited_seats, key_of
from rules.core.errors import Refused
from rules.core.log import Names, NoUnitEvent, SeveralUnitsEvent
from rules.core.order import ForceOrder, Order, UnitOrder, Who
from rules.core.orders.terrain import EnterWoods
from rules.core.phase import Phase
from rules.core.table import Table
from rules.core.unit import Unit
from rules.scenario.orders import Leave, SetLoad


class GivenToApp(SeveralUnitsEvent, tag="GivenToApp"):
    name: str
    on: bool = True

    def sentence(self, names: Names) -> str:
        return f"The app runs {self.name}" if self.on else f"{self.name} is taken back from the app"


class NoBlowsStruck(NoUnitEvent, tag="NoBlowsStruck"):
    wording = "The app’s units have nobody else in reach"


class GiveToApp(ForceOrder, kw_only=True, tag="give_to_app"):
    """One unit of the force, or with none, all that it has and will have."""

    unit: int | None = None
    on: bool = True

    def resolve(self, table: Table) -> None:
        force = table.force(self.force)
        if self.unit is None:
            table.log(GivenToApp(force.name, self.on, about=()))
            force.automatic = self.on
            for unit in table.fielded(force.number):
                if not unit.hidden:
                    unit.automatic = None
            return
        unit = table.unit(self.unit, Unit)
        if unit.force != force.number:
            raise Refused(f"{unit.name} is not in {force.name}.")
        table.log(GivenToApp(unit.name, self.on, about=(unit.number,)))
        unit.automatic = None if self.on == force.automatic else self.on


class NobodyInReach(Order, tag="nobody_in_reach"):
    """The app's units have finished the Physical Attack Phase."""

    who = Who.ANY_PLAYER

    def resolve(self, table: Table) -> None:
        if table.battle.phase is not Phase.PHYSICAL_ATTACK:
            raise Refused(f"This is the {table.phase_name} Phase.")
        table.log(NoBlowsStruck())
        for place in awaited_seats(table):
            if place.seat == APP_SEAT:
                table.battle.done[key_of(place)] = True


def is_open_to_all(table: Table, unit: Unit) -> bool:
    """Any player can answer for one of the app's units, or overrule it."""
    return table.battle_number is not None and is_automatic(table, unit) and not unit.hidden


def is_anyones_to_give(order: Order, table: Table) -> bool:
    """An order of play, for such a unit. Its crew, its worth and its force stay its owner's."""
    if not isinstance(order, UnitOrder) or not is_open_to_all(table, table.unit(order.unit, Unit)):
        return False
    is_of_a_game = order.game is not None and not order.outlasts_battle and not order.needs_roster
    return (is_of_a_game or isinstance(order, EnterWoods | Leave | SetLoad)) and not order.needs_gm(table)
