from rules.core.log import NoUnitEvent
from rules.core.order import Order
from rules.core.planet.state import FAIR, Condition, Conditions
from rules.core.table import Table


class ConditionsSet(NoUnitEvent, tag="ConditionsSet"):
    wording = "Conditions: {effects}"

    effects: str


class SetConditions(Order, kw_only=True, tag="set_conditions"):
    """They take the place of those in force."""

    conditions: Conditions = FAIR

    def resolve(self, table: Table) -> None:
        table.battle.conditions = self.conditions
        table.log(ConditionsSet(", ".join(each.name for each in table.conditions_in_force()) or "nothing that counts"))


def conditions_on_force(table: Table, force: int) -> tuple[Condition, ...]:
    return table.conditions_in_force()
