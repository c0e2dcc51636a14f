"""Tactical Genius: a side that is losing the initiative may roll again."""

from rules.core.formations.command import is_outguessed
from rules.core.log import Roll
from rules.core.pilots.abilities import held_by
from rules.core.pilots.rerolls import note
from rules.core.pilots.uses import able_units, is_rested
from rules.core.table import Table
from rules.core.teams import Side

KEY = "tactical_genius"
REST = 2  # turns from one use to the next


def second_try(table: Table, side: Side, roll: Roll, total: int, best: int) -> Roll:
    """The roll that stands. `best` is the highest total of the other sides."""
    if is_outguessed(table, side):
        return roll
    units = (unit for force in side for unit in able_units(table, force))
    for unit in units:
        held = held_by(unit, KEY)
        if held and unit.can_command and not unit.hidden and is_rested(table, unit, KEY, REST):
            question = f"{roll.purpose}: {total}, against {best}"
            with table.dice.thrown_by(unit):
                picked = table.dice.offer(question, [f"Use {held.name} to roll again"], about=(unit.number,))
            if picked is None:
                break
            unit.uses.last_turn[KEY] = table.battle.turn
            note(table, unit, held, "to roll the initiative again")
            with table.dice.thrown_by(unit):
                return table.dice.roll_again(roll, f"{total} in all", held.ability.name)
    return roll
