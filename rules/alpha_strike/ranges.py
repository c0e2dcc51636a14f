"""What a card can expect to do at each range, for choosing between cards."""

from fractions import Fraction

from msgspec.structs import replace

from rules.alpha_strike.damage import roll_minimal_damage
from rules.alpha_strike.design import CardDesign
from rules.alpha_strike.game import ALPHA_STRIKE
from rules.alpha_strike.odds import chance_to_hit
from rules.alpha_strike.orders.turn import WeaponAttack
from rules.alpha_strike.values import MINIMAL, Bracket
from rules.alpha_strike.weapon_attack import aim
from rules.core.dice import Dice
from rules.core.errors import Refused
from rules.core.odds.exact import chances
from rules.core.ruleset import Ruleset
from rules.core.table import skirmish

TARGET = CardDesign(chassis="Target", move='4"')  # too slow for a modifier of its own


def expected_at(design: CardDesign, bracket: Bracket, modifier: int, rules: Ruleset) -> Fraction:
    """The mean damage of its usual attack at Skill 4, with misses counted, and without the dice options."""
    table = skirmish(ALPHA_STRIKE, design, TARGET, rules=replace(rules, multiple_attack_rolls=False))
    try:
        shot = aim(table, WeaponAttack(unit=1, target=2, range=bracket, modifier=modifier))
    except Refused:
        return Fraction()

    def minimal_damage(dice: Dice) -> int:
        table.dice = dice
        return roll_minimal_damage(table)

    points = chances(minimal_damage)[1] if shot.value == MINIMAL else int(shot.value)
    return chance_to_hit(shot) * points
