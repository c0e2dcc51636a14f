"""The bill that is shown is the bill that is paid, and whoever settles up first gains nothing by it."""

import pytest

from rules.campaign.repairs import damage_class
from rules.campaign.trade import selling_price
from rules.core.errors import Refused
from tabletop.models import Battle
from tabletop.play import access
from tabletop.play.undo import set_undone
from tabletop.storage import store
from tabletop.storage.ledger import balances
from tests.benchmarks.browser import Controls
from tests.campaign.forms import Form, ledger, page
from tests.campaign.test_hidden_money import LURKER, buy_hidden
from tests.campaign.test_money import begin_battle
from tests.played import (
    ATLAS,
    GRIFFIN,
    HUNCHBACK,
    LOCUST,
    PANTHER,
    TIMBER_WOLF,
    after_a_battle,
    give,
    mustered,
    table_of,
)

BLUE, GREEN = access.player(1), access.player(2)


def as_shown(client, address):
    """What the Confirm button would post."""
    html = client.get(address).text
    [button] = [fields for _, fields in Controls(html).posts() if "confirm" in fields]
    return Form(html).fields | {"confirm": "true", "leaving": button["leaving"]}


def settle(client, campaign, force):
    address = page(campaign, f"forces/{force}/settle/")
    fields = as_shown(client, address)
    assert client.post(address, fields).status_code == 200
    assert balances(campaign, with_hidden=True)[force] == fields["leaving"]
    return fields["leaving"]


def green_loses(**marks):
    """Its 50-ton Hunchback is marked so, and Blue wins."""
    campaign = mustered()
    give(campaign, "set_pilot", 1, unit=HUNCHBACK, name="Bo Marsh")
    give(campaign, "mark", 1, unit=HUNCHBACK, **marks)
    give(campaign, "finish_battle", 1, winner=1)
    give(campaign, "begin_campaign")
    return campaign


def test_the_wounded_pilot_of_a_lost_mech_is_healed_as_the_bill_says(client_for):
    campaign = green_loses(structure={"CT": 0}, pilot_hits=3)
    assert settle(client_for(campaign, GREEN), campaign, 2) == 3000 + 250 - 3 * 30
    assert [(pilot.name, pilot.hits) for pilot in table_of(campaign).forces[2].spare_pilots] == [("Bo Marsh", 0)]


@pytest.mark.parametrize(
    "change",
    [
        {"order": "use_prices", "preset": "warchest"},
        {"order": "adjust_balance", "force": 1, "amount": -7},
        {"order": "set_contract", "force": 1, "scale": 2},
    ],
)
def test_a_bill_that_has_changed_since_it_was_shown_is_refused(change, client_for):
    campaign = after_a_battle()
    client, address = client_for(campaign, BLUE), page(campaign, "forces/1/settle/")
    fields = as_shown(client, address)
    give(campaign, **change)
    before = ledger(campaign)
    response = client.post(address, fields)
    assert (response.status_code, "has changed since it was shown" in response.text) == (422, True)
    assert ledger(campaign) == before
    settle(client, campaign, 1)


@pytest.mark.parametrize(
    ("route", "field", "value"),
    [("forces/1/", "order", "sell_unit"), ("forces/1/", "order", "train_pilot"), ("muster/?q=jenner", "add", None)],
)
def test_a_sale_a_training_or_a_purchase_is_at_the_price_shown_or_not_at_all(route, field, value, client_for):
    campaign = after_a_battle()
    client, address = client_for(campaign, BLUE), page(campaign, route)
    posts = (fields for _, fields in Controls(client.get(address).text).posts())
    fields = next(fields for fields in posts if field in fields and value in (None, fields[field]))
    change = give(campaign, "set_prices", prices={"buy_bv": 2, "gunnery": 400})
    assert "has changed since it was shown" in client.post(address, fields).text
    set_undone(campaign, access.GM, change.number, True)
    client.post(address, fields)
    assert [amount for amount, _ in ledger(campaign)] == [fields["quoted"]]


def test_a_mech_whose_pilot_was_killed_is_repaired_at_the_price_that_its_salvage_was_quoted(client_for):
    campaign = green_loses(pilot_hits=6)
    client, price = client_for(campaign, BLUE), selling_price(table_of(campaign), table_of(campaign).units[HUNCHBACK])
    assert "100\N{NO-BREAK SPACE}SP to repair" in client.get(page(campaign, "forces/1/settle/")).text
    settle(client, campaign, 1)
    assert selling_price(table_of(campaign), table_of(campaign).units[HUNCHBACK]) == price
    assert settle(client, campaign, 1) == 3500 - 2 * 50
    assert damage_class(table_of(campaign).units[HUNCHBACK]) is None


@pytest.mark.parametrize("marks", [{"ejected": True, "pilot_hits": 2}, {"pilot_hits": 6}, {"structure": {"HD": 0}}])
def test_a_wreck_goes_to_the_winner_for_the_same_bills_whoever_settles_up_first(marks, client_for):
    outcomes = []
    for forces in (1, 2), (2, 1):
        campaign = green_loses(**marks)
        left = {force: settle(client_for(campaign, access.player(force)), campaign, force) for force in forces}
        hunchback = table_of(campaign).units[HUNCHBACK]
        assert (hunchback.force, hunchback.retired) == (1, False)
        outcomes.append((left, table_of(campaign).forces[2].spare_pilots))
    assert outcomes[0] == outcomes[1]


