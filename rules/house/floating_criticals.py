from rules.classic.design import GAME
from rules.core.ruleset import Rule
from rules.house import TACTICAL_OPERATIONS


class FloatingCriticals(Rule):
    game = GAME
    key = "floating_criticals"
    name = "Floating criticals"
    summary = "A hit location of 2 on a ’Mech is rolled again, and the damage and its critical check both go there."
    credit = TACTICAL_OPERATIONS
    topic = "Critical hits"
