"""What Muster, the cards and the formations page all show of a formation, for the macros of formations/parts.html."""

from collections.abc import Sequence

from rules.campaign.orders.formations import new_name
from rules.campaign.prices import is_charged
from rules.core.formations.groups import Formation, shortfalls_for
from rules.core.formations.requirements import Shortfall
from rules.core.formations.types import FORMATION_TYPES, GROUPINGS
from rules.core.game import Game
from rules.core.unit import Pilot, Unit
from rules.core.wording import listed
from tabletop.web.campaign.terms import TERMS
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.visit import Visit

EXPERIENCE = {"Green": (5, 6), "Regular": (4, 5), "Veteran, Clan": (3, 4), "Elite": (2, 3)}
MOST_IN_A_MENU = 27  # formations, which is a regiment's; in a larger force a unit's is typed
TYPES_NAMED = 4  # of those that it qualifies for, in one line


class Standing(ViewModel):
    """How a formation stands with its type."""

    kind: str  # blank if it has no type
    lacks: tuple[str, ...]
    strength: str  # blank at full strength


class Heading(Fragment):
    template = "formations/heading.html"

    first_unit: int
    name: str
    url: str
    standing: Standing
    qualifies_as: str  # while it has no type
    points: int
    points_name: str


class Move(ViewModel):
    """Where a unit can be moved to."""

    unit: int
    name: str
    group: str
    places: tuple[tuple[str, str], ...]  # each a formation's name, and the words for it; none if there are too many


class Level(ViewModel):
    label: str
    skills: str
    gunnery: int
    piloting: int | None


class Skills(ViewModel):
    """Sets every pilot of a formation, or of the force."""

    force: int
    group: str
    levels: tuple[Level, ...]
    fields: tuple[tuple[str, str, int], ...]  # for other skills than those: a name, a label and where it starts


class Arranging(Fragment):
    """What is done to a whole force at once."""

    template = "formations/arranging.html"

    force: int
    groupings: tuple[tuple[str, str], ...]  # while some units have no formation
    skills: Skills | None
    url: str


def in_words(shortfall: Shortfall, units: Sequence[Unit]) -> str:
    """With the units that it cannot take, unless that is all of them."""
    names = [units[place].name for place in shortfall.culprits]
    if not names or len(names) == len(units):
        return shortfall.text
    return f"{shortfall.text} (see {listed(names)})"


def standing_of(game: Game, formation: Formation) -> Standing:
    grouping = GROUPINGS[formation.grouping]
    strength = grouping.strength(formation.members(game))
    places = "points" if grouping.to_a_point else "units"
    return Standing(
        kind=formation.kind if formation.type else "",
        lacks=tuple(in_words(found, formation.units) for found in formation.shortfalls(game)),
        strength="" if strength == grouping.size else f"{float(strength):g} of {grouping.size} {places}",
    )


def heading_of(visit: Visit, formation: Formation, points: int) -> Heading:
    first = formation.units[0]
    return Heading(
        first_unit=first.number,
        name=formation.name,
        url=formation_url(visit, formation),
        standing=standing_of(visit.game, formation),
        qualifies_as="" if formation.type else _qualifies_as(visit.game, formation),
        points=points,
        points_name=visit.game.points_name,
    )


def formation_url(visit: Visit, formation: Formation) -> str:
    first = formation.units[0]
    return f"{visit.url('formations', first.force)}#formation-{first.number}"


def _qualifies_as(game: Game, formation: Formation) -> str:
    members = formation.members(game)
    names = [kind.name for key, kind in FORMATION_TYPES.items() if not shortfalls_for(key, members, game.key)]
    if len(names) > TYPES_NAMED:
        names = [*names[: TYPES_NAMED - 1], f"{len(names) - TYPES_NAMED + 1} more"]
    return listed(names, "or") if names else ""


def moves_of(units: list[Unit], formations: Sequence[Formation]) -> dict[int, Move]:
    """By unit, for one force."""
    standing = (("", "No formation"), *((formation.name, formation.name) for formation in formations))
    places = {}
    for unit in {unit.hidden: unit for unit in units}.values():
        new = tuple((new_name(key, unit, units), f"A new {grouping.name}") for key, grouping in GROUPINGS.items())
        places[unit.hidden] = standing + new if len(formations) <= MOST_IN_A_MENU else ()
    return {unit.number: Move(unit.number, unit.name, unit.group, places[unit.hidden]) for unit in units}


def skills_of(visit: Visit, units: Sequence[Unit], group: str = "") -> Skills | None:
    """Where skill has a price, only the GM sets it."""
    first = units[0]
    if not visit.may_change(first) or (is_charged(visit.table) and not visit.viewer.is_gm):
        return None
    terms = TERMS[visit.game]
    levels = []
    for label, (gunnery, piloting) in EXPERIENCE.items():
        skills = terms.skills_wording.format(pilot=Pilot(gunnery=gunnery, piloting=piloting))
        levels.append(Level(label, skills, gunnery, piloting if "piloting" in terms.skills else None))
    fields = tuple((name, label, getattr(Pilot(), name)) for name, label in terms.skills.items())
    return Skills(first.force, group, tuple(levels), fields)


def arranging_of(visit: Visit, units: Sequence[Unit], url: str = "") -> Arranging | None:
    """For a force's units, once there are several."""
    if len(units) < 2 or not visit.may_change(units[0]):
        return None
    loose = [unit for unit in units if not unit.group]
    return Arranging(
        force=units[0].force,
        groupings=tuple((key, grouping.name) for key, grouping in GROUPINGS.items() if loose and key != "squadron"),
        skills=skills_of(visit, units),
        url=url,
    )
