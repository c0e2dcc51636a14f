"""A pilot's record and earnings, as they are stored. `rules.campaign.careers` has their rules."""

from typing import Annotated

from msgspec import Meta, Struct

INSIGNIA = 100_000

Count = Annotated[int, Meta(ge=0)]
Insignia = Annotated[int, Meta(ge=0, lt=INSIGNIA)]


class Sortie(Struct, frozen=True, omit_defaults=True):
    """One battle that a pilot fought."""

    number: int  # of the unit
    name: str  # as the unit was called then
    kills: Count = 0
    wounds: Count = 0  # that they came back with
    lost: bool = False  # the unit was


class Career(Struct, kw_only=True):
    points: Count = 0  # that are still to be spent
    spent: Count = 0
    abilities: Count = 0  # how many have been paid for
    earned: dict[int, Count] = {}  # by battle
    best_in: list[int] = []  # the battles of which they were the most valuable pilot
