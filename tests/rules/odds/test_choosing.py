"""The heat-safe choice of weapons."""

from itertools import combinations

import pytest

from rules.classic.movement import Movement
from rules.classic.odds.choosing import heat_safe
from rules.classic.odds.volley import planned_odds
from rules.classic.weapons.attack import Attack
from rules.classic.weapons.form import heat_after, plan_attack
from rules.classic.weapons.situation import Situation
from rules.registry import skirmish
from tabletop.catalog.starter import starter
from tests.rules.combined_arms.support import MANTICORE


def aimed(name, hexes, heat=0):
    table = skirmish("classic", starter(name), starter("Atlas AS7-D"))
    table.units[1].movement = Movement("walked", 2)
    if heat:
        table.units[1].heat = heat
    attack = Attack(table, table.units[1], table.units[2], Situation(range=hexes, arc="front"))
    return attack, [offer.shot for offer in plan_attack(attack).offers if offer.ticked]


def names(shots):
    return sorted(shot.weapon.name for shot in shots)


@pytest.mark.parametrize(("heat", "ceiling", "count"), [(0, None, 3), (2, None, 2), (2, 7, 3)])
def test_an_awesome_fires_its_third_ppc_only_while_that_leaves_it_cool(heat, ceiling, count):
    attack, shots = aimed("Awesome AWS-8Q", 10, heat)  # 28 sinks against 1 for walking and 10 a PPC
    assert names(heat_safe(attack, shots, ceiling)) == ["PPC"] * count


def test_a_unit_that_cannot_cool_down_fires_what_makes_it_no_worse():
    attack, shots = aimed("Marauder MAD-3R", 6, heat=23)  # holding fire leaves it at 8, and 10 costs more movement
    assert names(heat_safe(attack, shots)) == ["AC/5"]


def test_a_vehicle_fires_everything():
    attack, shots = aimed(MANTICORE, 7)
    assert heat_safe(attack, shots) == shots


@pytest.mark.parametrize("hexes", [1, 3, 6, 9])
@pytest.mark.parametrize("name", ["Warhammer WHM-6R", "Thunderbolt TDR-5S"])
def test_no_cool_volley_does_more_damage(name, hexes):
    attack, shots = aimed(name, hexes)

    def damage(volley):
        return sum(planned_odds(attack.table.rules, shot).mean_damage for shot in volley)

    volleys = (volley for size in range(len(shots) + 1) for volley in combinations(shots, size))
    cool = [volley for volley in volleys if heat_after(attack, volley).level < 5]
    chosen = heat_safe(attack, shots)
    assert tuple(chosen) in cool
    assert damage(chosen) == max(map(damage, cool))
