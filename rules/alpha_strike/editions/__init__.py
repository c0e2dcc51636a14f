"""The editions of Alpha Strike, a module each."""

from rules.alpha_strike.editions.commanders_edition import CommandersEdition
from rules.alpha_strike.editions.first_edition import FirstEdition
from rules.core.ruleset import Ruleset
from rules.core.tags import index

COMMANDERS_EDITION = CommandersEdition()
EDITIONS = (COMMANDERS_EDITION, FirstEdition())

_BY_KEY = index(EDITIONS, lambda edition: edition.key)


def edition_of(rules: Ruleset) -> CommandersEdition:
    return _BY_KEY[rules.alpha_strike]
