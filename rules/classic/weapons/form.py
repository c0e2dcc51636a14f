"""Everything that the attack form shows: each weapon's shot and choices, the heat, and what to ask of the map."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.classic.heat import HeatForecast
from rules.classic.salvo import Landing, Reach
from rules.classic.stealth import ECM_SUITES
from rules.classic.unit import ClassicUnit
from rules.classic.weapons import anti_missile
from rules.classic.weapons.abilities import ability_advice
from rules.classic.weapons.ammunition import Load
from rules.classic.weapons.attack import CUT_BY, Attack, ecm_of
from rules.classic.weapons.guidance import fitted
from rules.classic.weapons.plan import Planner
from rules.classic.weapons.shot import Shot
from rules.classic.weapons.situation import Choice, Ecm
from rules.classic.weapons.stand_in import OFF_SHEET
from rules.classic.weapons.to_hit import can_aim
from rules.classic.weapons.volley import Volley, pay_for

BLOCKING_WOODS = 3
AMS_WARNING = "The target has an anti-missile system ready, which each weapon’s figures leave out."


class Offer(NamedTuple):
    """One weapon's line on the form."""

    mount: int
    shot: Shot  # `shot.problem` says why it cannot fire
    ticked: bool
    modes: Mapping[str, str]  # names by value; empty if there is nothing to pick
    loads: Sequence[Load]  # each has a `key`, a `name` and `rounds`
    caution: str  # why it is not ticked to begin with, though it can fire

    @property
    def has_options(self) -> bool:
        return len(self.loads) > 1 or bool(self.modes)


class AttackPlan(NamedTuple):
    offers: list[Offer]
    volley: Volley  # of the ticked weapons
    heat: HeatForecast | None  # if they all fire
    questions: set[str]  # those fields of `Situation` that are seldom needed, and matter here
    advice: list[str]
    reach: int  # in hexes, of the weapon and ammunition that reach farthest
    reaches: list[Reach]  # the brackets of each weapon that works, with each of its ammunitions


def plan_attack(attack: Attack, choices: Sequence[Choice] | None = None) -> AttackPlan:
    """`choices` are the ticked weapons, by mount. With None, all that can sensibly fire are ticked."""
    planner = Planner(attack)
    offers = _offers(planner, choices)
    shots = planner.linked()
    warnings = advice(attack, shots)
    if any(shot.engaged for shot in shots):
        warnings.append(AMS_WARNING)
    return AttackPlan(
        offers=offers,
        volley=Volley(shots, attack.rule, attack.situation),
        heat=heat_after(attack, shots),
        questions=_questions(attack, offers),
        advice=warnings,
        reach=max((_farthest(planner, load) for offer in offers for load in offer.loads), default=0),
        reaches=[planner.reach(load) for offer in offers if attack.attacker.works(offer.mount) for load in offer.loads],
    )


def _offers(planner: Planner, choices: Sequence[Choice] | None) -> list[Offer]:
    """In sheet order. The planner is left holding the shots that are ticked."""
    attack = planner.attack
    weapons = attack.attacker.design.weapons
    chosen = {choice.mount: choice for choice in choices or ()}
    mounts = [mount for mount, weapon in weapons.items() if not weapon.is_defensive]
    arrays = [mount for mount in mounts if weapons[mount].behavior == "array"]
    others = [mount for mount in mounts if mount not in arrays]
    offers = {}
    for mount in arrays + others:  # an array claims its guns before they can fire on their own
        shot = planner.shot(mount, chosen[mount]) if mount in chosen else _as_last_time(planner, mount)
        caution = _caution(attack, shot)
        is_wanted = not caution if choices is None else mount in chosen
        ticked = is_wanted and not shot.problem
        if ticked:
            planner.claim(shot)
        modes = planner.behavior(mount).modes(attack.target)
        offers[mount] = Offer(mount, shot, ticked, modes, planner.loads(mount), caution)
    return [offers[mount] for mount in mounts]


def advice(attack: Attack, shots: Sequence[Shot]) -> list[str]:
    """What looks against the rules, though the attack may go ahead."""
    situation, battle, target = attack.situation, attack.table.battle, attack.target
    found = []
    if battle.phased and battle.phase != attack.table.game.attack_phase:
        found.append(f"This is the {attack.table.phase_name} Phase.")
    if situation.woods >= BLOCKING_WOODS:
        found.append("That much woodland blocks the line of sight.")
    if target.is_under_water and not attack.attacker.is_under_water:
        found.append("The target is under water, where only weapons that are under water can reach it.")
    if attack.attacker.is_under_water and not target.is_under_water:
        found.append("Fire from under water reaches only what is under water.")
    if situation.range == 0 and not attack.attacker.is_infantry:
        found.append("Only infantry can fire at a target in their own hex.")
    if attack.is_secondary and target.stealth_is_on and not all(shot.behavior == "tag" for shot in shots):
        found.append("A unit in stealth armour cannot be a secondary target.")
    if not attack.table.are_enemies(attack.attacker.force, target.force):
        found.append("The target is on the same side.")
    if target.is_destroyed:
        found.append("The target is already destroyed, so hits may find nothing left to damage.")
    if situation.aim and not any(shot.aim for shot in shots):
        found.append("None of these weapons can make that aimed shot.")
    found += ability_advice(attack, shots)
    if any(attack.attacker.is_in_stuck_turret(shot.mounts[0]) for shot in shots):
        found.append("The turret cannot turn, so its weapons fire only the way that it points.")
    for shot in shots:
        caution = _caution(attack, shot)
        sentence = f"{shot.salvo.name}: {caution}."
        if caution and sentence not in found:
            found.append(sentence)
    return found + list(dict.fromkeys(text for shot in shots for text in shot.influenced.reminders))


