"""Adding and removing standing modifiers, and which of them count."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from rules.core.errors import Refused
from rules.core.influences import Influence
from rules.core.log import SeveralUnitsEvent, units_among
from rules.core.order import Order, Who
from rules.core.phase import Phase
from rules.core.standing import MOST_STANDING, Applies, ModifierName, ModifierValue, Standing, Until
from rules.core.table import Table
from rules.core.unit import Unit


class ModifierAdded(SeveralUnitsEvent, tag="ModifierAdded"):
    wording = "{name}, on {holder}: {effect}"

    name: str
    holder: str
    effect: str


class ModifierRemoved(SeveralUnitsEvent, tag="ModifierRemoved"):
    wording = "{name} is taken off {holder}"

    name: str
    holder: str


def still_counting(table: Table, modifiers: Mapping[str, Standing]) -> list[Standing]:
    """In the order of their keys. Between battles, only those that outlast one."""
    if not modifiers:
        return []
    in_order = [modifiers[key] for key in sorted(modifiers)]
    if table.battle_number is None:
        return [each for each in in_order if each.until == "removed"]
    return [each for each in in_order if each.counts_in(table.battle.turn, table.battle.phase)]


def standing_on_unit(table: Table, unit: Unit) -> list[Influence]:
    return [each.as_influence("unit") for each in still_counting(table, unit.modifiers)]


def standing_on_force(table: Table, force: int) -> list[Influence]:
    if table.battle_number is None:
        return []
    counting = still_counting(table, table.battle.modifiers)
    return [each.as_influence("battle") for each in counting if each.force in (None, force)]


class ModifierOrder(Order, kw_only=True):
    """For a unit, or a force, or with neither the whole battle, which is the GM's."""

    who = Who.OWNER

    unit: int | None = None
    force: int | None = None

    def owner(self, table: Table) -> int | None:
        if self.unit is not None:
            return table.unit(self.unit, Unit).force
        return None if self.force is None else table.force(self.force).number

    def needs_gm(self, table: Table) -> bool:
        return self.unit is None and self.force is None

    def held(self, table: Table) -> dict[str, Standing]:
        if self.unit is None:
            return table.battle.modifiers
        if self.force is not None:
            raise Refused("Name a unit or a force, but not both.")
        return table.unit(self.unit, Unit).modifiers

    def holder(self, table: Table) -> str:
        if self.unit is not None:
            return table.unit(self.unit, Unit).name
        return "the whole battle" if self.force is None else table.force(self.force).name


class AddModifier(ModifierOrder, kw_only=True, tag="add_modifier"):
    """It takes the place of one with the same name that applies to the same thing."""

    name: ModifierName
    value: ModifierValue
    applies: Applies = "attacks"
    until: Until = "battle"
    turns: Annotated[int, Meta(ge=1, le=100)] = 1  # that it lasts, counting this one, with an `until` of "turn"

    def resolve(self, table: Table) -> None:
        self._check(table)
        standing, held = self._standing(table), self.held(table)
        counting = {each.key for each in still_counting(table, held)}
        if len(counting | {standing.key}) > MOST_STANDING:
            raise Refused(f"There can be at most {MOST_STANDING} standing modifiers. Remove one first.")
        table.log(ModifierAdded(standing.name, self.holder(table), standing.effect, about=units_among(self.unit)))
        for key in held.keys() - counting:
            del held[key]
        held[standing.key] = standing

    def _check(self, table: Table) -> None:
        if not self.name.strip() or not self.value:
            raise Refused("Give the modifier a name, and a number other than 0.")
        if self.applies == "initiative" and self.force is None:
            raise Refused("A modifier to initiative is for a force.")
        if self.applies == "piloting" and not table.game.rolls_piloting:
            raise Refused(f"{table.game.name} has no piloting rolls.")
        if self.until == "removed" and self.unit is None:
            raise Refused("Only a unit can keep a modifier after the battle.")
        if self.until != "removed" and table.battle_number is None:
            raise Refused("Between battles, a modifier lasts until it is removed.")
        if self.until == "phase" and not table.battle.phased:
            raise Refused("This battle is played without phases.")

    def _standing(self, table: Table) -> Standing:
        turn, phase = 0, Phase.NONE
        if self.until == "phase":
            turn, phase = table.battle.turn, table.battle.phase
        elif self.until == "turn":
            turn = table.battle.turn + self.turns - 1
        return Standing(
            name=" ".join(self.name.split()),
            value=self.value,
            applies=self.applies,
            force=self.force,
            until=self.until,
            turn=turn,
            phase=phase,
            phase_name=table.phase_name if phase else "",
        )


class RemoveModifier(ModifierOrder, kw_only=True, tag="remove_modifier"):
    name: ModifierName
    applies: Applies = "attacks"

    def resolve(self, table: Table) -> None:
        key = Standing(name=self.name, value=0, applies=self.applies, force=self.force).key
        standing = self.held(table).pop(key, None)
        if standing is None:
            raise Refused("That modifier is no longer there.")
        table.log(ModifierRemoved(standing.name, self.holder(table), about=units_among(self.unit)))
