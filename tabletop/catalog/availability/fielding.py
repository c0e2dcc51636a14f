"""Narrows a search to what one faction fields."""

from collections.abc import Sequence
from functools import lru_cache

from tabletop.catalog.availability.eras import Era
from tabletop.catalog.availability.factions import Faction
from tabletop.catalog.availability.tables import Tables
from tabletop.catalog.availability.unit_types import UNIT_TYPES
from tabletop.catalog.availability.weights import Availability, Standing
from tabletop.catalog.search import Index, Listing

BY_RANK: tuple[Standing, ...] = ("unknown", "unavailable", "available")


def years_of(era: Era, tables: Tables) -> tuple[int, ...]:
    """The years to look at for a whole era: its last, and each that has a table."""
    last = era.last_year or max(era.first_year, *tables.years)
    return tuple(sorted({last, *(year for year in tables.years if era.first_year <= year <= last)}))


def latest_year(faction: Faction, tables: Tables) -> int:
    """The year of the last table in which the faction is active."""
    return max((year for year in tables.years if faction.is_active(year)), default=tables.years[-1])


@lru_cache(maxsize=32)
def standings_in(tables: Tables, index: Index, faction: Faction, years: tuple[int, ...]) -> dict[str, Standing]:
    """The best that each design has in any of these years. An unknown design is left out."""
    best: dict[str, Standing] = {}
    for year in years:
        availability = Availability(tables, index, faction, year)
        for unit_type in UNIT_TYPES.values():
            for key, standing in availability.standings(unit_type).items():
                if BY_RANK.index(standing) > BY_RANK.index(best.get(key, "unknown")):
                    best[key] = standing
    return best


def fielded(listings: Sequence[Listing], standings: dict[str, Standing]) -> tuple[list[Listing], list[Listing]]:
    """Those that the faction fields, and those of which the tables say nothing."""
    available = [listing for listing in listings if standings.get(listing.key) == "available"]
    return available, [listing for listing in listings if listing.key not in standings]
