"""Every edition and house rule of Classic, for the tests that play under all of them."""

from rules.classic.editions import EDITIONS
from rules.core.ruleset import Rule

EDITION_KEYS = [edition.key for edition in EDITIONS]
HOUSE_RULES = [
    rule for rule in Rule.kinds() if rule.game != "alpha-strike" and rule.slot != "classic" and not rule.is_usual()
]


def choosing(rule):
    """The fields of a ruleset that put it in force."""
    own = {rule.slot: rule.key} if rule.slot else {rule.key: True}
    return own | (choosing(rule.option_of) if rule.option_of else {})
