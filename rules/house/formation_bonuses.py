from rules.alpha_strike.design import GAME as ALPHA_STRIKE
from rules.classic.design import GAME as CLASSIC
from rules.core.ruleset import Rule


class FormationBonuses(Rule):
    game = CLASSIC
    other_games = (ALPHA_STRIKE,)
    key = "formation_bonuses"
    name = "Formation bonuses"
    topic = "Formations"
    summary = (
        "A lance or star that qualifies for its type has that type’s bonus, until fewer than three units are left."
    )
    credit = "Campaign Operations, and Alpha Strike: Commander’s Edition"
