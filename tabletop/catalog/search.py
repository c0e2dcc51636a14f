"""Searching a list of designs by name and by filters. It is held in memory, since it changes only on an import."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable
from functools import cached_property
from hashlib import blake2b
from operator import attrgetter
from typing import Annotated, Literal, NamedTuple, Self

from msgspec import Meta, Struct, json, structs

from rules.alpha_strike.design import GAME, CardDesign
from rules.classic.design import ClassicDesign
from rules.conversion import card_of
from rules.core.errors import Refused, Unreadable
from rules.core.unit import Design, Level, PointsSource
from rules.registry import valuation
from tabletop.catalog.figures import Figures, figures_of, spaced

Source = Literal["library", "starter", "shared"]
Text = Annotated[str, Meta(max_length=200)]
Bound = Annotated[int, Meta(ge=0, le=9_999_999)]

UNFIGURED = Figures(0, 0, "", 0, 0, "", "")  # in a stored listing that has none, until `Catalog` lists it afresh

_NOT_IN_A_NAME = re.compile(r"[^\w+]|_")


def plain(name: str) -> str:
    """A name without case, accents, spaces or punctuation, which its writers never agree on."""
    return _NOT_IN_A_NAME.sub("", unicodedata.normalize("NFKD", name)).casefold()


def _in_words(name: str) -> str:
    """Plain, but a Marauder II C is no Marauder IIC."""
    return " ".join(filter(None, map(plain, name.split()))) or name


def key_of(design: Design) -> str:
    """All cards are of one kind, but a fighter may share its name with a 'Mech, as the Tomahawk C does."""
    flies = isinstance(design, CardDesign) and design.is_aerospace
    return f"{design.kind}{'-aerospace' if flies else ''}:{_in_words(design.name)}"


def card_for(design: Design) -> CardDesign | None:
    """A card itself, or the one that a Classic design converts to if it can."""
    if not isinstance(design, ClassicDesign):
        return design if isinstance(design, CardDesign) else None
    try:
        return card_of(design)
    except (Refused, Unreadable):
        return None


class CardFacts(Struct, frozen=True, array_like=True, gc=False):
    """What a search knows of a card, and enough of its figures to tell whether another is the same."""

    key: str
    type_name: str
    points: int | None
    frame: str  # its size and structure
    face: str  # a digest of all else that is printed on it
    figures: Figures = UNFIGURED

    @classmethod
    def of(cls, card: CardDesign) -> Self:
        abilities = sorted((each.name, each.rating, each.damage) for each in card.printed_abilities)
        face = json.encode([sorted(card.moves), card.profile, card.overheat, card.armor, card.points, abilities])
        digest = blake2b(face, digest_size=6).hexdigest()
        return cls(key_of(card), card.type_name, card.points, f"{card.size}/{card.structure}", digest, figures_of(card))


class Listing(Struct, frozen=True, array_like=True, gc=False):
    """What a search knows of a design."""

    key: str
    game: str
    name: str
    chassis: str
    clan_name: str
    model: str
    names: tuple[str, ...]  # plain: the full name, then by each of its Clan names alone
    type_name: str
    tons: float
    tech: str
    year: int | None
    role: str
    mul_id: int | None
    points: int | None
    battle_value: int | None  # also on a card, for the same design in Classic
    by_hand: int  # how many of its items are
    source: Source
    points_source: PointsSource = ""
    card: CardFacts | None = None  # its own, or the one that a Classic design converts to
    figures: Figures = UNFIGURED
    level: int = 0

    @classmethod
    def of(cls, design: Design, source: Source) -> Self:
        # A card has both Clan names in its chassis: "Mad Cat (Timber Wolf)".
        chassis, _, bracketed = design.chassis.partition(" (")
        either = (chassis, design.clan_name or bracketed)
        names = (plain(design.name), *(plain(name + design.model) for name in either if name))
        points, points_source = _points_of(design, source)
        card = card_for(design)
        return cls(
            key=key_of(design),
            game=design.game,
            name=design.name,
            chassis=design.chassis,
            clan_name=design.clan_name,
            model=design.model,
            names=tuple(dict.fromkeys(names)),
            type_name=design.type_name,
            tons=design.tons,
            tech=design.tech,
            year=design.year,
            role=design.role,
            mul_id=design.mul_id,
            points=points,
            battle_value=getattr(design, "battle_value", points),
            by_hand=len(getattr(design, "by_hand", ())),
            source=source,
            points_source=points_source,
            card=CardFacts.of(card) if card else None,
            figures=figures_of(design),
            level=design.level,
        )

    def shares_a_name_with(self, other: Self) -> bool:
        return not set(self.names).isdisjoint(other.names)

    def as_card(self) -> Self:
        """The listing of the card that this Classic design converts to."""
        card = self.card
        assert card, "only a design with a card is listed as one"
        return structs.replace(
            self, key=card.key, game=GAME, type_name=card.type_name, points=card.points, by_hand=0, figures=card.figures
        )


