"""What a battle has done to a unit, what it costs to put right, and putting it right."""

from math import ceil
from typing import Literal, get_args

from rules.campaign.prices import Prices, is_clan, product, rounded_up
from rules.campaign.repair_classes import repair_class_of
from rules.core.unit import Pilot, Unit

DamageClass = Literal["armor", "structure", "crippled", "destroyed"]
DAMAGE_CLASSES: tuple[DamageClass, ...] = get_args(DamageClass)
CLASS_NAMES = {
    "armor": "armour only",
    "structure": "structure or criticals",
    "crippled": "crippled",
    "destroyed": "destroyed",
}

FATAL_WOUNDS = 6


def is_dead(pilot: Pilot) -> bool:
    return pilot.hits >= FATAL_WOUNDS


def change_pilot(unit: Unit, pilot: Pilot) -> None:
    """The machine stays in its class of damage."""
    if is_dead(unit.pilot):
        unit.pilot_replaced = unit.is_destroyed
    unit.pilot = pilot


def why_unfit(unit: Unit) -> str:
    """Why it cannot be sent to a battle. Empty if it can."""
    if unit.retired:
        return "retired"
    if unit.battle is not None:
        return "in a battle"
    if unit.is_destroyed:
        return "destroyed"
    return "without a pilot" if is_dead(unit.pilot) else ""


def months_out(unit: Unit) -> int:
    """Until its repairs are done and its pilot is well. It is advice: the unit can still be sent."""
    return max(unit.months_out, unit.pilot.months_out)


def damage_class(unit: Unit) -> DamageClass | None:
    """The worst class that the machine is in, whatever became of its pilot and its ammunition."""
    if unit.paper_damage == "beyond_repair":
        return "destroyed"
    marked = _marked_class(unit)
    if not unit.paper_damage:
        return marked
    return max(marked or "armor", unit.paper_damage, key=DAMAGE_CLASSES.index)


def _marked_class(unit: Unit) -> DamageClass | None:
    kind = repair_class_of(unit)
    worn = kind.machine_of(unit, pilot_is_dead=is_dead(unit.pilot))
    if worn.is_destroyed:
        return "destroyed"
    worn.paper_damage = ""
    new = worn.copy()
    new.restore()
    if worn == new and not unit.is_destroyed:
        return None
    if kind.is_crippled(worn):
        return "crippled"
    kind.replace_armor(worn)
    worn.take_effect()
    return "armor" if worn == new and not unit.is_destroyed else "structure"


def is_beyond_repair(unit: Unit) -> bool:
    return unit.paper_damage == "beyond_repair" or repair_class_of(unit).is_beyond_repair(unit)


def tons_of(unit: Unit) -> float:
    return repair_class_of(unit).tons(unit)


def repair_price(prices: Prices, unit: Unit, worst: DamageClass) -> int:
    """Only the highest class is charged. The modifiers apply to it, and then it is rounded up."""
    if not prices.charged:
        return 0
    factors = repair_class_of(unit).price_factors(prices, unit, getattr(prices, worst))
    return rounded_up(*factors, _clan_factor(prices, unit))


def troopers_price(prices: Prices, unit: Unit) -> int:
    return prices.trooper * repair_class_of(unit).troopers_lost(unit) if prices.charged else 0


def _clan_factor(prices: Prices, unit: Unit) -> float:
    return prices.clan_repairs if is_clan(unit.design.tech) else 1


def repair(unit: Unit) -> None:
    repair_class_of(unit).repair(unit)


def needs_rearming(unit: Unit) -> bool:
    return repair_class_of(unit).needs_rearming(unit)


def rearm_price(prices: Prices, unit: Unit) -> int:
    if not (prices.charged and needs_rearming(unit)):
        return 0
    plain, special = repair_class_of(unit).ammo_tons(unit)
    flat = product(prices.rearm_unit, _clan_factor(prices, unit))
    return ceil(plain * prices.ammo_ton + special * prices.special_ammo_ton + flat)


def flat_rearming(prices: Prices, unit: Unit) -> int:
    return repair_class_of(unit).flat_rearming(prices, unit) if prices.charged else 0


def rearm(unit: Unit) -> None:
    repair_class_of(unit).rearm(unit)


def healing_price(prices: Prices, pilot: Pilot) -> int:
    """The dead are not healed but replaced."""
    if not prices.charged:
        return 0
    return prices.hire if is_dead(pilot) else prices.wound * pilot.hits
