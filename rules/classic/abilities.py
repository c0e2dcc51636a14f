"""What pilot abilities do to any Classic unit's speed, blows and critical checks, beyond the rows of data."""

from msgspec.structs import replace

from rules.classic.aiming import aim_holds
from rules.classic.blow import Blow
from rules.classic.design import TORSOS
from rules.classic.hits import Hit, Spot, place_name
from rules.classic.movement import Speed, running_mp
from rules.classic.unit import ClassicUnit
from rules.core.log import Modifier, Roll, total_of
from rules.core.pilots.abilities import ABILITIES, aptitude_of, held_by
from rules.core.pilots.rerolls import after_piloting, ask, chances, note, use
from rules.core.table import Table

MELEE_SPECIALIST_DAMAGE = 1
BULWARK = 5
EDGE_MARKSMAN = 1
THRUST_AT_ARMOR = -1


def quickened(unit: ClassicUnit, speed: Speed) -> Speed:
    """With the abilities that have been called on this turn."""
    declared = unit.uses.declared
    if not declared or not speed.walk:
        return speed
    more_running = 0
    if "edge_speed_demon" in declared:
        more_running = running_mp(speed.walk + 1) - running_mp(speed.walk)
        speed = replace(speed, walk=speed.walk + 1, working=(*speed.working, Modifier("Speed Demon (Edge)", 1)))
    if "speed_demon" in declared:
        more_running += 1
    if not speed.run:
        return speed
    return replace(speed, run=speed.run + more_running, boosted=speed.boosted + more_running if speed.boosted else 0)


def quickened_on_foot(unit: ClassicUnit, speed: Speed) -> Speed:
    """Infantry never run, so they add to their ground MP."""
    for key in ("speed_demon", "edge_speed_demon"):
        if key in unit.uses.declared and speed.walk:
            working = (*(speed.working or [Modifier("ground MP", speed.walk)]), Modifier(ABILITIES[key].name, 1))
            speed = replace(speed, walk=speed.walk + 1, run=speed.run + 1, working=working)
    return speed


def as_struck_by(attacker: ClassicUnit, blow: Blow) -> Blow:
    held = held_by(attacker, "melee_specialist")
    if held is None or not blow.damage:
        return blow
    return replace(blow, damage=blow.damage + MELEE_SPECIALIST_DAMAGE)


def edge_ability_for_fire(attacker: ClassicUnit, gait: str) -> str:
    """The one that could roll its missed shots again."""
    return "edge_patient" if gait == "stationary" and attacker.pilot.edge_tokens else ""


def dodges(table: Table, target: ClassicUnit, blow: Blow, to_hit: Roll) -> bool:
    """One roll serves against every blow of a turn."""
    held = held_by(target, "dodge_maneuver")
    if held is None or not blow.dodge:
        return False
    margin = target.uses.dodged_by if table.battle.phased else None
    if margin is None:
        with table.dice.thrown_by(target):
            needs, about = total_of(blow.dodge), table.dice.parties
            roll = table.dice.roll(
                "piloting",
                "piloting roll: dodge",
                target=needs,
                modifiers=blow.dodge,
                about=about,
                aptitude=aptitude_of(target, "piloting"),
            )
            roll = after_piloting(table, target, roll)
        roll.effect = f"passed by {roll.margin}" if roll.succeeded else "failed"
        margin = target.uses.dodged_by = roll.margin
    if margin > to_hit.margin:
        note(table, target, held, f"and gets clear, by a margin of {margin} to {to_hit.margin}", *table.dice.parties)
    return margin > to_hit.margin


def past_bulwark(table: Table, target: ClassicUnit, blow: Blow) -> Blow:
    offered = chances(table, target, "edge_bulwark", f"take {BULWARK} less") if blow.damage else []
    picked = ask(table, target, f"{blow.name}: it hits for {blow.damage}", offered, table.dice.parties)
    if picked is None:
        return blow
    use(table, picked, f"to take {BULWARK} less damage", table.dice.parties)
    return replace(blow, damage=max(0, blow.damage - BULWARK))


def as_placed(table: Table, target: ClassicUnit, blow: Blow, hit: Hit) -> Hit:
    """The hit of a Swordsman's blow."""
    if blow.style == "aimed":
        return replace(hit, spot=_aimed_at(table, target, hit))
    if blow.style != "thrusting":
        return hit
    spot = target.locate(table, hit.side, hit.chart)
    location = target.locations[spot.location]
    is_armored = location.armor_on(spot.rear and spot.location in TORSOS) > blow.damage
    return replace(hit, spot=spot, forces_check=True, critical_modifier=THRUST_AT_ARMOR if is_armored else 0)


def _aimed_at(table: Table, target: ClassicUnit, hit: Hit) -> Spot | None:
    codes = [code for code, location in target.locations.items() if code != "HD" and not location.lost]
    options = [place_name(code).capitalize() for code in codes]
    picked = table.dice.offer("where the blow is aimed", options, "Anywhere", about=table.dice.parties)
    if picked is None or not aim_holds(table, target.edition, "the blow", codes[picked]):
        return None
    return Spot(codes[picked], rear=hit.side == "rear")


def attackers_check_modifiers(table: Table, unit: ClassicUnit) -> list[Modifier]:
    """What the pilot who is attacking this unit adds to a critical check against it."""
    attacker = table.attacker
    held = held_by(attacker, "human_tro") if attacker and attacker.number != unit.number else None
    play = held.ability.classic if held else None
    return [Modifier(held.name, 1)] if held and play and play.facts.get(held.value) == unit.kind else []


def sharpened(table: Table, unit: ClassicUnit, roll: Roll, helps: bool) -> Roll:
    """A critical check, once its attacker may have added to it. `helps` is whether 1 more would change the result."""
    attacker = table.attacker
    if not helps or attacker is None or attacker.number == unit.number:
        return roll
    question = f"{roll.purpose}: {roll.total + total_of(roll.modifiers)} is 1 short of more harm"
    picked = ask(table, attacker, question, chances(table, attacker, "edge_marksman", "add 1"), roll.units)
    if picked is None:
        return roll
    use(table, picked, "to add 1 to a critical check", roll.units)
    return table.dice.amend(roll, replace(roll, modifiers=(*roll.modifiers, Modifier(picked.name, EDGE_MARKSMAN))))
