from rules.classic.cluster import ClusterRule
from rules.classic.salvo import Landing, Salvo
from rules.core.dice import Dice
from rules.core.log import total_of
from rules.core.wording import signed
from rules.house import CLUSTER_TABLE_ARTICLE


class MarginOfSuccess(ClusterRule):
    key = "margin"
    name = "Margin of success"
    summary = (
        "The to-hit roll alone decides: half the salvo lands on the target number, and a tenth more or less for "
        "each point over or under, so a miss by up to 4 still lands some."
    )
    credit = CLUSTER_TABLE_ARTICLE
    rulings = {
        "glancing_blow": "Glancing Blow skips cluster weapons, and applies to all others.",
        "direct_blow": "Direct Blow skips cluster weapons, and applies to all others.",
    }

    rolls_to_hit_first = False
    rows = range(-4, 6)
    row_name = "Margin"
    usual_row = 0

    def scatter(self, dice: Dice, salvo: Salvo, lead: int | None) -> Landing:
        roll = self.roll_to_hit(dice, salvo, lead)
        natural, added = roll.total + (lead or 0), total_of(salvo.cluster_modifiers)
        margin = roll.margin + added
        hits = self.hits(salvo.size, margin)
        reasons = "".join(f", with {signed(value)} for {reason}" for reason, value in salvo.cluster_modifiers)
        roll.effect = f"margin {signed(margin)}{reasons}: {hits} of {salvo.size} hit"
        return salvo.landing(hits, natural)

    def hits(self, size: int, row: int) -> int:
        tenths = min(max(row + 5, 0), 10)
        return (size * tenths + 5) // 10
