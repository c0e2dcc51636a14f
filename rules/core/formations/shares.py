"""A bonus is one or more shares: some abilities, and how many of a formation's units may have one of them."""

import tomllib
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from rules.core.formations.requirements import Requirement

Portion = Literal["all", "three quarters", "half, rounded up", "half", "a third", "a quarter"]


class Share(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    abilities: tuple[str, ...] = ()  # a pilot ability, with any choice after its key, or a row of tactics.toml
    any_ability: bool = False
    copies: bool = False  # the abilities of one other formation of the force
    holders: int | Portion = "all"
    card_holders: Portion | None = None  # in Alpha Strike, where that differs
    each_turn: bool = False  # the player picks anew, and only surviving units count
    chosen: bool = False  # each unit has it only if the player says so, though all of them may
    same: bool = False  # all its holders have the same one
    commander: bool = False
    if_held: str = ""  # what a pilot who has the ability already gets in its place
    only: Requirement = Requirement()  # the units that can have it
    suits: dict[str, str] = {}  # by ability, the trait that a unit needs for it
    among: int | None = None  # it is for the holders of the share at this place
    apart_from: int | None = None  # it has no holder and no ability in common with the share at this place
    pool: int = 0  # uses that its holders share
    pool_per_unit: int = 0
    game: Literal["", "classic", "alpha-strike"] = ""  # blank for both
    note: str = ""

    def holders_in(self, game: str) -> int | Portion:
        return self.card_holders if self.card_holders and game == "alpha-strike" else self.holders

    def limit(self, units: int, game: str) -> int:
        """Three quarters round to the nearest, and the other portions down unless they say so."""
        holders = self.holders_in(game)
        if isinstance(holders, int):
            return holders
        return {
            "all": units,
            "three quarters": (3 * units + 2) // 4,
            "half, rounded up": (units + 1) // 2,
            "half": units // 2,
            "a third": units // 3,
            "a quarter": units // 4,
        }[holders]


class _Tables(Struct, forbid_unknown_fields=True):
    like: dict[str, str]
    shares: dict[str, tuple[Share, ...]]


_TABLES = msgspec.convert(tomllib.loads(Path(__file__).with_name("bonuses.toml").read_text("utf-8")), _Tables)


def shares_of(key: str, game: str) -> list[Share]:
    """Those of a type of formation."""
    return [share for share in _TABLES.shares[_TABLES.like.get(key, key)] if share.game in ("", game)]
