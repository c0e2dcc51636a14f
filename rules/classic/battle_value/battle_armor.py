"""The Battle Value of a battle armour squad: that of its average trooper, times a factor for its size."""

from rules.classic.battle_value import defence, offence
from rules.classic.battle_value.movement import best_modifier
from rules.classic.battle_value.obstacles import obstacle_in
from rules.classic.battle_value.working import Working
from rules.classic.equipment import ITEMS
from rules.classic.infantry.design import TROOPERS, BattleArmorDesign, Coating
from rules.core.value import Valuation

SPECIAL_ARMOR_POINT = 3.5  # fire-resistant, reflective and reactive
HIDING: dict[Coating, int] = {"basic stealth": 2, "standard stealth": 2, "improved stealth": 3, "mimetic": 3}
CAMO_SYSTEM = 2


def value_battle_armor(design: BattleArmorDesign) -> Valuation:
    if obstacle := obstacle_in(design):
        return Valuation(obstacle=obstacle)
    working = Working()
    _rate_defence(working, design)
    _rate_offence(working, design)
    working.add_ratings()
    troopers = len(design.locations)
    working.multiply("Size of squad", troopers * (9 + troopers) / 10, f"{troopers} troopers")
    return working.result()


def _share(design: BattleArmorDesign, mount: int) -> float:
    """How much of an item the average trooper has."""
    return 1 / len(design.locations) if design.mounts[mount].location in TROOPERS else 1


def _add(working: Working, design: BattleArmorDesign, mount: int, note: str = "") -> None:
    carried, share = design.mounts[mount].item, _share(design, mount)
    notes = filter(None, (note, "on one trooper" if share < 1 else ""))
    working.add(carried.name, carried.bv * share, ", ".join(notes))


def _rate_defence(working: Working, design: BattleArmorDesign) -> None:
    is_special = design.coating == "fire-resistant" or design.armor_type in ("reflective", "reactive")
    points, worth = design.armor[TROOPERS[0]], SPECIAL_ARMOR_POINT if is_special else defence.ARMOR_POINT
    working.add("Trooper", 1)
    working.add("Armour", points * worth, f"{points} points × {worth}")
    for mount, weapon in design.weapons.items():
        if offence.is_defensive(weapon):
            _add(working, design, mount)
    for gear in dict.fromkeys(design.gear.values()):  # one suit's ECM or sensors serve the squad
        if gear.defensive:
            working.add(gear.name, gear.bv)
    modifier = 1 + best_modifier(design.walk, design.jump, design.umu) + HIDING.get(design.coating, 0)
    defence.apply_defensive_factor(working, modifier + (CAMO_SYSTEM if design.mounts_with("camo") else 0))
    working.close_rating("Defensive rating")


def _rate_offence(working: Working, design: BattleArmorDesign) -> None:
    """Small arms that a suit holds in its hands count for nothing."""
    weapons = {
        mount: weapon
        for mount, weapon in design.weapons.items()
        if weapon.category != "infantry" and not offence.is_defensive(weapon)
    }
    for mount in (*weapons, *design.mounts_with("magnetic-clamps")):
        _add(working, design, mount)
    if can_attack_mechs(design):
        in_hand = [
            mount
            for mount, weapon in weapons.items()
            if weapon.category != "missile"
            and design.mounts[mount].location != "BD"
            and mount not in design.squad_support
        ]
        for mount in (*in_hand, *design.mounts_with("vibro-claw"), *design.mounts_with("magnetic-claw")):
            _add(working, design, mount, "against 'Mechs")
    fed = {weapon.ammo for weapon in weapons.values()}
    for mount, ammo in design.bins.items():
        if ammo.family in fed:
            value = ammo.bv * design.mounts[mount].shots / ammo.shots * _share(design, mount)
            working.add(f"{ITEMS[ammo.family].name} ammo", value)
    offence.apply_speed_factor(working, max(design.walk, design.jump, design.umu))
    working.close_rating("Offensive rating")


def can_attack_mechs(design: BattleArmorDesign) -> bool:
    """For its value, one hand or a magnetic clamp is enough."""
    if design.quad or design.is_heavy or design.umu:
        return False
    launchers = (mount for mount, weapon in design.weapons.items() if weapon.category == "missile")
    has_back_pack = any(design.mounts[mount].location == "BD" for mount in launchers)
    if has_back_pack and not (design.clan_built or design.jump):  # only suits that jump can drop their launchers
        return False
    return design.can_climb or bool(design.mounts_with("manipulator") or design.mounts_with("magnetic-clamps"))
