"""An Omni is reconfigured in one step, and another unit is refitted at the GM's price."""

import pytest
from msgspec import structs

from rules.campaign.prices import CARD_PRESETS
from rules.campaign.refits import refit_price, refitted
from rules.campaign.repairs import damage_class, needs_rearming
from rules.campaign.soundness import check_unit
from tabletop.catalog.starter import starter, starter_designs
from tabletop.play import access
from tabletop.play.undo import set_undone
from tests.campaign.careers import stock_variant
from tests.campaign.forms import ledger, page
from tests.played import ATLAS, GRIFFIN, HUNCHBACK, PANTHER, TIMBER_WOLF, after_a_battle, give, table_of

BLUE, GREEN = access.player(1), access.player(2)


@pytest.mark.parametrize(("game", "price"), [("classic", 38), ("alpha-strike", 30)])
def test_an_omni_keeps_its_pilot_its_damage_and_its_history(client_for, game, price):
    campaign = after_a_battle(game)
    key = stock_variant(campaign, "Timber Wolf Prime", "A")
    give(campaign, "set_pilot", unit=TIMBER_WOLF, name="Cy", gunnery=3)
    marks = {"armor": {"CT": 3}, "slots": {"CT:1": True}} if game == "classic" else {"armor": 3}
    give(campaign, "mark", unit=TIMBER_WOLF, **marks)
    before = table_of(campaign).units[TIMBER_WOLF]
    client, address = client_for(campaign, GREEN), page(campaign, f"refit/{TIMBER_WOLF}/")
    assert f"Reconfigure as A · {price}" in client.get(address).text
    assert client.post(address, {"design": key, "quoted": -price}).status_code == 200
    after = table_of(campaign).units[TIMBER_WOLF]
    assert (after.name, after.design.model) == ("Mad Cat (Timber Wolf) A", "A")
    assert (after.pilot, after.health, damage_class(after)) == (before.pilot, before.health, damage_class(before))
    assert (list(after.pilot.record), after.paper_damage) == ([1], "")
    assert [amount for amount, _ in ledger(campaign)] == [-price]
    assert client.post(address, {"design": key, "quoted": -price}).status_code == 422
    set_undone(campaign, GREEN, campaign.actions.latest("number").number, True)
    assert table_of(campaign).units[TIMBER_WOLF] == before


def test_aces_charges_for_the_points_gained_or_else_by_size():
    unit = table_of(after_a_battle("alpha-strike")).units[TIMBER_WOLF]
    variants = [structs.replace(unit.design, points=unit.design.points + gain) for gain in (2, 0, -2)]
    assert [refit_price(CARD_PRESETS["aces"].prices, unit, design) for design in variants] == [80, 15, 15]


def test_a_refit_is_at_the_price_that_the_gm_names_or_lists(client_for):
    campaign = after_a_battle()
    first, second = (stock_variant(campaign, "Griffin GRF-1N", model) for model in ("GRF-1X", "GRF-1Y"))
    blue, address = client_for(campaign, BLUE), page(campaign, f"refit/{GRIFFIN}/")
    assert blue.post(address, {"design": first}).status_code == 422
    assert blue.post(address, {"design": first, "price": 0}).status_code == 403
    client_for(campaign).post(address, {"design": first, "price": 250})
    give(campaign, "set_prices", prices={"refit": 2})
    blue.post(address, {"design": second, "quoted": -110})
    assert [amount for amount, _ in ledger(campaign)] == [-250, -110]


def test_neither_a_wreck_nor_another_chassis_is_refitted(client_for):
    campaign = after_a_battle()
    give(campaign, "hand_over", unit=HUNCHBACK, force=1)
    fields = {"design": stock_variant(campaign, "Hunchback HBK-4G", "HBK-4X"), "price": 1}
    client = client_for(campaign)
    assert "Repair it first" in client.post(page(campaign, f"refit/{HUNCHBACK}/"), fields).text
    assert "not a variant" in client.post(page(campaign, f"refit/{ATLAS}/"), fields).text


def test_a_hit_on_a_weapon_that_comes_out_and_spent_ammunition_are_still_owed_for():
    campaign = after_a_battle()
    give(campaign, "mark", unit=ATLAS, slots={"RT:1": True})
    table = table_of(campaign)
    new = refitted(table, table.units[ATLAS], starter("Griffin GRF-1N"))
    assert (damage_class(new), needs_rearming(new)) == ("structure", True)


def test_a_damaged_sheet_is_sound_on_any_other_design():
    campaign = after_a_battle()
    for design in starter_designs():
        if design.kind == "mech" and design.tech == "Inner Sphere" and design.year < 3030:
            table = table_of(campaign)
            new = refitted(table, table.units[PANTHER], design)
            check_unit(new)
            assert (new.locations["RT"].structure, damage_class(new)) == (0, "crippled")
