"""Alpha Strike's editions and options. Its resolvers read them from the ruleset; these explain them to the GM."""

from rules.core.ruleset import Rule

COMMANDERS_EDITION = "Alpha Strike: Commander’s Edition"


class AlphaStrikeRule(Rule):
    game = "alpha-strike"
    topic = "Options"
    credit = COMMANDERS_EDITION


class Edition(AlphaStrikeRule):
    topic = "Edition"
    slot = "alpha_strike"


class CommandersEdition(Edition):
    key = "commanders-edition"
    name = "Commander’s Edition"
    summary = "The current rules: how a unit moved this turn changes both its attacks and those on it."


class FirstEdition(Edition):
    key = "first-edition"
    name = "First edition"
    summary = (
        "The original rules: a target’s modifier comes from the movement that it has, and terrain counts for more."
    )
    credit = "Alpha Strike"


class MultipleAttackRolls(AlphaStrikeRule):
    key = "multiple_attack_rolls"
    name = "Multiple attack rolls"
    summary = "A weapon attack rolls to hit once for each point of damage, and each hit does 1."
    rulings = {"variable_damage": "Each point already has its own roll, so variable damage is not used."}


class VariableDamage(AlphaStrikeRule):
    key = "variable_damage"
    name = "Variable damage"
    summary = "After a hit, a die for each point of damage says whether it counts; a hit does at least 1."


class ForcedWithdrawal(AlphaStrikeRule):
    key = "forced_withdrawal"
    name = "Forced withdrawal"
    summary = "A crippled unit is flagged, and must head for its home edge each turn."
