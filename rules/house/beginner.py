from rules.alpha_strike.design import GAME as ALPHA_STRIKE
from rules.classic.design import GAME
from rules.core.ruleset import Rule


class BeginnersMode(Rule):
    game = GAME
    other_games = (ALPHA_STRIKE,)
    key = "beginner"
    name = "Beginner’s mode"
    summary = "No unit builds heat, and damage calls for no critical hits."
    credit = "Tabletop"
    notes = ("A critical hit that is marked by hand still counts.",)
