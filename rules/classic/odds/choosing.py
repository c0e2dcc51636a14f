"""The volley that does most harm for the heat that a unit can afford."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.classic.odds.attack import expected_harm
from rules.classic.weapons.attack import Attack
from rules.classic.weapons.form import heat_after
from rules.classic.weapons.shot import Shot
from rules.classic.weapons.volley import Volley


class Selection(NamedTuple):
    harm: Fraction
    shots: tuple[Shot, ...]


def heat_safe(attack: Attack, shots: Sequence[Shot], ceiling: int | None = None) -> list[Shot]:
    """Those of the shots that together do most harm on average, by the exact odds, in the order given.

    They leave the attacker with no effect of heat that it would escape by holding its fire, or at no more heat than a
    `ceiling`. Of volleys that do equal harm, the one with more weapons is taken, so a TAG is not left out.
    """
    idle = heat_after(attack, [])
    if idle is None:
        return list(shots)
    costs = [_gained(attack, shot) - idle.gained for shot in shots]
    spare = _heat_to_spare(attack, sum(cost for cost in costs if cost > 0), ceiling)
    best = {0: Selection(Fraction(), ())}  # by the heat that it builds
    for shot, cost in zip(shots, costs, strict=True):
        harm = expected_harm(attack.table.rules, Volley([shot], attack.rule, attack.situation), attack.target).mean
        for heat, without in list(best.items()):
            total, added = heat + cost, Selection(without.harm + harm, (*without.shots, shot))
            if total <= spare and (total not in best or _worth(added) > _worth(best[total])):
                best[total] = added
    coolest_first = (best[heat] for heat in sorted(best))
    return list(max(coolest_first, key=_worth).shots)


def _worth(selection: Selection) -> tuple[Fraction, int]:
    return selection.harm, len(selection.shots)


def _gained(attack: Attack, shot: Shot) -> int:
    forecast = heat_after(attack, [shot])
    return forecast.gained if forecast else 0


def _heat_to_spare(attack: Attack, wanted: int, ceiling: int | None) -> int:
    """How much of the heat that is wanted its weapons may build."""
    unit = attack.attacker.copy()
    unit.movement = attack.movement
    idle = unit.heat_forecast()
    for extra in range(1, wanted + 1):
        hotter = unit.heat_forecast(extra)
        if idle and hotter:
            is_worse = hotter.effects != idle.effects if ceiling is None else hotter.level > max(ceiling, idle.level)
            if is_worse:
                return extra - 1
    return wanted
