"""The shields that a 'Mech carries on its arms. The figures are from Tactical Operations."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Part = Literal["arm", "side torso", "leg", "centre torso", "head"]  # the first three on the shield's own side


class Size(NamedTuple):
    absorbs: int  # of each hit
    capacity: int  # in hits
    bash: int | None = None  # the to-hit modifier of its own attack, if it has one
    punch: int = 0  # added to the damage of that arm's
    stops_jumping: bool = False


class Stance(NamedTuple):
    covers: tuple[Part, ...]
    to_hit: int = 0  # for the weapons that it covers
    blocks_fire: bool = False  # of those weapons
    takes_a_charge: bool = False  # the damage that its bearer suffers by charging


class Shields:
    sizes: Mapping[str, Size] = {
        "is-small-shield": Size(3, 11, bash=-2),
        "is-medium-shield": Size(5, 18, bash=-3),
        "is-large-shield": Size(7, 25, bash=-4, stops_jumping=True),
    }
    stances: Mapping[str, Stance] = {  # the usual one first
        "inactive": Stance(("arm",), to_hit=1),
        "passive": Stance(("arm", "side torso"), to_hit=2),
        "active": Stance(("arm", "side torso", "leg", "centre torso", "head"), blocks_fire=True),
    }
    stance_lasts_a_phase = False
    hampers_when_spent = True  # until every slot of it is gone
