"""The designs that a campaign can field: its own library, then the shared catalogue, then the starter units."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice

import msgspec
from msgspec import structs

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.classic.design import ClassicDesign
from rules.core.errors import Refused
from rules.core.unit import LONGEST_NAME, Design
from rules.registry import read_design, valuation
from tabletop.catalog.formats.units import Reading
from tabletop.catalog.search import UNFIGURED, Listing, card_for, key_of
from tabletop.catalog.shelves import Shelf, Shelves
from tabletop.catalog.starter import starter_designs
from tabletop.models import Campaign, CatalogEntry
from tabletop.storage.caches import Recent
from tabletop.storage.database import writing

FULL_CATALOG = "https://github.com/IsaBison/helm-core-fragment/archive/HEAD.zip"
LARGEST_LIBRARY = 30_000
MOST_NAMESAKES = 20
MOST_TYPES_NAMED = 5
BATCH = 400  # designs to a transaction, so that a game in progress never waits long for an import

_read_listing: Callable[[str], Listing] = msgspec.json.Decoder(Listing).decode
_shelves: Recent[tuple[object, ...], Shelf] = Recent(32)
_together: Recent[tuple[object, ...], Shelves] = Recent(16)


@cache
def _starters() -> dict[str, Design]:
    return {key_of(design): design for design in starter_designs()}


@cache
def _starter_shelf() -> Shelf:
    return {key: Listing.of(design, "starter") for key, design in _starters().items()}


def _state_of(campaign: int | None) -> tuple[object, ...]:
    """Empty when there is nothing in the library, so that such campaigns share one index."""
    return CatalogEntry.objects.filter(campaign=campaign).order_by("-id").values_list("id", "imported").first() or ()


def _shelf(campaign: int | None, state: tuple[object, ...]) -> Shelf:
    shelf = _shelves.get(state) if state else {}
    if shelf is None:
        rows = CatalogEntry.objects.filter(campaign=campaign)
        shelf = {key: _read_listing(listing) for key, listing in rows.values_list("key", "listing")}
        if unfigured := [key for key, listing in shelf.items() if listing.figures == UNFIGURED]:
            shelf |= _list_afresh(campaign, unfigured)
        _shelves[state] = shelf
    return shelf


def _list_afresh(campaign: int | None, keys: list[str]) -> Shelf:
    """For designs that were stored with less than a search needs. It takes some seconds, so the result is stored."""
    shelf = {}
    for start in range(0, len(keys), BATCH):
        entries = list(CatalogEntry.objects.filter(campaign=campaign, key__in=keys[start : start + BATCH]))
        for entry in entries:
            design = read_design(entry.kind, entry.blueprint)
            shelf[entry.key] = Listing.of(design, "library" if campaign else "shared")
            entry.listing = msgspec.json.encode(shelf[entry.key]).decode()
        with writing():
            CatalogEntry.objects.bulk_update(entries, ["listing"])
    return shelf


def _priced(design: Design, listing: Listing) -> Design:
    return structs.replace(design, points=listing.points, points_source=listing.points_source)


class Catalog:
    """What one campaign can choose from, or without a campaign what every one can."""

    def __init__(self, game: str, campaign: Campaign | None = None) -> None:
        self._game = game
        self._campaign = campaign.pk if campaign else None
        shared, library = _state_of(None), _state_of(self._campaign) if campaign else ()
        shelves = _together.get((shared, library))
        if shelves is None:
            shelves = Shelves(_starter_shelf(), _shelf(None, shared), _shelf(self._campaign, library))
            _together[shared, library] = shelves
        self._shelves = shelves
        self.index = shelves.index(game)

    def design(self, key: str) -> Design:
        listing = self.index.by_key.get(key)
        if listing is None:
            raise Refused("That unit is not in the catalogue.")
        original = self._shelves.cards.designs.get(key) if self._game == ALPHA_STRIKE.key else None
        if original is None:
            return _priced(self._stored(listing), listing)
        if card := self._card_of(self._stored(original), original):
            return card
        raise Refused(f"The card of {listing.name} cannot be worked out. Import its file again.")

    def playable(self, design: Design) -> Design | None:
        """A design from a file as this game fields it: with its value, or as a card. None if it cannot be."""
        listing = Listing.of(design, "library")
        if design.game == self._game:
            return _priced(design, self._shelves.valued(listing) if isinstance(design, ClassicDesign) else listing)
        return self._card_of(design, listing) if self._game == ALPHA_STRIKE.key else None

    def uploaded(self, keys: Iterable[str]) -> Iterator[Design]:
        """Those of the library's designs that this game can field, as it fields them."""
        for key in keys:
            listing = self._shelves.library[key]
            if self._game in (listing.game, ALPHA_STRIKE.key) and (design := self.playable(self._stored(listing))):
                yield design

    def _card_of(self, design: Design, listing: Listing) -> Design | None:
        record = self._shelves.records.describing(listing)
        if record is None:
            card = card_for(design)
            return structs.replace(card, points_source="computed") if card else None
        published = _priced(self._stored(record), record)
        if record.shares_a_name_with(listing):
            return published
        return structs.replace(published, chassis=design.chassis, clan_name=design.clan_name, model=design.model)

    def _stored(self, listing: Listing) -> Design:
        if listing.source == "starter":
            return _starters()[listing.key]
        entries = CatalogEntry.objects.filter(campaign=self._campaign if listing.source == "library" else None)
        return read_design(*entries.filter(key=listing.key).values_list("kind", "blueprint").get())

    def find(self, chassis: str = "", model: str = "", mul_id: int | None = None) -> Design | None:
        """By name, with either Clan name or both, or failing that by Master Unit List id."""
        listing = self.index.named(f"{chassis} {model}") or self.index.numbered(mul_id or 0)
        return self.design(listing.key) if listing else None