def test_the_loser_can_neither_sell_nor_repair_a_wreck_until_the_winner_has_let_it_go(client_for):
    campaign = green_loses(ejected=True)
    green, address = client_for(campaign, GREEN), page(campaign, "forces/2/settle/")
    repairing = {"confirm": "true", "plan.jobs.0.unit": HUNCHBACK, "plan.jobs.0.repair": "structure"}
    assert "left on the field" in green.post(address, repairing).text
    for order in "sell_unit", "dismiss":
        with pytest.raises(Refused, match="left on the field"):
            give(campaign, order, viewer=GREEN, unit=HUNCHBACK)
    blue, winners = client_for(campaign, BLUE), page(campaign, "forces/1/settle/")
    blue.post(winners, {"confirm": "true", "after": 1})
    assert blue.post(winners, {"confirm": "true", "plan.salvage[]": [HUNCHBACK]}).status_code == 403
    assert green.post(address, repairing).status_code == 200


def test_what_is_beyond_repair_is_neither_offered_a_repair_nor_given_one(client_for):
    campaign = after_a_battle()
    client, address = client_for(campaign, GREEN), page(campaign, "forces/2/settle/")
    assert "Repair:" not in client.get(address).text.partition(f'id="job-{LOCUST}"')[2].partition("</li>")[0]
    fields = {"confirm": "true", "plan.jobs.0.unit": LOCUST, "plan.jobs.0.repair": "armor"}
    assert "beyond repair" in client.post(address, fields).text


@pytest.mark.parametrize("settles_between", [False, True])
def test_two_battles_at_once_are_both_paid_for(settles_between, client_for):
    campaign = after_a_battle()
    client = client_for(campaign)
    settle(client, campaign, 1)
    lower, higher = begin_battle(campaign, ATLAS), begin_battle(campaign, GRIFFIN)
    give(campaign, "finish_battle", higher)
    if settles_between:
        settle(client, campaign, 1)
    give(campaign, "finish_battle", lower, winner=1)
    for _ in range(3):
        settle(client, campaign, 1)
    assert sorted(amount for amount, reason in ledger(campaign) if reason.startswith("Combat pay")) == [250, 500, 500]


def test_a_side_that_stayed_wholly_hidden_is_paid(client_for):
    campaign = mustered()
    for unit in TIMBER_WOLF, LOCUST, HUNCHBACK:
        give(campaign, "set_hidden", 1, unit=unit, hidden=True)
    give(campaign, "finish_battle", 1, winner=2)
    give(campaign, "begin_campaign")
    assert settle(client_for(campaign, GREEN), campaign, 2) == 3500


def test_a_unit_that_is_struck_off_the_roster_leaves_its_pilot():
    campaign = after_a_battle()
    give(campaign, "dismiss", unit=PANTHER)
    assert [pilot.name for pilot in table_of(campaign).forces[1].spare_pilots] == ["Ann Lee"]


@pytest.mark.parametrize(
    "leaving",
    [
        {"order": "hand_over", "force": 2},
        {"order": "seat_pilot", "seat": "bench"},
        {"order": "sell_unit"},
        {"order": "dismiss"},
    ],
)
def test_the_pilot_of_a_hidden_unit_stays_hidden_and_can_be_given_another(leaving, client_for):
    campaign = after_a_battle()
    for unit in PANTHER, ATLAS:
        give(campaign, "set_hidden", unit=unit, hidden=True)
    give(campaign, unit=PANTHER, **leaving)
    assert "Ann Lee" in client_for(campaign).get(page(campaign, "forces/1/")).text
    for route in "forces/1/", "print/", "log/", "campaign/":
        assert "Ann Lee" not in client_for(campaign, BLUE).get(page(campaign, route)).text, route
    give(campaign, "seat_pilot", unit=ATLAS, seat="hidden:0")
    assert table_of(campaign).units[ATLAS].pilot.name == "Ann Lee"


def test_a_unit_that_was_revealed_keeps_its_past_when_it_is_sold(client_for):
    campaign = after_a_battle()
    buy_hidden(campaign)
    give(campaign, "set_hidden", unit=LURKER, hidden=False)
    give(campaign, "sell_unit", unit=LURKER)
    assert "Lurker JR7-D joins" in client_for(campaign, GREEN).get(page(campaign, "log/")).text


def test_a_rosters_tonnage_leaves_out_its_wrecks(client_for):
    campaign = after_a_battle()
    assert "<small>75 tons" in client_for(campaign).get(page(campaign, "muster/")).text


def test_the_roster_is_under_the_rules_of_the_latest_battle(monkeypatch):
    campaign, briefed = after_a_battle(), []
    Battle.objects.update(details={**Battle.objects.get().details, "rules": {"cluster": "fairer"}})
    table = store.load(campaign).table
    monkeypatch.setattr(type(table.units.peek(ATLAS)), "play_under", lambda unit, rules: briefed.append(rules.cluster))
    assert (table.units[ATLAS].number, briefed) == (ATLAS, ["fairer"])
