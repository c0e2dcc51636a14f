"""What units add to each other's Battle Value."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.classic.design import Mount


class Guided(NamedTuple):
    """What a side has for TAG to guide."""

    ammunition: float  # the value of its semi-guided and homing ammunition
    homing_launchers: int  # the artillery pieces that carry homing rounds


class Values:
    # TechManual and Tactical Operations
    c3_share = 0.05
    boosted_c3_share = 0.07
    nova_share = 0.05  # of the force's value, for each unit with a Nova CEWS
    most_nova_share = 0.35

    def tag_bonus(self, tags: Sequence[Mount], guided: Guided) -> float:
        """For a unit with these TAGs."""
        return len(tags) * guided.ammunition

    def c3_bonus(self, own: float, network: Sequence[float], boosted: bool) -> float:
        """For one member of a network. `network` has the value of every member, this one's too."""
        return sum(network) * (self.boosted_c3_share if boosted else self.c3_share)

    def nova_bonus(self, own: float, force: float, novas: int) -> float:
        """For each of the units that have a Nova CEWS, when there are two or more."""
        return force * min(self.nova_share * novas, self.most_nova_share) / novas
