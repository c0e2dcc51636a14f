"""The to-hit number, with its working. The figures are from Total Warfare's Attack Modifiers Table."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.classic.equipment import Weapon
from rules.classic.infantry.design import FIELD_GUNS
from rules.classic.movement import STATIONARY, Movement
from rules.classic.salvo import Bracket, Reach, Salvo
from rules.classic.weapons.abilities import aiming_ability, observer_modifiers, range_swap
from rules.classic.weapons.ammunition import Load
from rules.classic.weapons.attack import Attack
from rules.classic.weapons.situation import Situation
from rules.core.log import Modifier, total_of

SPOTTING = Modifier("attacker is also spotting", 1)
INDIRECT = Modifier("indirect fire", 1)
SPOTTER_ATTACKS = Modifier("spotter also attacks", 1)
TARGETING_COMPUTER = Modifier("targeting computer", -1)
AIMED_BY_COMPUTER = Modifier("aimed shot", 3)
AIMED_AT_HEAD = Modifier("aimed at the head", 7)  # with the immobile target's -4, the table's +3
HEAD = "HD"


def working(attack: Attack, mount: int, load: Load, reach: Reach, bracket: Bracket, aim: str) -> Iterator[Modifier]:
    """Every modifier but those of guided missiles. Some may be 0."""
    attacker, situation, rules = attack.attacker, attack.situation, attack.edition.to_hit
    homes_on_tag = _homes_on_tag(attack, load)
    yield from attacker.movement_modifiers(attack.movement, mount)
    yield from attacker.attacker_modifiers(mount)
    if attacker.is_busy_spotting and attack.is_phased:
        yield SPOTTING
    yield from _range(attack, reach, bracket)
    if load.weapon.category == "energy" and is_under_water(attack):
        yield Modifier("under water", rules.energy_under_water)
    yield from _target_movement(attack, load, homes_on_tag)
    yield from rules.target_state(load.weapon, attack.target.target_modifiers(situation.range, attack.target_movement))
    yield from rules.terrain(_terrain(attack, load, aim), homes_on_tag)
    if rules.pays_for_indirect_fire(homes_on_tag):
        yield from _indirect_fire(attack, load)
    is_exempt = load.weapon.behavior == "tag" or attacker.design.mounts[mount].location == FIELD_GUNS
    if attack.is_secondary and not is_exempt:
        is_in_front = situation.arc in (None, "front") or attacker.is_infantry
        yield rules.secondary_in_front if is_in_front else rules.secondary_elsewhere
    yield _weapon(load)
    if _is_flak(attack, load.weapon):
        yield rules.hag_flak if load.weapon.behavior == "hag" else rules.flak
    yield from _aiming(attack, load.weapon, aim)
    yield Modifier("other", situation.other)


def is_under_water(attack: Attack) -> bool:
    return attack.attacker.is_under_water or attack.target.is_under_water


def meets_cover(attack: Attack, load: Load) -> bool:
    """Whether this ammunition is hindered by the partial cover that the players told of."""
    situation = attack.situation
    return situation.cover and not attack.edition.to_hit.ignores_cover(situation.indirect, _homes_on_tag(attack, load))


def _homes_on_tag(attack: Attack, load: Load) -> bool:
    return load.munition == "semi-guided" and attack.is_tagged


def _pod_spots(attack: Attack, load: Load) -> bool:
    return attack.situation.indirect and load.munition == "narc" and bool(attack.pods) and not attack.ecm


def _terrain(attack: Attack, load: Load, aim: str) -> Situation:
    """That which counts against this shot."""
    rules, terrain = attack.edition.to_hit, attack.terrain
    if terrain.cover:
        is_covered = attack.target.covered_locations(meets_cover(attack, load))
        terrain = replace(terrain, cover=bool(is_covered) and not (aim and rules.aims_past_cover))
    return rules.seen_by_pod(terrain) if _pod_spots(attack, load) else terrain


def has_computer(attack: Attack, weapon: Weapon) -> bool:
    is_helped = "direct-fire" in weapon.traits and not _is_flak(attack, weapon)
    return is_helped and attack.attacker.has("targeting-computer")


def can_aim(attack: Attack, weapon: Weapon, salvo: Salvo, location: str) -> bool:
    is_skilled = aiming_ability(attack, salvo) is not None
    is_precise = weapon.category in ("energy", "ballistic") and salvo.size == 1
    if not (is_precise or (is_skilled and salvo.scatters)) or attack.situation.indirect or location in attack.covered:
        return False
    if attack.is_target_immobile:
        return True
    is_pulse = "pulse" in weapon.traits or "re-engineered" in weapon.traits
    return (is_skilled or has_computer(attack, weapon)) and not is_pulse and location != HEAD


def _is_flak(attack: Attack, weapon: Weapon) -> bool:
    return "flak" in weapon.traits and attack.target.has_flown(attack.target_movement)


def _range(attack: Attack, reach: Reach, real: Bracket) -> Iterator[Modifier]:
    bracket, distance = c3_bracket(attack, reach, real), attack.situation.range
    yield Modifier(f"{bracket.name.lower()} range{' by C3' if bracket < real else ''}", reach.modifiers[bracket])
    yield range_swap(attack.attacker, reach, bracket)
    if bracket < real and attack.is_c3_jammed:
        yield Modifier("C3 jammed", (real - bracket) * (attack.edition.to_hit.jammed_c3 or 0))
    if distance is not None and reach.minimum and distance <= reach.minimum:
        yield Modifier("minimum range", reach.minimum - distance + 1)
    yield from attack.target.concealment(bracket, attack.target_movement.hexes, attack.attacker.aims_by_eye)


def c3_bracket(attack: Attack, reach: Reach, real: Bracket) -> Bracket:
    linked = None if attack.c3_range is None else reach.bracket(attack.c3_range)
    if linked is None:
        return real
    if real is Bracket.EXTREME:
        return Bracket(min(real, linked + 1))
    return min(real, linked)


def _target_movement(attack: Attack, load: Load, homes_on_tag: bool) -> Iterator[Modifier]:
    rules, modifiers = attack.edition.to_hit, attack.target.evasion(attack.target_movement)
    yield from modifiers
    if homes_on_tag:
        yield Modifier("semi-guided, on TAG", -rules.movement_cancelled_by_tag(total_of(modifiers)))
    elif load.munition == "precision":
        yield Modifier("precision ammunition", -min(max(0, total_of(modifiers)), rules.precision_cancels))


def _indirect_fire(attack: Attack, load: Load) -> Iterator[Modifier]:
    situation, spotter = attack.situation, attack.spotter
    if not situation.indirect:
        return
    yield INDIRECT
    if _pod_spots(attack, load):
        return
    recorded = spotter.moved if spotter else STATIONARY
    movement = Movement(situation.spotter_gait) if situation.spotter_gait else recorded
    modifiers = spotter.movement_modifiers(movement) if spotter else movement.attacker_modifiers()
    yield Modifier(f"spotter {movement.gait}", total_of(modifiers))
    attacks = situation.spotter_attacks or (spotter and spotter.fire_state.targets and attack.is_phased)
    pays = bool(attacks) and not attack.is_tagged
    if pays:
        yield SPOTTER_ATTACKS
    yield from observer_modifiers(spotter, load.weapon, SPOTTER_ATTACKS.value if pays else 0)


def _weapon(load: Load) -> Modifier:
    is_special = load.munition in ("cluster", "armor-piercing")
    return Modifier(f"{load.name} ammunition" if is_special else load.weapon.name, load.weapon.to_hit)


def _aiming(attack: Attack, weapon: Weapon, aim: str) -> Iterator[Modifier]:
    if aim and not attack.is_target_immobile:
        yield AIMED_BY_COMPUTER
        return
    if aim == HEAD:
        yield AIMED_AT_HEAD
    if has_computer(attack, weapon):
        yield TARGETING_COMPUTER
