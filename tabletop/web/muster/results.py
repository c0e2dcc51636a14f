"""What a search finds: a page of designs, with the variants of a chassis together."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple
from zlib import crc32

from msgspec import json

from rules.campaign.prices import prices_of
from rules.campaign.trade import buying_price
from rules.core.table import Table
from tabletop.catalog.availability.factions import WELL_KNOWN
from tabletop.catalog.availability.tables import Tables
from tabletop.catalog.formats.units import READERS
from tabletop.catalog.miniatures import chassis_of
from tabletop.catalog.search import Listing, Query, plain
from tabletop.catalog.stock import IMPORT_COMMAND, has_full_catalog
from tabletop.web.campaign.money import money
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.muster.browsing import BETWEEN_KEYS, Browsing, Section, keys_in
from tabletop.web.muster.factions import short_name
from tabletop.web.muster.recruiting import Recruiting, must_pay
from tabletop.web.visit import Visit

LINES_TO_A_PAGE = 40
FEW = 12  # designs, which are all shown without a tap
MOST_OPENED = 10
GROUPED_SORTS = ("", "tons", "-tons")  # by any other figure, the variants of a chassis are far apart


class Stocking(ViewModel):
    """For the macro of muster/stocking.html."""

    suffixes: tuple[str, ...]
    command: str  # which fetches the catalogue; empty once it is there


class Offer(ViewModel):
    """A design that can be added, for the macros of muster/search/offer.html."""

    key: str
    name: str
    points: int | None
    price: str  # blank unless it is paid for
    cost: int


class Result(ViewModel):
    offer: Offer
    title: str  # under its chassis, only what sets it apart
    figures: str
    weapons: str
    is_uploaded: bool
    is_published: bool  # said only where a namesake is not
    by_hand: int
    is_looked_at: bool


class Chassis(ViewModel):
    name: str
    facts: str
    points: str
    toggled: str | None  # what `Browsing.opened` becomes at a tap; None if it cannot be closed


class Line(ViewModel):
    note: str  # that goes above it
    chassis: Chassis | None  # None for a design by itself
    results: tuple[Result, ...]  # none while its chassis is closed


class Suggestion(ViewModel):
    """A faction that the player may mean."""

    label: str
    faction: str
    year: int | None


class Results(Fragment):
    template = "muster/search/results.html"

    force: int
    points_name: str
    scrolled: str  # changes when the list should start again from its top
    suggestion: Suggestion | None
    note: str
    lines: tuple[Line, ...]
    found: int
    page: int
    pages: int
    stocking: Stocking


class _Group(NamedTuple):
    listings: list[Listing]
    note: str


def results_of(
    visit: Visit, tables: Tables, sections: list[Section], query: Query, browsing: Browsing, recruiting: Recruiting
) -> Results:
    lines = [_lines_of(section, by_chassis=query.sort in GROUPED_SORTS) for section in sections]
    found, count = sum(len(section.listings) for section in sections), sum(len(set(names)) for names in lines)
    pages = max(1, ceil(count / LINES_TO_A_PAGE))
    page = min(browsing.page, pages)
    shown = list(_groups(sections, lines, start=(page - 1) * LINES_TO_A_PAGE))
    lister = _Lister(visit.table, browsing, must_pay(visit, recruiting.free), found <= FEW or count == 1, shown)
    return Results(
        force=recruiting.force,
        points_name=visit.game.points_name,
        scrolled=f"{page}-{crc32(json.encode([query, browsing.faction, browsing.era]))}",
        suggestion=None if browsing.faction else _suggestion(visit, tables, query, recruiting),
        note=sections[0].note,
        lines=tuple(lister.line(group) for group in shown),
        found=found,
        page=page,
        pages=pages,
        stocking=Stocking((*READERS, ".zip"), "" if has_full_catalog() else IMPORT_COMMAND),
    )


def _lines_of(section: Section, by_chassis: bool) -> list[str]:
    """For each design, a name that it shares with the others on its line."""
    if by_chassis:
        return [chassis_of(listing) + listing.type_name for listing in section.listings]
    return [listing.key for listing in section.listings]


def _groups(sections: list[Section], lines: list[list[str]], start: int) -> Iterator[_Group]:
    """A page of them, in the order of each one's first design. A later section's first has that section's note."""
    for section, names in zip(sections, lines, strict=True):
        in_order = list(dict.fromkeys(names))
        grouped: dict[str, list[Listing]] = {}
        for name in in_order[max(start, 0) : max(start + LINES_TO_A_PAGE, 0)]:
            grouped[name] = []
        for name, listing in zip(names, section.listings, strict=True):
            if name in grouped:
                grouped[name].append(listing)
        for place, listings in enumerate(grouped.values()):
            yield _Group(listings, section.note if place == 0 and section is not sections[0] else "")
        start -= len(in_order)


