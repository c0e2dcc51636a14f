"""A pilot and a force list cost what their page said, or are not bought."""

import pytest

from tabletop.play import access
from tests.campaign.forms import Form, ledger, page
from tests.campaign.test_force_lists import ATLAS, buy, upload
from tests.played import after_a_battle, give

BLUE = access.player(1)


@pytest.fixture
def campaign():
    return after_a_battle()


def hire(client, address, shown):
    prices = {name: value for name, value in Form(shown.text).fields.items() if name.startswith("shown.")}
    return client.post(address, {"order": "hire_pilot", "force": 1, "name": "Cy", "gunnery": 3, **prices})


def test_a_pilot_is_hired_only_at_the_prices_that_were_shown(campaign, client_for):
    client, address = client_for(campaign, BLUE), page(campaign, "forces/1/")
    give(campaign, "charge_prices", charged=False)
    free = client.get(address)
    give(campaign, "charge_prices", charged=True)
    assert "The sum has changed" in hire(client, address, free).text
    assert ledger(campaign) == []
    hire(client, address, client.get(address))
    assert ledger(campaign) == [(-100 - 300, "Hired Cy")]


def test_a_force_list_is_bought_only_for_the_sum_on_its_bill(campaign, client_for):
    client, address = client_for(campaign, BLUE), page(campaign, "lists/")
    bill = client.post(address, upload(ATLAS))
    assert "Buy · 2,297" in bill.text  # an Atlas, and a 3/4 pilot
    give(campaign, "charge_prices", charged=False)
    assert "The sum has changed" in buy(client, address, bill).text
    assert ledger(campaign) == []
    give(campaign, "charge_prices", charged=True)
    assert "1 unit came in" in buy(client, address, bill).text
    assert ledger(campaign) == [(-2297, "Bought Atlas AS7-D #2")]


def test_a_bill_is_good_only_in_its_own_campaign(campaign, client_for):
    bill = client_for(campaign, BLUE).post(page(campaign, "lists/"), upload(ATLAS))
    other = after_a_battle()
    assert "Bring the list in again" in buy(client_for(other, BLUE), page(other, "lists/"), bill).text
    assert ledger(other) == []
