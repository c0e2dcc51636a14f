"""The editions of Classic, a module each."""

from rules.classic.editions.total_warfare import TotalWarfare
from rules.core.ruleset import Ruleset
from rules.core.tags import index

EDITIONS = (TotalWarfare(),)

_BY_KEY = index(EDITIONS, lambda edition: edition.key)


def edition_of(rules: Ruleset) -> TotalWarfare:
    return _BY_KEY[rules.classic]
