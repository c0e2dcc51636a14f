"""Damage classes, and what they cost."""

import pytest
from msgspec import structs

from rules.campaign import repairs, trade
from rules.campaign.prices import PRESETS, Prices
from rules.campaign.roster import propose_groups
from rules.campaign.settlement import propose_jobs
from rules.core.documents import document_of
from rules.registry import new_unit, read_order, skirmish
from tabletop.catalog.starter import starter, starter_designs

HINTERLANDS, MERCENARIES, WARCHEST = (preset.prices for preset in PRESETS.values())
ELEMENTALS = "Elemental Battle Armor [Laser](Sqd5)"


def marked(name, game="classic", **marks):
    table = skirmish(game, starter(name, game), phased=False)
    if marks:
        read_order({"order": "mark", "unit": 1, **marks}, game).carry_out(table)
    return table.units[1]


def price_of(unit, prices=HINTERLANDS):
    return repairs.repair_price(prices, unit, repairs.damage_class(unit))


@pytest.mark.parametrize(
    ("name", "marks", "worst", "price"),
    [
        ("Griffin GRF-1N", {"armor": {"CT": 3, "LTR": 0}}, "armor", 28),
        ("Griffin GRF-1N", {"armor": {"LA": 0}, "structure": {"LA": 2}}, "structure", 110),
        ("Griffin GRF-1N", {"slots": {"LL:3": True}}, "structure", 110),
        ("Griffin GRF-1N", {"structure": {"LT": 0}}, "crippled", 165),
        ("Timber Wolf Prime", {"structure": {"LT": 0}}, "crippled", 338),
        ("Griffin GRF-1N", {"structure": {"HD": 0}}, "destroyed", 275),
        ("Griffin GRF-1N", {"ejected": True}, "structure", 110),
        ("Griffin GRF-1N", {"pilot_hits": 6}, "structure", 110),
        ("Griffin GRF-1N", {"pilot_hits": 4, "armor": {"HD": 1}}, "armor", 28),
        ("Manticore Heavy Tank", {"armor": {"FR": 1}}, "armor", 15),
    ],
)
def test_hinterlands_repairs(name, marks, worst, price):
    unit = marked(name, **marks)
    assert (repairs.damage_class(unit), price_of(unit)) == (worst, price)


@pytest.mark.parametrize(
    ("marks", "price"), [({"armor": 1}, 28), ({"criticals": ["weapon"]}, 110), ({"armor": 0, "structure": 2}, 165)]
)
def test_a_card_costs_what_its_mech_does(marks, price):
    assert price_of(marked("Griffin GRF-1N", "alpha-strike", **marks)) == price


def test_the_other_lists():
    griffin, wolf = marked("Griffin GRF-1N", armor={"CT": 3}), marked("Timber Wolf Prime", structure={"LA": 1})
    squad = marked(ELEMENTALS, armor={"T1": 2, "T4": 0})
    assert (price_of(griffin, MERCENARIES), price_of(wolf, MERCENARIES)) == (55, 150)
    assert (price_of(griffin, WARCHEST), price_of(wolf, WARCHEST), price_of(squad, WARCHEST)) == (55, 300, 10)


def test_a_squad_is_charged_for_every_suit_in_either_game():
    sheet = marked(ELEMENTALS, structure={f"T{number}": 0 for number in range(1, 6)})
    card = marked("Elemental Battle Armor [Laser] (Sqd5)", "alpha-strike", structure=0)
    assert price_of(sheet) == price_of(card) == 19  # 5 tons at 5, half as much again for Clan, and halved


@pytest.mark.parametrize(
    ("name", "game", "marks"),
    [
        ("Atlas AS7-D", "classic", {"structure": {"CT": 0}}),
        ("Foot Platoon (Rifle)", "classic", {"structure": {"PL": 0}}),
        ("Foot Platoon (SRM)", "alpha-strike", {"structure": 0}),
    ],
)
def test_what_is_beyond_repair_is_written_off_and_neither_sold_nor_salvaged(name, game, marks):
    table, wreck = skirmish(game), marked(name, game, **marks)
    table.campaign.ongoing, wreck.battle = True, None
    assert [job.repair for job in propose_jobs([wreck])] == ["scrap"]
    assert (trade.selling_price(table, wreck), trade.is_salvage(wreck, wreck.force + 1)) == (0, False)


def test_a_price_is_rounded_up_only_when_it_has_a_fraction():
    assert price_of(marked("Hunchback HBK-4G", armor={"CT": 1}), Prices(armor=1.1)) == 55


def test_with_prices_off_everything_is_free():
    free, atlas = Prices(charged=False), marked("Atlas AS7-D", armor={"CT": 1}, shots={"RT:11": 0}, pilot_hits=2)
    assert price_of(atlas, free) == repairs.rearm_price(free, atlas) == repairs.healing_price(free, atlas.pilot) == 0


@pytest.mark.parametrize("design", starter_designs(), ids=lambda design: f"{design.kind} {design.name}")
def test_a_new_unit_needs_nothing(design):
    unit = new_unit(design, 1, 1)
    assert (repairs.damage_class(unit), repairs.needs_rearming(unit)) == (None, False)


def test_heat_and_empty_bins_are_not_damage():
    atlas = marked("Atlas AS7-D", heat=20, prone=True, shots={"RT:11": 0, "LT:9": 5})
    assert (repairs.damage_class(atlas), repairs.rearm_price(HINTERLANDS, atlas)) == (None, 20)


def test_a_repair_brings_no_ammunition_with_it():
    atlas = marked("Atlas AS7-D", structure={"RT": 0}, shots={"LT:9": 5})
    assert repairs.rearm_price(HINTERLANDS, atlas) == 10  # the two bins in the lost torso can hold nothing
    repairs.repair(atlas)
    assert sorted(map(atlas.shots_left, atlas.design.bins)) == [0, 0, 5, 6, 15]
    assert repairs.rearm_price(HINTERLANDS, atlas) == 30
    repairs.rearm(atlas)
    assert atlas == marked("Atlas AS7-D")


@pytest.mark.parametrize(
    ("game", "prices", "buying", "selling"),
    [
        ("classic", HINTERLANDS, 1272, 636),
        ("alpha-strike", HINTERLANDS, 1240, 620),
        ("classic", MERCENARIES, 1100, 550),
    ],
)
def test_buying_and_selling_a_griffin(game, prices, buying, selling):
    table = skirmish(game, starter("Griffin GRF-1N", game))
    table.campaigns[0] = structs.replace(table.campaign, ongoing=True, prices=document_of(prices))
    assert (trade.price_new(table, table.units[1]), trade.selling_price(table, table.units[1])) == (buying, selling)


@pytest.mark.parametrize(
    ("name", "groups"),
    [("Atlas AS7-D", ["Lance 1"] * 4 + ["Lance 2"] * 2), ("Timber Wolf Prime", ["Star 1"] * 5 + ["Star 2"])],
)
def test_units_fill_lances_of_four_or_stars_of_five(name, groups):
    proposed, _ = propose_groups([new_unit(starter(name), number, 1) for number in range(6)])
    assert list(proposed.values()) == groups
