"""What can be wrong with a draw beside its price: formations that are not of their type, and miniatures too few."""

from collections import Counter
from collections.abc import Sequence

from rules.core.formations.members import Member
from rules.core.formations.types import FORMATION_TYPES
from rules.registry import GAMES
from tabletop.catalog.designs import Catalog
from tabletop.catalog.generator.pools import Roster
from tabletop.catalog.generator.wishes import Recruit, Wish
from tabletop.catalog.miniatures import chassis_of
from tabletop.storage.caches import Recent

MISSING_MINIATURE = 3  # is as bad as this many units that do not suit a formation

_members: Recent[tuple[object, ...], Member] = Recent(10_000)


class Faults:
    """Of picks for a roster. Formations list their members by place, and the roster's places follow the kept units."""

    def __init__(
        self,
        wish: Wish,
        catalog: Catalog,
        roster: Roster,
        keep: Sequence[Recruit],
        formations: list[list[int]],
    ) -> None:
        self._catalog, self._roster, self._game = catalog, roster, GAMES[wish.game]
        self._type = FORMATION_TYPES.get(wish.formation)
        self._spare = None
        if wish.miniatures is not None:
            used = Counter(chassis_of(unit.design_in(catalog)) for unit in keep if unit.key)
            self._spare = Counter(wish.miniatures) - used
        self._formations = []  # each one's kept members, and its places on the roster
        for members in formations if self._type else ():
            kept = (keep[at] for at in members if at < len(keep))
            known = [self._game.as_member(unit.design_in(catalog), unit.pilot.gunnery) for unit in kept]
            self._formations.append((known, [at - len(keep) for at in members if at >= len(keep)]))
        self._judged: dict[tuple[int, ...], int] = {}

    def count(self, picks: list[int]) -> int:
        unsuited = sum(self._short_by(number, picks) for number in range(len(self._formations)))
        return unsuited + MISSING_MINIATURE * self.missing_miniatures(picks)

    def missing_miniatures(self, picks: list[int]) -> int:
        if self._spare is None:
            return 0
        wanted = Counter(chassis_of(self._roster.pools[at].listings[pick]) for at, pick in enumerate(picks))
        return (wanted - self._spare).total()

    def _short_by(self, number: int, picks: list[int]) -> int:
        assert self._type, "only then are there formations to judge"
        known, places = self._formations[number]
        line_up = (number, *(picks[at] for at in places))
        if line_up not in self._judged:
            members = [*known, *(self._member(at, picks[at]) for at in places)]
            self._judged[line_up] = sum(shortfall.by for shortfall in self._type.shortfalls(members, self._game.key))
        return self._judged[line_up]

    def _member(self, at: int, pick: int) -> Member:
        key, gunnery = self._roster.pools[at].listings[pick].key, self._roster.skills[at][0]
        member = _members.get((self._catalog.index, key, gunnery))
        if member is None:
            member = self._game.as_member(self._catalog.design(key), gunnery)
            _members[self._catalog.index, key, gunnery] = member
        return member
