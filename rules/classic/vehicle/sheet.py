"""The state of a vehicle, which the rules in the modules beside read and mark."""

from functools import cached_property
from typing import Self

from msgspec import Struct

from rules.classic.unit import ClassicUnit
from rules.classic.vehicle.design import VehicleDesign
from rules.classic.vehicle.tables import Result
from rules.core.unit import Mark, design_from


class SystemHit(Struct, omit_defaults=True, gc=False):
    result: Result
    location: str = ""  # for those `BY_LOCATION`
    mount: int | None = None  # for those `BY_WEAPON`
    mark: Mark = Mark.MARKED


class Check(Struct, frozen=True, omit_defaults=True):
    """A roll on the critical table. Unlike a 'Mech, a vehicle makes no check before it."""

    location: str
    modifier: int = 0
    points: int = 0  # of the hit that called for it


class VehicleSheet(ClassicUnit, kw_only=True):
    hits: list[SystemHit] = []  # in the order that they came
    turrets_freed: list[str] = []  # of a jam, so that another locks them
    stunned: bool = False  # this turn
    stuns_due: int = 0  # turns of it still to come
    elevation: int = 0  # of a VTOL

    emergencies: list[Result] = []  # hits in flight that are settled when the phase ends
    checks_offered: list[Check] = []

    @cached_property
    def design(self) -> VehicleDesign:
        return design_from(self.blueprint, VehicleDesign)

    # Crew and systems

    def hits_of(self, result: Result, location: str = "", mount: int | None = None) -> list[SystemHit]:
        return [hit for hit in self.hits if hit.result == result and hit.location == location and hit.mount == mount]

    def has_marked(self, result: Result, location: str = "", mount: int | None = None) -> int:
        """How many such hits it has taken."""
        return len(self.hits_of(result, location, mount))

    def suffers(self, result: Result, location: str = "", mount: int | None = None) -> int:
        """How many such hits are in effect."""
        return sum([hit.mark is Mark.IN_EFFECT for hit in self.hits_of(result, location, mount)])

    def mark(self, result: Result, location: str = "", mount: int | None = None) -> None:
        self.hits.append(SystemHit(result, location, mount))

    def note_emergency(self, result: Result) -> None:
        """Some hits threaten to bring down a VTOL in flight."""
        has_lost_lift = result == "rotor-damage" and self.has_marked(result) >= self.design.walk
        is_emergency = has_lost_lift or result in ("pilot", "engine", "rotors-destroyed")
        if self.is_airborne and is_emergency and result not in self.emergencies:
            self.emergencies.append(result)

    def erase(self, result: Result, location: str = "", mount: int | None = None) -> None:
        """Rub out the latest such hit."""
        latest = self.hits_of(result, location, mount)[-1]
        self.hits = [hit for hit in self.hits if hit is not latest]
        self.emergencies = [due for due in self.emergencies if due != result]

    def damage_to(self, mount: int) -> Mark:
        """A lost side wrecks the vehicle as a whole, so only a critical hit marks an item."""
        hits = self.hits_of("weapon-destroyed", mount=mount) if self.hits else []
        return hits[0].mark if hits else Mark.CLEAR

    def is_turret_stuck(self, turret: str) -> bool:
        return bool(
            self.suffers("turret-jam", turret) or self.suffers("turret-locked", turret) or self.suffers("engine")
        )

    def after_this_phase(self) -> Self:
        """A copy with everything that is marked in effect."""
        later = self.copy()
        later.take_effect()
        return later
