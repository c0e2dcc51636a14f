"""Who may name a sum, and who is owed what."""

from urllib.parse import urlencode

import pytest
from msgspec import structs

from rules.campaign.orders.muster import Enlist
from rules.campaign.orders.roster import BeginBattle, Pick
from rules.campaign.trade import buying_price
from rules.core.errors import Refused
from tabletop.catalog.designs import Catalog
from tabletop.catalog.starter import starter
from tabletop.play import access, door
from tabletop.play.undo import set_undone
from tabletop.storage.ledger import balances
from tests.campaign.forms import Form, confirm, ledger, page
from tests.factories import battle_path
from tests.played import ATLAS, GRIFFIN, HUNCHBACK, PANTHER, TIMBER_WOLF, after_a_battle, give, table_of

BLUE = access.player(1)
JENNER = starter("Jenner JR7-D")  # 35 tons, BV 875


@pytest.fixture
def campaign():
    return after_a_battle()


def begin_battle(campaign, *units):
    door.give(campaign, None, BeginBattle(picks=[Pick(unit=unit) for unit in units]))
    return campaign.counters["battle"]


@pytest.mark.parametrize(
    ("order", "fields"),
    [
        ("sell_unit", {"unit": ATLAS, "price": 90_000}),
        ("hire_pilot", {"force": 1, "price": 0}),
        ("set_contract", {"force": 1, "scale": 20}),
        ("set_points", {"unit": ATLAS, "points": 90_000}),
        ("set_pilot", {"unit": ATLAS, "gunnery": 0}),
    ],
)
def test_only_the_gm_names_a_price_or_gives_away_what_has_one(campaign, order, fields):
    with pytest.raises(door.Forbidden):
        give(campaign, order, viewer=BLUE, **fields)
    assert give(campaign, order, **fields).changes


def test_a_player_names_their_pilot_and_with_prices_off_sets_the_skills_too(campaign):
    give(campaign, "set_pilot", viewer=BLUE, unit=ATLAS, name="Cy")
    give(campaign, "charge_prices", charged=False)
    give(campaign, "set_pilot", viewer=BLUE, unit=ATLAS, name="Cy", gunnery=2)
    assert table_of(campaign).units[ATLAS].pilot.gunnery == 2


@pytest.mark.parametrize("pay", [{"plan.tier": 100}, {"plan.end_month": "true"}, {"plan.extra": 5, "after": 1}])
def test_a_player_draws_no_pay_but_a_battles(campaign, client_for, pay):
    response = client_for(campaign, BLUE).post(page(campaign, "forces/1/settle/"), {"confirm": "true", **pay})
    assert (response.status_code, balances(campaign, with_hidden=True)[1]) == (403, 3000)


def test_going_back_to_a_confirmed_bill_offers_no_pay(campaign, client_for):
    client, address = client_for(campaign), page(campaign, "forces/1/settle/")
    edited = f"{address}?{urlencode(Form(client.get(address).text).fields, doseq=True)}"
    confirm(client, edited)
    assert Form(client.get(edited).text).fields["plan.tier"] == ["0"]


def test_a_skilled_pilot_costs_what_the_training_would(campaign):
    give(campaign, "hire_pilot", viewer=BLUE, force=1, name="Cy", gunnery=2, piloting=4)
    give(campaign, "hire_pilot", viewer=BLUE, force=1, name="Di", gunnery=5, piloting=6)
    assert ledger(campaign) == [(-(100 + 2 * 300 + 100), "Hired Cy"), (-100, "Hired Di")]


def test_a_design_with_no_battle_value_is_priced_by_its_weight(campaign):
    unvalued = structs.replace(JENNER, points=None)
    door.give(campaign, None, Enlist(force=1, kind=unvalued.kind, blueprint=unvalued.blueprint, bought=True), BLUE)
    assert ledger(campaign) == [(-35 * 20, "Bought Jenner JR7-D")]
    give(campaign, "use_prices", preset="warchest")
    assert buying_price(table_of(campaign), 75, "Clan", None) == 75 * 30


def test_a_player_pays_for_a_unit_found_during_a_battle_and_the_gm_does_not(campaign, client_for):
    address = battle_path(campaign, "muster/", begin_battle(campaign, ATLAS))
    key = next(listing.key for listing in Catalog("classic", campaign).index.listings if listing.name == JENNER.name)
    client_for(campaign).post(address, {"add": key})
    assert "2,125" in client_for(campaign, BLUE).post(f"{address}?free=true", {"add": key}).text
    assert ledger(campaign) == [(-875, "Bought Jenner JR7-D #2")]


def test_a_force_is_paid_for_its_own_battle_when_another_has_ended_since(campaign, client_for):
    give(campaign, "finish_battle", begin_battle(campaign, TIMBER_WOLF), winner=2)
    client = client_for(campaign, BLUE)
    assert "After the battle" in client.get(page(campaign, "campaign/")).text
    assert client.post(page(campaign, "forces/1/settle/"), {"confirm": "true", "after": 2}).status_code == 422
    confirm(client, page(campaign, "forces/1/settle/"))
    assert (ledger(campaign)[0], table_of(campaign).units[HUNCHBACK].force) == ((500, "Combat pay for month 1"), 1)


def test_a_wreck_that_stayed_at_home_is_not_written_off_after_a_defeat(campaign, client_for):
    client, address = client_for(campaign), page(campaign, "forces/1/settle/")
    confirm(client, address)
    battle = begin_battle(campaign, GRIFFIN, TIMBER_WOLF)
    give(campaign, "mark", battle, unit=GRIFFIN, structure={"HD": 0})
    give(campaign, "finish_battle", battle, winner=2)
    fields = Form(client.get(address).text).fields
    assert [fields[f"plan.jobs.{unit}.repair"] for unit in (HUNCHBACK, GRIFFIN)] == [["destroyed"], ["scrap"]]


def test_a_battle_stays_closed_once_a_later_one_has_been_paid_for(campaign, client_for):
    ending = campaign.actions.filter(battle__number=1).count()
    give(campaign, "finish_battle", begin_battle(campaign, PANTHER))
    client_for(campaign).post(page(campaign, "forces/1/settle/"), {"confirm": "true", "after": 2})
    with pytest.raises(Refused, match="has settled up"):
        set_undone(campaign, access.GM, ending, True)


def test_the_new_battle_page_warns_of_a_force_that_has_not_settled_up(campaign, client_for):
    client = client_for(campaign)
    confirm(client, page(campaign, "forces/1/settle/"))
    assert client.get(page(campaign, "new-battle/")).text.count("Settle up first") == 1
