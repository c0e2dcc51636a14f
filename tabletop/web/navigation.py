from typing import NamedTuple

from tabletop.web.visit import Visit


class Tab(NamedTuple):
    name: str
    label: str
    icon: str


BATTLE_TABS = (
    Tab("units", "Units", "mech"),
    Tab("dashboard", "Table", "table"),
    Tab("log", "Log", "log"),
    Tab("muster", "Muster", "plus"),
)
CAMPAIGN_TABS = (
    Tab("campaign", "Campaign", "flag"),
    Tab("ledger", "Ledger", "coins"),
    Tab("log", "Log", "log"),
    Tab("muster", "Muster", "plus"),
)
ASL_TABS = (Tab("asl_log", "Shots", "target"), Tab("log", "Log", "log"))


def tabs(visit: Visit) -> list[Tab]:
    if visit.campaign.game == "asl":
        return [Tab("enter", "Shots", "target")] if visit.battle is None else list(ASL_TABS)
    listed = CAMPAIGN_TABS if visit.battle is None else BATTLE_TABS
    return [tab for tab in listed if tab.name != "muster" or visit.is_open]


template_globals = [tabs]
