"""Which units the app runs. What it does with them is in `rules.opponent`."""

from rules.core.log import Roll, SeveralUnitsEvent
from rules.core.table import Table
from rules.core.unit import Mood, Unit

MOODS: dict[int, Mood] = {1: "wary", 2: "steady", 3: "steady", 4: "steady", 5: "bold", 6: "bold"}  # by 1D6


class Reasoned(SeveralUnitsEvent, tag="Reasoned"):
    wording = "Why: {why}"

    why: str


def is_automatic(table: Table, unit: Unit) -> bool:
    if unit.automatic is not None:
        return unit.automatic
    return unit.force in table.forces and table.forces[unit.force].automatic


def is_the_apps_roll(table: Table, roll: Roll) -> bool:
    """No player is asked for it."""
    if roll.unit and roll.unit in table.units:
        return is_automatic(table, table.units.peek(roll.unit))
    force = table.forces.get(roll.force or 0)
    return force is not None and force.automatic


def roll_moods(table: Table) -> None:
    """As a turn begins, so that the players cannot be sure what each unit will do. A hidden unit lies in wait."""
    for unit in table.fielded():
        if is_automatic(table, unit) and not (unit.hidden or unit.is_out or unit.design.is_objective):
            with table.dice.thrown_by(unit):
                roll = table.dice.roll("mood", f"the mood of {unit.name}", 1, about=(unit.number,))
            unit.mood = roll.effect = MOODS[roll.total]
