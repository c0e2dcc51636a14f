from typing import Annotated

from msgspec import Meta

from rules.core.log import NoUnitEvent
from rules.core.order import Order
from rules.core.table import Table

MOST_TEAMS = 50


class TeamJoined(NoUnitEvent, tag="TeamJoined"):
    wording = "{force} joins team {team}"

    force: str
    team: int


class TeamLeft(NoUnitEvent, tag="TeamLeft"):
    wording = "{force} fights on its own"

    force: str


class SetTeam(Order, kw_only=True, tag="set_team"):
    """Team 0 is none."""

    force: int
    team: Annotated[int, Meta(ge=0, le=MOST_TEAMS)] = 0

    def resolve(self, table: Table) -> None:
        force = table.force(self.force)
        force.team = self.team
        table.log(TeamJoined(force.name, self.team) if self.team else TeamLeft(force.name))
