"""How each game's pages hang together."""

from enum import Enum
from typing import NamedTuple

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.asl.game import ASL
from rules.classic.game import CLASSIC
from rules.core.game import Game


class Tab(Enum):
    """An address's name, a label and an icon."""

    UNITS = "units", "Units", "mech"
    TABLE = "dashboard", "Table", "table"
    LOG = "log", "Log", "log"
    MUSTER = "muster", "Muster", "plus"
    CAMPAIGN = "campaign", "Campaign", "flag"
    LEDGER = "ledger", "Ledger", "coins"
    PRINT = "print", "Print", "log"
    SAVED_FORCE = "saved_force", "To a game", "flag"
    SHOTS = "asl_log", "Shots", "target"
    BACK_TO_SHOTS = "enter", "Shots", "target"

    def __init__(self, page: str, label: str, icon: str) -> None:
        self.page = page
        self.label = label
        self.icon = icon


class GamePages(NamedTuple):
    """Pages are given by the names of their addresses."""

    unit_page: str | None = None  # of one unit; a game without one has no units, turns or campaigns
    force_page: str | None = None  # of a force's units together
    only_page: str | None = None  # where a battle always opens
    further_pages: tuple[tuple[str, str], ...] = ()  # of a battle, each with its label under More
    battle_tabs: tuple[Tab, ...] = (Tab.UNITS, Tab.TABLE, Tab.LOG, Tab.MUSTER)
    campaign_tabs: tuple[Tab, ...] = (Tab.CAMPAIGN, Tab.LEDGER, Tab.LOG, Tab.MUSTER)

    @property
    def has_units(self) -> bool:
        return self.unit_page is not None

    def for_a_saved_force(self) -> "GamePages":
        tabs = (Tab.MUSTER, Tab.PRINT, Tab.SAVED_FORCE)
        return self._replace(only_page=Tab.SAVED_FORCE.page, battle_tabs=tabs)


OPPONENT = "automatic", "Automatic opponent"

GAME_PAGES: dict[Game, GamePages] = {
    CLASSIC: GamePages(
        unit_page="sheet",
        further_pages=(
            OPPONENT,
            ("strikes", "Strikes"),
        ),
    ),
    ALPHA_STRIKE: GamePages(unit_page="card", force_page="cards", further_pages=(OPPONENT,)),
    ASL: GamePages(only_page="asl_log", battle_tabs=(Tab.SHOTS, Tab.LOG), campaign_tabs=(Tab.BACK_TO_SHOTS,)),
}
