from collections.abc import Sequence

from rules.alpha_strike.editions.commanders_edition import CommandersEdition
from rules.alpha_strike.values import JUMP, Move, tmm_for

CHARGE_MULTIPLIER = (0.25, 0.25, 0.5, 0.75, 1, 1)  # first edition, Charge Damage table, by Size from 0


class FirstEdition(CommandersEdition):
    key = "first-edition"
    name = "First edition"

    terrain = 2
    stood_still = 0
    jumped = 0
    area_effect = 0
    physical = {"melee": 1, "charge": 2, "death-from-above": 3, "anti-mech": 1}

    tmm_follows_movement = False
    charge_follows_distance = True
    natural_twelve_is_critical = False
    variable_damage_on = 4

    def tmms(self, moves: Sequence[Move], worn_tmm: int, worn_jump_tmm: int) -> tuple[int, int]:
        """They are looked up from the Move that is left."""
        jumping = [tmm_for(move.inches) + 1 for move in moves if move.letter == JUMP]
        return tmm_for(moves[0].inches), max(jumping, default=0)

    def after_weapon_hit(self, damage: float) -> float:
        return max(0, damage - 1)

    def charge_damage(self, size: int, tmm: int, inches: float) -> int:
        return int(inches / 2 * CHARGE_MULTIPLIER[size] + 0.5)

    def charge_damage_to_self(self, tmm: int) -> int:
        return 0
