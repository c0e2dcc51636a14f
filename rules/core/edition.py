from collections.abc import Mapping
from typing import ClassVar

from rules.core.order_of_play import OrderOfPlay
from rules.core.planet.book import ConditionBook


class Edition:
    """One printing of a game's rules. An edition states only how it differs from the one that it is based on.

    There is one object of each, so it can be part of a cache's key.
    """

    key: ClassVar[str]  # stored in the ruleset, so it never changes
    name: ClassVar[str]

    conditions = ConditionBook()
    order_of_play = OrderOfPlay()
    phase_names: ClassVar[Mapping[str, str]] = {}  # by the name that a phase is stored under, where its own differs

    def name_of(self, phase: str) -> str:
        return self.phase_names.get(phase, str(phase))
