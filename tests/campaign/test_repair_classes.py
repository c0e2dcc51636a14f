import pytest

from rules.alpha_strike.design import CardDesign
from rules.campaign import repairs
from rules.campaign.kind_checks import KIND_CHECKS
from rules.campaign.prices import Prices
from rules.campaign.repair_classes import REPAIR_CLASSES
from rules.registry import DESIGN_KINDS, UNIT_KINDS, new_unit


def test_every_kind_of_unit_has_its_own_repair_class_and_checks():
    assert set(REPAIR_CLASSES) == set(UNIT_KINDS.values())
    assert set(KIND_CHECKS) == set(DESIGN_KINDS.values())


@pytest.mark.parametrize(("unit_type", "price"), [("BM", 20), ("IM", 20), ("PM", 10), ("CV", 10)])
def test_only_a_mech_is_mended_at_the_full_rate(unit_type, price):
    """Ten tons at 2 SP a ton, and half of that for the rest."""
    unit = new_unit(CardDesign(chassis="Ten-tonner", unit_type=unit_type, tons=10), 1, 1)
    assert repairs.repair_price(Prices(), unit, "structure") == price
