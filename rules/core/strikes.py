"""The cards of Battlefield Support strikes, as they are kept. `rules.classic.support` plays them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.core.unit import Name

Points = Annotated[int, Meta(ge=1, le=200)]


class StrikeCard(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The GM types these in from their own cards."""

    name: Name
    cost: Annotated[float, Meta(ge=0, le=999)]  # in support points
    target_number: Annotated[int, Meta(ge=2, le=12)]
    damage: Points
    group: Points = 5  # points that land together
    area: bool = False  # it strikes a hex, and scatters if it misses
    splash: Annotated[tuple[Points, ...], Meta(max_length=5)] = ()  # its damage at each hex from that one

    def damage_at(self, hexes: int) -> int:
        damages = (self.damage, *self.splash)
        return damages[hexes] if hexes < len(damages) else 0


class HeldStrike(Struct, kw_only=True):
    """A card that a force has bought for one battle. It is a copy, so it keeps the figures that it was bought with."""

    force: int
    card: StrikeCard
    state: Literal["in hand", "scattered", "played"] = "in hand"