def offer_of(table: Table, listing: Listing, is_buying: bool) -> Offer:
    cost = buying_price(table, listing.tons, listing.tech, listing.points) if is_buying else 0
    return Offer(listing.key, listing.name, listing.points, money(cost, prices_of(table)) if is_buying else "", cost)


def figures_line(listing: Listing) -> str:
    figures = listing.figures
    parts = [f"{listing.tons:g} t" if listing.tons else "", figures.move]
    if figures.damage:
        parts += [f"dmg {figures.damage_text}", f"A{figures.armor} S{figures.structure}"]
    else:
        parts.append(f"armour {figures.armor}" if figures.armor else f"{figures.structure} strong")
    parts += [listing.role or listing.type_name, str(listing.year or "")]
    return " · ".join(filter(None, parts))


class _Lister:
    def __init__(self, table: Table, browsing: Browsing, is_buying: bool, all_open: bool, shown: list[_Group]) -> None:
        self.table, self.is_buying, self.all_open = table, is_buying, all_open
        self.look, self.opened = browsing.look, keys_in(browsing.opened)
        listings = (listing for group in shown for listing in group.listings)
        self.unpublished = {listing.name for listing in listings if listing.points_source != "published"}

    def line(self, group: _Group) -> Line:
        if len(group.listings) == 1:
            return Line(group.note, None, (self._result(group.listings[0]),))
        key = plain(chassis_of(group.listings[0]) + group.listings[0].type_name)
        is_open = self.all_open or key in self.opened
        opened = [other for other in self.opened if other != key] if is_open else [*self.opened, key][-MOST_OPENED:]
        chassis = _chassis(group.listings, None if self.all_open else BETWEEN_KEYS.join(opened))
        variants = tuple(self._result(listing, chassis.name) for listing in group.listings) if is_open else ()
        return Line(group.note, chassis, variants)

    def _result(self, listing: Listing, chassis: str = "") -> Result:
        return Result(
            offer=offer_of(self.table, listing, self.is_buying),
            title=listing.name.removeprefix(chassis).strip() or listing.name,
            figures=figures_line(listing),
            weapons=listing.figures.weapons,
            is_uploaded=listing.source == "library",
            is_published=listing.points_source == "published" and listing.name in self.unpublished,
            by_hand=listing.by_hand,
            is_looked_at=listing.key == self.look,
        )


def _chassis(variants: list[Listing], toggled: str | None) -> Chassis:
    names = {variant.name.removesuffix(variant.model).strip() for variant in variants}
    tons = _span([variant.tons for variant in variants if variant.tons])
    kind = variants[0].type_name
    facts = [f"{len(variants)} variants", f"{tons} t" if tons else "", "" if kind == "BattleMech" else kind]
    return Chassis(
        name=names.pop() if len(names) == 1 else chassis_of(variants[0]),
        facts=" · ".join(filter(None, facts)),
        points=_span([variant.points for variant in variants if variant.points]),
        toggled=toggled,
    )


def _span(figures: list[float]) -> str:
    ends = sorted({min(figures), max(figures)}) if figures else []
    return "–".join(f"{end:,g}" for end in ends)


def _suggestion(visit: Visit, tables: Tables, query: Query, recruiting: Recruiting) -> Suggestion | None:
    """The faction whose name has been typed, or with nothing typed, the force's own."""
    force, typed = visit.table.forces[recruiting.force], plain(query.q)
    if not typed and (own := tables.factions.by_key.get(force.faction)):
        return Suggestion(f"Only what {own.name_in(force.year)} fields in {force.year}", own.key, force.year)
    for known in WELL_KNOWN:
        if typed in (plain(known.name), plain(short_name(known))) and known.key in tables.factions.by_key:
            return Suggestion(f"Show what {known.name} fields", known.key, query.year_to)
    return None
