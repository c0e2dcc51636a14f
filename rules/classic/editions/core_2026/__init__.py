"""The Core Rulebook of 2026, as its differences from Total Warfare. docs/editions.md lists them for players."""

from rules.classic.editions.core_2026.locations import CoreLocations
from rules.classic.editions.core_2026.order_of_play import CoreOrderOfPlay
from rules.classic.editions.total_warfare import TotalWarfare


class Core2026(TotalWarfare):
    key = "core-2026"
    name = "Core Rulebook (2026)"

    locations = CoreLocations()
    order_of_play = CoreOrderOfPlay()
