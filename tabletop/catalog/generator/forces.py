"""A force for a faction and a year, at 97 to 100% of a budget."""

from collections.abc import Sequence
from itertools import cycle, islice
from random import Random
from statistics import fmean

from rules.core.errors import Refused
from rules.core.unit import Pilot
from rules.registry import GAMES, new_unit
from tabletop.catalog.availability.codes import Rating
from tabletop.catalog.availability.factions import Faction
from tabletop.catalog.availability.tables import Tables
from tabletop.catalog.designs import Catalog
from tabletop.catalog.generator.budget import Totals, draw
from tabletop.catalog.generator.pilots import Skills, pilot_names, rolled_skills, typical_skills
from tabletop.catalog.generator.pools import Pool, pools_for
from tabletop.catalog.generator.wishes import MOST_UNITS, POINTS, BudgetUnmet, GeneratedForce, Recruit, Wish

LEAST_PERCENT = 97
LEVELS_TO_TRY = ("regular", "green", "veteran", "elite")
LANCE, STAR, LEVEL_II = 4, 5, 6
USE_LEVEL_IIS = ("CS", "WOB")
DRAWS = 12  # to find a force that its C3 networks and TAG do not take over the budget


class _Roster:
    """The places to be filled, each with its type of unit and its pilot's skills. The types take turns."""

    def __init__(self, pools: list[Pool], skills: list[Skills]) -> None:
        self.pools = list(islice(cycle(pools), len(skills)))
        self.skills = skills
        self.places = [pool.place_for(pair) for pool, pair in zip(self.pools, skills, strict=True)]
        self.totals = Totals(self.places)


def generate_force(
    wish: Wish, catalog: Catalog, tables: Tables, seed: int | None = None, keep: Sequence[Recruit] = ()
) -> GeneratedForce:
    """The same seed gives the same force. Units that are kept count towards the budget and the number of units.

    Raises `BudgetUnmet`, which has the nearest budget, or `Refused` if the wish itself is impossible.
    """
    faction = tables.factions.find(wish.faction)
    pools, notes = pools_for(wish, faction, catalog, tables)
    if not faction.is_active(wish.year):
        notes.append(f"{faction.name} is not active in {wish.year}.")
    if len(keep) > (wish.units or MOST_UNITS):
        raise Refused(f"A force of at most {wish.units or MOST_UNITS} cannot keep {len(keep)} units.")
    rating = tables.factions.rating(faction, wish.rating) if tables.years else None
    muster = _Muster(wish, faction, rating, pools, keep, Random(seed))
    level, roster, count = muster.plan()
    if level != (wish.skill or "regular"):
        notes.append(f"The pilots are {level}, since regular ones cannot meet the budget.")
    for _ in range(DRAWS):
        units = [*keep, *muster.recruit(roster, count)]
        extra = _extra_for_teamwork(units, catalog, wish.game)
        if sum(unit.points for unit in units) + extra <= wish.budget:
            break
    if extra:
        notes.append(f"C3 networks and TAG add {extra:,} BV to these units in a battle.")
    return GeneratedForce(faction=faction, units=units, notes=notes)


def _extra_for_teamwork(recruits: list[Recruit], catalog: Catalog, game: str) -> int:
    units = []
    for number, recruit in enumerate(recruits, 1):
        if recruit.key in catalog.index.by_key:
            unit = new_unit(catalog.design(recruit.key), number, force=1)
            unit.pilot = recruit.pilot
            units.append(unit)
    return GAMES[game].force_value(units).points - sum(unit.points or 0 for unit in units)


