"""The menu of factions, for the search and the generator."""

from functools import lru_cache

from tabletop.catalog.availability.factions import HOUSES, Faction
from tabletop.catalog.availability.tables import Tables
from tabletop.web.fragments import Fragment

Options = tuple[tuple[str, str], ...]

RULING_HOUSES = {key: house.title() for house, key in HOUSES.items()}


class FactionMenu(Fragment):
    template = "muster/faction_menu.html"

    blank: str  # what to call no faction
    groups: tuple[tuple[str, Options], ...]
    chosen: str


def faction_menu_of(tables: Tables, blank: str, chosen: str) -> FactionMenu:
    return FactionMenu(blank, _groups(tables), chosen)


@lru_cache(maxsize=1)
def _groups(tables: Tables) -> tuple[tuple[str, Options], ...]:
    groups: dict[str, list[tuple[str, str]]] = {"Inner Sphere and Periphery": [], "Clans": [], "Commands": []}
    for faction in sorted(tables.factions.by_key.values(), key=lambda faction: faction.name):
        group = "Commands" if faction.is_command else "Clans" if faction.is_clan else "Inner Sphere and Periphery"
        groups[group].append((faction.key, _label(faction)))
    return tuple((name, tuple(options)) for name, options in groups.items() if options)


def _label(faction: Faction) -> str:
    house = RULING_HOUSES.get(faction.key)
    return f"{faction.name} ({house})" if house else faction.name


def short_name(faction: Faction) -> str:
    """As players say it: Kurita, Jade Falcon."""
    return RULING_HOUSES.get(faction.key) or faction.name.removeprefix("Clan ")
