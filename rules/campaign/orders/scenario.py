"""A scenario that brings units with it."""

from rules.campaign.orders.muster import EnlistAll
from rules.core.documents import Document
from rules.core.scenario import PARTS, Part
from rules.core.table import Table
from rules.scenario.orders import SetScenario, mission_of


class SetUpScenario(SetScenario, kw_only=True, tag="set_up_scenario"):
    """With the units that it names, and any that were generated for it. Its view builds it, from the catalogue."""

    from_pages = False
    needs_roster = True  # for the names that are taken

    sheets: dict[Part, list[Document]] = {}

    def bring_units(self, table: Table) -> None:
        for part in PARTS:
            if sheets := self.sheets.get(part):
                EnlistAll(force=mission_of(table).force_of(part), sheets=sheets).resolve(table)
