"""Orders that only vehicles take: their own rolls, clearing jams, flying, and marking their systems by hand."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from rules.classic.design import GAME
from rules.classic.footing import Cause
from rules.classic.hits import Side, place_name
from rules.classic.orders.sheet import Key, SheetMarked, settle_destruction
from rules.classic.orders.turn import Levels, RollModifier, UnitActed
from rules.classic.orders.weapons import MountIndex
from rules.classic.vehicle import criticals, damage, driving, systems
from rules.classic.vehicle.sheet import Check
from rules.classic.vehicle.tables import Critical, Result
from rules.classic.vehicle.unit import Vehicle
from rules.classic.weapons.situation import Word
from rules.core.errors import Refused
from rules.core.log import Advice
from rules.core.order import UnitOrder
from rules.core.table import Table


class MarkVehicle(UnitOrder, kw_only=True, tag="mark_vehicle"):
    """Mark or rub out one box, with no explosions. It can destroy the vehicle, stun its crew or bring a VTOL down."""

    game = GAME

    result: Result | None = None
    location: Key = ""  # of a stabiliser or a turret
    mount: MountIndex | None = None  # of a weapon
    hit: bool = True
    stunned: bool | None = None
    stuns_due: Annotated[int, Meta(ge=0, le=20)] | None = None

    def resolve(self, table: Table) -> None:
        vehicle = table.unit(self.unit, Vehicle)
        old_cause = vehicle.cause_of_destruction()
        changes = list(self._mark(vehicle))
        if not changes:
            raise Refused("There is nothing to mark.")
        table.log(SheetMarked(vehicle.number, ", ".join(changes)))
        settle_destruction(table, vehicle, old_cause)

    def _mark(self, vehicle: Vehicle) -> Iterator[str]:
        if self.result:
            box = systems.Box(self.result, self.location.upper(), self.mount)
            most = systems.boxes(vehicle.design).get(box)
            if most is None:
                raise Refused(f"The sheet of {vehicle.name} has no such box.")
            name, marked = criticals.describe(vehicle, *box), vehicle.has_marked(*box)
            if marked >= most if self.hit else not marked:
                raise Refused(f"That is {'already' if self.hit else 'not'} marked: {name}.")
            if self.hit:
                vehicle.mark(*box)
                vehicle.note_emergency(self.result)
            else:
                vehicle.erase(*box)
            if self.result == "commander":
                vehicle.stuns_due = max(0, vehicle.stuns_due + (1 if self.hit else -1))
            yield name if self.hit else f"{name} rubbed out"
        if self.stunned is not None:
            vehicle.stunned = self.stunned
            yield "crew stunned" if self.stunned else "crew not stunned"
        if self.stuns_due is not None:
            vehicle.stuns_due = self.stuns_due
            turns = "1 turn" if self.stuns_due == 1 else f"{self.stuns_due} turns"
            yield f"crew stunned for the next {turns}"


class VehicleCritical(UnitOrder, kw_only=True, tag="vehicle_critical"):
    """A roll on a location's critical table, or the `result` of one made on the table. It settles a roll offered."""

    game = GAME

    location: Key
    result: Critical | None = None
    modifier: RollModifier = 0
    waive: bool = False  # the roll was made on the table, and came to nothing

    def resolve(self, table: Table) -> None:
        vehicle, code = _running(table, self.unit), self.location.upper()
        if code not in vehicle.locations:
            raise Refused(f"{vehicle.name} has no location “{self.location}”.")
        table.log(
            UnitActed(
                vehicle.number, f"{'waives' if self.waive else 'takes'} a critical roll on the {place_name(code)}"
            )
        )
        offered = next((check for check in vehicle.checks_offered if check.location == code), None)
        if offered:
            vehicle.checks_offered.remove(offered)
        if self.waive:
            return
        if self.result is None:
            criticals.roll_critical(table, vehicle, offered or Check(code, self.modifier))
        elif self.result not in (column := criticals.column(vehicle, code)):
            raise Refused(f"That is not on the table for the {place_name(code)}.")
        elif result := criticals.result_from(vehicle, code, column.index(self.result)):
            criticals.suffer(table, vehicle, result, code)


class MotiveRoll(UnitOrder, kw_only=True, tag="motive_roll"):
    game = GAME

    side: Side = "front"  # that the attack came from

    def resolve(self, table: Table) -> None:
        vehicle = _running(table, self.unit)
        if vehicle.design.flies or vehicle.has_marked("major"):
            raise Refused(f"{vehicle.name} has no motive system to damage.")
        table.log(UnitActed(vehicle.number, "rolls for motive damage"))
        damage.roll_motive_damage(table, vehicle, self.side)


class DrivingRoll(UnitOrder, kw_only=True, tag="driving_roll"):
    """A skid, a sideslip or the like. What failure means depends on the map."""

    game = GAME

    reason: Word = ""
    modifier: RollModifier = 0
    cause: Cause = ""

    def resolve(self, table: Table) -> None:
        vehicle = _running(table, self.unit)
        title = UnitActed(vehicle.number, "")
        table.log(title)
        reason = self.reason.strip() or "called for at the table"
        passed = driving.driving_roll(table, vehicle, reason, self.modifier, self.cause)
        title.act = f"{'passes' if passed else 'fails'} a driving roll"


class ClearMalfunction(UnitOrder, kw_only=True, tag="clear_malfunction"):
    """Spend the turn's fire on freeing one weapon, or else a jammed turret. It needs no roll."""

    game = GAME

    mount: MountIndex | None = None
    turret: Key = "TU"

    def resolve(self, table: Table) -> None:
        vehicle = _running(table, self.unit)
        box = (
            systems.Box("turret-jam", self.turret.upper())
            if self.mount is None
            else systems.Box("weapon-malfunction", mount=self.mount)
        )
        if not vehicle.has_marked(*box):
            raise Refused("That is not jammed.")
        if box.location and vehicle.has_marked("turret-locked", box.location):
            raise Refused("A locked turret cannot be freed.")
        what = place_name(box.location) if self.mount is None else vehicle.design.weapons[self.mount].name
        table.log(UnitActed(vehicle.number, f"frees its {what}"))
        if table.battle.phased and (vehicle.fire_state.targets or vehicle.fire_state.busy or vehicle.stunned):
            table.log(Advice("That takes a whole turn of an alert crew, with no firing.", about=(self.unit,)))
        vehicle.erase(*box)
        if box.location:
            vehicle.turrets_freed.append(box.location)
        vehicle.holding_fire, vehicle.fire_state.busy = True, list(vehicle.design.weapons)


class Fly(UnitOrder, kw_only=True, tag="fly"):
    """A VTOL's height above the ground, which decides how hard it is to hit and how far it can fall."""

    game = GAME

    elevation: Levels

    def resolve(self, table: Table) -> None:
        vehicle = _running(table, self.unit)
        if not vehicle.design.flies or (self.elevation and vehicle.is_immobile):
            raise Refused(f"{vehicle.name} cannot fly.")
        driving.fly_at(table, vehicle, self.elevation)


def _running(table: Table, number: int) -> Vehicle:
    vehicle = table.unit(number, Vehicle)
    if vehicle.is_destroyed:
        raise Refused(f"{vehicle.name} is destroyed.")
    return vehicle
