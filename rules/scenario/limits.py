"""What each side may bring. Like any budget, it is advice."""

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.core.game import Game
from rules.core.mission import parts_in
from rules.core.scenario import Brief
from rules.core.table import Table


def limit_of(brief: Brief, game: Game) -> int:
    """In the game's own points, after skill. 0 for none."""
    return brief.pv if game is ALPHA_STRIKE else brief.bv


def force_limit(table: Table, force: int) -> int:
    """Allies share their side's limit equally."""
    mission, parts = table.battle.mission, parts_in(table, table.battle)
    if mission is None or force not in parts:
        return 0
    allies = list(parts.values()).count(parts[force])
    return limit_of(mission.scenario.brief(parts[force]), table.game) // allies
