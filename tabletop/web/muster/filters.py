"""The fields of the Muster page's search."""

from urllib.parse import urlencode

from msgspec import structs

from rules.core.unit import LEVELS
from tabletop.catalog.availability.eras import ERAS
from tabletop.catalog.availability.tables import Tables
from tabletop.catalog.search import Index, Query
from tabletop.web.campaign.terms import TERMS
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.muster.browsing import USUAL_MODIFIER, Browsing
from tabletop.web.muster.factions import FactionMenu, Options, faction_menu_of
from tabletop.web.muster.miniatures import list_of
from tabletop.web.muster.recruiting import Recruiting
from tabletop.web.visit import Visit

ANY = ("", "Any")
ERA_OPTIONS = (ANY, *((str(era.first_year), f"{era.name}, {era.first_year}–{era.last_year or ''}") for era in ERAS))
SORTS = {
    "-points": "Most {points}",
    "points": "Least {points}",
    "-tons": "Heaviest",
    "tons": "Lightest",
    "-speed": "Fastest",
    "speed": "Slowest",
    "-jump": "Longest jump",
    "-armor": "Most armour",
    "armor": "Least armour",
    "-year": "Newest",
    "year": "Oldest",
}
CARD_SORTS = {"-short": "Short damage", "-medium": "Medium damage", "-long": "Long damage"}


class SearchBox(Fragment):
    template = "muster/search/box.html"

    words: str
    designs: int
    sorts: Options
    sort: str


class ChoiceFilter(ViewModel):
    name: str
    label: str
    options: Options
    chosen: str


class RangeFilter(ViewModel):
    name: str
    label: str
    least: int | None
    most: int | None


class ClearFilters(Fragment):
    """Its address keeps the words that are searched for, so it changes as they are typed."""

    template = "muster/search/clear.html"

    url: str


class Filters(Fragment):
    template = "muster/search/filters.html"

    faction: FactionMenu
    choices: tuple[ChoiceFilter, ...]
    carries: str
    carries_label: str
    carries_examples: str
    ranges: tuple[RangeFilter, ...]
    jumps: bool
    owned: bool | None  # None until the viewer has listed their miniatures
    miniatures_url: str
    count: int  # that are set
    clear: ClearFilters | None


class Place(Fragment):
    """Hidden fields for what is open, so that each control has only to say what it changes."""

    template = "muster/search/place.html"

    fields: tuple[tuple[str, str], ...]


def search_box_of(visit: Visit, index: Index, query: Query) -> SearchBox:
    sorts = SORTS if TERMS[visit.game].has_record_sheets else SORTS | CARD_SORTS
    named = ((sort, label.format(points=visit.game.points_name)) for sort, label in sorts.items())
    return SearchBox(query.q, len(index.listings), (("", "By name"), *named), query.sort)


def place_of(browsing: Browsing) -> Place:
    fields = {
        "page": "" if browsing.page == 1 else str(browsing.page),
        "opened": browsing.opened,
        "look": browsing.look,
        "compare": browsing.compare,
        "against": "" if browsing.against == USUAL_MODIFIER else str(browsing.against),
    }
    return Place(tuple(fields.items()))


def filters_of(
    visit: Visit, index: Index, tables: Tables, query: Query, browsing: Browsing, recruiting: Recruiting
) -> Filters:
    has_sheets = TERMS[visit.game].has_record_sheets
    labels = {
        "points": visit.game.points_name,
        "tons": "Tons",
        "speed": "Walking MP" if has_sheets else "Move, in inches",
        "armor": "Armour",
        "year": "Year",
    }
    count = _count_set(query) + bool(browsing.faction) + bool(browsing.era) + browsing.owned
    return Filters(
        faction=faction_menu_of(tables, "Any", browsing.faction),
        choices=_choices(index, query, browsing),
        carries=query.carries,
        carries_label="Equipment" if has_sheets else "Abilities",
        carries_examples="gauss, ECM" if has_sheets else "IF, ECM",
        ranges=tuple(RangeFilter(figure, label, *query.range_of(figure)) for figure, label in labels.items()),
        jumps=query.jumps,
        owned=browsing.owned if list_of(visit) else None,
        miniatures_url=f"{visit.url('miniatures')}?force={recruiting.force}",
        count=count,
        clear=_clear_filters(query, browsing, recruiting) if count else None,
    )


def _count_set(query: Query) -> int:
    unfiltered = Query(q=query.q, sort=query.sort)
    return sum(ours != usual for ours, usual in zip(structs.astuple(query), structs.astuple(unfiltered), strict=True))


def _choices(index: Index, query: Query, browsing: Browsing) -> tuple[ChoiceFilter, ...]:
    def options(field: str) -> Options:
        return ANY, *((option, option) for option in index.choices[field])

    choices = [
        ChoiceFilter("era", "Era", ERA_OPTIONS, str(browsing.era or "")),
        ChoiceFilter("type", "Type", options("type"), query.type),
        ChoiceFilter("tech", "Tech base", options("tech"), query.tech),
        ChoiceFilter("role", "Role", options("role"), query.role),
    ]
    if index.has_levels:
        levels = ((str(level), name) for level, name in LEVELS.items())
        choices.append(ChoiceFilter("level", "Rules level, up to", (ANY, *levels), str(query.level or "")))
    return tuple(choices)


def _clear_filters(query: Query, browsing: Browsing, recruiting: Recruiting) -> ClearFilters:
    kept = {
        "force": recruiting.force,
        "q": query.q,
        "sort": query.sort,
        "compare": browsing.compare,
        "hidden": str(recruiting.hidden).lower(),
        "free": str(recruiting.free).lower(),
    }
    return ClearFilters(f"?{urlencode(kept)}")
