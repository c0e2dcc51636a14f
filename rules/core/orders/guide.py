from rules.core.log import NoUnitEvent
from rules.core.order import Order
from rules.core.table import Table


class GuideStopped(NoUnitEvent, tag="GuideStopped"):
    wording = "The battle goes on without prompts"


class StopGuide(Order, tag="stop_guide"):
    def resolve(self, table: Table) -> None:
        table.log(GuideStopped())
        table.battle.guided = False