@dataclass
class Imported:
    """The outcome of an import."""

    counts: Counter[str] = field(default_factory=Counter)
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what was not imported just as its file has it, and why
    keys: dict[str, int] = field(default_factory=dict)  # in the order read, each with its design's fingerprint
    unplayed: list[Reading] = field(default_factory=list)  # files of a type that has no sheet
    cardless: int = 0

    @property
    def passed_over(self) -> str:
        """What is neither imported nor at fault, in one line. Empty if there is nothing."""
        types = Counter(reading.unplayed for reading in self.unplayed).most_common(MOST_TYPES_NAMED)
        if others := len(self.unplayed) - sum(count for _, count in types):
            types.append(("others", others))
        named = ", ".join(f"{name} {count:,}" for name, count in types)
        parts = []
        if files := len(self.unplayed):
            parts.append(f"{files:,} file{'s' * (files != 1)} of a type that Tabletop does not play ({named})")
        if self.cardless:
            parts.append(f"{self.cardless:,} record{'s' * (self.cardless != 1)} with no card")
        return f"Passed over: {' and '.join(parts)}." if parts else ""

    @property
    def summary(self) -> str:
        outcomes = ("added", "updated", "unchanged", "repeated")
        parts = [f"{self.counts[outcome]:,} {outcome}" for outcome in outcomes if self.counts[outcome]]
        total = sum(self.counts.values())
        summary = f"{total:,} unit{'s' * (total != 1)} read{': ' * bool(parts)}{', '.join(parts)}."
        refused = len(self.errors)
        return f"{summary} {refused:,} file{'s' * (refused != 1)} refused." if refused else summary

    def sift(self, readings: Iterable[Reading]) -> Iterator[Design]:
        """The designs to store. Everything else is counted or noted."""
        for reading in readings:
            if reading.unplayed:
                self.unplayed.append(reading)
            elif reading.error:
                self.errors.append(reading.error)
            self.cardless += reading.cardless
            self.notes += [reading.note] if reading.note else []
            for design in reading.designs:
                if admitted := self._admit(design, reading.file):
                    if isinstance(design, ClassicDesign) and (obstacle := valuation(design).obstacle):
                        self.notes.append(f"{reading.file}: {obstacle}")
                    yield admitted

    def _admit(self, design: Design, file: str) -> Design | None:
        """Names are not unique, so a different design with a name that this import has used is numbered."""
        fingerprint, named, number = _fingerprint(design), design, 1
        while (key := key_of(named)) in self.keys:
            if self.keys[key] == fingerprint:
                self.counts["repeated"] += 1
                return None
            number += 1
            if number > MOST_NAMESAKES:
                self.errors.append(f"{file}: more than {MOST_NAMESAKES} different units are called “{design.name}”")
                return None
            suffix = f" ({number})"
            named = structs.replace(design, model=(design.model[: LONGEST_NAME - len(suffix)] + suffix).strip())
        if named is not design:
            self.notes.append(f"{file}: another unit is called “{design.name}”, so this one is “{named.name}”")
        self.keys[key] = fingerprint
        return named


def _fingerprint(design: Design) -> int:
    """The same for two designs that play alike, whatever else their files say."""
    if isinstance(design, ClassicDesign):
        design = structs.replace(design, quirks=())  # which older files of the same unit lack
    unnamed = structs.replace(design, chassis="", model="", clan_name="")
    return hash(structs.replace(unnamed, year=None, role="", mul_id=None, level=0).blueprint)


def import_readings(readings: Iterable[Reading], campaign: Campaign | None = None, dry_run: bool = False) -> Imported:
    """Into a campaign's library or the shared catalogue. A design replaces its namesake from an earlier import."""
    imported = Imported()
    unstored = imported.sift(readings)
    while batch := [_entry_for(design, campaign) for design in islice(unstored, BATCH)]:
        with writing():
            _store(batch, campaign, imported, dry_run)
    return imported


def _entry_for(design: Design, campaign: Campaign | None) -> CatalogEntry:
    listing = Listing.of(design, "library" if campaign else "shared")
    return CatalogEntry(
        campaign=campaign,
        key=listing.key,
        game=design.game,
        kind=design.kind,
        name=design.name,
        listing=msgspec.json.encode(listing).decode(),
        blueprint=design.blueprint,
    )


def _store(batch: list[CatalogEntry], campaign: Campaign | None, imported: Imported, dry_run: bool) -> None:
    shelf = CatalogEntry.objects.filter(campaign=campaign)
    rows = shelf.filter(key__in=[entry.key for entry in batch]).values_list("key", "listing", "blueprint")
    stored = {key: (listing, blueprint) for key, listing, blueprint in rows}
    changed = [entry for entry in batch if stored.get(entry.key) != (entry.listing, entry.blueprint)]
    replaced = [entry.key for entry in changed if entry.key in stored]
    added = len(changed) - len(replaced)
    if campaign and added and shelf.count() + added > LARGEST_LIBRARY:
        raise Refused(f"A library holds at most {LARGEST_LIBRARY:,} designs.")
    imported.counts.update(added=added, updated=len(replaced), unchanged=len(batch) - len(changed))
    if not dry_run:
        shelf.filter(key__in=replaced).delete()
        CatalogEntry.objects.bulk_create(changed)
