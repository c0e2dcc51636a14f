from rules.classic.design import GAME
from rules.core.ruleset import Rule


class DesignQuirks(Rule):
    game = GAME
    key = "quirks"
    name = "Design quirks"
    summary = "The quirks on each sheet count: Tabletop applies those that it can, and reminds you of the others."
    credit = "BattleMech Manual and Campaign Operations"
    notes = ("Quirks change neither Battle Value nor prices.",)
    rulings = {"glancing_blow": "A hit on the number against a Narrow/Low Profile glances twice."}