def _farthest(planner: Planner, load: Load) -> int:
    """Artillery reaches across many map sheets, but only within its first bracket is it aimed at a unit."""
    limits = planner.reach(load).limits
    return limits[0] if load.weapon.category == "artillery" else max(limits)


def _as_last_time(planner: Planner, mount: int) -> Shot:
    """An MML or an ATM starts afresh, with whatever suits the range, as does a weapon whose mode is not on offer."""
    last = planner.attack.attacker.fire_state.last_choices.get(mount)
    modes = planner.behavior(mount).modes(planner.attack.target)
    is_on_offer = last and (not modes or str(last.mode).lower() in ("", *modes))
    if last and is_on_offer and not planner.loads_differ_in_range(mount):
        shot = planner.shot(mount, last)
        if not shot.problem:
            return shot
    return planner.shot(mount, Choice())


def _caution(attack: Attack, shot: Shot) -> str:
    attacker, mount, ammo = attack.attacker, shot.mounts[0], shot.load.ammo
    if attacker.design.weapons[mount].by_hand or (ammo and ammo.by_hand):
        return "its special rules are played by hand"
    if attack.is_phased and mount in attacker.fire_state.busy:
        return "this turn went on charging a capacitor or clearing a jam"
    if attack.is_phased and attacker.state_of(mount).fired:
        return "it has already fired this turn"
    return attacker.caution_about(mount)


def heat_after(attack: Attack, shots: Sequence[Shot]) -> HeatForecast | None:
    """Where these shots would leave the attacker. None for a unit that tracks no heat."""
    if attack.attacker.is_simplified:
        return None
    after = attack.attacker.copy()
    after.movement = attack.movement
    for shot in shots:
        pay_for(after, shot, Landing(1, ()))
    return after.heat_forecast()


def _questions(attack: Attack, offers: Sequence[Offer]) -> set[str]:
    attacker, target = attack.attacker, attack.target
    usable = [offer for offer in offers if attacker.works(offer.mount)]
    loads = [(offer.mount, load) for offer in usable for load in offer.loads]
    weapons = [load.weapon for _, load in loads]
    is_guided = any(guidance.electronic for mount, load in loads for guidance in fitted(attack, mount, load))
    has_streaks = any(weapon.behavior == "streak" for weapon in weapons)
    has_missiles = any(anti_missile.can_engage(weapon) for weapon in weapons)
    jammers = _jammers(attack)
    can_cut_c3 = not jammers.isdisjoint(CUT_BY[attack.network])
    matters = {
        "gait": (attacker.movement is None or not attack.is_phased) and attacker.movement_counts,
        "target_hexes": (target.movement is None or not attack.is_phased) and target.can_evade,
        "cover": target.covered_locations(behind_cover=True),
        "twisted": any(attacker.arcs_of(offer.mount) != attacker.arcs_of(offer.mount, True) for offer in usable),
        "indirect": any("indirect" in weapon.traits for weapon in weapons),
        "aim": any(can_aim(attack, offer.shot.weapon, offer.shot.salvo, "") for offer in usable),
        "ecm": (jammers and is_guided) or can_cut_c3 or ("angel" in jammers and has_streaks),
        "c3_range": attack.network,
        "no_ams": has_missiles and anti_missile.ready_systems(target, attack.situation.side),
        "tagged": any(load.munition == "semi-guided" for _, load in loads) and not target.fire_state.tagged,
        "in_the_open": target.is_infantry,
    }
    return {field for field, applies in matters.items() if applies}


def _jammers(attack: Attack) -> set[Ecm]:
    """The kinds of ECM that the enemy is known to have."""
    if attack.target.number == OFF_SHEET:
        return set(ECM_SUITES.values())
    table, force = attack.table, attack.attacker.force
    enemies = (unit for unit in table.fielded() if table.are_enemies(unit.force, force) and not unit.hidden)
    suites = {ecm_of(unit) for unit in enemies if isinstance(unit, ClassicUnit)}
    return {ecm for ecm in suites if ecm}
