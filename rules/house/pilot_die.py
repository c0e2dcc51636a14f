from rules.classic.cluster import ClusterRule
from rules.classic.design import GAME
from rules.classic.salvo import Salvo
from rules.core.dice import Dice
from rules.core.log import Modifier, Roll
from rules.core.ruleset import Rule
from rules.house import CLUSTER_TABLE_ARTICLE


class PilotDie(ClusterRule):
    key = "pilot-die"
    name = "Pilot and cluster dice"
    summary = (
        "Throw three dice at once: the red pilot die plus the white weapon die to hit, and the same pilot die plus "
        "the blue cluster die for the cluster roll."
    )
    credit = CLUSTER_TABLE_ARTICLE

    one_handful = True
    dice_colors = ("red", "white")
    lead_name = "pilot die"

    def open_volley(self, dice: Dice) -> int | None:
        if not self.rules.shared_pilot_die:
            return None
        roll = dice.roll("to_hit", "pilot die for the whole volley", 1, colors=("red",), about=dice.parties)
        roll.effect = "shared"
        return roll.total

    def roll_cluster(self, dice: Dice, salvo: Salvo, lead: int | None) -> tuple[int, Roll | None]:
        if lead is None:  # the to-hit roll was made outside the app
            return super().roll_cluster(dice, salvo, lead)
        added = (Modifier(self.lead_name, lead), *salvo.cluster_modifiers)
        roll = dice.roll(
            "cluster", f"{salvo.name} cluster die", 1, modifiers=added, colors=("spare",), about=dice.parties
        )
        return lead + roll.total, roll


class SharedPilotDie(Rule):
    game = GAME
    key = "shared_pilot_die"
    name = "Shared pilot die"
    summary = "One pilot die serves every weapon in the volley, so good and bad luck come all at once."
    credit = CLUSTER_TABLE_ARTICLE
    option_of = PilotDie
