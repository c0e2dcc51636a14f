"""Calling on a pilot ability that lasts a turn."""

from typing import Annotated

from msgspec import Meta

from rules.classic.design import GAME
from rules.classic.unit import ClassicUnit
from rules.core.errors import Refused
from rules.core.log import total_of
from rules.core.order import UnitOrder
from rules.core.pilots.abilities import Held, held_by
from rules.core.pilots.rerolls import AbilityUsed
from rules.core.pilots.state import AbilityText
from rules.core.pilots.uses import spend, uses_left
from rules.core.table import Table

FAST_WALK, FAST_MODIFIER = 7, 3  # from which Nimble takes a second token


def tokens_for(unit: ClassicUnit, held: Held) -> int:
    """What one use costs."""
    is_fast = unit.speed.walk >= FAST_WALK or total_of(unit.moved.target_modifiers()) >= FAST_MODIFIER
    return held.ability.tokens + (1 if held.key == "edge_nimble" and is_fast else 0)


class DeclareAbility(UnitOrder, kw_only=True, tag="declare_ability"):
    """`times` counts this turn's uses, this one included, so two taps on two screens pay once. 0 ends its effect."""

    game = GAME

    ability: AbilityText  # its key
    times: Annotated[int, Meta(ge=0, le=100)] = 1

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, ClassicUnit)
        held = held_by(unit, self.ability)
        play = held.ability.classic if held else None
        if held is None or play is None or not play.declared or unit.battle is None:
            raise Refused(f"{unit.name} has no such ability to call on.")
        more = self.times - unit.uses.declared.get(held.key, 0)
        if not more:
            raise Refused("That has been done already.")
        if self.times > play.declared:
            raise Refused(f"{held.name} cannot be used that often in a turn.")
        cost = tokens_for(unit, held) * max(0, more)
        if cost > uses_left(table, unit, held):
            raise Refused(f"{unit.name} has too few Edge tokens left.")
        spend(unit, held, cost)
        unit.uses.declared.pop(held.key, None)
        if self.times:
            unit.uses.declared[held.key] = self.times
        deed, left = "this turn" if self.times else "no more", uses_left(table, unit, held) if cost else None
        table.log(AbilityUsed(unit=unit.number, ability=held.name, deed=deed, left=left, about=(unit.number,)))
