from typing import Any

from rules.asl.shot import shots_in
from rules.core.table import Game, Table

FIRER = 1  # the number of a shot log's only force


class SquadLeader(Game):
    """A log of ordnance shots. It has no units and no turns."""

    key = "asl"
    name = "Advanced Squad Leader"

    def report(self, table: Table) -> dict[str, Any]:
        return {
            "shots": [
                {"outcome": shot.hit.outcome, "firepower": shot.firepower, "result": shot.result}
                for shot in shots_in(table.dice.log)
            ]
        }
