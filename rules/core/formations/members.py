"""A unit as a formation's requirements see it. Each game measures its own designs, in its own figures."""

from typing import Literal

from msgspec import Struct

Family = Literal["mech", "protomech", "vehicle", "vtol", "battle armour", "infantry", "fighter", "craft", "other"]
Gear = Literal["autocannon", "anti-air", "artillery", "indirect", "missiles", "electronics"]


class Member(Struct, frozen=True, kw_only=True, cache_hash=True):
    name: str  # of its design
    chassis: str
    role: str
    family: Family
    weight: int  # from 1 for light to 4 for assault, which is a card's Size
    move: int  # walking MP, or inches on the ground
    jump: int
    armor: int
    damage: tuple[float, ...]  # the most that it does at 1 hex, at 2 and so on; or at short, medium and long range
    gear: frozenset[Gear]
    weapons: tuple[str, ...] = ()  # their names, for an ability that goes with one
    gunnery: int = 4
    summary: str = ""  # the figures that matter most, in a line
