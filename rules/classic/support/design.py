"""An asset's card. Its layout is that of MegaMek's Battlefield Support files."""

import re
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.classic.design import ClassicDesign, Mount
from rules.classic.equipment import Gear, Weapon, item_named
from rules.core.errors import Refused
from rules.core.unit import Name, Skill

CARD = "DC"  # its one location, whose structure is its destroy check
BV_TO_A_POINT = 20
MOST_SPECIALS = 20

AssetType = Literal["vehicle", "infantry", "battle-armor", "emplacement"]
Mode = Literal["tracked", "wheeled", "hover", "vtol", "wige", "foot", "jump", "motorized", "none"]
Hexes = Annotated[int, Meta(ge=0, le=200)]

# The specials that the app applies, by their `special_key`. The sheet leaves any other to the players.
AUTOMATED = ("noturret", "nimble", "immobile", "ams", "ecm", "bra", "rca", "rfa")


class AssetCard(Struct, frozen=True, kw_only=True):
    asset_type: AssetType = "vehicle"
    mode: Mode = "tracked"
    mp: Annotated[int, Meta(ge=0, le=50)] = 0
    tmm: Annotated[int, Meta(ge=-4, le=10)] = 0
    short: Hexes = 0
    medium: Hexes = 0
    long: Hexes = 0
    skill: Skill
    damage: Annotated[int, Meta(ge=0, le=100)] = 0  # of each group
    groups: Annotated[int, Meta(ge=0, le=20)] = 0
    threshold: Annotated[int, Meta(ge=0, le=100)]
    destroy_check: Annotated[int, Meta(ge=2, le=20)]
    cost: Annotated[int, Meta(ge=1, le=999)]  # in support points
    specials: Annotated[tuple[Name, ...], Meta(max_length=MOST_SPECIALS)] = ()

    @property
    def is_armed(self) -> bool:
        """Artillery has damage and no ranges, and is left to the players."""
        return bool(self.damage and self.groups and self.long)

    def has(self, special: str) -> bool:
        return special in map(special_key, self.specials)


def special_key(special: str) -> str:
    """Without case, spaces or a rating: "No Turret" is "noturret", and "ECM6" is "ecm"."""
    return re.sub("[^a-z]", "", special.partition("(")[0].lower())


class AssetDesign(ClassicDesign, frozen=True, kw_only=True, tag="asset"):
    """Make one with `asset_design`. Each damage group is a mount, since each is rolled to hit by itself."""

    card: AssetCard

    @property
    def type_name(self) -> str:
        return "Support asset"

    @property
    def fixed_skill(self) -> int:
        return self.card.skill

    @property
    def locations(self) -> tuple[str, ...]:
        return (CARD,)

    @cached_property
    def weapons(self) -> dict[int, Weapon]:
        card = self.card
        ranges = card.short, card.medium, card.long
        attack = Weapon(key="asset-attack", name="Attack", category="support", damage=card.damage, ranges=ranges)
        return dict.fromkeys(range(card.groups), attack) if card.is_armed else {}

    @cached_property
    def gear(self) -> dict[int, Gear]:
        others = enumerate(self.mounts[len(self.weapons) :], len(self.weapons))
        return {index: mount.item for index, mount in others if isinstance(mount.item, Gear)}

    @cached_property
    def by_hand(self) -> tuple[str, ...]:
        return self.unautomated


def asset_design(
    card: AssetCard,
    chassis: str,
    model: str = "",
    *,
    tech: str = "Inner Sphere",
    year: int | None = None,
    role: str = "",
) -> AssetDesign:
    if not card.short <= card.medium <= card.long:
        raise Refused("Give the last hex of short, medium and long range, in that order.")
    mounts = [Mount("asset-attack", CARD)] * card.groups if card.is_armed else []
    if card.has("ecm") and (suite := item_named("Guardian ECM Suite")):
        mounts.append(Mount(suite.key, CARD))
    return AssetDesign(
        chassis=chassis,
        model=model,
        tech=tech,
        year=year,
        role=role,
        points=card.cost * BV_TO_A_POINT,
        points_source="computed",
        complete=True,
        walk=card.mp,
        jump=card.mp if card.mode == "jump" else 0,
        structure={CARD: card.destroy_check},
        mounts=tuple(mounts),
        unautomated=tuple(special for special in card.specials if special_key(special) not in AUTOMATED),
        card=card,
    )
