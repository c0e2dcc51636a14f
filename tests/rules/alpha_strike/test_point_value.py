"""Point Value from a card's figures. The sums beside the cases follow the Alpha Strike Companion."""

import pytest

from rules.alpha_strike.design import CardDesign
from rules.alpha_strike.point_value import point_value, value_card
from rules.core.errors import Refused


def card(**figures):
    """Offence 2 + 4 + 2 + 1 for size, and defence 1 + 13 (12 x 1.1): 23 points."""
    plain = {"size": 2, "move": '8"', "damage": "2/2/2", "armor": 4, "structure": 4}
    return CardDesign(chassis="Heron", **plain | figures)


@pytest.mark.parametrize(
    ("figures", "points"),
    [
        ({}, 23),
        ({"overheat": 3}, 25),  # 1, and a half for each further point
        ({"overheat": 4, "specials": "OVL"}, 27),  # 2.5 + 1
        ({"specials": "IF2,TUR(2/2/2,IF2,TAG)"}, 25),  # what a turret holds is not counted
        ({"specials": "HT1/1/-,MEL"}, 25),
        ({"specials": "ARTAIS-2"}, 47),
        ({"specials": "TOR1/1/1"}, 27),
        ({"specials": "C3S,MHQ1"}, 25),  # a twentieth, and the force bonus
        ({"specials": "MHQ10"}, 29),
        ({"specials": "ECM,PRB,RCN"}, 28),
        ({"specials": "STL"}, 25),  # 12 x 1.2 is 14.5 to the half
        ({"move": '14"'}, 36),  # 9 + 1.75 + 12 x 1.75, and 4 for being agile
        ({"damage": "4/0/0"}, 14),  # a brawler: 19 less a quarter
        ({"damage": "4/0/0", "specials": "ECM"}, 21),  # which ECM exempts
        ({"unit_type": "CV", "move": '8"w'}, 21),  # 8 + 1 + (4 x 1.7 + 4) x 1.1
        ({"unit_type": "IM"}, 19),  # 9 x 0.8 + 1 + 10 x 1.1
        ({"damage": "0/0/0", "move": '0"', "armor": 0, "structure": 1, "unit_type": "SV", "specials": "BAR"}, 1),
    ],
)
def test_a_ground_unit(figures, points):
    assert point_value(card(**figures)) == points


@pytest.mark.parametrize(
    ("figures", "working"),
    [
        ({"specials": "C3S,MHQ1"}, {"Offence": 9, "Defence": 14, "Force bonus": 1, "C3": 1, "Point Value": 25}),
        ({"move": '14"'}, {"Offence": 9, "Defence": 22.75, "Agile": 4, "Point Value": 36}),
        ({"damage": "4/0/0"}, {"Offence": 5, "Defence": 14, "Brawler": -5, "Point Value": 14}),
    ],
)
def test_the_working_has_a_line_for_each_part_that_counts(figures, working):
    assert {step.reason: step.figure for step in value_card(card(**figures)).working} == working


def test_a_fighter():
    shilone = card(unit_type="AF", move="6a", armor=6, structure=3, damage="3/3/2", specials="BOMB2,FUEL20,REAR1/1/-/-")
    assert point_value(shilone) == 33  # 13 + 5.5 + 14.5


def test_a_dropship_is_not_priced():
    with pytest.raises(Refused, match="Spheroid DropShip"):
        point_value(card(unit_type="DS", move="3p"))


@pytest.mark.parametrize("specials", ["MHQ" + "9" * 400, "ARTX-1,ART-,LAM(,BIM", "IF?,TUR(((,,", "JMPS²"])
def test_slips_in_the_abilities_still_give_a_price(specials):
    assert point_value(card(specials=specials)) >= 23
