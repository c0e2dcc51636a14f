"""What the Muster page's address holds beside its `Query`, and the designs that the two of them find."""

from collections.abc import Container, Mapping
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct, structs

from tabletop.catalog.availability.eras import ERAS, Era
from tabletop.catalog.availability.factions import Faction
from tabletop.catalog.availability.fielding import fielded, latest_year, standings_in, years_of
from tabletop.catalog.availability.tables import HOW_TO_IMPORT, Tables
from tabletop.catalog.miniatures import chassis_of
from tabletop.catalog.search import Index, Listing, Query, Text

Keys = Annotated[str, Meta(max_length=4000)]  # with `BETWEEN_KEYS` between them

BETWEEN_KEYS = "|"
USUAL_MODIFIER = 2


class Browsing(Struct, kw_only=True):
    faction: Text = ""  # a key
    era: int = 0  # its first year
    fits: bool = False  # what is left of the budget
    owned: bool = False  # only what the viewer has a spare miniature for
    page: Annotated[int, Meta(ge=1)] = 1
    opened: Keys = ""  # chassis whose variants are shown
    look: Keys = ""  # the design whose sheet is open
    compare: Keys = ""  # those that are kept to be set beside it
    against: Annotated[int, Meta(ge=0, le=4)] = USUAL_MODIFIER  # the target's, for expected damage


def keys_in(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, text.split(BETWEEN_KEYS))))


class Section(NamedTuple):
    note: str  # about the designs that follow it
    listings: list[Listing]


def sections_of(
    index: Index,
    tables: Tables,
    query: Query,
    browsing: Browsing,
    left: int | None,
    points_name: str,
    chassis: Container[str] | None = None,
) -> list[Section]:
    """First the designs that pass every filter, and then each sort that some filter cannot judge."""
    era = next((era for era in ERAS if era.first_year == browsing.era), None)
    faction = tables.factions.by_key.get(browsing.faction)
    narrowed = structs.replace(
        query,
        year_to=_lower(query.year_to, era.last_year if era else None),
        points_to=_lower(query.points_to, max(left, 0) if browsing.fits and left is not None else None),
    )
    matching, unvalued, unlevelled = (_of_chassis(found, chassis) for found in index.find(narrowed))
    note, unlisted = "", list[Listing]()
    if faction and tables.years:
        years, when = _when(faction, tables, query.year_to, era)
        standings = standings_in(tables, index, faction, years)
        matching, unlisted = fielded(matching, standings)
        unvalued, unlevelled = (_not_ruled_out(found, standings) for found in (unvalued, unlevelled))
        note = f"What {faction.name_in(years[-1])} fields in {when}."
    elif faction:
        matching, unvalued, unlevelled = (_of_tech(found, faction) for found in (matching, unvalued, unlevelled))
        note = f"With no availability tables, a faction goes by its tech base alone. {HOW_TO_IMPORT}"
    doubtful = [
        Section(f"{len(unlisted):,} that the tables do not list. That makes them unknown, not illegal.", unlisted),
        Section(f"{len(unlevelled):,} with no rules level to filter by, listed last.", unlevelled),
        Section(f"{len(unvalued):,} with no {points_name} to filter by, listed last.", unvalued),
    ]
    return [Section(note, matching), *(section for section in doubtful if section.listings)]


def _lower(*limits: int | None) -> int | None:
    return min((limit for limit in limits if limit is not None), default=None)


def _when(faction: Faction, tables: Tables, year: int | None, era: Era | None) -> tuple[tuple[int, ...], str]:
    """The years to look the faction up in, and what to call them."""
    if era and not (year and year <= (era.last_year or year)):
        return years_of(era, tables), f"the {era.name} era"
    if year:
        return (year,), str(year)
    latest = latest_year(faction, tables)
    return (latest,), f"{latest}. Choose an era or a last year for another time"


def _not_ruled_out(listings: list[Listing], standings: Mapping[str, str]) -> list[Listing]:
    return [listing for listing in listings if standings.get(listing.key) != "unavailable"]


def _of_chassis(listings: list[Listing], chassis: Container[str] | None) -> list[Listing]:
    return listings if chassis is None else [listing for listing in listings if chassis_of(listing) in chassis]


def _of_tech(listings: list[Listing], faction: Faction) -> list[Listing]:
    return [listing for listing in listings if listing.tech in (faction.tech, "Mixed")]
