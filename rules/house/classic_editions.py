"""Classic's editions, as the rules page explains them to the GM."""

from rules.classic.design import GAME
from rules.classic.editions.core_2026 import Core2026
from rules.classic.editions.total_warfare import TotalWarfare
from rules.core.ruleset import Rule


class ClassicEditionRule(Rule):
    game = GAME
    topic = "Edition"
    slot = "classic"
    credit = "Catalyst Game Labs"


class PlayTotalWarfare(ClassicEditionRule):
    key = TotalWarfare.key
    name = TotalWarfare.name
    summary = "The earlier rules: an explosion does its full damage, and one critical hit wrecks any weapon."


class PlayCore2026(ClassicEditionRule):
    key = Core2026.key
    name = Core2026.name
    summary = "The current rules: explosions are capped, autocannons outlast a hit, and ’Mechs fall less often."


class InitiativeDie(Rule):
    game = GAME
    topic = "Edition"
    key = "initiative_die"
    option_of = PlayCore2026
    name = "Initiative Die"
    summary = "The side that loses initiative worst adds 1 to its later rolls, up to 6, until it wins."
    credit = "the Core Rulebook"
