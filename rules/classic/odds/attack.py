"""What a volley may do to a target as it stands, estimated by landing it on many copies of that target."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from rules.classic.infantry.platoon import Platoon
from rules.classic.infantry.unit import Infantry
from rules.classic.mech.criticals import CriticalHit
from rules.classic.mech.destruction import BlownOff
from rules.classic.mech.hit_location import HANGS_FROM
from rules.classic.mech.unit import Mech
from rules.classic.odds.platoon import mean_losses
from rules.classic.odds.volley import planned_odds
from rules.classic.orders.fire import Fire
from rules.classic.support.asset import Asset
from rules.classic.unit import ClassicUnit
from rules.classic.vehicle.systems import IMMOBILIZING
from rules.classic.vehicle.tables import MOTIVE_EFFECTS
from rules.classic.vehicle.unit import Vehicle
from rules.classic.weapons.plan import plan_shots
from rules.classic.weapons.stand_in import OFF_SHEET
from rules.classic.weapons.volley import Volley
from rules.core.log import Entry
from rules.core.odds.estimate import Estimate, estimate
from rules.core.ruleset import Ruleset
from rules.core.table import Table
from rules.core.unit import Unit

CRITICAL, HEAD_HIT, PILOTING_ROLL, KILL = "critical hit", "head hit", "piloting roll", "kill"

TRIALS = 2000
FEWEST_TRIALS = 50
GROUPS_A_TRIAL = 24  # a Bane 3's; a volley with more is tried fewer times, so that none takes much longer


class Harm(NamedTuple):
    mean: Fraction
    of: str


def expected_harm(rules: Ruleset, volley: Volley, target: Unit | None) -> Harm:
    """Damage, or for a platoon the troopers that it loses."""
    if isinstance(target, Platoon):
        losses = (mean_losses(rules, shot, target, volley.situation.in_the_open) for shot in volley.shots)
        return Harm(min(sum(losses, Fraction()), Fraction(target.survivors)), "troopers lost")
    return Harm(sum((planned_odds(rules, shot).mean_damage for shot in volley.shots), Fraction()), "damage")


def attack_chances(table: Table, order: Fire) -> dict[str, Estimate]:
    """Empty if the target has no sheet or is already destroyed. Raises `Refused` if the order would be."""
    attack = order.attack(table)
    volley = Volley(plan_shots(attack, order.weapons), attack.rule, attack.situation)
    if attack.target.number == OFF_SHEET or attack.target.is_destroyed:
        return {}
    table.attacker = attack.attacker.copy()  # for its pilot's part in critical checks; the copy takes the kills
    try:
        return volley_chances(table, volley, attack.target)
    finally:
        table.attacker = None


def volley_chances(table: Table, volley: Volley, target: ClassicUnit, trials: int = TRIALS) -> dict[str, Estimate]:
    """The chances are those of the attack itself: a fall at the end of the phase may do more."""

    def play(table: Table) -> Iterator[str]:
        struck = table.unit(target.number, ClassicUnit)
        volley.land(table, struck)
        if isinstance(struck, Asset):  # nothing else can destroy one
            struck.make_destroy_check(table)
        if struck.is_destroyed:
            yield KILL
        yield from (harm for harm, is_done in _harms(target, struck, table.dice.log).items() if is_done)

    groups = sum(len(shot.salvo.groups(shot.salvo.size)) for shot in volley.shots)
    trials = max(trials * GROUPS_A_TRIAL // max(groups, GROUPS_A_TRIAL), min(trials, FEWEST_TRIALS))
    counted = estimate(table, [target.number], play, trials)
    return {thing: counted(thing) for thing in (*_harms(target, target, []), KILL)}


def _harms(before: ClassicUnit, after: ClassicUnit, log: list[Entry]) -> dict[str, bool]:
    """What is worth knowing, short of a kill, for this kind of target, and whether it happened."""
    if isinstance(before, Mech) and isinstance(after, Mech):
        return _mech_harms(before, after, log)
    if isinstance(before, Vehicle) and isinstance(after, Vehicle):
        return _vehicle_harms(before, after)
    if isinstance(before, Infantry) and isinstance(after, Infantry):
        return _infantry_harms(before, after)
    return {}


def _mech_harms(before: Mech, after: Mech, log: list[Entry]) -> dict[str, bool]:
    return {
        CRITICAL: any(_is_critical(entry, after) for entry in log if isinstance(entry, CriticalHit | BlownOff)),
        HEAD_HIT: after.locations["HD"] != before.locations["HD"],
        PILOTING_ROLL: len(after.piloting_due) > len(before.piloting_due),
    }


def _vehicle_harms(before: Vehicle, after: Vehicle) -> dict[str, bool]:
    results = {hit.result for hit in after.hits[len(before.hits) :]}
    return {
        CRITICAL: bool(results - MOTIVE_EFFECTS.keys()) or after.stuns_due > before.stuns_due,
        "rotor hit" if before.design.flies else "motive damage": not results.isdisjoint(MOTIVE_EFFECTS),
        "immobilised": not results.isdisjoint(IMMOBILIZING),
    }


def _infantry_harms(before: Infantry, after: Infantry) -> dict[str, bool]:
    return {
        "any loss": after.survivors < before.survivors,
        "half or more lost": 2 * after.survivors <= before.survivors,
    }


def _is_critical(event: CriticalHit | BlownOff, mech: Mech) -> bool:
    """A limb that only fell with its side torso was no critical hit."""
    torso = HANGS_FROM.get(event.location)
    return isinstance(event, CriticalHit) or torso is None or not mech.locations[torso].lost
