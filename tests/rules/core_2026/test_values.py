"""What units add to each other's Battle Value under the Core Rulebook."""

import pytest
from msgspec.structs import replace

from rules.classic.game import CLASSIC
from rules.core.ruleset import Ruleset
from tests.rules.core_2026.support import CORE, built
from tests.rules.test_force_value import MASTER, SLAVE, force, values

HOMING = ["ISArrowIV", "ISArrowIVHomingAmmo", "ISArrowIVHomingAmmo"]


def core_values(units):
    for unit in units:
        unit.play_under(Ruleset(classic=CORE))
    return values(units)


def test_each_member_of_a_network_pays_on_its_own_value():
    master, slave = force([MASTER], points=2000)[0], force([], [SLAVE], points=500)[1]
    assert values([master, slave]) == [2125, 625]
    assert core_values([master, slave]) == [2200, 550]


@pytest.mark.parametrize(
    ("loads", "expected"),
    [
        ([[MASTER, MASTER], [MASTER], [MASTER], *[[SLAVE]] * 9], [1400] * 12),
        ([["C3 Boosted Master"], [SLAVE]], [1150, 1100]),
        ([["TAG"], ["LRM 20", "IS Ammo LRM-20 Semi-guided"]], [1000, 1000]),
        ([["TAG"], ["TAG", "TAG"], HOMING, HOMING, ["ISArrowIV", "ISArrowIVAmmo"]], [1100, 1200, 1000, 1000, 1000]),
    ],
)
def test_networks_and_tag(loads, expected):
    assert core_values(force(*loads)) == expected


def test_a_lone_tag_that_faces_the_rear_is_half_price():
    design = built({"RT": ["TAG"]}, points=1000)
    spotter = CLASSIC.new_unit(replace(design, mounts=(replace(design.mounts[0], rear=True),)), 2, 1)
    assert core_values([spotter, *force(HOMING)]) == [1025, 1000]
