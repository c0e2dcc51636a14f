"""One ordnance shot, in the order of operations: the To Hit roll, the effect, then the state of the gun."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.asl import events
from rules.asl.aftermath import Aftermath, aftermath_of, breakdown_number, rate_of_fire
from rules.asl.cases import drm_working, problems
from rules.asl.fire_table import (
    NO_EFFECT,
    attack_of,
    casualties_in,
    roll_for_effect,
    select_at_random,
    uses_fire_table,
)
from rules.asl.hits import ToHit, is_multiple_hit, roll_to_hit
from rules.asl.situation import Situation
from rules.asl.to_hit import to_hit_working
from rules.core.dice import Dice
from rules.core.errors import Refused
from rules.core.log import Entry, total_of


def fire(dice: Dice, shot: Situation) -> None:
    for _, problem in problems(shot):
        raise Refused(problem)
    log = dice.log.append
    log(events.OrdnanceFired(shot))
    log(events.OrdnanceAimed(to_hit_working(shot), total_of(drm_working(shot))))
    hit = roll_to_hit(dice, shot)
    log(events.OrdnanceLanded(hit))

    revealed = hit.outcome != "miss" and _take_effect(dice, shot, hit)
    if revealed and shot.has("K"):
        log(events.ConcealmentStripped())

    after = aftermath_of(shot, hit, revealed=revealed)
    log(events.GunChecked(after, hit.colored, rate_of_fire(shot), breakdown_number(shot)))
    if after.acquisition:
        log(events.TargetAcquired(after.acquisition))
    if after.residual:
        log(events.ResidualLeft(after.residual, after.keeps_rate))


def _take_effect(dice: Dice, shot: Situation, hit: ToHit) -> bool:
    """Resolve a hit, and say whether it did enough to strip concealment."""
    critical, twice = hit.outcome == "critical", is_multiple_hit(shot, hit)
    if uses_fire_table(shot):
        return _attack_infantry(dice, shot, critical, twice)
    if shot.ammo == "smoke":
        dice.log.append(events.SmokePlaced())
        return False
    dice.log.append(events.VehicleStruck(hit.strikes_turret, critical, twice))
    return True


def _attack_infantry(dice: Dice, shot: Situation, critical: bool, twice: bool) -> bool:
    attack = attack_of(shot, critical=critical)
    dice.log.append(events.FireTableConsulted(attack.firepower, attack.drm, critical))
    if not attack.column:
        return False
    original = roll_for_effect(dice, attack, twice=twice)

    everyone = tuple(range(1, shot.targets + 1))
    struck = select_at_random(dice, "for the critical hit", everyone) if critical else everyone
    _read_result(dice, shot, original, struck, critical)
    if others := tuple(unit for unit in everyone if unit not in struck):
        _read_result(dice, shot, original, others, critical=False)
    return attack.result(original) != NO_EFFECT


def _read_result(dice: Dice, shot: Situation, original: int, units: tuple[int, ...], critical: bool) -> None:
    attack = attack_of(shot, critical=critical)
    result = attack.result(original)
    named = units if len(units) < shot.targets else ()
    dice.log.append(events.FireTableRead(attack.firepower, original + attack.drm, result, critical, named))
    if 0 < (casualties := casualties_in(result)) < len(units):
        chosen = select_at_random(dice, f"for the {result}", units, casualties)
        dice.log.append(events.CasualtiesSelected(result, chosen))


@dataclass
class Shot:
    """A shot read back from the log. After a critical hit, the firepower and result are those of the critical."""

    situation: Situation
    hit: ToHit
    after: Aftermath
    firepower: int | None
    result: str | None


def shots_in(entries: Iterable[Entry]) -> list[Shot]:
    shots = []
    for entry in entries:
        match entry:
            case events.OrdnanceFired():
                situation, firepower, result = entry.situation, None, None
            case events.OrdnanceLanded():
                hit = entry.hit
            case events.FireTableConsulted():
                firepower, result = entry.firepower, NO_EFFECT
            case events.FireTableRead() if entry.critical == (hit.outcome == "critical"):
                result = entry.result
            case events.GunChecked():
                shots.append(Shot(situation, hit, entry.after, firepower, result))
    return shots
