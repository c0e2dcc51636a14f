"""The units that a scenario brings: those that it names, and forces generated to its limits."""

from collections import Counter
from typing import NamedTuple

from msgspec import structs

from rules.core.errors import Unreadable
from rules.core.formations.types import GROUPINGS
from rules.core.ruleset import Ruleset
from rules.core.scenario import Brief, Part, Scenario
from rules.core.unit import Unit
from rules.registry import GAMES, new_unit
from rules.scenario.limits import limit_of
from tabletop.catalog.availability.tables import current_tables
from tabletop.catalog.designs import Catalog
from tabletop.catalog.generator.forces import generate_force
from tabletop.catalog.generator.wishes import MOST_UNITS, GeneratedForce, Wish


class Named(NamedTuple):
    name: str
    arrives: int = 0


def _named(scenario: Scenario, part: Part) -> Counter[Named]:
    named = Counter(Named(name) for name in scenario.brief(part).units)
    for arrival in scenario.arrivals:
        if arrival.side == part:
            named.update(Named(name, arrival.turn) for name in arrival.units)
    return named


def named_units(scenario: Scenario, part: Part, catalog: Catalog, brought: Scenario | None = None) -> list[Unit]:
    """Less those that the scenario has `brought` already, before it was edited. Raises `Unreadable`."""
    present = Counter(each.name for each in _named(brought, part).elements()) if brought else Counter()
    units = []
    for name, arrives in _named(scenario, part).elements():
        design = catalog.find(name)
        if design is None:
            raise Unreadable(f"There is no unit called “{name}” in the catalogue.")
        if present[name]:
            present[name] -= 1
            continue
        unit = new_unit(design, 0, 0)
        if arrives:
            unit.marks.away, unit.marks.arrives = "waiting", arrives
        units.append(unit)
    return units


def generated_units(
    brief: Brief, beside: list[Unit], wish: Wish, catalog: Catalog, rules: Ruleset, seed: int
) -> list[Unit]:
    """They fill what the units `beside` them leave of the side's limits. With none, the wish's budget is spent."""
    budget = (limit_of(brief, GAMES[wish.game]) or wish.budget) - sum(unit.points or 0 for unit in beside)
    room = min(brief.most_units - len(beside), MOST_UNITS) if brief.most_units else MOST_UNITS
    if budget <= 0 or room <= 0:
        return []
    wish, tables = structs.replace(wish, budget=budget), current_tables()
    force = generate_force(wish, catalog, tables, seed, rules=rules)
    if len(force.units) > room:
        force = generate_force(structs.replace(wish, units=room), catalog, tables, seed, rules=rules)
    return units_of(force, catalog)


def units_of(force: GeneratedForce, catalog: Catalog) -> list[Unit]:
    """With their pilots and their formations, ready to be enlisted."""
    units = []
    for recruit in force.units:
        unit = new_unit(recruit.design_in(catalog), 0, 0)
        unit.pilot = recruit.pilot
        units.append(unit)
    for number, members in enumerate(force.formations, 1):
        for place in members:
            units[place].group, units[place].grouping = f"{GROUPINGS[force.grouping].name} {number}", force.grouping
    return units
