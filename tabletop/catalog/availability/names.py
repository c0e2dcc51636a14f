"""Joins the names in the tables to the designs of a catalogue. The tables have no ids, and spellings drift."""

import re
from functools import lru_cache

from tabletop.catalog.availability.unit_types import UnitType
from tabletop.catalog.search import Index, Listing, plain

_ENDING = re.compile(r"\((?:standard|sqd ?[0-9])\)", re.IGNORECASE)


def _tidy(name: str) -> str:
    return plain(_ENDING.sub("", name))


def _is_odd_squad(listing: Listing) -> bool:
    """A suit has a file for each size of squad. The Clans field five, and the Inner Sphere four."""
    return "(Sqd" in listing.name and ("(Sqd5)" if listing.tech == "Clan" else "(Sqd4)") not in listing.name


class Names:
    """The designs of one type of unit."""

    def __init__(self, listings: list[Listing]) -> None:
        self.listings = listings
        usual_last = sorted(listings, key=_is_odd_squad, reverse=True)
        self._exact = {listing.name.casefold(): listing for listing in listings}
        self._tidied = {name: listing for listing in usual_last for name in listing.names}
        self._tidied |= {_tidy(listing.name): listing for listing in usual_last}

    def find(self, chassis: str, model: str) -> Listing | None:
        """Exactly first, since tidying cannot tell a Marauder IIC from a Marauder II C."""
        for written in model, model.replace("(Standard)", ""):
            if listing := self._exact.get(f"{chassis} {written}".strip().casefold()):
                return listing
        for name in chassis, *chassis.split(" (", 1):  # a Clan design may go by either of its two names
            if listing := self._tidied.get(_tidy(f"{name} {model}")):
                return listing
        return None


@lru_cache(maxsize=16)
def names_in(index: Index, unit_type: UnitType) -> Names:
    return Names([listing for listing in index.listings if listing.type_name in unit_type.type_names])
