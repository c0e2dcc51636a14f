from rules.core.documents import document_of
from rules.core.log import NoUnitEvent
from rules.core.order import Order
from rules.core.standings import note_standings
from rules.core.table import Table


class BattleWon(NoUnitEvent, tag="BattleWon"):
    wording = "The battle ends: {force} wins"

    force: str


class BattleDrawn(NoUnitEvent, tag="BattleDrawn"):
    wording = "The battle ends in a draw"


class FinishBattle(Order, kw_only=True, tag="finish_battle"):
    """The battle keeps a copy of the sheets as they stand, and the units go back to the roster with their damage."""

    winner: int | None = None  # a force; none for a draw

    def resolve(self, table: Table) -> None:
        battle, units = table.battle, table.fielded()
        table.log(BattleDrawn() if self.winner is None else BattleWon(table.force(self.winner).name))
        table.game.close_battle(table)
        battle.over, battle.winner = True, self.winner
        note_standings(table)
        battle.final_units = [document_of(unit) for unit in units]
        for force in {unit.force for unit in units}:
            wrecks = [unit.number for unit in units if unit.is_destroyed and unit.force != force]
            table.forces[force].fought[battle.number] = wrecks if force == self.winner else []
        for unit in units:
            unit.stand_down()
            unit.battle = None
