from rules.classic.salvo import FireRule, Salvo
from rules.core.log import Roll
from rules.house import TACTICAL_OPERATIONS


class GlancingBlow(FireRule):
    key = "glancing_blow"
    name = "Glancing Blow"
    summary = (
        "Rolling exactly the target number halves the damage, or takes 4 from the cluster roll, "
        "and takes 2 from critical checks."
    )
    credit = TACTICAL_OPERATIONS

    reads_margin = True

    def on_hit(self, salvo: Salvo, margin: int, roll: Roll) -> Salvo:
        if margin:
            return salvo
        roll.effect = "glancing blow"
        return salvo.glancing("glancing blow")
