from rules.core.declared_fire import let_declarations_lapse
from rules.core.documents import document_of
from rules.core.log import Names, NoUnitEvent
from rules.core.order import Order
from rules.core.standings import note_standings
from rules.core.table import Table
from rules.core.teams import name_of


class BattleWon(NoUnitEvent, tag="BattleWon"):
    force: str
    forces: int = 1  # how many the name stands for

    def sentence(self, names: Names) -> str:
        return f"The battle ends: {self.force} {'wins' if self.forces == 1 else 'win'}"


class BattleDrawn(NoUnitEvent, tag="BattleDrawn"):
    wording = "The battle ends in a draw"


class FinishBattle(Order, kw_only=True, tag="finish_battle"):
    """The battle keeps a copy of the sheets as they stand, and the units go back to the roster with their damage."""

    winner: int | None = None  # a force, whose allies in the battle win with it; none for a draw

    def resolve(self, table: Table) -> None:
        battle, units = table.battle, table.fielded()
        forces = {unit.force for unit in units}
        if self.winner is not None:
            side = table.side_of(table.force(self.winner).number)
            battle.winners_allies = [force for force in side if force != self.winner and force in forces]
        battle.winner = self.winner
        winners = battle.winners
        table.log(BattleWon(name_of(table, winners), len(winners)) if winners else BattleDrawn())
        for unit in units:
            if unit.known_to_team:
                table.reveal(unit)
        let_declarations_lapse(table)
        table.game.close_battle(table)
        battle.over = True
        note_standings(table)
        battle.final_units = [document_of(unit) for unit in units]
        wrecks = [unit.number for unit in units if unit.is_destroyed and unit.force not in winners]
        for force in forces:
            table.forces[force].fought[battle.number] = list(wrecks) if force in winners else []
        for unit in units:
            unit.stand_down()
            unit.battle = None
