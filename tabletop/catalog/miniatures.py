"""A typed list of the miniatures that someone owns. A miniature stands for any variant of its chassis."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rules.core.unit import Design
from tabletop.catalog.search import Index, Listing, plain

LONGEST_LIST = 10_000  # letters

_COUNT_FIRST = re.compile(r"(?P<count>[0-9]{1,3})\s*[x×,;]?\s+(?P<name>.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<name>.+?)(?:\s*[,;:(×]|\s+x|\s)\s*(?P<count>[0-9]{1,3})\)?", re.IGNORECASE)


class Miniatures(NamedTuple):
    counts: Counter[str]  # by chassis
    unknown: list[str]  # the lines that name nothing in the catalogue

    def spare(self, fielded: Iterable[Design]) -> Counter[str]:
        """What is left once these are on the table."""
        return self.counts - Counter(map(chassis_of, fielded))


def chassis_of(design: Design | Listing) -> str:
    """A card has both Clan names in its chassis, and a design only the first."""
    return design.chassis.partition(" (")[0]


def read_miniatures(text: str, index: Index) -> Miniatures:
    """A line is a chassis by either of its names, or any variant of it, with a count before or after."""
    owned = Miniatures(Counter(), [])
    for line in filter(None, map(str.strip, text.splitlines())):
        for name, count in _readings(line):
            if found := _chassis_called(name, index):
                owned.counts.update(dict.fromkeys(found, count))
                break
        else:
            owned.unknown.append(line)
    return owned


def _readings(line: str) -> list[tuple[str, int]]:
    """The whole line is tried first, since a name may end in a number."""
    counted = filter(None, (_COUNT_FIRST.fullmatch(line), _COUNT_LAST.fullmatch(line[:200])))
    return [(line, 1), *((match["name"], int(match["count"])) for match in counted)]


def _chassis_called(name: str, index: Index) -> set[str]:
    variant = index.named(name)
    return _chassis_by_name(index).get(plain(name)) or ({chassis_of(variant)} if variant else set())


@lru_cache(maxsize=8)
def _chassis_by_name(index: Index) -> dict[str, set[str]]:
    names = defaultdict(set)
    for chassis, clan_name in {(listing.chassis, listing.clan_name) for listing in index.listings}:
        first, _, bracketed = chassis.partition(" (")
        second = clan_name or bracketed
        for name in filter(None, (first, second, first + second)):
            names[plain(name)].add(first)
    return names
