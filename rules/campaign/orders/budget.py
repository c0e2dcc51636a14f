"""A battle's budget, and the forces that are generated to meet it."""

from typing import Annotated

from msgspec import Meta

from rules.campaign.orders.muster import EnlistAll, is_ambush
from rules.campaign.orders.roster import Limit
from rules.core.errors import Refused
from rules.core.formations.groups import join
from rules.core.log import NoUnitEvent
from rules.core.order import Order
from rules.core.table import Table
from rules.core.unit import Name, Unit


class BudgetSet(NoUnitEvent, tag="BudgetSet"):
    wording = "The budget is {points:,} {points_name}"

    points: int
    points_name: str


class BudgetLifted(NoUnitEvent, tag="BudgetLifted"):
    wording = "There is no budget"


class ForceGenerated(NoUnitEvent, tag="ForceGenerated"):
    wording = "Units are generated for {force}"

    force: str


class SetBudget(Order, kw_only=True, tag="set_budget"):
    """What each force may be worth, after skill. It is advice: a force can go over it."""

    budget: Limit = 0  # for none

    def resolve(self, table: Table) -> None:
        table.log(BudgetSet(self.budget, table.game.points_name) if self.budget else BudgetLifted())
        table.battle.points_limit = self.budget or None


class EnlistGenerated(EnlistAll, kw_only=True, tag="enlist_generated"):
    """The force remembers whose it is, and a battle with no budget takes this one. An ambush changes neither."""

    beside: int  # how many units it had in plain sight when these were chosen to go with them
    faction: Name
    year: Annotated[int, Meta(ge=1, le=9999)]
    name: Name = ""  # the force's new one
    budget: Limit = 0
    joining: dict[int, Name] = {}  # its units that have no formation, each with the one of the newcomers that it joins

    def needs_gm(self, table: Table) -> bool:
        return bool(self.budget) or super().needs_gm(table)

    def announce(self, table: Table, units: list[Unit]) -> None:
        force = table.force(self.force)
        if sum(not unit.hidden and not unit.retired for unit in table.fielded(self.force)) != self.beside:
            raise Refused(f"{force.name} has changed since these units were drawn. Look again.")
        if is_ambush(units):
            return
        for unit in table.fielded(self.force):
            if unit.number in self.joining and not unit.group and not unit.hidden:
                join(unit, self.joining[unit.number], units)
        force.name, force.faction, force.year = self.name or force.name, self.faction, self.year
        if self.budget and not table.battle.points_limit:
            table.battle.points_limit = self.budget
        table.log(ForceGenerated(force.name))
