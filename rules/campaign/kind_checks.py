"""What must hold of each kind of unit and its design, beyond their types. A check raises `Unreadable`."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from rules.alpha_strike.design import CardDesign
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.campaign.figures import check_figures, require
from rules.classic.design import MOST_QUIRKS, ClassicDesign, MechDesign, Quirk, slot_count
from rules.classic.equipment import Ammo, item
from rules.classic.infantry.battle_armor import BattleArmor
from rules.classic.infantry.design import BattleArmorDesign, PlatoonDesign
from rules.classic.infantry.platoon import Platoon
from rules.classic.mech.unit import Mech
from rules.classic.objective import Objective, ObjectiveDesign
from rules.classic.quirks.state import COWL
from rules.classic.support.asset import Asset
from rules.classic.support.design import AssetDesign, asset_design
from rules.classic.unit import ClassicUnit
from rules.classic.vehicle.design import BODY, HULL, ROTOR, VehicleDesign
from rules.classic.vehicle.unit import Vehicle
from rules.core.unit import Design, Unit

AnyDesign = TypeVar("AnyDesign", bound=Design)
AnyUnit = TypeVar("AnyUnit", bound=Unit)
AnyClassicDesign = TypeVar("AnyClassicDesign", bound=ClassicDesign)
AnyClassicUnit = TypeVar("AnyClassicUnit", bound=ClassicUnit)

MOST_MP = 100
MOST_POINTS = 1000  # in one location; and of tons, of shots in a bin, and of items on a unit
MOST_TROOPERS = 100
MOST_DAMAGE = 1_000_000


class Checks(Generic[AnyDesign, AnyUnit]):
    def check_design(self, design: AnyDesign) -> None:
        pass

    def check_unit(self, unit: AnyUnit) -> None:
        pass


def _check_quirks(design: ClassicDesign, quirks: Sequence[Quirk]) -> None:
    require(len(quirks) <= MOST_QUIRKS, "it has too many quirks")
    mounts = {None, *range(len(design.mounts))}
    require(all(quirk.mount in mounts for quirk in quirks), "a quirk is for a weapon that is not there")


class SheetChecks(Checks[AnyClassicDesign, AnyClassicUnit]):
    def check_design(self, design: AnyClassicDesign) -> None:
        mounts = range(len(design.mounts))
        check_figures([design.walk, design.jump], MOST_MP)
        shots = [mount.shots for mount in design.mounts]
        check_figures([design.tons, design.armor, design.structure, len(mounts), shots], MOST_POINTS)
        for mount in design.mounts:
            require({mount.link, mount.array} <= {None, *mounts}, "an item is linked to one that is not there")
            require(mount.link is None or mount.link in design.gear, "an item is linked to one that cannot serve it")
        _check_quirks(design, design.quirks)
        require(design.locations and set(design.locations) == design.structure.keys(), "it has the wrong locations")
        require(all(design.structure.values()), "a location has no structure")

    def check_unit(self, unit: AnyClassicUnit) -> None:
        self._check_locations(unit)
        self._check_mounts(unit)
        state = unit.quirk_state
        _check_quirks(unit.design, state.added)
        require(0 <= state.head_weakened <= unit.design.armor.get("HD", 0), "its head is weaker than it can be")
        require(0 <= state.cowl_lost <= COWL, "its cowl has impossible damage")
        _ = unit.speed, unit.heat_forecast(), unit.target_modifiers(None), unit.moved.target_modifiers()

    def _check_locations(self, unit: AnyClassicUnit) -> None:
        new = unit.copy()
        new.restore()
        require(unit.locations.keys() == new.locations.keys(), "it does not have the locations of its design")
        for code, place in unit.locations.items():
            for points in "armor", "rear", "structure":
                left, marked = getattr(place, points), getattr(place, f"{points}_marked")
                full = getattr(new.locations[code], points)
                require(0 <= left <= left + marked <= full, f"{code} has impossible damage")
            require(all(1 <= number <= slot_count(code) for number in place.slots), f"{code} has no such slot")

    def _check_mounts(self, unit: AnyClassicUnit) -> None:
        design = unit.design
        for mount, state in unit.mounts.items():
            require(0 <= mount < len(design.mounts) and state.spent >= 0, "it has used an item that it does not carry")
            if state.munition:
                load = item(state.munition)
                fits = mount in design.bins and isinstance(load, Ammo) and load.family == design.bins[mount].family
                require(fits, "a bin holds something that it cannot")


class MechChecks(SheetChecks[MechDesign, Mech]):
    def check_design(self, design: MechDesign) -> None:
        super().check_design(design)
        locations, mounts = set(design.locations), range(len(design.mounts))
        require(design.tons >= 1, "it weighs nothing")
        require(locations == design.slots.keys(), "it has the wrong locations")
        require(locations | {"CTR", "RTR", "LTR"} == design.armor.keys(), "it has armour on the wrong locations")
        require(all(mount.location in locations for mount in design.mounts), "an item is in no location")
        for code, slots in design.slots.items():
            require(len(slots) == slot_count(code), "a location has the wrong number of slots")
            require(all(mount in mounts for slot in slots for mount in slot.mounts), "a slot holds a missing item")

    def check_unit(self, unit: Mech) -> None:
        shields = unit.design.mounts_with("shield")
        require(
            all(at in shields and hits > 0 for at, hits in unit.shield_hits.items()), "a shield that it lacks is hit"
        )
        _check_offered_criticals(unit)
        super().check_unit(unit)


class VehicleChecks(SheetChecks[VehicleDesign, Vehicle]):
    def check_design(self, design: VehicleDesign) -> None:
        super().check_design(design)
        locations = set(design.locations)
        require(design.tons >= 1 and set(HULL) <= locations == design.armor.keys(), "it lacks weight, or a side")
        require(design.flies == (ROTOR in locations), "only a VTOL has a rotor, and it must")
        require({mount.location for mount in design.mounts} <= {BODY, *locations}, "an item is in no location")

    def check_unit(self, unit: Vehicle) -> None:
        for hit in unit.hits:
            is_on_something = hit.location in ("", *unit.locations) and hit.mount in (None, *unit.design.weapons)
            require(is_on_something, "a hit is on nothing")
        _check_offered_criticals(unit)
        super().check_unit(unit)


def _check_offered_criticals(unit: Mech | Vehicle) -> None:
    require(all(check.location in unit.locations for check in unit.checks_offered), "a check is due on nothing")


class BattleArmorChecks(SheetChecks[BattleArmorDesign, BattleArmor]):
    def check_design(self, design: BattleArmorDesign) -> None:
        super().check_design(design)
        require(set(design.structure.values()) == {1}, "a suit holds one trooper")


class PlatoonChecks(SheetChecks[PlatoonDesign, Platoon]):
    def check_design(self, design: PlatoonDesign) -> None:
        super().check_design(design)
        check_figures([design.troopers, design.squad_size], MOST_TROOPERS)
        require(0 <= design.secondaries <= design.squad_size > 0 and design.small_arms, "its squads are not armed")
        require(0 in design.weapons, "no weapon sets its range")


class AssetChecks(SheetChecks[AssetDesign, Asset]):
    def check_design(self, design: AssetDesign) -> None:
        card = design.card
        require(card.short <= card.medium <= card.long, "its ranges are out of order")
        as_printed = asset_design(card, design.chassis)
        require((design.mounts, design.structure) == (as_printed.mounts, as_printed.structure), "it is not its card")
        super().check_design(design)

    def check_unit(self, unit: Asset) -> None:
        check_figures([unit.damage_this_turn], MOST_DAMAGE)
        super().check_unit(unit)


class ObjectiveChecks(SheetChecks[ObjectiveDesign, Objective]):
    def check_design(self, design: ObjectiveDesign) -> None:
        require(not design.mounts and not design.armor, "it has more than hit points")
        super().check_design(design)


class CardChecks(Checks[CardDesign, AlphaStrikeUnit]):
    """A card's design checks itself as it is read."""


KIND_CHECKS: dict[type[Design], Checks[Any, Any]] = {
    MechDesign: MechChecks(),
    VehicleDesign: VehicleChecks(),
    BattleArmorDesign: BattleArmorChecks(),
    PlatoonDesign: PlatoonChecks(),
    AssetDesign: AssetChecks(),
    ObjectiveDesign: ObjectiveChecks(),
    CardDesign: CardChecks(),
}
