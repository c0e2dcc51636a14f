from rules.classic.cluster import ClusterRule
from rules.classic.salvo import Salvo
from rules.core.dice import Dice
from rules.core.log import Modifier, Names, Roll, SeveralUnitsEvent, Weight
from rules.core.wording import signed
from rules.house import CLUSTER_TABLE_ARTICLE

FIXED_ROLL = 8


class ClusterRollTaken(SeveralUnitsEvent, tag="ClusterRollTaken"):
    weight = Weight.DETAIL

    modifiers: tuple[Modifier, ...] = ()

    def sentence(self, names: Names) -> str:
        added = "".join(f", {signed(value)} for {reason}" for reason, value in self.modifiers)
        return f"The cluster roll counts as {FIXED_ROLL}{added}"


class NoClusterRoll(ClusterRule):
    key = "fixed"
    name = "No cluster roll"
    summary = "Every cluster roll counts as an 8, plus its modifiers, so nothing is thrown."
    credit = CLUSTER_TABLE_ARTICLE

    row_name = "Modified roll"
    usual_row = FIXED_ROLL

    def roll_cluster(self, dice: Dice, salvo: Salvo, lead: int | None) -> tuple[int, Roll | None]:
        dice.log.append(ClusterRollTaken(salvo.cluster_modifiers, about=dice.parties))
        return FIXED_ROLL, None
