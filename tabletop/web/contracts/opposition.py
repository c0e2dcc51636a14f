"""The force that is generated to oppose a track."""

from typing import NamedTuple

from rules.core.errors import Refused, read_as
from rules.core.unit import LONGEST_NAME, Unit
from tabletop.catalog.availability.tables import current_tables
from tabletop.catalog.designs import Catalog
from tabletop.catalog.generator.forces import generate_force
from tabletop.catalog.generator.wishes import MOST_UNITS, BudgetUnmet, GeneratedForce, Wish
from tabletop.catalog.scenarios import units_of
from tabletop.storage.history import rules_in_force
from tabletop.web.visit import Visit

UNNAMED = "The opposition"


class Drawn(NamedTuple):
    name: str
    units: list[Unit]
    notes: list[str]  # with no units, why there are none


def draw_opposition(visit: Visit, faction: str, year: int, budget: int, most_units: int, seed: int) -> Drawn:
    """The same seed draws the same force, so the one that was shown is the one that takes the field."""
    if not faction:
        return Drawn(UNNAMED, [], ["Its units can be added in the battle's Muster, or stay on paper."])
    catalog = Catalog(visit.campaign.game, visit.campaign)
    wish = {"game": visit.game.key, "faction": faction, "year": year, "budget": budget}
    try:
        force = _as_many_as_fit(visit, wish, min(most_units, MOST_UNITS), catalog, seed)
    except Refused as refusal:
        return Drawn(UNNAMED, [], [str(refusal)])
    return Drawn(force.faction.name_in(year)[:LONGEST_NAME], units_of(force, catalog), force.notes)


def _as_many_as_fit(
    visit: Visit, wish: dict[str, object], most_units: int, catalog: Catalog, seed: int
) -> GeneratedForce:
    """The scale allows so many units at most, and a faction with dear ones sends fewer."""
    rules, _ = rules_in_force(visit.campaign)
    units = most_units
    while True:
        try:
            wanted = read_as(Wish, wish | {"units": units or None})
            return generate_force(wanted, catalog, current_tables(), seed, rules=rules)
        except BudgetUnmet as unmet:
            if units <= 1 or unmet.nearest < wanted.budget:
                raise
            units -= 1
