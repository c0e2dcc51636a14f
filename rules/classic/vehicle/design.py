"""A combat vehicle or a VTOL as it left the factory."""

from functools import cached_property
from math import ceil
from typing import Literal

from rules.classic.design import ClassicDesign, EngineType

Motive = Literal["tracked", "wheeled", "hover", "wige", "vtol"]
Bay = Literal["troops", "cargo", "mechs", "fighters", "protomechs", "small craft", "light vehicles", "heavy vehicles"]

FRONT, RIGHT, LEFT, REAR = HULL = ("FR", "RS", "LS", "RR")
TURRET, FRONT_TURRET = TURRETS = ("TU", "FT")  # of two, `TURRET` is the one behind
ROTOR = "RO"
BODY = "BD"  # holds ammunition and gear, and cannot be hit


def structure_of(tons: float, locations: tuple[str, ...]) -> dict[str, int]:
    return dict.fromkeys(locations, ceil(tons / 10))


class VehicleDesign(ClassicDesign, frozen=True, kw_only=True, tag="vehicle"):
    """`walk` is its cruising MP. A weapon on a side with `turret` set is in a sponson."""

    motive: Motive = "tracked"
    engine: EngineType = "standard"
    carries_cargo: bool = False  # or infantry
    bays: dict[Bay, float] = {}  # tons of troops and cargo, and the number of anything else
    clan_built: bool = False
    omni: bool = False
    trailer: bool = False

    @property
    def type_name(self) -> str:
        return "VTOL" if self.flies else "Combat vehicle"

    @property
    def flies(self) -> bool:
        return self.motive == "vtol"

    @property
    def burns_fuel(self) -> bool:
        return self.engine in ("ice", "fuel-cell")

    @property
    def has_case(self) -> bool:
        """Every Clan vehicle has it built in."""
        return self.tech == "Clan" or self.clan_built or bool(self.mounts_with("case"))

    @cached_property
    def locations(self) -> tuple[str, ...]:
        return tuple(code for code in (*HULL, ROTOR, *TURRETS) if code in self.structure)

    @cached_property
    def turrets(self) -> tuple[str, ...]:
        return tuple(code for code in TURRETS if code in self.structure)

    def weapons_in(self, location: str) -> list[int]:
        return [mount for mount in self.weapons if self.mounts[mount].location == location]
