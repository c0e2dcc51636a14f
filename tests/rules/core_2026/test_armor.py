"""Special armours. Pairs are the Core Rulebook's result and Total Warfare's."""

import pytest

from rules.classic.equipment import item
from rules.classic.hits import Hit, Spot
from rules.core.dice import ScriptedDice
from tests.rules.core_2026.support import both, built, scene


def struck(edition, armor, points, left=30, through_armor=False, **hit):
    """The points of armour and of structure that a torso loses, and the modifier of each critical check."""
    played = scene(edition, built({"RT": ["Heat Sink"]}, armor_type=armor, armor={"RT": left}))
    played.table.dice = ScriptedDice(rest=1)
    played.mech.take_hit(played.table, Hit(points, Spot("RT", through_armor=through_armor), offer_checks=True, **hit))
    torso = played.mech.locations["RT"]
    return left - torso.armor, 21 - torso.structure, [check.modifier for check in played.mech.checks_offered]


@pytest.mark.parametrize(("left", "core", "older"), [(10, (3, 0), (2, 0)), (2, (2, 1), (2, 0))])
def test_case_24_a_laser_on_reflective_armour(left, core, older):
    assert both(lambda edition: struck(edition, "reflective", 5, left, damage_type="energy")[:2]) == (core, older)


@pytest.mark.parametrize(
    ("armor", "points", "hit", "expected"),
    [
        ("reactive", 5, {"damage_type": "missile"}, (3, 2)),
        ("ballistic-reinforced", 15, {"damage_type": "ballistic"}, (8, 7)),
        ("reflective", 5, {"damage_type": "fall"}, (10, 10)),
        ("ferro-lamellor", 5, {"damage_type": "energy"}, (4, 4)),
        ("impact-resistant", 10, {"damage_type": "physical"}, (6, 7)),
        ("impact-resistant", 5, {"damage_type": "fall"}, (2, 4)),
        ("impact-resistant", 1, {"damage_type": "fall"}, (1, 1)),
        ("heat-dissipating", 10, {"damage_type": "energy", "weapon": item("is-plasma-rifle")}, (5, 10)),
        ("heat-dissipating", 10, {"damage_type": "energy", "weapon": item("is-ppc")}, (10, 10)),
        ("hardened", 10, {"damage_type": "ballistic", "piercing": -1}, (10, 5)),
        ("ballistic-reinforced", 10, {"damage_type": "ballistic", "piercing": -1}, (10, 5)),
    ],
)
def test_the_armour_that_a_hit_takes(armor, points, hit, expected):
    assert both(lambda edition: struck(edition, armor, points, **hit)[0]) == expected


@pytest.mark.parametrize(
    ("armor", "hit", "expected"),
    [
        ("hardened", {"through_armor": True}, ([-2], [-2])),
        ("hardened", {"left": 1}, ([0], [-2])),
        ("hardened", {"piercing": -1}, ([], [])),
        ("ballistic-reinforced", {"piercing": -1}, ([], [-1])),
        ("ferro-lamellor", {"piercing": -1}, ([-1], [])),
        ("reactive", {"piercing": -1}, ([-1], [])),
        ("impact-resistant", {"piercing": -1}, ([-1], [0])),
        ("anti-penetrative", {"through_armor": True}, ([], [0])),
        ("anti-penetrative", {"forces_check": True}, ([0], [0])),
    ],
)
def test_the_critical_checks_that_it_earns(armor, hit, expected):
    assert both(lambda edition: struck(edition, armor, 5, **hit)[2]) == expected


@pytest.mark.parametrize(("armor", "expected"), [("heat-dissipating", (0, 3)), ("reflective", (6, 3))])
def test_heat_from_outside(armor, expected):
    def play(edition):
        played = scene(edition, built(armor_type=armor))
        played.mech.take_heat(played.table, 6, energy=True)
        return played.mech.heat_taken

    assert both(play) == expected
