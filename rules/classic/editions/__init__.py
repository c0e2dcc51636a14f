"""The editions of Classic. `total_warfare` holds the figures and procedures, and any other states its differences."""

from rules.classic.editions.core_2026 import Core2026
from rules.classic.editions.total_warfare import TotalWarfare
from rules.core.ruleset import Ruleset
from rules.core.tags import index

EDITIONS = (TotalWarfare(), Core2026())

BY_KEY = index(EDITIONS, lambda edition: edition.key)


def edition_of(rules: Ruleset) -> TotalWarfare:
    return BY_KEY[rules.classic]
