"""Counting what a pilot has only a few of in a battle: uses of an ability, points of Edge and Edge tokens."""

from collections.abc import Iterator

from rules.core.documents import Document
from rules.core.pilots.abilities import Held, abilities_of, has_abilities
from rules.core.table import Table
from rules.core.unit import Unit

EDGE = Held("edge")  # the two forms of Edge are counted as abilities are
TOKENS = Held("edge_tokens")


def name_of(held: Held) -> str:
    return {EDGE: "Edge", TOKENS: "Edge tokens"}.get(held) or held.name


def counted(table: Table, unit: Unit) -> list[Held]:
    """All that it has only a few uses of."""
    return [held for held in (*abilities_of(unit), EDGE, TOKENS) if uses_in_all(table, unit, held)]


def uses_in_all(table: Table, unit: Unit, held: Held) -> int | None:
    """In a battle. None if they are not counted."""
    if held == EDGE:
        return unit.pilot.edge
    if held == TOKENS:
        return unit.pilot.edge_tokens
    if held.ability.by_the_use:
        return held.points
    play = held.ability.play_in(table.game.key)
    return play.uses if play and play.uses else None


def uses_left(table: Table, unit: Unit, held: Held) -> int:
    """An Edge ability has a use for each token."""
    if held.ability.tokens:
        return uses_left(table, unit, TOKENS)
    left = (uses_in_all(table, unit, held) or 0) - unit.uses.spent.get(held.account, 0)
    if held.pool:
        left = min(left, pool_left(table, unit, held))
    return max(0, left)


def pool_left(table: Table, unit: Unit, held: Held) -> int:
    return max(0, held.pool - sum(other.uses.spent.get(held.account, 0) for other in table.fielded(unit.force)))


def usable(table: Table, unit: Unit, key: str) -> list[Held]:
    """Each way that the unit has this ability with a use left."""
    abilities = abilities_of(unit) if has_abilities(unit) else ()
    return [held for held in abilities if held.key == key and uses_left(table, unit, held)]


def spend(unit: Unit, held: Held, count: int = 1) -> None:
    """A negative count gives uses back."""
    account = TOKENS.account if held.ability.tokens else held.account
    spent = unit.uses.spent.pop(account, 0) + count
    if spent > 0:
        unit.uses.spent[account] = spent


def is_rested(table: Table, unit: Unit, key: str, turns: int) -> bool:
    """Whether so many turns have begun since it last used this. Without phases a table may never end a turn."""
    last = unit.uses.last_turn.get(key)
    return last is None or not table.battle.phased or table.battle.turn - last >= turns


def able_units(table: Table, force: int) -> Iterator[Unit]:
    """The force's units in the battle that have any ability. The others' sheets are left unopened."""
    for number in table.units:
        if number in table.units.opened or _lists_abilities(table.units.stored[number]):
            unit = table.units[number]
            if unit.force == force and unit.battle == table.battle_number and has_abilities(unit):
                yield unit


def _lists_abilities(unit: Document) -> bool:
    return bool(unit.get("granted") or unit.get("pilot", {}).get("abilities"))
