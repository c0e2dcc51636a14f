"""The units that come with the app."""

from functools import cache, lru_cache

from rules.core.unit import Design
from tabletop.catalog.search import plain
from tabletop.catalog.starter.cards import starter_cards
from tabletop.catalog.starter.classic import classic_starters


@cache
def starter_designs() -> list[Design]:
    """For every game."""
    return [*classic_starters(), *starter_cards()]


@lru_cache(maxsize=256)
def starter(name: str, game: str = "classic") -> Design:
    """By its full name, or by chassis or Clan name and model: "Mad Cat Prime", "Timber Wolf Prime"."""
    for design in starter_designs():
        names = design.name, f"{design.chassis} {design.model}", f"{design.clan_name} {design.model}"
        without_nicknames = (known.partition(" '")[0] for known in names)
        if design.game == game and plain(name) in map(plain, (*names, *without_nicknames)):
            return design
    raise KeyError(name)
