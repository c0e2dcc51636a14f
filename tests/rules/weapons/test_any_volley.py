"""Whatever the units, the rules and the situation, the form, the resolver and real dice agree."""

from random import Random

import pytest

from rules.classic.cluster import ClusterRule
from rules.classic.orders.fire import Fire
from rules.classic.weapons.form import plan_attack
from rules.classic.weapons.situation import Choice, Situation
from rules.core.dice import AnswerNeeded, AskingDice, Dice, answer
from rules.core.log import Roll
from rules.core.ruleset import Rule, Ruleset
from rules.registry import skirmish
from tabletop.catalog.starter import starter

DESIGNS = "Atlas AS7-D", "Bane 3", "Timber Wolf Prime", "Hunchback HBK-4P", "Atlas C 2", "Ice Ferret E"


def any_rules(random):
    switches = {rule.key: random.random() < 0.5 for rule in Rule.kinds() if not rule.slot}
    switches["beginner"] = False  # which has no heat to forecast
    cluster = random.choice(ClusterRule.kinds()).key
    return Ruleset(cluster=cluster, criticals=random.choice(["standard", "d20"]), **switches)


def any_volley(seed, designs):
    """A table, the order that its attack form would send, and that form's plan."""
    random = Random(seed)
    table = skirmish("classic", random.choice(designs), random.choice(designs), rules=any_rules(random))
    side = random.choice(["front", "left", "right", "rear"])
    reach = max((weapon.ranges[-1] for weapon in table.units[1].design.weapons.values()), default=0)
    situation = Situation(range=random.randint(1, min(reach or 1, 12)), side=side, cover=random.random() < 0.2)
    order = Fire(unit=1, target=2, situation=situation)
    choices = [
        Choice(mount=offer.mount, ammo=random.choice(offer.loads).key, mode=random.choice([*offer.modes, ""]))
        for offer in plan_attack(order.attack(table)).offers
        if offer.loads
    ]
    plan = plan_attack(order.attack(table), choices)
    ticked = {offer.mount for offer in plan.offers if offer.ticked}
    order.weapons = [choice for choice in choices if choice.mount in ticked]
    return table, order, plan


@pytest.mark.parametrize("seed", range(20))
def test_real_dice_showing_the_same_faces_give_the_same_sheets(seed):
    designs = [starter(name) for name in DESIGNS]
    rolled, order, plan = any_volley(seed, designs)
    rolled.dice = Dice(seed)
    order.carry_out(rolled)
    assert rolled.units[1].heat_forecast().gained <= plan.heat.gained

    rolls = [entry for entry in rolled.dice.log if isinstance(entry, Roll)]
    answers = []
    for roll in [*rolls, None]:
        thrown = skirmish("classic", rolled.units[1].design, rolled.units[2].design, rules=rolled.rules)
        thrown.dice = AskingDice({1, 2}, answers)
        try:
            order.carry_out(thrown)
        except AnswerNeeded as asked:
            answers.append(answer(asked.roll, roll.faces if asked.roll.each else [roll.total]))
    assert len(answers) == len(rolls)
    assert dict(thrown.units) == dict(rolled.units)