class _Muster:
    def __init__(
        self,
        wish: Wish,
        faction: Faction,
        rating: Rating | None,
        pools: list[Pool],
        keep: Sequence[Recruit],
        chance: Random,
    ) -> None:
        self.wish, self.faction, self.rating = wish, faction, rating
        self.pools, self.keep, self.chance = pools, keep, chance
        self.spent = sum(unit.points for unit in keep)
        self.least = (wish.budget * LEAST_PERCENT + 99) // 100 - self.spent
        self.most = wish.budget - self.spent
        self.dice = [(chance.randint(1, 6), chance.randint(1, 6)) for _ in range(MOST_UNITS)]

    def plan(self) -> tuple[str, _Roster, int]:
        """A skill level, its roster, and how many of its places to fill. A wish that names no number bends on that
        before it bends on skill."""
        tried = []
        for level in [self.wish.skill] if self.wish.skill else LEVELS_TO_TRY:
            counts = self._counts(level)
            for some in counts[:1], counts:  # the first usually fits, and takes far less working out
                roster = _Roster(self.pools, self._skills(level, max(some)))
                for count in some:
                    if roster.totals.can_reach(count, self.least, self.most):
                        return level, roster, count
            tried += [(roster.totals, count) for count in counts if count or self.keep]
        raise self._unmet(tried)

    def recruit(self, roster: _Roster, count: int) -> list[Recruit]:
        picks = draw(roster.places[:count], roster.totals, self.least, self.most, self.chance)
        taken = {name for unit in self.keep for name in (unit.pilot.name, unit.pilot.callsign)}
        names = pilot_names(self.faction.is_clan, taken, self.chance)
        recruits = []
        for number, pick in enumerate(picks):
            listing, price = roster.pools[number].listings[pick], roster.places[number].prices[pick]
            gunnery, piloting = roster.skills[number]
            name, callsign = next(names)
            pilot = Pilot(name=name, callsign=callsign, gunnery=gunnery, piloting=piloting)
            recruits.append(Recruit(key=listing.key, name=listing.name, points=price, pilot=pilot))
        return sorted(recruits, key=lambda recruit: -recruit.points)

    def _skills(self, level: str, count: int) -> list[Skills]:
        types = [pool.unit_type for pool in islice(cycle(self.pools), count)]
        if not self.wish.roll_skills:
            return [typical_skills(level, unit_type, self.faction.is_clan) for unit_type in types]
        throws = zip(types, self.dice, strict=False)
        return [rolled_skills(level, unit_type, self.faction.is_clan, self.rating, dice) for unit_type, dice in throws]

    def _counts(self, level: str) -> list[int]:
        """How many units might be added, best first: whole formations of typical units, then whatever is nearest."""
        kept = len(self.keep)
        if self.wish.units:
            return [self.wish.units - kept]
        skills = self._skills(level, len(self.pools))
        places = [pool.place_for(pair) for pool, pair in zip(self.pools, skills, strict=True)]
        typical_price = fmean(fmean(place.prices, place.weights) for place in places)
        size = kept + max(self.most, 0) / typical_price
        formation = self._formation_size()
        whole = formation * max(1, round(size / formation))
        sizes = sorted(range(kept, MOST_UNITS + 1), key=lambda units: (units != whole, abs(units - size)))
        return [units - kept for units in sizes]

    def _formation_size(self) -> int:
        if self.faction.is_clan:
            return STAR
        return LEVEL_II if self.faction.key.partition(".")[0] in USE_LEVEL_IIS else LANCE

    def _unmet(self, tried: list[tuple[Totals, int]]) -> BudgetUnmet:
        wish, points = self.wish, POINTS[self.wish.game]
        near = (self.spent + totals.nearest(count, self.most) for totals, count in tried)
        nearest = min(near, key=lambda total: abs(total - wish.budget))
        spans = [totals.span(count) for totals, count in tried]
        cheapest, dearest = self.spent + min(low for low, _ in spans), self.spent + max(high for _, high in spans)
        force = f"such force of {wish.units}" if wish.units else f"such force of up to {MOST_UNITS}"
        if self.spent > wish.budget:
            why = f"the units that are kept cost {self.spent:,} {points} already"
        elif cheapest > wish.budget:
            why = f"the cheapest {force} costs {cheapest:,} {points}"
        elif dearest < wish.budget:
            why = f"the dearest {force} costs {dearest:,} {points}"
        else:
            why = f"no {force} comes to between {LEAST_PERCENT} and 100% of it"
        offer = f"The nearest budget that can be met is {nearest:,} {points}."
        return BudgetUnmet(f"A budget of {wish.budget:,} {points} cannot be met: {why}. {offer}", nearest)