def _points_of(design: Design, source: Source) -> tuple[int | None, PointsSource]:
    """Every card that comes from a file is a Master Unit List record."""
    if isinstance(design, ClassicDesign) and design.complete:
        return valuation(design).points, "computed"
    if isinstance(design, CardDesign) and source != "starter":
        return design.points, "published"
    return design.points, design.points_source


def _damage_at(bracket: int) -> Callable[[Listing], float]:
    return lambda listing: listing.figures.damage[bracket] if listing.figures.damage else 0


# What a search can sort by. A `Query` has a range of the first five.
FIGURES: dict[str, Callable[[Listing], float | None]] = {
    "points": attrgetter("points"),
    "tons": attrgetter("tons"),
    "speed": attrgetter("figures.speed"),
    "armor": attrgetter("figures.armor"),
    "year": attrgetter("year"),
    "jump": attrgetter("figures.jump"),
    "short": _damage_at(0),
    "medium": _damage_at(1),
    "long": _damage_at(2),
}


class Query(Struct, kw_only=True):
    q: Text = ""
    sort: Annotated[str, Meta(pattern=f"^(-?({'|'.join(FIGURES)}))?$")] = ""  # a minus puts the highest first
    type: Text = ""
    tech: Text = ""
    role: Text = ""
    carries: Text = ""  # equipment or abilities, with commas between
    jumps: bool = False
    level: Level = 0  # the highest rules level
    tons_from: Bound | None = None
    tons_to: Bound | None = None
    speed_from: Bound | None = None
    speed_to: Bound | None = None
    armor_from: Bound | None = None
    armor_to: Bound | None = None
    year_from: Bound | None = None
    year_to: Bound | None = None
    points_from: Bound | None = None
    points_to: Bound | None = None

    def range_of(self, figure: str) -> tuple[int | None, int | None]:
        return getattr(self, f"{figure}_from"), getattr(self, f"{figure}_to")


class Found(NamedTuple):
    """What passes a query, and what would but for a figure that it lacks."""

    matching: list[Listing]
    unvalued: list[Listing]
    unlevelled: list[Listing]


def _within(listings: list[Listing], figure: str, query: Query) -> list[Listing]:
    least, most = query.range_of(figure)
    if least is None and most is None:
        return listings
    low, high, figure_of = least or 0, float("inf") if most is None else most, FIGURES[figure]
    return [entry for entry in listings if (value := figure_of(entry)) is not None and low <= value <= high]


def _sorted(listings: list[Listing], sort: str) -> list[Listing]:
    """A design that lacks the figure comes last, either way."""
    figure_of = FIGURES[sort.removeprefix("-")]
    known = [listing for listing in listings if figure_of(listing) is not None]
    known.sort(key=lambda listing: figure_of(listing) or 0, reverse=sort.startswith("-"))
    return known + [listing for listing in listings if figure_of(listing) is None]


