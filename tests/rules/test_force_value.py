"""What units add to each other's Battle Value."""

import pytest
from msgspec import structs

from rules.classic.editions.total_warfare import TotalWarfare
from rules.classic.editions.total_warfare.values import Values
from rules.classic.game import CLASSIC
from rules.core.unit import Pilot
from tabletop.catalog.formats.blk import read_blk
from tabletop.catalog.formats.mtf import read_mtf
from tabletop.catalog.starter import starter
from tests.units.files import ARM, PLATOON, TANK, blk, mtf

MASTER, SLAVE = "C3 Master", "C3 Slave"


def force(*loads, points=1000):
    """A tank of this value for each list of equipment."""
    designs = [structs.replace(read_blk(blk(TANK, Body_Equipment=load)), points=points) for load in loads]
    return [CLASSIC.new_unit(design, number, 1) for number, design in enumerate(designs, 1)]


def values(units):
    return [valuation.points for valuation in CLASSIC.force_value(units).units.values()]


@pytest.mark.parametrize(
    ("loads", "expected"),
    [
        ([[MASTER], [SLAVE], [SLAVE], []], [1150, 1150, 1150, 1000]),
        ([[SLAVE], [SLAVE]], [1000, 1000]),
        ([[MASTER]], [1000]),
        ([[MASTER], *[[SLAVE]] * 4], [1200] * 4 + [1000]),
        ([[MASTER], [MASTER], *[[SLAVE]] * 6], [1200] * 8),
        ([[MASTER, MASTER], [MASTER], [MASTER], *[[SLAVE]] * 9], [1600] * 12),
        ([["C3 Boosted Master"], [SLAVE]], [1140, 1100]),
        ([["C3i Computer"]] * 7, [1300] * 6 + [1000]),
        ([["Nova CEWS"], ["Nova CEWS"], []], [1150, 1150, 1000]),
    ],
)
def test_each_member_of_a_network_adds_a_share_of_it(loads, expected):
    assert values(force(*loads)) == expected


def test_each_tag_adds_the_guided_ammunition_of_the_whole_force():
    launcher = ["LRM 20", "IS Ammo LRM-20 Semi-guided", "IS Ammo LRM-20", "ISArrowIVHomingAmmo"]
    assert values(force(["TAG"], ["TAG", "TAG"], launcher)) == [1000 + 23 + 30, 1000 + 2 * 53, 1000]


@pytest.mark.parametrize(
    ("load", "other", "expected"),
    [
        ([MASTER] * 5, [SLAVE], [1100, 1100]),
        ([SLAVE], [MASTER], [1100, 1100]),
        (["C3 Boosted Slave"] * 2, [MASTER], [1140, 1100]),
        (["C3i Computer"] * 2, ["C3i Computer"], [1100, 1100]),
        (["Nova CEWS"], ["Nova CEWS"], [1100, 1100]),
        (["TAG"], ["LRM 20", "IS Ammo LRM-20 Semi-guided"], [1023, 1000]),
    ],
)
def test_a_force_is_worth_what_it_brought_however_it_is_shot(load, other, expected):
    mech = CLASSIC.new_unit(structs.replace(read_mtf(mtf(Right_Arm=[*ARM, *load])), points=1000), 2, 1)
    units = [mech, *force(other)]
    assert values(units) == expected
    mech.mark_slot("RA", len(ARM) + 1)
    mech.take_effect()
    assert not all(mech.works(mount) for mount in range(len(mech.design.mounts)))
    assert values(units) == expected


def test_tag_comes_before_c3_and_skill_comes_last():
    units = force([MASTER], [SLAVE, "LRM 20", "IS Ammo LRM-20 Semi-guided"])
    units[0].pilot = Pilot(gunnery=3, piloting=4)
    total = CLASSIC.force_value(units)
    assert [(step.reason, step.figure) for step in total.units[1].working] == [
        ("Battle Value", 1000),
        ("TAG", 23),
        ("C3 network", pytest.approx(101.15)),
        ("Skill", 1.32),
        ("In this force", 1484),
    ]
    assert total.points == 1484 + 1101


def test_a_unit_with_no_value_is_named_beside_the_total():
    total = CLASSIC.force_value([CLASSIC.new_unit(starter("Atlas AS7-D"), 7, 1), *force([], points=None)])
    assert (total.points, total.unvalued) == (1897, [1])


def test_an_edition_can_price_a_network_its_own_way():
    class ByOwnValue(Values):
        def c3_bonus(self, own, network, boosted):
            return own / 2

    class Other(TotalWarfare):
        values = ByOwnValue()

    units = force([MASTER], [SLAVE])
    for unit in units:
        unit.edition = Other()
    assert values(units) == [1500, 1500]


@pytest.mark.parametrize(
    ("blocks", "complete", "expected"),
    [
        ({"Troopers_Equipment": "AntiMekGear"}, True, 120),
        ({}, True, 85),
        ({"motion_type": "Tracked"}, True, 100),
        ({}, False, 120),
    ],
)
def test_a_platoon_pays_for_the_anti_mech_skill_that_it_can_use(blocks, complete, expected):
    unit = CLASSIC.new_unit(structs.replace(read_blk(blk(PLATOON, **blocks)), points=100, complete=complete), 1, 1)
    unit.pilot = Pilot(piloting=3)
    assert values([unit]) == [unit.points] == [expected]
