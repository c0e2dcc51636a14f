"""C3 is priced by a unit's own value, and TAG by the launchers that it can guide."""

from collections.abc import Sequence

from rules.classic.design import Mount
from rules.classic.editions.total_warfare.values import Guided, Values

MOST_C3_SHARE = 0.4
TAG_FOR_A_LAUNCHER = 50


class CoreValues(Values):
    def tag_bonus(self, tags: Sequence[Mount], guided: Guided) -> float:
        """Half for a unit whose only TAG faces the rear."""
        worth = len(tags) * guided.homing_launchers * TAG_FOR_A_LAUNCHER
        return worth / 2 if len(tags) == 1 and tags[0].rear else worth

    def c3_bonus(self, own: float, network: Sequence[float], boosted: bool) -> float:
        share = min(self.c3_share * len(network), MOST_C3_SHARE)
        return own * (share + self.c3_share if boosted else share)
