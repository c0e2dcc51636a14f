from collections.abc import Mapping, Sequence
from typing import ClassVar

from rules.alpha_strike.conditions import CardConditions
from rules.alpha_strike.values import MINIMAL, Move
from rules.core.edition import Edition


class CommandersEdition(Edition):
    """The numbers and procedures that the editions disagree on."""

    key = "commanders-edition"
    name = "Commander’s Edition"

    conditions = CardConditions()

    # Attack Modifiers table
    terrain: ClassVar[int] = 1  # woods, and partial cover
    stood_still: ClassVar[int] = -1
    jumped: ClassVar[int] = 2
    area_effect: ClassVar[int] = 1
    physical: ClassVar[Mapping[str, int]] = {"charge": 1, "death-from-above": 1, "anti-mech": 1}

    tmm_follows_movement: ClassVar[bool] = True  # it depends on how the target moved this turn
    charge_follows_distance: ClassVar[bool] = False  # its damage depends on the inches moved
    natural_twelve_is_critical: ClassVar[bool] = True
    variable_damage_on: ClassVar[int] = 3  # the least face that counts for a point

    def tmms(self, moves: Sequence[Move], worn_tmm: int, worn_jump_tmm: int) -> tuple[int, int]:
        """The TMM on the ground and jumping. Hits and heat wear down the printed ones, apart from the Move."""
        return worn_tmm, worn_jump_tmm

    def after_weapon_hit(self, damage: float) -> float:
        return MINIMAL if damage == 1 else max(0, damage - 1)

    def charge_damage(self, size: int, tmm: int, inches: float) -> int:
        return size + tmm // 2

    def charge_damage_to_self(self, tmm: int) -> int:
        """From its own speed, before the target's size is counted."""
        return tmm // 2
