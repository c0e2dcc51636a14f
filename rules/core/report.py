"""A battle summed up from its log: what each unit did, the turning points, and each side's luck."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from statistics import NormalDist
from typing import NamedTuple

from rules.core.log import Damage, Destroyed, Entry, Names, Roll
from rules.core.odds.exact import chance_to_roll
from rules.core.orders.referee import AreaStruck
from rules.core.standings import standings
from rules.core.table import Table
from rules.core.teams import Side, name_of, sides_among
from rules.core.unit import Unit

LONG_SHOT = Fraction(1, 6)  # a 10 on two dice
CLEAR_LEAD = 1.05  # times the next side's points
FEWEST_TO_JUDGE = 10  # to-hit rolls
# What to call a side's dice, by how many standard deviations from chance they were at least
VERDICTS = ((2, "red hot"), (1, "lucky"), (-1, "about what chance gives"), (-2, "unlucky"), (-float("inf"), "ice cold"))


def chance_to_hit(roll: Roll) -> Fraction | None:
    """None unless the roll is one attack decided by its total, which a handful of white dice is not."""
    by_total = not roll.each or (roll.count == 2 and roll.colors[:1] == ("red",))
    if roll.kind != "to_hit" or roll.target is None or not by_total:
        return None
    return chance_to_roll(roll.target, roll.count)


@dataclass
class Luck:
    """One force's dice."""

    shots: int = 0
    hits: int = 0
    expected_hits: float = 0
    variance: float = 0
    dice: int = 0  # six-sided, for any purpose
    pips: int = 0
    totals: Counter[int] = field(default_factory=Counter)  # of every throw of two

    def count(self, roll: Roll) -> None:
        if roll.sides == 6 and not roll.told:
            self.dice += roll.count
            self.pips += roll.total
            if roll.count == 2:
                self.totals[roll.total] += 1
        if (chance := chance_to_hit(roll)) is not None:
            self.shots += 1
            self.hits += roll.succeeded
            self.expected_hits += float(chance)
            self.variance += float(chance * (1 - chance))

    def expected_throws(self, total: int) -> float:
        return self.totals.total() * float(chance_to_roll(total) - chance_to_roll(total + 1))

    @property
    def deviations(self) -> float | None:
        """How far its hits are from chance, if there were enough shots to say."""
        if self.shots < FEWEST_TO_JUDGE or not self.variance:
            return None
        return float((self.hits - self.expected_hits) / self.variance**0.5)

    @property
    def verdict(self) -> str:
        deviations = self.deviations
        return (
            "too few shots to judge" if deviations is None else next(v for least, v in VERDICTS if deviations >= least)
        )

    @property
    def luckier_than(self) -> float | None:
        """The share of battles with the same shots that would have had fewer hits, by the normal approximation."""
        return None if self.deviations is None else NormalDist().cdf(self.deviations)


@dataclass
class Record:
    """One unit's battle."""

    dealt: int = 0
    taken: int = 0
    kills: int = 0


class Moment(NamedTuple):
    turn: int
    place: float  # in the order of the log
    heading: str
    text: str
    detail: str = ""


class Removed(NamedTuple):
    """A unit that was taken out of the battle."""

    number: int
    force: int
    name: str


class Loss(NamedTuple):
    victor: int | None
    moment: Moment | None  # none for a unit that must not be named


