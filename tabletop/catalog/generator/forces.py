"""A force for a faction and a year, at 97 to 100% of a budget."""

from collections.abc import Sequence
from itertools import cycle, islice, pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

from rules.core.errors import Refused
from rules.core.formations.groups import kind_of
from rules.core.formations.members import Member
from rules.core.formations.types import FEWEST, FORMATION_TYPES, GROUPINGS
from rules.core.ruleset import Ruleset
from rules.core.unit import Design, Pilot
from rules.registry import GAMES, new_unit
from tabletop.catalog.availability.codes import Rating
from tabletop.catalog.availability.factions import Faction
from tabletop.catalog.availability.tables import Tables
from tabletop.catalog.designs import Catalog
from tabletop.catalog.generator.budget import Totals, draw
from tabletop.catalog.generator.pilots import Skills, pilot_names, rolled_skills, typical_skills
from tabletop.catalog.generator.pools import Pool, pools_for
from tabletop.catalog.generator.shaping import Shaped, Shaper, Slots
from tabletop.catalog.generator.wishes import MOST_UNITS, POINTS, BudgetUnmet, GeneratedForce, Recruit, Wish
from tabletop.storage.caches import Recent

LEAST_PERCENT = 97
LEVELS_TO_TRY = ("regular", "green", "veteran", "elite")
USE_LEVEL_IIS = ("CS", "WOB")
DRAWS = 12  # to find a force that its C3 networks and TAG do not take over the budget
OTHER_SIZES = 2  # of force to try, if the likeliest cannot be of the type of formation

_members: Recent[tuple[object, ...], Member] = Recent(10_000)


class _Draw(NamedTuple):
    units: list[Recruit]
    formations: list[list[int]]
    shaped: Shaped


class _Roster:
    """The places to be filled, each with its type of unit and its pilot's skills. The types take turns."""

    def __init__(self, pools: list[Pool], skills: list[Skills]) -> None:
        self.pools = list(islice(cycle(pools), len(skills)))
        self.skills = skills
        self.places = [pool.place_for(pair) for pool, pair in zip(self.pools, skills, strict=True)]
        self.totals = Totals(self.places)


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
        if drawn.shaped.short_by or sum(unit.points for unit in drawn.units) + extra <= wish.budget:
            break
    if extra:
        notes.append(f"C3 networks and TAG add {extra:,} BV to these units in a battle.")
    if drawn.shaped.short_by:
        notes.append(muster.why_unshaped(drawn.shaped))
    return GeneratedForce(
        faction=faction, units=drawn.units, grouping=muster.grouping, formations=drawn.formations, notes=notes
    )


def design_of(recruit: Recruit, catalog: Catalog) -> Design:
    return recruit.design or catalog.design(recruit.key)


def _extra_for_teamwork(recruits: list[Recruit], catalog: Catalog, game: str, rules: Ruleset) -> int:
    units = []
    for number, recruit in enumerate(recruits, 1):
        unit = new_unit(design_of(recruit, catalog), number, force=1)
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
        self.catalog, self.game = catalog, GAMES[wish.game]
        self.grouping = _grouping_for(faction, wish.formation)
        self.loose = [place for place, unit in enumerate(keep) if not unit.is_placed]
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

    def draw(self, level: str, roster: _Roster, count: int) -> _Draw:
        """A wish that names no number of units bends on that to get its type of formation."""
        draws = [self._draw(roster, count)]
        if draws[0].shaped.short_by and not self.wish.units:
            size = GROUPINGS[self.grouping].size
            whole = [other for other in self._counts(level) if other != count and (other + len(self.loose)) % size == 0]
            roster = _Roster(self.pools, self._skills(level, max(whole[: 2 * OTHER_SIZES], default=0)))
            for other in whole[: 2 * OTHER_SIZES]:
                is_wanted = draws[-1].shaped.short_by and len(draws) <= OTHER_SIZES
                if is_wanted and other and roster.totals.can_reach(other, self.least, self.most):
                    draws.append(self._draw(roster, other))
        return min(draws, key=lambda drawn: drawn.shaped.short_by)

    def _draw(self, roster: _Roster, count: int) -> _Draw:
        picks = draw(roster.places[:count], roster.totals, self.least, self.most, self.chance)
        formations = self._formations(roster, count)
        shaped = self._shape(roster, picks, formations) if self.wish.formation else Shaped(picks, 0, None)
        units = [*self.keep, *self._recruits(roster, shaped.picks)]
        # The new units are listed dearest first.
        order = [*range(len(self.keep)), *sorted(range(len(self.keep), len(units)), key=lambda at: -units[at].points)]
        return _Draw([units[at] for at in order], [sorted(map(order.index, each)) for each in formations], shaped)

    def _formations(self, roster: _Roster, count: int) -> list[list[int]]:
        """Of even strength, with units of one type together. The places of new units follow those of the kept."""
        by_type = sorted(range(count), key=lambda at: self.pools.index(roster.pools[at]))
        members = [*self.loose, *(len(self.keep) + at for at in by_type)]
        if not members or (len(members) < FEWEST and not self.wish.formation):
            return []
        number = max(1, round(len(members) / GROUPINGS[self.grouping].size))
        ends = [len(members) * each // number for each in range(number + 1)]
        return [members[start:end] for start, end in pairwise(ends)]

    def _shape(self, roster: _Roster, picks: list[int], formations: list[list[int]]) -> Shaped:
        kind, kept = FORMATION_TYPES[self.wish.formation], len(self.keep)

        def slots(members: list[int]) -> Slots:
            present = (self.keep[at] for at in members if at < kept)
            known = [self.game.as_member(design_of(unit, self.catalog), unit.pilot.gunnery) for unit in present]
            return Slots(known, [at - kept for at in members if at >= kept])

        def member_at(at: int, pick: int) -> Member:
            key, gunnery = roster.pools[at].listings[pick].key, roster.skills[at][0]
            member = _members.get((self.catalog.index, key, gunnery))
            if member is None:
                member = self.game.as_member(self.catalog.design(key), gunnery)
                _members[self.catalog.index, key, gunnery] = member
            return member

        def short_by(members: list[Member]) -> int:
            return sum(shortfall.by for shortfall in kind.shortfalls(members, self.game.key))

        shaper = Shaper(roster.places[: len(picks)], [slots(members) for members in formations], member_at, short_by)
        return shaper.shape(picks, self.least, self.most, self.chance)

    def why_unshaped(self, shaped: Shaped) -> str:
        kind, points = kind_of(self.wish.formation, self.grouping), POINTS[self.wish.game]
        why = f"No {kind} of these units was found at {self.wish.budget:,} {points}, so this is the nearest to one."
        if shaped.other_total is None:
            return why
        return f"{why} One was found at {self.spent + shaped.other_total:,} {points}."

    def _recruits(self, roster: _Roster, picks: list[int]) -> list[Recruit]:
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
        formation = GROUPINGS[self.grouping].size
        whole = formation * max(1, round(size / formation))
        sizes = sorted(range(kept, MOST_UNITS + 1), key=lambda units: (units != whole, abs(units - size)))
        return [units - kept for units in sizes]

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
