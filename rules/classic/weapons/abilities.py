"""What pilot abilities do to weapon fire, beyond the modifiers that are rows of data."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.classic.equipment import Weapon, keys_called
from rules.classic.salvo import Bracket, Reach, Salvo
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.attack import Attack
from rules.classic.weapons.shot import Shot
from rules.core.log import Modifier
from rules.core.pilots.abilities import Held, held_by

SPOTTED_ARTILLERY = -1
AIMS_OR_STRIKES = "{} aims only in a turn with no physical attack."
RUNS_OR_ATTACKS = "Speed Demon is for a turn with no attacks."


def weapon_names(unit: ClassicUnit) -> list[str]:
    """Those that an ability could be for."""
    return sorted({weapon.name for weapon in unit.design.weapons.values() if not weapon.is_defensive})


def with_weapon_named(held: Held, unit: ClassicUnit) -> Held:
    """If its choice is one of the unit's weapons under another spelling, with the name that the sheet gives that."""
    play, weapons = held.ability.classic, unit.design.weapons.values()
    if play is None or play.choice != "weapon":
        return held
    keys = keys_called(held.value, weapons)
    return next((held._replace(value=weapon.name) for weapon in weapons if weapon.key in keys), held)


def range_swap(attacker: ClassicUnit, reach: Reach, bracket: Bracket) -> Modifier:
    """What a Range Master's swap changes in this bracket."""
    held = held_by(attacker, "range_master")
    chosen = Bracket.__members__.get(held.value.upper()) if held else None
    if held is None or chosen is None or chosen >= len(reach.modifiers) or bracket not in (Bracket.SHORT, chosen):
        return Modifier("", 0)
    other = chosen if bracket is Bracket.SHORT else Bracket.SHORT
    return Modifier(held.name, reach.modifiers[other] - reach.modifiers[bracket])


def lengthened(attacker: ClassicUnit, weapon: Weapon, reach: Reach) -> Reach:
    if weapon.category != "artillery" or not held_by(attacker, "oblique_artillery"):
        return reach
    *nearer, longest = reach.limits
    return replace(reach, limits=(*nearer, longest + longest // 10))


def observer_modifiers(spotter: ClassicUnit | None, weapon: Weapon, for_attacking: int) -> Iterator[Modifier]:
    """`for_attacking` is what the spotter's own attack has added."""
    if spotter and (held := held_by(spotter, "forward_observer")):
        yield Modifier(held.name, (SPOTTED_ARTILLERY if weapon.category == "artillery" else 0) - for_attacking)


def aiming_ability(attack: Attack, salvo: Salvo) -> Held | None:
    """The ability by which the pilot can aim this salvo."""
    if attack.movement.gait != "stationary" or attack.situation.indirect:
        return None
    if salvo.scatters:
        return held_by(attack.attacker, "cluster_hitter")
    return held_by(attack.attacker, "sharpshooter", "marksman") if salvo.size == 1 else None


def note_aim(attack: Attack, shots: Sequence[Shot]) -> None:
    for shot in shots:
        if shot.aimed_by and attack.is_phased:
            attack.attacker.fire_state.aimed_by = shot.aimed_by.name


def ability_advice(attack: Attack, shots: Sequence[Shot]) -> Iterator[str]:
    attacker = attack.attacker
    aimed = [shot.aimed_by for shot in shots if shot.aimed_by]
    if len(aimed) > 1 or (aimed and attacker.fire_state.aimed_by):
        yield f"{aimed[0].name} aims only one weapon in a turn."
    if aimed and attack.is_phased and attacker.blows_struck:
        yield AIMS_OR_STRIKES.format(aimed[0].name)
    if "speed_demon" in attacker.uses.declared:
        yield RUNS_OR_ATTACKS


def advice_on_a_blow(attacker: ClassicUnit) -> Iterator[str]:
    if attacker.fire_state.aimed_by:
        yield AIMS_OR_STRIKES.format(attacker.fire_state.aimed_by)
    if "speed_demon" in attacker.uses.declared:
        yield RUNS_OR_ATTACKS
