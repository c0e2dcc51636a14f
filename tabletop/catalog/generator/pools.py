"""The designs that a force may be drawn from, with their weights and prices."""

from collections import Counter
from collections.abc import Collection
from itertools import cycle, islice

from rules.alpha_strike.design import points_at_skill
from rules.classic.battle_value.skill import adjusted_for_skill
from rules.core.errors import Refused
from rules.core.formations.types import FORMATION_TYPES
from rules.core.unit import Pilot
from rules.registry import new_unit
from tabletop.catalog.availability.factions import Faction
from tabletop.catalog.availability.names import names_in
from tabletop.catalog.availability.tables import HOW_TO_IMPORT, Tables
from tabletop.catalog.availability.unit_types import BATTLE_ARMOR, INFANTRY, UNIT_TYPES, WEIGHT_CLASSES, UnitType
from tabletop.catalog.availability.weights import Availability, Weights
from tabletop.catalog.designs import Catalog
from tabletop.catalog.generator.budget import Place, Totals
from tabletop.catalog.generator.pilots import Skills
from tabletop.catalog.generator.wishes import POINTS, Wish
from tabletop.catalog.miniatures import chassis_of
from tabletop.catalog.search import Listing

ON_FOOT = (*BATTLE_ARMOR.type_names, *INFANTRY.type_names)
# The formations that 'Mechs alone cannot make, for a wish that names no types of unit
USUAL_TYPES = {
    "vehicle-command-lance": ("vehicle",),
    "anti-mech-lance": ("battle-armor",),
    "swarm": ("vtol",),
    "phalanx-star": ("mech", "battle-armor"),
    **{key: ("fighter",) for key, kind in FORMATION_TYPES.items() if kind.flies},
}
ALSO_WANTED = {"artillery-fire-lance": ("artillery", "missile_artillery")}  # missions that are otherwise left out


def price_of(listing: Listing, skills: Skills, catalog: Catalog) -> int | None:
    """After skill. What infantry pay for their anti-'Mech skill depends on their kit, which only the design knows."""
    gunnery, piloting = skills
    if listing.points is None:
        return None
    if listing.game == "alpha-strike":
        return points_at_skill(listing.points, gunnery)
    if listing.type_name not in ON_FOOT:
        return adjusted_for_skill(listing.points, gunnery, piloting)
    unit = new_unit(catalog.design(listing.key), number=1, force=1)
    unit.pilot = Pilot(gunnery=gunnery, piloting=piloting)
    return unit.points


class Pool:
    """The designs of one type of unit."""

    def __init__(self, unit_type: UnitType, weights: Weights, catalog: Catalog) -> None:
        self.unit_type = unit_type
        self.listings = [catalog.index.by_key[key] for key in sorted(weights)]
        self._weights = [weights[listing.key] for listing in self.listings]
        self._catalog = catalog
        self._places: dict[Skills, Place] = {}

    def place_for(self, skills: Skills) -> Place:
        if skills not in self._places:
            prices = [price_of(listing, skills, self._catalog) or 0 for listing in self.listings]
            self._places[skills] = Place(prices, self._weights)
        return self._places[skills]


class Roster:
    """The places to be filled, each with its type of unit and its pilot's skills. The types take turns."""

    def __init__(self, pools: list[Pool], skills: list[Skills]) -> None:
        self.pools = list(islice(cycle(pools), len(skills)))
        self.skills = skills
        self.places = [pool.place_for(pair) for pool, pair in zip(self.pools, skills, strict=True)]
        self.totals = Totals(self.places)


def pools_for(wish: Wish, faction: Faction, catalog: Catalog, tables: Tables) -> tuple[list[Pool], list[str]]:
    """One for each type of unit, with a note wherever the faction's own table could not be used."""
    pools, notes = [], []
    classes = wish.weights or WEIGHT_CLASSES
    tech = wish.tech or faction.tech
    also = ALSO_WANTED.get(wish.formation, ())
    availability = Availability(tables, catalog.index, faction, wish.year, wish.rating, also) if tables.years else None
    if availability is None:
        notes.append(f"With no availability tables, units go by year and tech base ({tech}) alone. {HOW_TO_IMPORT}")
    for key in dict.fromkeys(wish.types or USUAL_TYPES.get(wish.formation, ("mech",))):
        if key not in UNIT_TYPES:
            raise Refused(f"There is no type of unit called “{key}”. Try {', '.join(UNIT_TYPES)}.")
        unit_type = UNIT_TYPES[key]
        candidates = _candidates(wish, unit_type, classes, catalog)
        weights = {}
        if availability:
            listed = (availability.with_salvage if wish.salvage else availability.balanced)(unit_type, classes)
            weights = {listing.key: listed[listing.key] for listing in candidates if listing.key in listed}
        if availability and not weights:
            standings = availability.standings(unit_type)
            if "available" in standings.values():  # it has some, but not of the sort that is wanted
                raise Refused(_why_none(wish, faction, unit_type))
            candidates = [listing for listing in candidates if standings[listing.key] == "unknown"]
            notes.append(
                f"The tables give {faction.name} none of the catalogue's {unit_type.plural} in {wish.year}, "
                f"so those that they do not list go by year and tech base ({tech}) alone."
            )
        weights = weights or _by_tech_base(candidates, unit_type, tech)
        if not weights:
            raise Refused(_why_none(wish, faction, unit_type))
        pools.append(Pool(unit_type, weights, catalog))
    return pools, notes


def _candidates(wish: Wish, unit_type: UnitType, classes: Collection[str], catalog: Catalog) -> list[Listing]:
    """The tables allow a prototype in the year before its introduction, which a force of that year does not take."""
    return [
        listing
        for listing in names_in(catalog.index, unit_type).listings
        if listing.points
        and (listing.year or 0) <= wish.year
        and wish.tech in ("", listing.tech)
        and unit_type.weight_class(listing.tons) in (None, *classes)
        and (wish.miniatures is None or chassis_of(listing) in wish.miniatures)
    ]


def _by_tech_base(candidates: list[Listing], unit_type: UnitType, tech: str) -> Weights:
    """Every chassis is as likely as any other, however many variants it has."""
    wanted = [found for found in candidates if found.tech == tech and found.type_name == unit_type.type_names[0]]
    variants = Counter(listing.chassis for listing in wanted)
    return {listing.key: 1 / variants[listing.chassis] for listing in wanted}


def _why_none(wish: Wish, faction: Faction, unit_type: UnitType) -> str:
    units = " ".join(filter(None, (" or ".join(wish.weights), wish.tech, unit_type.plural)))
    if wish.miniatures is not None:
        return f"None of those miniatures is among the {units} that {faction.name} fields in {wish.year}."
    return (
        f"The catalogue has no {units} with a {POINTS[wish.game]} for {faction.name} in {wish.year}. "
        "Ask for others, or bring more in with `import_units`."
    )
