"""Which parts of a declaration can change an attack, so that a player is asked for nothing else."""

from rules.alpha_strike.damage import MISSILES
from rules.alpha_strike.design import Family
from rules.alpha_strike.editions import edition_of
from rules.alpha_strike.sight import fires_all_round
from rules.alpha_strike.unit import MODES, AlphaStrikeUnit, Mode
from rules.alpha_strike.weapon_attack import NETWORKS, is_air_to_ground
from rules.alpha_strike.weapons import Weapon
from rules.core.ruleset import Ruleset


def modes_of(rules: Ruleset, unit: AlphaStrikeUnit) -> list[Mode]:
    """The ways in which it can move this turn."""
    if unit.is_out or unit.is_immobile:
        return []
    if unit.design.is_aerospace:
        return ["standstill", "ground"]
    return [mode for mode in MODES if mode != "jump" or unit.stats(rules).jump]


def _asked_of_every_attack(rules: Ruleset, target: AlphaStrikeUnit) -> dict[str, bool]:
    in_flight = target.design.is_aerospace and target.is_airborne
    has_tmm = edition_of(rules).tmm_follows_movement and not (target.design.is_aerospace or target.is_immobile)
    return {
        "modifier": True,
        "target_number": True,
        "rear": target.has_rear,
        "woods": not in_flight,
        "visible": not in_flight,
        "target_mode": has_tmm and target.card.turn.mode is None,
    }


def weapon_questions(rules: Ruleset, attacker: AlphaStrikeUnit, target: AlphaStrikeUnit, weapon: Weapon) -> set[str]:
    """By the names of the fields of `WeaponDeclaration`."""
    asked = _asked_of_every_attack(rules, target)
    networked = attacker.design.has(*NETWORKS) and weapon.kind != "indirect"
    can_take_cover = target.design.family is Family.MECH
    asked |= {
        "inches": True,
        "base_contact": True,
        "woods_inches": asked["woods"],
        "adjacent": asked["visible"],
        "behind_building": can_take_cover,
        "cover_unit": can_take_cover,
        "out_of_arc": weapon.kind not in ("turret", "rear") and not fires_all_round(attacker),
        "overheat": weapon.kind == "main" and attacker.overheat_left > 0,
        "spotter": weapon.kind == "indirect",
        "network_range": networked,
        "ecm": networked or (target.card.beacon and not MISSILES.isdisjoint(weapon.abilities)),
        "strafe": is_air_to_ground(attacker, target),
    }
    return {field for field, matters in asked.items() if matters}


def may_yet_spot(unit: AlphaStrikeUnit, friends: list[AlphaStrikeUnit]) -> bool:
    """Whether it has yet to spot this turn, and a friend has yet to make what could be an indirect attack."""
    waiting = [friend for friend in friends if friend.can_act and not friend.card.turn.done]
    return not unit.card.turn.spotting and any(friend.design.has("IF") for friend in waiting)


def physical_questions(rules: Ruleset, attacker: AlphaStrikeUnit, target: AlphaStrikeUnit) -> set[str]:
    """By the names of the fields of `PhysicalDeclaration`."""
    asked = _asked_of_every_attack(rules, target)
    asked["visible"] &= target.design.family is Family.MECH
    asked["out_of_arc"] = not fires_all_round(attacker)
    can_charge = attacker.design.family in (Family.MECH, Family.VEHICLE)
    asked["moved"] = can_charge and edition_of(rules).charge_follows_distance
    return {field for field, matters in asked.items() if matters}


def can_give_cover(unit: AlphaStrikeUnit) -> bool:
    return not unit.is_out and (
        unit.design.family is Family.STRUCTURE or (unit.design.is_dropship and unit.card.grounded)
    )
