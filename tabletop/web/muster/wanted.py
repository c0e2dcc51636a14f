"""What the generator's page is asked for, and the form that asks."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from rules.campaign.orders.muster import MOST_POINTS
from rules.core.formations.types import FORMATION_TYPES, GROUPINGS
from tabletop.catalog.availability.eras import era_of
from tabletop.catalog.availability.names import names_in
from tabletop.catalog.availability.tables import Tables
from tabletop.catalog.availability.unit_types import FIGHTER, UNIT_TYPES, WEIGHT_CLASSES
from tabletop.catalog.generator.pilots import TYPICAL_SKILLS
from tabletop.catalog.generator.wishes import MOST_UNITS
from tabletop.catalog.search import Index, Text
from tabletop.web.forms import Form, NumberField
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.muster.budget import budget_of
from tabletop.web.muster.factions import FactionMenu, Options, faction_menu_of, short_name
from tabletop.web.muster.filters import ChoiceFilter
from tabletop.web.muster.miniatures import list_of
from tabletop.web.muster.recruiting import Recruiting, may_hide, must_pay
from tabletop.web.valuing import counted_in, total_of
from tabletop.web.visit import Visit

Tokens = Annotated[list[Annotated[str, Meta(max_length=600)]], Meta(max_length=MOST_UNITS)]

USUAL_YEAR = 3050
USUAL_BUDGETS = {"classic": 6000, "alpha-strike": 250}
BEST_KNOWN = ("FS", "LA", "DC", "CC", "FWL", "MERC", "CW", "CJF")


class Wanted(Struct, kw_only=True):
    """It is kept in the address, and the same address always draws the same units."""

    faction: Text = ""
    year: Annotated[int, Meta(ge=2005, le=9999)] | None = None
    budget: Annotated[int, Meta(ge=1, le=999_999)] | None = None
    units: Annotated[int, Meta(ge=1, le=MOST_UNITS)] | None = None
    formation: Text = ""
    skill: Literal["", "green", "regular", "veteran", "elite"] = ""
    tech: Literal["", "Inner Sphere", "Clan", "Mixed"] = ""
    rating: Text = ""
    types: Annotated[tuple[Text, ...], Meta(max_length=len(UNIT_TYPES))] = ()
    weights: tuple[Literal["light", "medium", "heavy", "assault"], ...] = ()
    roll_skills: bool = False
    salvage: bool = False
    apart: bool = False  # the units that the force has do not count
    owned: bool = False  # only what the viewer has a spare miniature for
    roll: Annotated[int, Meta(ge=0, le=999_999)] = 0
    keep: Tokens = []


def may_generate(visit: Visit) -> bool:
    """Generated units come with their skills and for nothing, so where either has a price they are the GM's to give."""
    return visit.is_open and not must_pay(visit, waived=True)


def with_defaults(visit: Visit, form: Form[Wanted], force: int, tables: Tables) -> Wanted:
    """What the address leaves out is taken from the force, then from the battle and the other side."""
    wanted, own = form.value, visit.table.forces[force]
    years = [each.year for each in (own, *visit.table.forces.values()) if each.year]
    matches = [match.budget for match in _matches(visit, force)]
    faction = tables.factions.by_key.get(wanted.faction or own.faction)
    return structs.replace(
        wanted,
        faction=faction.key if faction else "",
        year=wanted.year or (years[0] if years else USUAL_YEAR),
        budget=wanted.budget or budget_of(visit, force) or (matches[0] if matches else USUAL_BUDGETS[visit.game.key]),
        rating=wanted.rating if faction and wanted.rating in tables.factions.scale(faction) else "",
    )


class Match(ViewModel):
    side: str
    budget: int


class Ticks(ViewModel):
    name: str
    label: str
    options: Options
    ticked: tuple[str, ...]


class WishForm(Fragment):
    template = "muster/generator/wish.html"

    forces: tuple[tuple[int, str], ...]
    force: int
    best_known: Options
    faction: FactionMenu
    year: NumberField
    era: str
    budget: NumberField
    points_name: str
    matches: tuple[Match, ...]
    choices: tuple[ChoiceFilter, ...]  # that are always in sight
    more_choices: tuple[ChoiceFilter, ...]
    ticks: tuple[Ticks, ...]
    switches: tuple[tuple[str, str, bool], ...]  # each with its name and its label
    roll: int


