"""Mirror duels at random ranges, played through the real orders, between two ways of choosing weapons."""

from random import Random

from rules.classic.mech.mobility import why_cannot_stand
from rules.classic.odds.choosing import heat_safe
from rules.classic.orders.fire import Fire
from rules.classic.orders.turn import Move, StandUp
from rules.classic.weapons.form import plan_attack
from rules.classic.weapons.situation import Choice, Situation
from rules.core.dice import Dice
from rules.core.phase import Phase
from rules.core.turn import end_phase
from rules.opponent.volleys import choose_volley
from rules.registry import skirmish

MOST_TURNS = 40
FARTHEST = 12


def the_app(attack):
    return choose_volley(attack).choices


def fire_everything(attack):
    return [Choice(mount=offer.mount) for offer in plan_attack(attack).offers if offer.ticked]


def never_overheat(attack):
    """The best volley that brings on no effect of heat, as the attack form offers it."""
    shots = [offer.shot for offer in plan_attack(attack).offers if offer.ticked]
    return [Choice(mount=shot.mounts[0]) for shot in heat_safe(attack, shots)]


def duel(design, choosers, seed):
    """The place among `choosers` of the winner, or None for a draw. Each walks as far as it can in every turn.

    A place has its own dice for each turn, so two duels with one seed differ only by what is chosen.
    """
    table, ranges = skirmish("classic", design, design, phase=Phase.MOVEMENT), Random(seed)
    units = [table.units[1], table.units[2]]
    for _ in range(MOST_TURNS):
        table.dice = Dice(seed=ranges.getrandbits(32))
        for unit in units:
            _move(table, unit)
        end_phase(table)
        hexes = ranges.randint(1, FARTHEST)
        for unit, target, choose in zip(units, reversed(units), choosers, strict=True):
            table.dice = Dice(seed=ranges.getrandbits(32))
            order = Fire(unit=unit.number, target=target.number, situation=Situation(range=hexes, arc="front"))
            order.weapons = [] if unit.why_cannot_act() else choose(order.attack(table))
            if order.weapons:
                order.carry_out(table)
        table.dice = Dice(seed=ranges.getrandbits(32))
        while table.battle.phase is not Phase.MOVEMENT:
            end_phase(table)
        standing = [place for place, unit in enumerate(units) if not unit.is_destroyed]
        if len(standing) < 2:
            return next(iter(standing), None)
    return None


def _move(table, unit):
    if unit.why_cannot_act():
        return
    if not unit.prone:
        Move(unit=unit.number, mode="walked", hexes=unit.speed.walk).carry_out(table)
    elif unit.speed.walk and not why_cannot_stand(unit):
        StandUp(unit=unit.number).carry_out(table)


def match(designs, rival, seeds):
    """The app's wins and its losses. Each seed is played from both places, so that luck cancels."""
    wins = losses = 0
    for seed in seeds:
        for place, choosers in enumerate([(the_app, rival), (rival, the_app)]):
            winner = duel(designs[seed % len(designs)], choosers, seed)
            wins += winner == place
            losses += winner == 1 - place
    return wins, losses
