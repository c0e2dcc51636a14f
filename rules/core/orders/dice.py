from rules.core.log import Event
from rules.core.order import ForceOrder
from rules.core.table import Table


class RealDiceChosen(Event):
    wording = "{force} now throws real dice"

    force: str


class AppDiceChosen(Event):
    wording = "The app now rolls for {force}"

    force: str


class ChooseDice(ForceOrder, kw_only=True):
    real: bool = False

    def resolve(self, table: Table) -> None:
        force = table.force(self.force)
        force.real_dice = self.real
        table.log(RealDiceChosen(force.name) if self.real else AppDiceChosen(force.name))
