"""How each kind of unit is judged, priced and mended between battles. A kind states only what differs."""

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import Any, Generic, TypeVar

from rules.alpha_strike.design import Family
from rules.alpha_strike.game import is_crippled
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.campaign.prices import Prices
from rules.classic.infantry.battle_armor import BattleArmor
from rules.classic.infantry.platoon import Platoon
from rules.classic.mech.unit import Mech
from rules.classic.objective import Objective
from rules.classic.support.asset import Asset
from rules.classic.unit import ClassicUnit
from rules.classic.vehicle.design import ROTOR, TURRETS
from rules.classic.vehicle.unit import Vehicle
from rules.core.ruleset import Ruleset
from rules.core.unit import Mark, Unit

AnyUnit = TypeVar("AnyUnit", bound=Unit)
AnyClassicUnit = TypeVar("AnyClassicUnit", bound=ClassicUnit)

PLAIN_MUNITIONS = ("standard", "cluster", "er", "he")
TONS_BY_SIZE = (5, 30, 50, 70, 90, 200)  # for a card that was typed in without its weight


class RepairClass(ABC, Generic[AnyUnit]):
    def machine_of(self, unit: AnyUnit, pilot_is_dead: bool) -> AnyUnit:
        """A copy with full bins and a sound pilot."""
        worn = unit.copy()
        worn.stand_down()
        worn.pilot.hits = 0
        return worn

    @abstractmethod
    def is_crippled(self, unit: AnyUnit) -> bool: ...

    @abstractmethod
    def replace_armor(self, unit: AnyUnit) -> None: ...

    def is_beyond_repair(self, unit: AnyUnit) -> bool:
        return False

    def tons(self, unit: AnyUnit) -> float:
        return unit.design.tons

    def price_factors(self, prices: Prices, unit: AnyUnit, by_the_ton: float) -> list[float]:
        """What is multiplied to price a repair. All but 'Mechs are mended at the rate for vehicles."""
        return [by_the_ton, self.tons(unit), prices.vehicle_repairs]

    def troopers_lost(self, unit: AnyUnit) -> int:
        return 0

    def repair(self, unit: AnyUnit) -> None:
        unit.restore()

    def needs_rearming(self, unit: AnyUnit) -> bool:
        return False

    def ammo_tons(self, unit: AnyUnit) -> tuple[Fraction, Fraction]:
        """The plain and the special ammunition to be bought."""
        return Fraction(0), Fraction(0)

    def flat_rearming(self, prices: Prices, unit: AnyUnit) -> int:
        """What it costs after every battle, for a kind that counts no ammunition."""
        return 0

    def open_every_bin(self, unit: AnyUnit) -> None:
        return

    def rearm(self, unit: AnyUnit) -> None:
        """A kind that counts no ammunition has nothing to do."""
        return


class SheetRepairs(RepairClass[AnyClassicUnit]):
    def machine_of(self, unit: AnyClassicUnit, pilot_is_dead: bool) -> AnyClassicUnit:
        worn = super().machine_of(unit, pilot_is_dead)
        worn.mounts = {}
        return worn

    def is_crippled(self, unit: AnyClassicUnit) -> bool:
        return bool(unit.why_crippled())

    def replace_armor(self, unit: AnyClassicUnit) -> None:
        for code in unit.locations:
            fresh = unit.fresh_location(code)
            unit.mark_armor(code, False, fresh.armor)
            unit.mark_armor(code, True, fresh.rear)

    def repair(self, unit: AnyClassicUnit) -> None:
        """A bin that was wrecked comes back empty, and the others hold what they held."""
        spent = {mount: state.spent for mount, state in unit.mounts.items()}
        spent |= {bin: unit.capacity(bin) for bin in unit.design.bins if not unit.works(bin)}
        unit.restore()
        for mount, shots in spent.items():
            if shots:
                unit.change(mount).spent = shots

    def needs_rearming(self, unit: AnyClassicUnit) -> bool:
        return bool(self._to_reload(unit))

    def ammo_tons(self, unit: AnyClassicUnit) -> tuple[Fraction, Fraction]:
        """A bin that has been opened is bought again whole."""
        plain = special = Fraction(0)
        for bin in self._to_reload(unit):
            if bin in unit.design.bins:
                load = unit.ammo_in(bin)
                tons = Fraction(unit.capacity(bin), unit.edition.weapons.shots_in_a_bin(load))
                if load.munition in PLAIN_MUNITIONS:
                    plain += tons
                else:
                    special += tons
        return plain, special

    def open_every_bin(self, unit: AnyClassicUnit) -> None:
        for bin in unit.design.bins:
            if unit.works(bin) and unit.capacity(bin):
                unit.change(bin).spent = max(1, unit.change(bin).spent)

    def rearm(self, unit: AnyClassicUnit) -> None:
        for mount in self._to_reload(unit):
            unit.change(mount).spent = 0
        unit.stand_down()

    def _to_reload(self, unit: AnyClassicUnit) -> list[int]:
        """Bins, one-shot launchers and coolant pods. A wrecked one can hold nothing."""
        return [mount for mount, state in unit.mounts.items() if state.spent and unit.works(mount)]


