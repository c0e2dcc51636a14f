"""The units that come with the app."""

from functools import cache

from rules.core.unit import Design
from tabletop.catalog.starter.arms import starter_arms
from tabletop.catalog.starter.cards import starter_cards
from tabletop.catalog.starter.mechs import starter_mechs


@cache
def starter_designs() -> list[Design]:
    """For every game."""
    return [*starter_mechs(), *starter_arms(), *starter_cards()]


def starter(name: str, game: str = "classic") -> Design:
    """By its full name, or by chassis or Clan name and model: "Mad Cat Prime", "Timber Wolf Prime"."""
    for design in starter_designs():
        names = design.name, f"{design.chassis} {design.model}", f"{design.clan_name} {design.model}"
        if design.game == game and any(name in (known.strip(), known.partition(" '")[0]) for known in names):
            return design
    raise KeyError(name)