class Report:
    """Give it the actions that stand, oldest first. `hidden` has the force of each unit that it must not name."""

    def __init__(self, table: Table, hidden: Mapping[int, int] | None = None, removed: Sequence[Removed] = ()) -> None:
        self._hidden = set(hidden or ())
        self._removed = removed
        self._standing = {unit.number for unit in table.fielded() if not unit.is_destroyed}
        self.records: defaultdict[int, Record] = defaultdict(Record)
        self.luck: defaultdict[int, Luck] = defaultdict(Luck)
        self._force_of = {unit.number: unit.force for unit in table.fielded()} | dict(hidden or {})
        self._force_of |= {unit.number: unit.force for unit in removed}
        self._table = table
        self._leads = list(_changes_of_lead(table))
        self._losses: dict[int, Loss] = {}
        self._best: dict[str, tuple[Fraction | int, Moment]] = {}
        self._place = 0

    def add(self, turn: int, attacker: int | None, entries: Sequence[Entry], names: Names) -> None:
        """Damage and kills go to the credit of `attacker`, unless its own side suffered them.

        A unit that has since been hidden still counts in the totals of others, but is in no turning point.
        """
        self._place += 1
        is_told = entries[0].is_shown(self._hidden)
        title = entries[0].sentence(names) if is_told else None
        dealt = 0
        for entry in entries:
            if isinstance(entry, Roll):
                self._count_roll(entry, turn, title)
            elif isinstance(entry, Damage):
                self.records[entry.unit].taken += entry.points
                dealt += entry.points if self._are_enemies(attacker, entry.unit) else 0
            elif isinstance(entry, Destroyed):
                self._count_loss(entry, turn, attacker, names)
        if attacker is not None and dealt:
            self.records[attacker].dealt += dealt
            if title:
                blow = Moment(turn, self._place - 0.5, "Heaviest blow", f"{title}, for {dealt} damage")
                self._keep_best(dealt, blow)
        if title and isinstance(entries[0], AreaStruck):
            total = sum(entry.points for entry in entries if isinstance(entry, Damage))
            self._keep_best(total, Moment(turn, self._place - 0.5, "Heaviest blow", title, f"{total} in all"))

    def _count_loss(self, loss: Destroyed, turn: int, attacker: int | None, names: Names) -> None:
        """A loss was corrected if the unit still stands, or is lost again."""
        if loss.unit in self._standing:
            return
        earlier = self._losses.pop(loss.unit, None)
        if earlier and earlier.victor is not None:
            self.records[earlier.victor].kills -= 1
        text = f"{names[loss.unit]} is lost"
        victor = attacker if self._are_enemies(attacker, loss.unit) else None
        if victor is not None:
            self.records[victor].kills += 1
            if victor not in self._hidden:
                text = f"{names[victor]} destroys {names[loss.unit]}"
        moment = Moment(turn, self._place, "", text, loss.cause if loss.is_shown(self._hidden) else "")
        self._losses[loss.unit] = Loss(victor, None if loss.unit in self._hidden else moment)

    @property
    def turning_points(self) -> list[Moment]:
        losses = [loss.moment for loss in self._losses.values() if loss.moment]
        if losses:
            losses[0] = losses[0]._replace(heading="First loss")
        return sorted([*losses, *self._leads, *(moment for _, moment in self._best.values())], key=lambda m: m[:2])

    def removed_from(self, force: int) -> list[Removed]:
        """Those that dealt or took damage keep their line, so that what was dealt was also taken."""
        return [unit for unit in self._removed if unit.force == force and self.records[unit.number] != Record()]

    def best_first(self, units: Iterable[Unit]) -> list[Unit]:
        return sorted(units, key=lambda unit: -self.records[unit.number].dealt)

    def _are_enemies(self, attacker: int | None, victim: int) -> bool:
        if attacker is None:
            return False
        return self._table.are_enemies(self._force_of.get(attacker, 0), self._force_of.get(victim, 0))

    def _count_roll(self, roll: Roll, turn: int, title: str | None) -> None:
        if roll.force is not None:
            self.luck[roll.force].count(roll)
        chance = chance_to_hit(roll)
        if title and chance and chance <= LONG_SHOT and roll.count == 2 and roll.succeeded:
            text = f"{title}, and hits needing {roll.target}"
            self._keep_best(-chance, Moment(turn, self._place - 0.6, "Longest shot", text))

    def _keep_best(self, merit: Fraction | int, moment: Moment) -> None:
        if moment.heading not in self._best or merit > self._best[moment.heading][0]:
            self._best[moment.heading] = merit, moment


def _leader(table: Table, by_force: dict[int, int]) -> Side | None:
    sides = sides_among(table, sorted(by_force.keys() & table.forces.keys()))
    points = {side: sum(by_force[force] for force in side) for side in sides}
    first, second = [*sorted(points.values(), reverse=True), 0, 0][:2]
    return max(points, key=points.__getitem__) if first > second * CLEAR_LEAD else None


def _changes_of_lead(table: Table) -> Iterator[Moment]:
    by_turn = standings(table)[: len(table.battle.standings) + 1]
    leaders = [(turn, leader) for turn, (_, points) in enumerate(by_turn) if (leader := _leader(table, points))]
    for (_, before), (turn, after) in pairwise(leaders):
        if table.are_enemies(after[0], before[0]):
            has = "has" if len(after) == 1 else "have"
            text = f"{name_of(table, after)} now {has} the most {table.game.points_name} left"
            yield Moment(turn, float("inf"), "The lead changes", text)