class Index:
    """One game's designs, in order of name."""

    def __init__(self, listings: Iterable[Listing], featured: Container[str] = ()) -> None:
        """The designs whose keys are `featured` lead the results until something is typed."""
        self.featured = featured
        self.listings = sorted(listings, key=lambda listing: listing.name.casefold())
        self.by_key = {listing.key: listing for listing in self.listings}

    def search(self, query: Query) -> list[Listing]:
        """The designs that a filter cannot judge come last."""
        return [listing for listings in self.find(query) for listing in listings]

    def find(self, query: Query) -> Found:
        """Every word must be in the name."""
        found = self.listings
        for word in filter(None, map(plain, query.q.split())):
            found = [listing for listing in found if word in listing.names[0]]
        for field, wanted in (("type_name", query.type), ("tech", query.tech), ("role", query.role)):
            if wanted:
                found = [listing for listing in found if getattr(listing, field) == wanted]
        for item in query.carries.split(","):
            found = self._carrying(found, spaced(item))
        if query.jumps:
            found = [listing for listing in found if listing.figures.jump]
        for figure in "tons", "speed", "armor", "year":
            found = _within(found, figure, query)
        if query.level:
            found = [listing for listing in found if listing.level <= query.level]
        found = self._ranked(found, query)
        unvalued, unlevelled = [], []
        if query.range_of("points") != (None, None):
            unvalued = [listing for listing in found if listing.points is None]
            found = _within(found, "points", query)
        if query.level:
            unlevelled = [listing for listing in found if not listing.level]
            found = [listing for listing in found if listing.level]
        return Found(found, unvalued, unlevelled)

    def _carrying(self, listings: list[Listing], words: str) -> list[Listing]:
        """Whole words, or where nothing is called so, the start of one."""
        if not words.strip():
            return listings
        if not any(words in listing.figures.equipment for listing in self.listings):
            words = words.rstrip()
        return [listing for listing in listings if words in listing.figures.equipment]

    def _ranked(self, found: list[Listing], query: Query) -> list[Listing]:
        """Unless they are sorted, names that begin with the words come first, then a player's own uploads."""
        if query.sort:
            return _sorted(found, query.sort)
        typed = plain(query.q)
        if not typed:
            return sorted(found, key=lambda listing: (listing.source != "library", listing.key not in self.featured))
        return sorted(found, key=lambda listing: (not _begins(listing, typed), listing.source != "library"))

    def named(self, name: str) -> Listing | None:
        return self._by_name.get(_in_words(name)) or self._by_name.get(plain(name))

    def numbered(self, mul_id: int) -> Listing | None:
        return self._by_mul_id.get(mul_id)

    @cached_property
    def _by_name(self) -> dict[str, Listing]:
        short = {name: listing for listing in self.listings for name in listing.names[1:]}
        full = {listing.names[0]: listing for listing in self.listings}
        return short | full | {listing.key.partition(":")[2]: listing for listing in self.listings}

    @cached_property
    def _by_mul_id(self) -> dict[int, Listing]:
        """A custom variant may carry the id of a stock design, which is the published one, or has the shorter name."""

        def claim(listing: Listing) -> tuple[bool, bool, bool, int]:
            is_published = listing.points_source == "published"
            return is_published, listing.key in self.featured, listing.source != "library", -len(listing.name)

        return {listing.mul_id: listing for listing in sorted(self.listings, key=claim) if listing.mul_id}

    @cached_property
    def has_levels(self) -> bool:
        return any(listing.level for listing in self.listings)

    @cached_property
    def choices(self) -> dict[str, list[str]]:
        """What each filter can be set to."""
        fields = {"type": "type_name", "tech": "tech", "role": "role"}
        return {name: sorted({getattr(row, field) for row in self.listings} - {""}) for name, field in fields.items()}


def _begins(listing: Listing, typed: str) -> bool:
    return listing.names[-1].startswith(typed) or listing.names[0].startswith(typed)
