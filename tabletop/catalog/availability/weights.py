"""How common each design is in a faction's ranks in a year, by the method of MegaMek's force generator."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from tabletop.catalog.availability.codes import Code, weight_of
from tabletop.catalog.availability.factions import Faction, code_for
from tabletop.catalog.availability.names import names_in
from tabletop.catalog.availability.tables import Tables
from tabletop.catalog.availability.unit_types import WEIGHT_CLASSES, UnitType
from tabletop.catalog.availability.years import Model, YearTable
from tabletop.catalog.search import Index, Listing

NOT_FOR_THE_LINE = {"civilian", "support", "cargo", "training", "tug", "field_gun", "artillery", "missile_artillery"}
AGE_OF_SALVAGE = 5  # years

Weights = dict[str, float]  # by the key of a listing
Standing = Literal["available", "unavailable", "unknown"]


class _Variant(NamedTuple):
    listing: Listing
    model: Model
    value: float


class Availability:
    """What one faction fields in one year, out of one catalogue. The tables must have been imported."""

    def __init__(
        self, tables: Tables, index: Index, faction: Faction, year: int, rating: str = "", also: Collection[str] = ()
    ) -> None:
        """Designs for the missions in `also` are given weights, though they are not for the line."""
        self._left_out = NOT_FOR_THE_LINE.difference(also)
        self._tables, self._index, self._faction, self._year = tables, index, faction, year
        self._lineage = tables.factions.lineage(faction)
        self._rating = tables.factions.rating(faction, rating)
        self._earlier, self._later = tables.around(year)

    def standings(self, unit_type: UnitType) -> dict[str, Standing]:
        """For every design of a type. One that the year's table does not list is unknown, which is not illegal."""
        names = names_in(self._index, unit_type)
        standings: dict[str, Standing] = {listing.key: "unknown" for listing in names.listings}
        for chassis in self._earlier.chassis.get(unit_type.in_tables, []):
            listed = (names.find(chassis.name, model.name) for model in chassis.models)
            standings |= {listing.key: "unavailable" for listing in listed if listing}
        for _, variants in self._fielded(unit_type):
            standings |= {variant.listing.key: "available" for variant in variants}
        return standings

    def weights(self, unit_type: UnitType, classes: Collection[str] = WEIGHT_CLASSES) -> Weights:
        """Of the designs that fight in the line. More variants split a chassis's weight, and do not raise it."""
        weights: Weights = {}
        for value, variants in self._fielded(unit_type):
            wanted = [
                variant
                for variant in variants
                if self._left_out.isdisjoint(variant.model.roles)
                and unit_type.weight_class(variant.listing.tons) in (None, *classes)
            ]
            total = sum(weight_of(variant.value) for variant in wanted)
            for variant in wanted:
                key = variant.listing.key
                weights[key] = weights.get(key, 0) + weight_of(value) * weight_of(variant.value) / total
        return weights

    def class_shares(self, unit_type: UnitType, classes: Collection[str] = WEIGHT_CLASSES) -> dict[str, float]:
        """The faction's taste in weight classes, adding up to 1. Empty if the table gives none."""
        listed = self._earlier.weight_classes.get(unit_type.in_tables, {})
        found: dict[str, list[int]] = {}
        for faction in self._lineage:
            inherited = zip_longest(*(found.get(parent, []) for parent in faction.parents), fillvalue=0)
            found[faction.key] = listed.get(faction.key) or [sum(parts) for parts in inherited]
        parts = zip(WEIGHT_CLASSES, found[self._faction.key], strict=False)
        wanted = {name: part for name, part in parts if name in classes and part}
        return {name: part / sum(wanted.values()) for name, part in wanted.items()}

    def balanced(self, unit_type: UnitType, classes: Collection[str] = WEIGHT_CLASSES) -> Weights:
        """The weights, with each weight class scaled to its share."""
        weights, shares = self.weights(unit_type, classes), self.class_shares(unit_type, classes)
        class_of = {key: unit_type.weight_class(self._index.by_key[key].tons) or "" for key in weights}
        totals: dict[str, float] = {}
        for key, weight in weights.items():
            totals[class_of[key]] = totals.get(class_of[key], 0) + weight
        scales = {name: share / totals[name] for name, share in shares.items() if name in totals}
        if not scales:
            return weights
        return {key: weight * scales[class_of[key]] for key, weight in weights.items() if class_of[key] in scales}

    def salvage_shares(self) -> dict[str, float]:
        """What is taken from each other faction, as a fraction of the faction's own table."""
        if self._faction.key not in self._earlier.salvage:
            return {}
        first, last = self._salvage_in(self._earlier), self._salvage_in(self._later or self._earlier)
        parts = {key: self._between(self._earlier.year, first[key], last[key]) for key in {**first, **last}}
        fraction = self._earlier.salvage[self._faction.key].percent / 100
        return {key: fraction * part / sum(parts.values()) for key, part in parts.items() if part and fraction}

    def with_salvage(self, unit_type: UnitType, classes: Collection[str] = WEIGHT_CLASSES) -> Weights:
        """The balanced weights, and those of its enemies as they were some years before."""
        weights = self.balanced(unit_type, classes)
        own = sum(weights.values())
        for enemy, share in self.salvage_shares().items():
            if own and enemy in self._tables.factions.by_key:
                faction, year = self._tables.factions.by_key[enemy], self._year - AGE_OF_SALVAGE
                theirs = Availability(self._tables, self._index, faction, year).balanced(unit_type, classes)
                total = sum(theirs.values())
                for key, weight in theirs.items():
                    weights[key] = weights.get(key, 0) + own * share * weight / total
        return weights

    def _salvage_in(self, table: YearTable) -> Counter[str]:
        found: dict[str, Counter[str]] = {}
        for faction in self._lineage:
            inherited = sum((found[parent] for parent in faction.parents if parent in found), Counter[str]())
            own = table.salvage.get(faction.key)
            found[faction.key] = Counter(own.sources) if own and own.sources else inherited
        return found[self._faction.key]

    def _fielded(self, unit_type: UnitType) -> Iterator[tuple[float, Sequence[_Variant]]]:
        """The value of each chassis that is available, with its available variants."""
        names = names_in(self._index, unit_type)
        later_chassis = self._later.chassis.get(unit_type.in_tables, []) if self._later else []
        successors = {(chassis.name, chassis.omni): chassis for chassis in later_chassis}
        for chassis in self._earlier.chassis.get(unit_type.in_tables, []):
            code = self._code(chassis.codes)
            if code is None or code.from_year > self._year:
                continue
            successor = successors.get((chassis.name, chassis.omni))
            later_codes = {model.name: model.codes for model in successor.models} if successor else {}
            variants = []
            for model in chassis.models:
                if listing := names.find(chassis.name, model.name):
                    value = self._value(self._code(model.codes), later_codes.get(model.name, {}), listing.year or 0)
                    variants.append(_Variant(listing, model, value))
            introduced = min((variant.listing.year or 0 for variant in variants), default=0)
            value = self._value(code, successor.codes if successor else {}, introduced)
            if value > 0:
                yield value, [variant for variant in variants if variant.value > 0]

    def _code(self, codes: Mapping[str, str]) -> Code | None:
        return code_for(self._lineage, codes, self._rating)

    def _value(self, code: Code | None, later_codes: Mapping[str, str], introduced: int) -> float:
        """A design is rarer in its first year, and rarer still the year before."""
        if code is None or self._year < introduced - 1:
            return 0
        start = min(max(self._earlier.year, introduced), self._year)
        value = code.at(self._rating) - max(0, introduced - start + 1)
        later = self._code(later_codes) if later_codes else None
        return self._between(start, value, later.at(self._rating) if later else 0)

    def _between(self, start: int, first: float, last: float) -> float:
        """On the straight line from a figure in the year `start` to one in the later table's year."""
        if self._later is None:
            return first
        return first + (last - first) * (self._year - start) / (self._later.year - start)
