"""A unit's abilities and Edge as influences: what they add to its numbers, and how its sheet lists them."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.influences import Clause, Influence
from rules.core.pilots.abilities import Held, Play, abilities_of, has_abilities, own_abilities
from rules.core.pilots.edge import trigger_of
from rules.core.pilots.uses import EDGE, TOKENS, name_of, pool_left, uses_in_all, uses_left
from rules.core.pilots.weather import relief
from rules.core.table import Table
from rules.core.unit import Pilot, Unit

HEADING = "Pilot abilities"
UNKNOWN = Play("Not an ability that the app knows for this game.")
QUARRY, NOT_QUARRY = -1, 2  # a Blood Stalker's modifiers
NO_QUARRY = Clause(on="attack", remind="it has no quarry. Choose one on its sheet.")
TOKEN_TEXT = "A token adds 1 to an attack roll, or rolls a critical or motive roll against this unit again."


def pilot_influences(table: Table, unit: Unit) -> Iterator[Influence]:
    if has_abilities(unit):
        for held in abilities_of(unit):
            yield _of_ability(table, unit, held)
    if unit.pilot.edge:
        triggers = ", ".join(trigger_of(key).name for key in unit.pilot.edge_triggers)
        text = f"A point rolls again after {triggers}." if triggers else "No roll is set for it to be spent on."
        yield Influence(key=EDGE.key, kind=HEADING, name="Edge", text=text, detail=_count(table, unit, EDGE))
    if unit.pilot.edge_tokens:
        detail = _count(table, unit, TOKENS)
        yield Influence(key=TOKENS.key, kind=HEADING, name="Edge tokens", text=TOKEN_TEXT, detail=detail)


def _of_ability(table: Table, unit: Unit, held: Held) -> Influence:
    play = held.ability.play_in(table.game.key) or UNKNOWN
    row = Influence(
        key=held.key,
        kind=HEADING,
        name=held.name,
        text=play.text,
        by_hand=not play.applied,
        clauses=_clauses(table, unit, held, play),
    )
    if held.key == "blood_stalker":
        return _stalking(table, unit, row)
    detail = _count(table, unit, held) or _needs(unit, play) or held.value
    return row.choosing(play.facts.get(held.value, held.value.lower()), detail)


def _needs(unit: Unit, play: Play) -> str:
    if not play.needs:
        return ""
    figures = unit.figures | {"base": 1}
    return f"needs {sum(figures[name] * times for name, times in play.needs.items())}"


def _clauses(table: Table, unit: Unit, held: Held, play: Play) -> tuple[Clause, ...]:
    if play.declared:
        times = unit.uses.declared.get(held.key, 0)
        return tuple(replace(clause, add=clause.add * times) for clause in play.clauses if times)
    if play.uses and not uses_left(table, unit, held):
        return ()
    reminders = (Clause(on=moment, remind=play.text) for moment in play.reminds)
    return (*play.clauses, *relief(held, table.game.key, unit.surroundings), *reminders)


def _count(table: Table, unit: Unit, held: Held) -> str:
    """Empty if its uses are not counted."""
    in_all = uses_in_all(table, unit, held)
    if in_all is None:
        return ""
    if held.pool:
        return f"{uses_left(table, unit, held)} left; {pool_left(table, unit, held)} of {held.pool} shared"
    return f"{uses_left(table, unit, held)} of {in_all} left"


def quarry_of(table: Table, unit: Unit) -> list[Unit]:
    """Those that are still there to be hunted."""
    hunted = (table.units.get(number) for number in unit.uses.quarry)
    return [other for other in hunted if other and other.battle == unit.battle and not (other.is_out or other.hidden)]


def _stalking(table: Table, unit: Unit, row: Influence) -> Influence:
    quarry = quarry_of(table, unit)
    if not quarry:
        return row if unit.uses.quarry else replace(row, clauses=(NO_QUARRY,))
    facts = tuple(f"target:{other.number}" for other in quarry)
    clauses = (
        Clause(on="attack", when=("|".join(facts),), add=QUARRY),
        Clause(on="attack", unless=facts, add=NOT_QUARRY),
    )
    return replace(row, clauses=clauses, detail=", ".join(other.name for other in quarry))


def titles_of(pilot: Pilot) -> list[str]:
    """Its abilities and Edge, as a roster lists them."""
    figures = {name_of(EDGE): pilot.edge, name_of(TOKENS): pilot.edge_tokens}
    edge = [f"{name} {figure}" for name, figure in figures.items() if figure]
    return [held.title for held in own_abilities(pilot)] + edge