def wish_form_of(
    visit: Visit, form: Form[Wanted], wanted: Wanted, recruiting: Recruiting, index: Index, tables: Tables
) -> WishForm:
    def number(name: str) -> NumberField:
        field = form.number(name)
        return field if field.error else structs.replace(field, shown=str(getattr(wanted, name)))

    factions, forces = tables.factions.by_key, visit.table.forces.values()
    stocked = {key: kind for key, kind in UNIT_TYPES.items() if names_in(index, kind).listings}
    types = tuple((key, kind.plural[0].upper() + kind.plural[1:]) for key, kind in stocked.items())
    return WishForm(
        forces=tuple((force.number, force.name) for force in forces if visit.viewer.commands(force.number)),
        force=recruiting.force,
        best_known=tuple((key, short_name(factions[key])) for key in BEST_KNOWN if key in factions),
        faction=faction_menu_of(tables, "Choose…", wanted.faction),
        year=number("year"),
        era=era_of(wanted.year or USUAL_YEAR).name,
        budget=number("budget"),
        points_name=visit.game.points_name,
        matches=_matches(visit, recruiting.force),
        choices=(_sizes(wanted), _formations(wanted, FIGHTER in stocked.values())),
        more_choices=_more_choices(wanted, tables),
        ticks=(
            Ticks("types[]", "Types of unit, if not just ’Mechs", types, wanted.types),
            Ticks("weights[]", "Only these weights", _titled(WEIGHT_CLASSES), wanted.weights),
        ),
        switches=_switches(visit, wanted, recruiting, tables),
        roll=wanted.roll,
    )


def _matches(visit: Visit, force: int) -> tuple[Match, ...]:
    """What would make the force's side worth as much as each of the others, as far as the viewer can see them."""
    table = visit.table

    def worth(forces: Iterable[int]) -> int:
        return sum(total_of(visit.game, counted_in(visit, number)).points for number in forces)

    allies = worth(number for number in table.side_of(force) if number != force)
    sides = dict.fromkeys(table.side_of(other) for other in table.forces if table.are_enemies(force, other))
    matches = (Match(" and ".join(table.forces[each].name for each in side), worth(side) - allies) for side in sides)
    return tuple(match for match in matches if 0 < match.budget <= MOST_POINTS)


def _titled(words: Iterable[str]) -> Options:
    return tuple((word, word.title()) for word in words)


def _sizes(wanted: Wanted) -> ChoiceFilter:
    names = {10: "Binary", 12: "Company", 15: "Trinary"} | {
        GROUPINGS[key].size: GROUPINGS[key].name for key in ("lance", "star", "level-ii")
    }
    sizes = ((str(size), f"{size}: {names[size]}" if size in names else str(size)) for size in range(1, MOST_UNITS + 1))
    return ChoiceFilter("units", "Units", (("", "To suit"), *sizes), str(wanted.units or ""))


def _formations(wanted: Wanted, has_fighters: bool) -> ChoiceFilter:
    types = (
        (key, f"{kind.name} Squadron" if kind.flies else kind.name)
        for key, kind in FORMATION_TYPES.items()
        if has_fighters or not kind.flies
    )
    return ChoiceFilter("formation", "Formation", (("", "Any"), *types), wanted.formation)


def _more_choices(wanted: Wanted, tables: Tables) -> tuple[ChoiceFilter, ...]:
    choices = [
        ChoiceFilter("skill", "Skill", (("", "Regular, if it fits"), *_titled(TYPICAL_SKILLS)), wanted.skill),
        ChoiceFilter("tech", "Tech base", (("", "Any"), *_titled(("Inner Sphere", "Clan", "Mixed"))), wanted.tech),
    ]
    if wanted.faction and (scale := tables.factions.scale(tables.factions.by_key[wanted.faction])):
        ratings = ((rating, rating) for rating in reversed(scale))
        choices.append(ChoiceFilter("rating", "Equipment rating", (("", "Any"), *ratings), wanted.rating))
    return tuple(choices)


def _switches(
    visit: Visit, wanted: Wanted, recruiting: Recruiting, tables: Tables
) -> tuple[tuple[str, str, bool], ...]:
    switches = [("roll_skills", "Roll each pilot's skills", wanted.roll_skills)]
    if tables.years:
        switches.append(("salvage", "Allow salvage", wanted.salvage))
    if list_of(visit) or wanted.owned:
        switches.append(("owned", "Only my miniatures", wanted.owned))
    if counted_in(visit, recruiting.force):
        switches.append(("apart", "Leave out the units that it has", wanted.apart))
    if may_hide(visit):
        switches.append(("hidden", "Add hidden", recruiting.hidden))
    return tuple(switches)
