from rules.core.log import NoUnitEvent
from rules.core.order import ForceOrder
from rules.core.table import Table


class RealDiceChosen(NoUnitEvent, tag="RealDiceChosen"):
    wording = "{force} now throws real dice"

    force: str


class AppDiceChosen(NoUnitEvent, tag="AppDiceChosen"):
    wording = "The app now rolls for {force}"

    force: str


class ChooseDice(ForceOrder, kw_only=True, tag="choose_dice"):
    real: bool = False

    def resolve(self, table: Table) -> None:
        force = table.force(self.force)
        force.real_dice = self.real
        table.log(RealDiceChosen(force.name) if self.real else AppDiceChosen(force.name))
