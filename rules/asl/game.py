from typing import Any

from rules.asl.shot import shots_in
from rules.core.edition import Edition
from rules.core.game import Game
from rules.core.table import Table

FIRER = 1  # the number of a shot log's only force


class Rulebook(Edition):
    key = "asl-rulebook"
    name = "ASL Rulebook"


class SquadLeader(Game):
    """A log of ordnance shots. It has no units and no turns."""

    key = "asl"
    name = "Advanced Squad Leader"
    editions = (Rulebook(),)

    def report(self, table: Table) -> dict[str, Any]:
        return {
            "shots": [
                {"outcome": shot.hit.outcome, "firepower": shot.firepower, "result": shot.result}
                for shot in shots_in(table.dice.log)
            ]
        }


ASL = SquadLeader()
