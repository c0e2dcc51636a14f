"""What a unit keeps, for one battle, of the abilities that it has been given and those that it has used."""

from typing import Annotated

from msgspec import Meta, Struct

MOST_ABILITIES = 40
MOST_EDGE = 20
LONGEST_ABILITY = 140

# As MegaMek writes one: a key, and after a space any choice. "sniper", "lucky 2", "weapon_specialist Medium Laser".
AbilityText = Annotated[str, Meta(max_length=LONGEST_ABILITY)]
Abilities = Annotated[list[AbilityText], Meta(max_length=MOST_ABILITIES)]
Triggers = Annotated[list[Annotated[str, Meta(max_length=LONGEST_ABILITY)]], Meta(max_length=MOST_ABILITIES)]
EdgePoints = Annotated[int, Meta(ge=0, le=MOST_EDGE)]


class Grant(Struct, frozen=True, omit_defaults=True):
    """An ability that is not the pilot's own."""

    ability: AbilityText
    source: str  # what gives it, such as a lance: it is shown, and tells one pool of a force from another
    pool: int = 0  # uses that all who have it from this source share; the figure in `ability` is each one's most


class Uses(Struct, kw_only=True, omit_defaults=True):
    spent: dict[str, int] = {}  # in this battle, by `Held.account`
    last_turn: dict[str, int] = {}  # by ability, for those that need a rest between uses
    quarry: list[int] = []  # the enemies that a Blood Stalker hunts

    # These last a turn.
    declared: dict[str, int] = {}  # how many times each ability has been called on
    dodged_by: int | None = None  # the margin of its roll to dodge

    def new_turn(self) -> None:
        self.declared, self.dodged_by = {}, None
