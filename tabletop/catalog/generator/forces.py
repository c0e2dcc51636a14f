"""A force for a faction and a year, at 97 to 100% of a budget."""

from collections.abc import Sequence
from itertools import cycle, islice, pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

from rules.core.errors import Refused
from rules.core.formations.groups import kind_of
from rules.core.formations.types import FEWEST, FORMATION_TYPES, GROUPINGS
from rules.core.ruleset import Ruleset
from rules.core.unit import Pilot
from rules.registry import GAMES, new_unit
from tabletop.catalog.availability.codes import Rating
from tabletop.catalog.availability.factions import Faction
from tabletop.catalog.availability.tables import Tables
from tabletop.catalog.designs import Catalog
from tabletop.catalog.generator.budget import Totals, draw
from tabletop.catalog.generator.faults import Faults
from tabletop.catalog.generator.pilots import Skills, pilot_names, rolled_skills, typical_skills
from tabletop.catalog.generator.pools import Pool, Roster, pools_for
from tabletop.catalog.generator.shaping import Shaped, shape
from tabletop.catalog.generator.wishes import MOST_UNITS, POINTS, BudgetUnmet, GeneratedForce, Recruit, Wish
from tabletop.catalog.miniatures import chassis_of

LEAST_PERCENT = 97
LEVELS_TO_TRY = ("regular", "green", "veteran", "elite")
USE_LEVEL_IIS = ("CS", "WOB")
DRAWS = 12  # to find a force that its C3 networks and TAG do not take over the budget
OTHER_SIZES = 2  # of force to try, if the likeliest has faults


class _Draw(NamedTuple):
    units: list[Recruit]
    formations: list[list[int]]
    shaped: Shaped
    missing_miniatures: int


def generate_force(
    wish: Wish,
    catalog: Catalog,
    tables: Tables,
    seed: int | None = None,
    keep: Sequence[Recruit] = (),
    rules: Ruleset | None = None,
) -> GeneratedForce:
    """The same seed gives the same force. Units that are kept count towards the budget and the number of units.

    Raises `BudgetUnmet`, which has the nearest budget, or `Refused` if the wish itself is impossible.
    """
    faction = tables.factions.find(wish.faction)
    if wish.formation and wish.formation not in FORMATION_TYPES:
        raise Refused(f"There is no type of formation called “{wish.formation}”.")
    pools, notes = pools_for(wish, faction, catalog, tables)
    if not faction.is_active(wish.year):
        notes.append(f"{faction.name} is not active in {wish.year}.")
    if len(keep) > (wish.units or MOST_UNITS):
        raise Refused(f"A force of at most {wish.units or MOST_UNITS} cannot keep {len(keep)} units.")
    rating = tables.factions.rating(faction, wish.rating) if tables.years else None
    muster = _Muster(wish, faction, rating, pools, keep, catalog, Random(seed))
    level, roster, count = muster.plan()
    if level != (wish.skill or "regular"):
        notes.append(f"The pilots are {level}, since regular ones cannot meet the budget.")
    for _ in range(DRAWS):
        drawn = muster.draw(level, roster, count)
        extra = _extra_for_teamwork(drawn.units, catalog, wish.game, rules or Ruleset())
        if drawn.shaped.faults or sum(unit.points for unit in drawn.units) + extra <= wish.budget:
            break
    if drawn.missing_miniatures:
        raise muster.too_few_miniatures(drawn.shaped)
    if extra:
        notes.append(f"C3 networks and TAG add {extra:,} BV to these units in a battle.")
    if drawn.shaped.faults:
        notes.append(muster.why_unshaped(drawn.shaped))
    return GeneratedForce(
        faction=faction, units=drawn.units, grouping=muster.grouping, formations=drawn.formations, notes=notes
    )


def _extra_for_teamwork(recruits: list[Recruit], catalog: Catalog, game: str, rules: Ruleset) -> int:
    units = []
    for number, recruit in enumerate(recruits, 1):
        unit = new_unit(recruit.design_in(catalog), number, force=1)
        unit.pilot = recruit.pilot
        unit.play_under(rules)
        units.append(unit)
    return GAMES[game].force_value(units).points - sum(unit.points or 0 for unit in units)


def _grouping_for(faction: Faction, formation: str) -> str:
    if formation and FORMATION_TYPES[formation].flies:
        return "squadron"
    if faction.is_clan:
        return "star"
    return "level-ii" if faction.key.partition(".")[0] in USE_LEVEL_IIS else "lance"


