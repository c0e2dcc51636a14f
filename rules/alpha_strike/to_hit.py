"""The working behind a target number. Attack Modifiers table, in both editions."""

from collections.abc import Iterable, Iterator

from rules.alpha_strike.combat import tell
from rules.alpha_strike.declarations import Declaration
from rules.alpha_strike.design import Family
from rules.alpha_strike.editions import edition_of
from rules.alpha_strike.sight import has_partial_cover
from rules.alpha_strike.stats import Critical
from rules.alpha_strike.unit import AlphaStrikeUnit, Mode
from rules.alpha_strike.values import BRACKETS
from rules.core.log import Modifier, Roll, total_of
from rules.core.pilots.attack_rolls import AttackRolls
from rules.core.ruleset import Ruleset
from rules.core.table import Table
from rules.core.unit import Unit

RANGE = (0, 2, 4, 6)
STEALTH = (0, 1, 2, 2)
BATTLE_ARMOR_STEALTH = (1, 1, 2, 2)
MIMETIC = {"MAS": 3, "LMAS": 2}
IMMOBILE_TARGET = -4
FIRE_CONTROL_HIT = 2
CREW_HIT = 2
SMALL_TARGET = 1
LARGE_TARGET = -1
DROPSHIP = -2
AIRBORNE_VEHICLE = 1
AIRBORNE_AEROSPACE = 2
DRONE = 1


def working(attacker: AlphaStrikeUnit, modifiers: Iterable[Modifier], other: int, final: int | None) -> list[Modifier]:
    """Skill and every modifier that is not zero, unless the player gave the `final` number."""
    if final is not None:
        return [Modifier("as given", final)]
    drone = Modifier("drone", DRONE * attacker.design.has("DRO"))
    applying = [modifier for modifier in (*modifiers, drone, Modifier("other", other)) if modifier.value]
    return [Modifier("Skill", attacker.skill), *applying]


def roll_to_hit(table: Table, modifiers: list[Modifier], purpose: str = "attack roll") -> Roll:
    """The roll that stands, between the dice's parties."""
    attacker, *others = (table.unit(number, Unit) for number in table.dice.parties)
    roll = table.dice.roll("to_hit", purpose, target=total_of(modifiers), modifiers=modifiers, about=table.dice.parties)
    roll = AttackRolls(table, attacker, next(iter(others), None), one_token_a_turn=True).review(roll)
    tell(table, roll, "hit" if roll.succeeded else "miss")
    return roll


def natural_twelve(rules: Ruleset, rolls: Iterable[Roll]) -> tuple[str, ...]:
    """The reason for one more critical roll, if the attack has earned it."""
    thrown = any(roll.total == 12 and roll.succeeded for roll in rolls)
    return ("natural 12",) if thrown and edition_of(rules).natural_twelve_is_critical else ()


def range_modifier(bracket: int) -> Modifier:
    return Modifier(f"{BRACKETS[bracket]} range", RANGE[bracket])


def own_movement(
    rules: Ruleset, unit: AlphaStrikeUnit, mode: Mode | None, role: str = "attacker"
) -> Iterator[Modifier]:
    if unit.design.family is Family.INFANTRY or unit.design.is_aerospace:
        return
    if mode == "standstill" or unit.is_immobile:
        yield Modifier(f"{role} stood still", edition_of(rules).stood_still)
    elif mode == "jump":
        yield Modifier(f"{role} jumped", edition_of(rules).jumped)


def target_movement(rules: Ruleset, target: AlphaStrikeUnit, mode: Mode | None) -> Modifier:
    stats = target.stats(rules)
    if target.is_immobile:
        return Modifier("target shut down" if target.is_shut_down else "target immobile", IMMOBILE_TARGET)
    if not edition_of(rules).tmm_follows_movement:
        return Modifier("target's movement", max(stats.tmm, stats.jump_tmm if stats.jump else 0))
    if mode == "jump" and stats.jump:
        return Modifier("target jumped", stats.jump_tmm)
    return Modifier("target's movement", 0 if mode == "standstill" else stats.tmm)


def target_mode(said: Declaration, target: AlphaStrikeUnit) -> Mode | None:
    """What its own player recorded comes before what the attacker says."""
    return target.card.turn.mode or said.target_mode


def target_modifiers(rules: Ruleset, said: Declaration, target: AlphaStrikeUnit) -> Iterator[Modifier]:
    """Its movement and its type, which count for every kind of attack."""
    design = target.design
    yield target_movement(rules, target, target_mode(said, target))
    if design.unit_type in ("BA", "PM"):
        yield Modifier("battle armour target" if design.unit_type == "BA" else "ProtoMech target", SMALL_TARGET)
    if design.is_dropship:
        yield Modifier("DropShip target", DROPSHIP)
    elif design.has("LG", "VLG", "SLG"):
        yield Modifier("large target", LARGE_TARGET)
    if target.is_airborne:
        yield Modifier("airborne target", AIRBORNE_AEROSPACE if design.is_aerospace else AIRBORNE_VEHICLE)


def terrain(
    rules: Ruleset, said: Declaration, target: AlphaStrikeUnit, woods: bool, underwater: bool
) -> Iterator[Modifier]:
    if woods:
        yield Modifier("woods", edition_of(rules).terrain)
    if has_partial_cover(said, target, underwater):
        yield Modifier("partial cover", edition_of(rules).terrain)


def concealment(said: Declaration, target: AlphaStrikeUnit, bracket: int) -> Iterator[Modifier]:
    design = target.design
    if design.has("STL"):
        yield Modifier("stealth", (BATTLE_ARMOR_STEALTH if design.unit_type == "BA" else STEALTH)[bracket])
    if target.is_immobile or target_mode(said, target) == "standstill":
        yield Modifier("mimetic armour", max(value * design.has(name) for name, value in MIMETIC.items()))


def gunnery_modifiers(rules: Ruleset, attacker: AlphaStrikeUnit, will_spot: bool = False) -> Iterator[Modifier]:
    """All that the attacker's own state adds to a weapon attack."""
    design, card, criticals = attacker.design, attacker.card, attacker.criticals_in_effect
    yield from own_movement(rules, attacker, card.turn.mode)
    yield Modifier("heat", card.heat)
    yield Modifier("Fire Control hits", FIRE_CONTROL_HIT * criticals.count(Critical.FIRE_CONTROL))
    yield Modifier("Crew hit", CREW_HIT * criticals.count(Critical.CREW))
    if design.unit_type in ("IM", "SV") and not design.has("AFC"):
        basic = design.unit_type == "IM" or design.has("BFC")
        yield Modifier("basic fire control", 1) if basic else Modifier("no fire control", 2)
    yield Modifier("own shield", int(design.has("SHLD")))
    yield Modifier("attacker is spotting", int(card.turn.spotting or will_spot))
    yield Modifier("attacker under water", int(attacker.is_submerged))
