"""The sheet of a building or a convoy."""

from rules.classic.objective import Objective
from tabletop.web.classic.panels.open_sheet import OpenSheet
from tabletop.web.classic.panels.parts import Readout


class OpenObjectiveSheet(OpenSheet[Objective]):
    hint = "To mark damage yourself, pick an amount and tap the outline. Its pips are its hit points."
    structure_name = "Hit points"

    @property
    def may_attack(self) -> bool:
        return False

    def readouts(self) -> list[Readout]:
        return [Readout("Hit points", str(self.unit.hit_points))]
