"""Second chances at a roll that has been seen: Edge that spends itself, and whatever a player may choose to spend.

A function that is given a roll returns the one that stands. For a unit with nothing to spend, that is the same one.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.log import Names, Roll, SeveralUnitsEvent, units_among
from rules.core.pilots.abilities import Held, has_abilities
from rules.core.pilots.edge import TRIGGERS
from rules.core.pilots.uses import EDGE, TOKENS, name_of, spend, usable, uses_left
from rules.core.table import Table
from rules.core.unit import Unit


class AbilityUsed(SeveralUnitsEvent, tag="AbilityUsed", kw_only=True):
    tone = "good"

    unit: int
    ability: str
    deed: str = ""
    left: int | None = None

    def sentence(self, names: Names) -> str:
        deed = f" {self.deed}" if self.deed else ""
        left = "" if self.left is None else f" ({self.left} left)"
        return f"{names.get(self.unit, 'a unit')} uses {self.ability}{deed}{left}"


class Chance(NamedTuple):
    """Something that a unit could spend on a roll."""

    unit: Unit
    held: Held
    deed: str = "roll again"

    @property
    def name(self) -> str:
        return "an Edge token" if self.held == TOKENS else name_of(self.held)


def chances(table: Table, unit: Unit, key: str, deed: str = "roll again") -> list[Chance]:
    return [Chance(unit, held, deed) for held in usable(table, unit, key)]


def token_chance(table: Table, unit: Unit, deed: str = "roll again") -> list[Chance]:
    return [Chance(unit, TOKENS, deed)] if unit.pilot.edge_tokens and uses_left(table, unit, TOKENS) else []


def ask(table: Table, unit: Unit, question: str, offered: Sequence[Chance], about: tuple[int, ...]) -> Chance | None:
    """Put it to the unit's own player, whoever is throwing the dice. What they pick is not yet spent."""
    if not offered:
        return None
    options = [f"Use {each.name} to {each.deed} ({uses_left(table, each.unit, each.held)} left)" for each in offered]
    with table.dice.thrown_by(unit):
        picked = table.dice.offer(question, options, about=units_among(*about, *(each.unit.number for each in offered)))
    return None if picked is None else offered[picked]


def use(table: Table, chance: Chance, deed: str, about: tuple[int, ...]) -> None:
    unit = chance.unit
    spend(unit, chance.held)
    left = uses_left(table, unit, chance.held)
    about = units_among(unit.number, *about)
    table.log(AbilityUsed(unit=unit.number, ability=chance.name, deed=deed, left=left, about=about))


def reroll(table: Table, roll: Roll, chance: Chance, outcome: str) -> Roll:
    use(table, chance, f"to roll again after {outcome}", roll.units)
    return table.dice.roll_again(roll, outcome, chance.name)


def question_about(roll: Roll, outcome: str) -> str:
    needing = "" if roll.target is None else f", needing {roll.target}"
    thrown = "" if roll.told else f"rolled {roll.as_thrown if roll.each else roll.total}, "
    return f"{roll.purpose}{needing}: {thrown}{outcome}"


def spend_edge(table: Table, unit: Unit, *triggers: str) -> str:
    """A point goes without asking, if the pilot has set one of these. Returns what has happened, or else nothing."""
    met = [trigger for trigger in triggers if trigger and trigger in unit.pilot.edge_triggers]
    if not met or not uses_left(table, unit, EDGE):
        return ""
    outcome = TRIGGERS[met[0]].name
    use(table, Chance(unit, EDGE), f"to roll again after {outcome}", ())
    return outcome


def on_trigger(table: Table, unit: Unit, roll: Roll, *triggers: str) -> Roll:
    """`triggers` are those that the roll has met."""
    outcome = spend_edge(table, unit, *triggers)
    return table.dice.roll_again(roll, outcome, name_of(EDGE)) if outcome else roll


def on_offer(table: Table, unit: Unit, roll: Roll, outcome: str, offered: Sequence[Chance]) -> Roll:
    picked = ask(table, unit, question_about(roll, outcome), offered, roll.units) if offered else None
    return reroll(table, roll, picked, outcome) if picked else roll


def after_harm(table: Table, unit: Unit, roll: Roll, outcome: str, *triggers: str) -> Roll:
    """A critical or motive roll against the unit has come to something. It is thrown again once at most."""
    again = on_trigger(table, unit, roll, *triggers)
    if again is not roll or unit.is_destroyed:
        return again
    floats = chances(table, unit, "float_like_a_butterfly") if roll.kind == "critical" else []
    return on_offer(table, unit, roll, outcome, floats + token_chance(table, unit))


def after_piloting(table: Table, unit: Unit, roll: Roll) -> Roll:
    if roll.succeeded or not has_abilities(unit):
        return roll
    return on_offer(table, unit, roll, "a failure", chances(table, unit, "lucky"))


def note(table: Table, unit: Unit, held: Held, deed: str, *about: int) -> None:
    """Tell of an ability that has changed a result, where no working names it."""
    table.log(AbilityUsed(unit=unit.number, ability=held.name, deed=deed, about=units_among(unit.number, *about)))
