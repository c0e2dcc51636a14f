from rules.classic.salvo import FireRule, Salvo
from rules.core.log import Roll
from rules.house import TACTICAL_OPERATIONS

MARGIN_A_STEP = 3


class DirectBlow(FireRule):
    key = "direct_blow"
    name = "Direct Blow"
    summary = "Every full 3 over the target number adds 1 damage, or 2 to the cluster roll, and 1 to critical checks."
    credit = TACTICAL_OPERATIONS

    reads_margin = True

    def on_hit(self, salvo: Salvo, margin: int, roll: Roll) -> Salvo:
        steps = margin // MARGIN_A_STEP
        if not steps:
            return salvo
        roll.effect = "direct blow"
        salvo = salvo.but(critical_modifier=salvo.critical_modifier + steps, class_steps=steps)
        if salvo.scatters or salvo.size > 1:
            return salvo.with_cluster_modifier("direct blow", 2 * steps)
        return salvo.but(damage=min(salvo.damage + steps, 2 * salvo.damage))
