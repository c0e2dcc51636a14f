"""A design before it is added: its figures beside those of one or two others, their odds, and its sheet or card."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from rules.alpha_strike import ranges as card_ranges
from rules.alpha_strike.design import CardDesign
from rules.alpha_strike.values import BRACKETS
from rules.classic.design import ClassicDesign, MechDesign
from rules.classic.odds import ranges
from rules.core.ruleset import Ruleset
from rules.core.table import Force
from rules.core.unit import LEVELS, Design
from rules.registry import read_design, skirmish
from tabletop.catalog.designs import Catalog
from tabletop.catalog.figures import weapons_by_worth
from tabletop.catalog.search import Listing
from tabletop.storage.history import rules_in_force
from tabletop.web.campaign.terms import TERMS
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.lab.charts import Series, line_chart, series_mark
from tabletop.web.muster.browsing import BETWEEN_KEYS, Browsing, keys_in
from tabletop.web.muster.results import Offer, offer_of
from tabletop.web.printing.paperwork import PRINTERS
from tabletop.web.visit import Visit

MOST_COMPARED = 3
FARTHEST = 30  # hexes
TABULATED = (1, *range(3, FARTHEST + 1, 3))


class Column(ViewModel):
    offer: Offer
    mark: Markup  # of its line in the chart
    others: str  # the keys of the rest, which stay when it is taken away
    next_look: str


class Row(ViewModel):
    label: str
    cells: tuple[tuple[str, ...], ...]  # the lines of each


class Preview(Fragment):
    template = "muster/search/preview.html"

    title: str
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    kept: str  # the keys to keep, so that another can be set beside them; blank if there is no room for one
    assumed: str  # by the odds
    against: int
    chart: Markup
    damage: tuple[Row, ...]
    sheet_name: str
    sheet: Fragment


class Comparing(Fragment):
    """A reminder of the designs that are kept, while none is being looked at."""

    template = "muster/search/comparing.html"

    names: tuple[str, ...] = ()
    last: str = ""


class _Odds(NamedTuple):
    damage: dict[int, float]  # by hexes, or by bracket
    heat: int  # of the hottest volley


def _kept(catalog: Catalog, browsing: Browsing) -> list[Listing]:
    known = catalog.index.by_key
    return [known[key] for key in keys_in(browsing.compare) if key in known][:MOST_COMPARED]


def comparing_of(catalog: Catalog, browsing: Browsing) -> Comparing:
    kept = _kept(catalog, browsing)
    return Comparing(tuple(listing.name for listing in kept), kept[-1].key) if kept else Comparing()


def preview_of(visit: Visit, catalog: Catalog, browsing: Browsing, is_buying: bool) -> Preview | None:
    looked_at = catalog.index.by_key.get(browsing.look)
    if looked_at is None:
        return None
    listings = _kept(catalog, browsing)
    if looked_at not in listings:
        listings = [*listings[: MOST_COMPARED - 1], looked_at]
    rules, _ = rules_in_force(visit.campaign, visit.battle)
    designs = [catalog.design(listing.key) for listing in listings]
    odds = [_odds_of(design.kind, design.blueprint, browsing.against, rules) for design in designs]
    are_cards = isinstance(designs[0], CardDesign)
    steps = _steps(odds, are_cards)
    keys = [listing.key for listing in listings]
    return Preview(
        title=looked_at.name if len(listings) == 1 else "Side by side",
        columns=tuple(_column(visit, listings, place, is_buying) for place in range(len(listings))),
        rows=_rows(listings, designs, odds, visit.game.points_name),
        kept=BETWEEN_KEYS.join(keys) if len(keys) < MOST_COMPARED else "",
        assumed="Skill 4, no overheat" if are_cards else "Gunnery 4, standing still, firing all that bears ahead",
        against=browsing.against,
        chart=_chart(listings, odds, steps, are_cards),
        damage=tuple(Row(name, tuple((f"{each.damage[step]:.1f}",) for each in odds)) for step, name in steps.items()),
        sheet_name=TERMS[visit.game].record.capitalize(),
        sheet=_sheet(designs[listings.index(looked_at)], rules),
    )


def _column(visit: Visit, listings: list[Listing], place: int, is_buying: bool) -> Column:
    others = [listing.key for listing in listings if listing is not listings[place]]
    return Column(
        offer=offer_of(visit.table, listings[place], is_buying),
        mark=series_mark(place),
        others=BETWEEN_KEYS.join(others[:-1]),
        next_look=others[-1] if others else "",
    )


def _rows(listings: list[Listing], designs: list[Design], odds: list[_Odds], points_name: str) -> tuple[Row, ...]:
    def row(label: str, figure: Callable[[Listing], object]) -> Row:
        return Row(label, tuple((str(figure(listing) or ""),) for listing in listings))

    rows = [
        row(points_name, lambda listing: listing.points and f"{listing.points:,}"),
        row("Tons", lambda listing: listing.tons and f"{listing.tons:g}"),
        row("Move", lambda listing: listing.figures.move),
        row("Armour", lambda listing: listing.figures.armor),
        row("Structure", lambda listing: listing.figures.structure),
        row("Damage", lambda listing: listing.figures.damage and listing.figures.damage_text),
        Row("Heat / sinks", tuple((_heat(design, each),) for design, each in zip(designs, odds, strict=True))),
        Row("Abilities" if isinstance(designs[0], CardDesign) else "Weapons", tuple(map(_carried, designs))),
        row("Role", lambda listing: listing.role or listing.type_name),
        row("Built", lambda listing: f"{listing.year or ''} {listing.tech}".strip()),
        row("Rules", lambda listing: LEVELS.get(listing.level)),
    ]
    return tuple(row for row in rows if any(any(cell) for cell in row.cells))


def _heat(design: Design, odds: _Odds) -> str:
    return f"{odds.heat} / {design.cooling}" if isinstance(design, MechDesign) else ""


def _carried(design: Design) -> tuple[str, ...]:
    if isinstance(design, CardDesign):
        return tuple(ability.text for ability in design.printed_abilities)
    assert isinstance(design, ClassicDesign)
    return tuple(weapons_by_worth(design))


@lru_cache(maxsize=128)
def _odds_of(kind: str, blueprint: str, modifier: int, rules: Ruleset) -> _Odds:
    design = read_design(kind, blueprint)
    if isinstance(design, CardDesign):
        means = (card_ranges.expected_at(design, bracket, modifier, rules) for bracket in BRACKETS)
        return _Odds(dict(enumerate(map(float, means))), 0)
    assert isinstance(design, ClassicDesign)
    expected = {hexes: ranges.expected_at(design, hexes, modifier, rules) for hexes in range(1, FARTHEST + 1)}
    damage = {hexes: float(each.damage) for hexes, each in expected.items()}
    return _Odds(damage, max(each.heat for each in expected.values()))


def _steps(odds: list[_Odds], are_cards: bool) -> dict[int, str]:
    """The ranges that the table gives, with their names. It stops where the last of the designs does."""
    reach = max((step for each in odds for step, damage in each.damage.items() if damage), default=0)
    if are_cards:
        return {step: bracket.capitalize() for step, bracket in enumerate(BRACKETS) if step <= max(reach, 2)}
    return {hexes: "1 hex" if hexes == 1 else f"{hexes} hexes" for hexes in TABULATED if hexes < max(reach, 1) + 3}


def _chart(listings: list[Listing], odds: list[_Odds], steps: dict[int, str], are_cards: bool) -> Markup:
    drawn = range(min(steps), max(steps) + 1)
    lines = [
        Series(listing.name, listing.name, place, {step: each.damage[step] for step in drawn})
        for place, (listing, each) in enumerate(zip(listings, odds, strict=True))
    ]
    names = steps if are_cards else {hexes: str(hexes) if hexes in steps else "" for hexes in drawn}
    return line_chart("Expected damage by range", lines, "Range" if are_cards else "Hexes", names=names)


def _sheet(design: Design, rules: Ruleset) -> Fragment:
    unit = skirmish(design.game, design, rules=rules).units[1]
    unit.number = 0
    return PRINTERS[type(unit)](unit, Force(number=0, name=""), rules)