class _Muster:
    def __init__(
        self,
        wish: Wish,
        faction: Faction,
        rating: Rating | None,
        pools: list[Pool],
        keep: Sequence[Recruit],
        catalog: Catalog,
        chance: Random,
    ) -> None:
        self.wish, self.faction, self.rating = wish, faction, rating
        self.pools, self.keep, self.chance = pools, keep, chance
        self.catalog = catalog
        self.grouping = _grouping_for(faction, wish.formation)
        fewest = FORMATION_TYPES[wish.formation].fewest if wish.formation else FEWEST
        self.formation_size = max(GROUPINGS[self.grouping].size, fewest)
        self.loose = [place for place, unit in enumerate(keep) if not unit.is_placed]
        self.spent = sum(unit.points for unit in keep)
        self.least = (wish.budget * LEAST_PERCENT + 99) // 100 - self.spent
        self.most = wish.budget - self.spent
        self.dice = [(chance.randint(1, 6), chance.randint(1, 6)) for _ in range(MOST_UNITS)]

    def plan(self) -> tuple[str, Roster, int]:
        """A skill level, its roster, and how many of its places to fill. A wish that names no number bends on that
        before it bends on skill."""
        tried = []
        for level in [self.wish.skill] if self.wish.skill else LEVELS_TO_TRY:
            counts = self._counts(level)
            for some in counts[:1], counts:  # the first usually fits, and takes far less working out
                roster = Roster(self.pools, self._skills(level, max(some)))
                for count in some:
                    if roster.totals.can_reach(count, self.least, self.most):
                        return level, roster, count
            tried += [(roster.totals, count) for count in counts if count or self.keep]
        raise self._unmet(tried)

    def draw(self, level: str, roster: Roster, count: int) -> _Draw:
        """A wish that names no number of units bends on that to be rid of faults."""
        draws = [self._draw(roster, count)]
        if draws[0].shaped.faults and not self.wish.units:
            others = [other for other in self._counts(level) if other not in (0, count)]
            if self.wish.formation:
                others = [other for other in others if (other + len(self.loose)) % self.formation_size == 0]
            others = others[: 2 * OTHER_SIZES]
            roster = Roster(self.pools, self._skills(level, max(others, default=0)))
            within_reach = [other for other in others if roster.totals.can_reach(other, self.least, self.most)]
            for other in within_reach[:OTHER_SIZES]:
                if draws[-1].shaped.faults:
                    draws.append(self._draw(roster, other))
        return min(draws, key=lambda drawn: (drawn.missing_miniatures, drawn.shaped.faults))

    def _draw(self, roster: Roster, count: int) -> _Draw:
        places, formations = roster.places[:count], self._formations(roster, count)
        picks = draw(places, roster.totals, self.least, self.most, self.chance)
        faults = Faults(self.wish, self.catalog, roster, self.keep, formations)
        shaped = shape(places, picks, faults.count, range(self.least, self.most + 1), self.chance)
        units = [*self.keep, *self._recruits(roster, shaped.picks)]
        # The new units are listed dearest first.
        order = [*range(len(self.keep)), *sorted(range(len(self.keep), len(units)), key=lambda at: -units[at].points)]
        formations = [sorted(map(order.index, members)) for members in formations]
        return _Draw([units[at] for at in order], formations, shaped, faults.missing_miniatures(shaped.picks))

    def _formations(self, roster: Roster, count: int) -> list[list[int]]:
        """Of even strength, with units of one type together. The places of new units follow those of the kept."""
        by_type = sorted(range(count), key=lambda at: self.pools.index(roster.pools[at]))
        members = [*self.loose, *(len(self.keep) + at for at in by_type)]
        if not members or (len(members) < FEWEST and not self.wish.formation):
            return []
        number = max(1, round(len(members) / self.formation_size))
        ends = [len(members) * each // number for each in range(number + 1)]
        return [members[start:end] for start, end in pairwise(ends)]

    def why_unshaped(self, shaped: Shaped) -> str:
        kind, points = kind_of(self.wish.formation, self.grouping), POINTS[self.wish.game]
        why = f"No {kind} was found at {self.wish.budget:,} {points}, so this is the nearest to one."
        if shaped.other_total is None:
            return f"{why} Try other types of unit, weights or skills."
        return f"{why} One was found at {self.spent + shaped.other_total:,} {points}."

    def too_few_miniatures(self, shaped: Shaped) -> Refused:
        points = POINTS[self.wish.game]
        why = f"No such force of those miniatures was found at {self.wish.budget:,} {points}."
        if shaped.other_total is None:
            return Refused(f"{why} Ask for fewer units, or a smaller budget.")
        nearest = self.spent + shaped.other_total
        return BudgetUnmet(f"{why} One was found at {nearest:,} {points}.", nearest)

    def _recruits(self, roster: Roster, picks: list[int]) -> list[Recruit]:
        taken = {name for unit in self.keep for name in (unit.pilot.name, unit.pilot.callsign)}
        names = pilot_names(self.faction.is_clan, taken, self.chance)
        recruits = []
        for number, pick in enumerate(picks):
            listing, price = roster.pools[number].listings[pick], roster.places[number].prices[pick]
            gunnery, piloting = roster.skills[number]
            name, callsign = next(names, ("", ""))
            pilot = Pilot(name=name, callsign=callsign, gunnery=gunnery, piloting=piloting)
            recruits.append(Recruit(key=listing.key, name=listing.name, points=price, pilot=pilot))
        return recruits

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
        whole = self.formation_size * max(1, round(size / self.formation_size))
        most = MOST_UNITS if self.wish.miniatures is None else min(MOST_UNITS, kept + self._spare_miniatures())
        sizes = sorted(range(kept, most + 1), key=lambda units: (units != whole, abs(units - size)))
        return [units - kept for units in sizes]

    def _spare_miniatures(self) -> int:
        usable = {chassis_of(listing) for pool in self.pools for listing in pool.listings}
        return sum(count for chassis, count in (self.wish.miniatures or {}).items() if chassis in usable)

    def _unmet(self, tried: list[tuple[Totals, int]]) -> BudgetUnmet:
        wish, points = self.wish, POINTS[self.wish.game]
        near = (self.spent + totals.nearest(count, self.most) for totals, count in tried)
        nearest = min(near, key=lambda total: abs(total - wish.budget))
        spans = [totals.span(count) for totals, count in tried]
        cheapest, dearest = self.spent + min(low for low, _ in spans), self.spent + max(high for _, high in spans)
        largest = len(self.keep) + max(count for _, count in tried)
        force = f"such force of {wish.units}" if wish.units else f"such force of up to {largest}"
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
