"""Saying what a unit stands in."""

from rules.core.log import UnitEvent
from rules.core.order import UnitOrder
from rules.core.phase import Phase
from rules.core.position import Woods
from rules.core.table import Table
from rules.core.unit import Unit


class TerrainEntered(UnitEvent, tag="TerrainEntered"):
    wording = "{unit} is in {terrain}"

    terrain: str


class EnterWoods(UnitOrder, kw_only=True, tag="enter_woods"):
    """Given before the turn's move or after it, this holds for every attack on the unit until its next move."""

    woods: Woods

    def resolve(self, table: Table) -> None:
        unit, battle = table.unit(self.unit, Unit), table.battle
        table.log(TerrainEntered(unit.number, unit.woods_called(self.woods)))
        is_deploying = battle.phased and battle.phase is Phase.INITIATIVE
        has_moved_freely = not battle.phased and unit.position.recorded_until == battle.turn
        unit.position.woods = self.woods
        unit.position.woods_turn = 0 if is_deploying or has_moved_freely else battle.turn
