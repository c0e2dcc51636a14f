"""Alpha Strike's editions and options. Its resolvers read them from the ruleset; these explain them to the GM."""

from rules.alpha_strike.design import GAME
from rules.alpha_strike.editions.commanders_edition import CommandersEdition
from rules.alpha_strike.editions.first_edition import FirstEdition
from rules.core.ruleset import Rule

COMMANDERS_EDITION = "Alpha Strike: Commander’s Edition"


class AlphaStrikeRule(Rule):
    game = GAME
    topic = "Options"
    credit = COMMANDERS_EDITION


class EditionRule(AlphaStrikeRule):
    topic = "Edition"
    slot = "alpha_strike"


class PlayCommandersEdition(EditionRule):
    key = CommandersEdition.key
    name = CommandersEdition.name
    summary = "The current rules: how a unit moved this turn changes both its attacks and those on it."


class PlayFirstEdition(EditionRule):
    key = FirstEdition.key
    name = FirstEdition.name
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
