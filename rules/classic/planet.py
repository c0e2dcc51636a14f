"""What a battle's conditions do to a Classic unit beyond adding to a number: its speed, jumps, falls and weapons."""

from math import ceil

from rules.classic.facts import of_attacker
from rules.classic.footing import RollDue
from rules.classic.movement import Speed, running_mp
from rules.classic.unit import ClassicUnit
from rules.core.influences import bearing
from rules.core.log import Modifier


def in_the_conditions(unit: ClassicUnit, speed: Speed) -> Speed:
    """What is lost to wind and temperature comes off first, and gravity divides the rest."""
    conditions = unit.surroundings
    if not conditions:
        return speed
    walk, jump = speed.walk, speed.jump
    working = list(speed.working or [Modifier("MP", walk)])

    def becomes(reason: str, mp: int) -> int:
        if mp != walk:
            working.append(Modifier(reason, mp - walk))
        return mp

    for reason, change in bearing(conditions, "speed", lambda: of_attacker(unit, unit.moved)).modifiers:
        walk = becomes(reason, max(0, walk + change))
    for each in conditions:
        walk, jump = becomes(each.name, _divided(walk, each.weight)), _divided(jump, each.weight)
    if walk == speed.walk:
        return Speed(walk, speed.run, jump, speed.boosted, speed.working)
    if speed.run > speed.walk:
        run = max(walk, speed.run + running_mp(walk) - running_mp(speed.walk))
    else:
        run = walk if speed.run else 0
    return Speed(walk, run, jump, ceil(speed.boosted * walk / speed.walk), tuple(working))


def _divided(mp: int, tenths: int) -> int:
    """To the nearest, with halves rounded down."""
    return (20 * mp + tenths - 1) // (2 * tenths)


def landing_rolls(unit: ClassicUnit) -> list[RollDue]:
    """Those that any jump calls for."""
    calling = (each for each in unit.surroundings if each.landing is not None)
    return [RollDue(f"landing, {each.name.lower()}", each.landing or 0, cause="terrain") for each in calling]


def weighted_fall(unit: ClassicUnit, points: int) -> int:
    for each in unit.surroundings:
        points = ceil(points * each.fall_weight / 10)
    return points


def why_grounded(unit: ClassicUnit, category: str) -> str:
    """Why no weapon of this class can be fired. Empty if one can."""
    return next((f"not in this wind ({each.name})" for each in unit.surroundings if category in each.grounds), "")
