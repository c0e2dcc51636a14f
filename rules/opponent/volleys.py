"""A Classic unit's choice of weapons, ammunition and heat.

Each shot is worth its mean damage by the exact odds, less what it may cost in scarce ammunition or a jam. The best
volley is found for each amount of heat, and then the one that leaves most once that heat is paid for in later turns.
"""

from typing import NamedTuple

from rules.classic.heat import HeatForecast
from rules.classic.movement import Movement, running_mp
from rules.classic.odds.attack import expected_harm
from rules.classic.odds.volley import deals_damage, planned_odds
from rules.classic.weapons.attack import Attack
from rules.classic.weapons.form import AttackPlan, Offer, plan_attack
from rules.classic.weapons.plan import Planner
from rules.classic.weapons.shot import Shot
from rules.classic.weapons.situation import Choice
from rules.classic.weapons.volley import Volley
from rules.core.log import total_of
from rules.core.odds.exact import chance_to_roll
from rules.core.wording import counted, listed
from rules.opponent.tactics import future_of

USUAL_YIELD = 0.25  # of a weapon's full damage, in a turn at a range that is not yet known
FOR_A_MARK = 2.0  # points of damage that a hit is worth which only heats or marks its target
PLENTY_OF_TURNS = 6  # of ammunition
TURNS_JAMMED = 3

# What the effects of heat cost, in turns of the unit's usual damage
FOR_EACH_TO_HIT = 0.25
FOR_EACH_MP = 0.02  # beside any target movement modifier that goes with it
FOR_A_SHUTDOWN = 3.0
FOR_A_PILOT_HIT = 1.0
FOR_AN_EXPLOSION = 10.0
HEAT_CARRIED = 0.7  # the most of the heat left over that keeps a weapon silent later


class Pick(NamedTuple):
    worth: float
    choices: tuple[Choice, ...] = ()


class Decision(NamedTuple):
    choices: list[Choice]  # none to hold its fire
    harm: float
    why: str


def choose_volley(attack: Attack) -> Decision:
    usual = plan_attack(attack)
    offers = [offer for offer in usual.offers if offer.ticked]
    if not offers:
        return Decision([], 0, "No weapon can hit from there.")
    future = future_of(attack.attacker, attack.target)
    best = {0: Pick(0)}  # by the heat that it builds
    for offer in offers:
        before = list(best.items())
        for choice, shot in _ways_to_fire(attack, offer):
            worth = _worth(attack, shot, future)
            for heat, without in before:
                added = Pick(without.worth + worth, (*without.choices, choice))
                if worth > 0 and (heat + shot.heat not in best or added.worth > best[heat + shot.heat].worth):
                    best[heat + shot.heat] = added

    def net_worth(heat: int) -> float:
        forecast = attack.attacker.heat_forecast(heat)
        cost = _cost_of_heat(forecast, usual, attack.attacker.design.walk) if forecast else 0
        return best[heat].worth - future * cost

    chosen = best[max(sorted(best), key=net_worth)]
    plan = plan_attack(attack, chosen.choices)  # which drops any weapon that the others have left no ammunition for
    fired = {offer.mount for offer in plan.offers if offer.ticked}
    choices = [choice for choice in chosen.choices if choice.mount in fired]
    held = [offer for offer in offers if offer.mount not in fired]
    harm = expected_harm(attack.table.rules, plan.volley, attack.target)
    why = _why(attack, plan, f"{float(harm.mean):.1f} {harm.of}", held, future)
    return Decision(choices, float(harm.mean), why)


def _ways_to_fire(attack: Attack, offer: Offer) -> list[tuple[Choice, Shot]]:
    planner = Planner(attack)
    ammunition = [load.key for load in offer.loads if not (load.ammo and load.ammo.by_hand)]
    choices = [
        Choice(mount=offer.mount, ammo=key if len(offer.loads) > 1 else "", mode=mode)
        for key in ammunition
        for mode in offer.modes or [""]
    ]
    ways = [(choice, planner.shot(offer.mount, choice)) for choice in choices]
    return [(choice, shot) for choice, shot in ways if not shot.problem]


def _worth(attack: Attack, shot: Shot, future: float) -> float:
    rules = attack.table.rules
    harm = float(expected_harm(rules, Volley([shot], attack.rule, attack.situation), attack.target).mean)
    if not harm and not deals_damage(shot):
        return FOR_A_MARK * float(planned_odds(rules, shot).to_hit)
    later = future * USUAL_YIELD * shot.salvo.full_damage
    turns_left = shot.load.rounds / shot.rounds if shot.rounds else PLENTY_OF_TURNS
    if "one-shot" in shot.weapon.traits:
        turns_left = 1
    scarcity = max(0, 1 - turns_left / PLENTY_OF_TURNS)
    jam = 1 - float(chance_to_roll(shot.salvo.jams_on + 1)) if shot.salvo.jams_on else 0
    return harm - later * (scarcity + jam * TURNS_JAMMED)


def _cost_of_heat(forecast: HeatForecast, usual: AttackPlan, walk: int) -> float:
    """In points of damage."""
    shots = [offer.shot for offer in usual.offers]
    a_turn = USUAL_YIELD * sum(shot.salvo.full_damage for shot in shots)
    all_heat, effects = sum(shot.heat for shot in shots), forecast.effects
    turns = FOR_EACH_TO_HIT * effects.fire - FOR_EACH_MP * effects.walking + FOR_A_PILOT_HIT * effects.pilot_hits
    turns += FOR_A_SHUTDOWN * _chance_to_fail(effects.shutdown)
    turns += FOR_AN_EXPLOSION * _chance_to_fail(max(effects.explosion, effects.inferno_explosion))
    turns += FOR_EACH_TO_HIT * (_evasion(walk) - _evasion(max(0, walk + effects.walking)))
    if all_heat > forecast.shed:
        too_hot = 1 - forecast.shed / all_heat
        turns += min(HEAT_CARRIED, 2 * too_hot) * forecast.level / all_heat
    return a_turn * turns


def _evasion(walk: int) -> float:
    """Its target movement modifier, if it runs half the time."""
    moves = Movement("walked", walk), Movement("ran", running_mp(walk))
    return sum(total_of(move.target_modifiers()) for move in moves) / len(moves)


def _chance_to_fail(needed: int) -> float:
    return 1 - float(chance_to_roll(needed)) if needed else 0


def _why(attack: Attack, plan: AttackPlan, harm: str, held: list[Offer], future: float) -> str:
    for_heat = [offer for offer in held if _worth(attack, offer.shot, future) > 0]
    aims = ["stay cooler"] if for_heat else []
    if len(for_heat) < len(held):
        aims.append("wait for a better shot")
    if not plan.volley.shots:
        return f"It holds everything back to {listed(aims)}."
    heat = f", ending at heat {plan.heat.level}" if plan.heat else ""
    if attack.attacker.is_destroyed:
        return f"It has nothing left to lose: {harm} on average."
    loads = dict.fromkeys(offer.shot.load.name for offer in plan.offers if offer.ticked and len(offer.loads) > 1)
    loaded = f" It loads {listed(list(loads))} for the best odds." if loads else ""
    kept = f" It holds {counted(len(held), 'weapon')} to {listed(aims)}." if held else ""
    return f"{harm} on average{heat}.{kept}{loaded}"
