"""An order that waits for real dice keeps its world: the rules and the sheets as they stood when it was given.

Its weapons and target numbers are read from those. Its hits land on the sheets as they are, so that nothing that was
marked meanwhile is lost.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.core.table import Table
from rules.registry import lay_table
from tabletop.models.actions import World


def world_of(table: Table, with_units: bool = True) -> World:
    """What the order that has just run on this table started from. It has opened every unit that it depends on."""
    battle = None if table.battle_number is None else table.battles.stored[table.battle_number]
    stored = table.units.stored
    return World(battle, {number: stored[number] for number in table.units.opened if with_units and number in stored})


def lend_lost_units(world: World, table: Table) -> list[int]:
    """Put back the units that have left the table, for the order to finish with. They must not be saved."""
    lost = [number for number in world.units if number not in table.units]
    for number in lost:
        table.units[number] = table.game.read_unit(world.units[number])
    return lost


@contextmanager
def as_it_began(world: World, table: Table) -> Iterator[None]:
    """Inside, the table is under the world's rules, and `table.as_declared` is that world."""
    documents = {shelf.name: dict(shelf.stored) for shelf in table.shelves}
    documents["unit"] |= world.units
    if table.battle_number is not None and world.battle is not None:
        documents["battle"][table.battle_number] = world.battle
    declared = table.as_declared = lay_table(table.game.key, documents, table.battle_number)
    declared.dice = table.dice
    if table.battle_number is None or declared.rules == table.rules:
        yield
        return
    in_force = table.rules
    table.set_rules(declared.rules)
    try:
        yield
    finally:
        table.set_rules(in_force)
