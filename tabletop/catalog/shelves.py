"""What the three shelves offer each game between them: Classic designs with their values, and cards."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from msgspec import structs

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.classic.game import CLASSIC
from tabletop.catalog.published import Records
from tabletop.catalog.search import Index, Listing

Shelf = dict[str, Listing]  # by key


class Cards(NamedTuple):
    listings: dict[str, Listing]
    designs: dict[str, Listing]  # what each card that is worked out comes from, by the card's key


class Shelves:
    def __init__(self, starters: Shelf, shared: Shelf, library: Shelf) -> None:
        self.library = library
        self._starters = starters
        self._listings = [*starters.values(), *shared.values(), *library.values()]  # a later one hides its namesake
        self._known = starters | shared | library
        self._indexes: dict[str, Index] = {}

    def index(self, game: str) -> Index:
        if game not in self._indexes:
            featured = {*self._starters, *(listing.card.key for listing in self._starters.values() if listing.card)}
            self._indexes[game] = Index(self._offered_to(game), featured)
        return self._indexes[game]

    def _offered_to(self, game: str) -> Iterator[Listing]:
        if game == ALPHA_STRIKE.key:
            yield from self.cards.listings.values()
        else:
            yield from (self.valued(listing) for listing in self._known.values() if listing.game == game)

    @cached_property
    def records(self) -> Records:
        records = (listing for listing in self._known.values() if listing.points_source == "published")
        return Records(records, (listing for listing in self._listings if listing.game == CLASSIC.key))

    def valued(self, design: Listing) -> Listing:
        """A Classic design at the Battle Value that it plays for."""
        if design.points_source == "computed":
            record = self.records.describing(design)
            if record and record.battle_value:
                return structs.replace(design, points=record.battle_value, points_source="published")
        elif design.points is None:
            # Release 0.1 kept too little of it to value or to recognise, so it keeps the value that it was lent.
            lender = self._lenders.named(design.name) or self._lenders.numbered(design.mul_id or 0)
            if lender:
                return structs.replace(design, points=lender.battle_value)
        return design

    @cached_property
    def _lenders(self) -> Index:
        imported = (listing for listing in self._known.values() if listing.points_source != "computed")
        return Index(listing for listing in (*self._starters.values(), *imported) if listing.battle_value)

    @cached_property
    def cards(self) -> Cards:
        """The stored cards, and one for each Classic design that is not already there as its record."""
        cards = Cards({key: card for key, card in self._known.items() if card.game == ALPHA_STRIKE.key}, {})
        designs = {listing.key: listing for listing in self._listings if listing.game == CLASSIC.key and listing.card}
        for design in designs.values():
            card, record = design.as_card(), self.records.describing(design)
            namesake = cards.listings.get(card.key)
            if namesake and namesake.source == "starter" and card.key not in cards.designs:
                del cards.listings[card.key]
            if record and record.shares_a_name_with(design):
                continue
            if record:
                card = structs.replace(card, points=record.points, points_source="published")
            if card.key in cards.listings:
                card = structs.replace(card, key=f"card-of-{design.key}")
            cards.listings[card.key], cards.designs[card.key] = card, design
        return cards
