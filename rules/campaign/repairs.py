"""What a battle has done to a unit, what it costs to put right, and putting it right."""

from fractions import Fraction
from math import ceil
from typing import Literal, get_args

from rules.alpha_strike.game import is_crippled
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.campaign.prices import Prices, is_clan, product, rounded_up
from rules.classic.mech.unit import Mech
from rules.classic.unit import ClassicUnit
from rules.core.ruleset import Ruleset
from rules.core.unit import Mark, Pilot, Unit

DamageClass = Literal["armor", "structure", "crippled", "destroyed"]
DAMAGE_CLASSES: tuple[DamageClass, ...] = get_args(DamageClass)
CLASS_NAMES = {
    "armor": "armour only",
    "structure": "structure or criticals",
    "crippled": "crippled",
    "destroyed": "destroyed",
}

FATAL_WOUNDS = 6
PLAIN_MUNITIONS = ("standard", "cluster", "er", "he")
TONS_BY_SIZE = (5, 30, 50, 70, 90, 200)  # for a card that was typed in without its weight


def is_dead(pilot: Pilot) -> bool:
    return pilot.hits >= FATAL_WOUNDS


def why_unfit(unit: Unit) -> str:
    """Why it cannot be sent to a battle. Empty if it can."""
    if unit.retired:
        return "retired"
    if unit.battle is not None:
        return "in a battle"
    if unit.is_destroyed:
        return "destroyed"
    return "without a pilot" if is_dead(unit.pilot) else ""


def damage_class(unit: Unit) -> DamageClass | None:
    """The worst class that the machine is in, whatever became of its pilot and its ammunition."""
    worn = _machine_of(unit)
    if worn.is_destroyed:
        return "destroyed"
    new = worn.copy()
    new.restore()
    if worn == new and not unit.is_destroyed:
        return None
    if _is_crippled(worn):
        return "crippled"
    _replace_armor(worn)
    return "armor" if worn == new and not unit.is_destroyed else "structure"


def _machine_of(unit: Unit) -> Unit:
    """A copy with full bins and a sound pilot. A 'Mech that was out only for want of one is no wreck."""
    worn = unit.copy()
    worn.stand_down()
    worn.pilot.hits = 0
    if isinstance(worn, ClassicUnit):
        worn.mounts = {}
    if isinstance(worn, Mech) and (worn.ejected or is_dead(unit.pilot)):
        worn.ejected = False
        worn.destruction = Mark.IN_EFFECT if worn.cause_of_destruction() else Mark.CLEAR
    return worn


def _is_crippled(unit: Unit) -> bool:
    if isinstance(unit, AlphaStrikeUnit):
        return is_crippled(unit, Ruleset())
    return isinstance(unit, ClassicUnit) and bool(unit.why_crippled())


def _replace_armor(unit: Unit) -> None:
    if isinstance(unit, AlphaStrikeUnit):
        unit.card.armor = unit.design.armor
    elif isinstance(unit, ClassicUnit):
        for code in unit.locations:
            fresh = unit.fresh_location(code)
            unit.mark_armor(code, False, fresh.armor)
            unit.mark_armor(code, True, fresh.rear)
    unit.take_effect()


def is_beyond_repair(unit: Unit) -> bool:
    """Nothing is left to rebuild a 'Mech on once its centre torso is gone, or a platoon once its last trooper is."""
    if unit.design.type_name == "Infantry":
        return unit.is_destroyed
    return isinstance(unit, ClassicUnit) and "CT" in unit.locations and bool(unit.locations["CT"].lost)


def tons_of(unit: Unit) -> float:
    return unit.design.tons or (TONS_BY_SIZE[unit.design.size] if isinstance(unit, AlphaStrikeUnit) else 0)


def repair_price(prices: Prices, unit: Unit, worst: DamageClass) -> int:
    """Only the highest class is charged. The modifiers apply to it, and then it is rounded up."""
    if not prices.charged:
        return 0
    design = unit.design
    clan = prices.clan_repairs if is_clan(design.tech) else 1
    if prices.suit and design.type_name == "Battle armour" and isinstance(unit, ClassicUnit):
        suits = sum(place != unit.fresh_location(code) for code, place in unit.locations.items())
        return rounded_up(prices.suit, suits, clan)
    lighter = 1 if design.type_name.endswith("Mech") else prices.vehicle_repairs
    return rounded_up(getattr(prices, worst), tons_of(unit), _suits_on_card(unit), clan, lighter)


def _suits_on_card(unit: Unit) -> int:
    """A battle armour card gives the weight of one suit, and in its CAR rating how many there are."""
    if isinstance(unit, AlphaStrikeUnit) and unit.design.type_name == "Battle armour":
        return unit.design.rating("CAR") or 1
    return 1


def repair(unit: Unit) -> None:
    """Mend the machine. A bin that was wrecked comes back empty, and the others hold what they held."""
    if not isinstance(unit, ClassicUnit):
        unit.restore()
        return
    spent = {mount: state.spent for mount, state in unit.mounts.items()}
    spent |= {bin: unit.capacity(bin) for bin in unit.design.bins if not unit.works(bin)}
    unit.restore()
    for mount, shots in spent.items():
        if shots:
            unit.change(mount).spent = shots


def _to_reload(unit: ClassicUnit) -> list[int]:
    """Bins, one-shot launchers and coolant pods. A wrecked one can hold nothing."""
    return [mount for mount, state in unit.mounts.items() if state.spent and unit.works(mount)]


def needs_rearming(unit: Unit) -> bool:
    return isinstance(unit, ClassicUnit) and bool(_to_reload(unit))


def ammo_tons(unit: Unit) -> tuple[Fraction, Fraction]:
    """The plain and the special ammunition to be bought. A bin that has been opened is bought again whole."""
    plain = special = Fraction(0)
    if isinstance(unit, ClassicUnit):
        for bin in filter(unit.design.bins.__contains__, _to_reload(unit)):
            load = unit.ammo_in(bin)
            tons = Fraction(unit.capacity(bin), load.shots)
            if load.munition in PLAIN_MUNITIONS:
                plain += tons
            else:
                special += tons
    return plain, special


def rearm_price(prices: Prices, unit: Unit) -> int:
    if not (prices.charged and needs_rearming(unit)):
        return 0
    plain, special = ammo_tons(unit)
    flat = product(prices.rearm_unit, prices.clan_repairs if is_clan(unit.design.tech) else 1)
    return ceil(plain * prices.ammo_ton + special * prices.special_ammo_ton + flat)


def rearm(unit: Unit) -> None:
    if isinstance(unit, ClassicUnit):
        for mount in _to_reload(unit):
            unit.change(mount).spent = 0
        unit.stand_down()


def healing_price(prices: Prices, pilot: Pilot) -> int:
    """The dead are not healed but replaced."""
    return prices.charged * (prices.hire if is_dead(pilot) else prices.wound * pilot.hits)
