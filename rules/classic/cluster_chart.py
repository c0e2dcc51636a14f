"""The part of the cluster table that one unit's weapons use, for a sheet on paper."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from rules.classic.cluster import cluster_rule
from rules.classic.salvo import RANGE_MODIFIER, FireRule, Salvo
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.behaviors import BEHAVIORS
from rules.core.ruleset import Ruleset


class Column(NamedTuple):
    size: int
    weapons: list[str]
    hits: list[int]  # for each of the rule's rows


def _salvos(unit: ClassicUnit, mount: int) -> Iterator[Salvo]:
    """Every way that the weapon can be fired with what the unit carries."""
    weapon, rules = unit.design.weapons[mount], unit.edition.weapons
    carried = [unit.ammo_in(bin) for bin in unit.design.bins_for(weapon)]
    loads = [rules.figures(weapon), *(rules.figures(ammo.weapon, ammo) for ammo in carried)]
    for load in dict.fromkeys(loads):
        behavior = BEHAVIORS[load.behavior]
        guns = range(1, len(behavior.guns(unit, mount)) + 1)
        for mode, bracket, count in product(behavior.modes(unit) or [""], RANGE_MODIFIER, guns):
            fired = behavior.figures(rules, load, mode, None, bracket)
            single = Salvo(name=weapon.name, damage=fired.damage)
            salvo = behavior.salvo(rules, single, fired, behavior.rate(mode, count), bracket)
            yield unit.shape_salvo(mount, salvo, None)


def _as_it_dwindles(unit: ClassicUnit) -> Iterator[ClassicUnit]:
    """The unit, and for infantry, what is left as each trooper falls."""
    yield unit
    for code, place in unit.locations.items() if unit.is_infantry else ():
        for left in reversed(range(place.structure)):
            unit = unit.copy()
            unit.mark_structure(code, left)
            unit.take_effect()
            yield unit


def scattering_salvos(unit: ClassicUnit, rules: Ruleset) -> list[Salvo]:
    """One of each name and size, smallest first. Weapons that a house rule links are among them."""
    found: dict[tuple[int, str], Salvo] = {}
    linked = Counter[tuple[str, str]]()
    switches = FireRule.chosen(rules)
    for mount in unit.design.weapons:
        salvos = [salvo for firer in _as_it_dwindles(unit) for salvo in _salvos(firer, mount)]
        for salvo in salvos[:1]:
            if salvo.damage and any(switch.links(salvo) for switch in switches):
                place = salvo.name, unit.design.mounts[mount].location
                linked[place] += 1
                salvos.append(salvo.but(size=linked[place], scatters=True))
        found |= {(salvo.size, salvo.name): salvo for salvo in salvos if salvo.scatters and salvo.size > 1}
    return [found[key] for key in sorted(found)]


def cluster_columns(unit: ClassicUnit, rules: Ruleset) -> list[Column]:
    """Empty under a rule that has no table."""
    rule = cluster_rule(rules)
    weapons: dict[int, dict[str, None]] = {}
    for salvo in scattering_salvos(unit, rules) if rule.rows else ():
        for size in set(rule.columns(salvo.size)) - {1}:
            weapons.setdefault(size, {})[salvo.name] = None
    return [Column(size, list(weapons[size]), [rule.hits(size, row) for row in rule.rows]) for size in sorted(weapons)]