class MechRepairs(SheetRepairs[Mech]):
    def machine_of(self, unit: Mech, pilot_is_dead: bool) -> Mech:
        """One that was out only for want of a pilot is no wreck."""
        worn = super().machine_of(unit, pilot_is_dead)
        if worn.ejected or worn.pilot_replaced or pilot_is_dead:
            worn.ejected = worn.pilot_replaced = False
            worn.destruction = Mark.IN_EFFECT if worn.cause_of_destruction() else Mark.CLEAR
        return worn

    def is_beyond_repair(self, unit: Mech) -> bool:
        """Nothing is left to rebuild it on once its centre torso is gone."""
        return bool(unit.locations["CT"].lost)

    def price_factors(self, prices: Prices, unit: Mech, by_the_ton: float) -> list[float]:
        return [by_the_ton, self.tons(unit)]


class VehicleRepairs(SheetRepairs[Vehicle]):
    def is_beyond_repair(self, unit: Vehicle) -> bool:
        """Its fuel has exploded, or its hull is shot through. A turret or a rotor can be replaced."""
        hull = (location for code, location in unit.locations.items() if code not in (*TURRETS, ROTOR))
        return any(location.lost for location in hull) or any(hit.result == "fuel-tank" for hit in unit.hits)


class BattleArmorRepairs(SheetRepairs[BattleArmor]):
    def price_factors(self, prices: Prices, unit: BattleArmor, by_the_ton: float) -> list[float]:
        if not prices.suit:
            return super().price_factors(prices, unit, by_the_ton)
        damaged = [code for code, suit in unit.locations.items() if suit != unit.fresh_location(code)]
        return [prices.suit, len(damaged)]

    def troopers_lost(self, unit: BattleArmor) -> int:
        return sum(bool(suit.lost) for suit in unit.locations.values())


class TotalLossRepairs(SheetRepairs[ClassicUnit]):
    """For a kind that leaves no wreck."""

    def is_beyond_repair(self, unit: ClassicUnit) -> bool:
        return unit.is_destroyed


class CardRepairs(RepairClass[AlphaStrikeUnit]):
    def is_crippled(self, unit: AlphaStrikeUnit) -> bool:
        return is_crippled(unit, Ruleset())

    def replace_armor(self, unit: AlphaStrikeUnit) -> None:
        unit.card.armor = unit.design.armor

    def is_beyond_repair(self, unit: AlphaStrikeUnit) -> bool:
        return unit.design.unit_type == "CI" and unit.is_destroyed

    def tons(self, unit: AlphaStrikeUnit) -> float:
        return unit.design.tons or TONS_BY_SIZE[unit.design.size]

    def price_factors(self, prices: Prices, unit: AlphaStrikeUnit, by_the_ton: float) -> list[float]:
        design = unit.design
        if prices.by_size:
            return [by_the_ton, design.size, 1 if design.family is Family.MECH else prices.vehicle_repairs]
        if design.family is Family.MECH:
            return [by_the_ton, self.tons(unit)]
        # A battle armour card gives the weight of one suit, and in its CAR rating how many there are.
        suits = (design.rating("CAR") or 1) if design.unit_type == "BA" else 1
        return [*super().price_factors(prices, unit, by_the_ton), suits]

    def flat_rearming(self, prices: Prices, unit: AlphaStrikeUnit) -> int:
        return prices.rearm_energy_card if unit.design.has("ENE") else prices.rearm_card


REPAIR_CLASSES: dict[type[Unit], RepairClass[Any]] = {
    Mech: MechRepairs(),
    Vehicle: VehicleRepairs(),
    BattleArmor: BattleArmorRepairs(),
    Platoon: TotalLossRepairs(),
    Asset: TotalLossRepairs(),
    Objective: TotalLossRepairs(),
    AlphaStrikeUnit: CardRepairs(),
}


def repair_class_of(unit: AnyUnit) -> RepairClass[AnyUnit]:
    return REPAIR_CLASSES[type(unit)]
