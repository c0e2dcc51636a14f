"""The forms that settle up and pick units keep only their edits in the address, which stays short on any roster."""

import random
import re
from urllib.parse import urlencode

import pytest
from django.http import QueryDict

from rules.campaign.orders.muster import MOST_UNITS, EnlistAll
from rules.core.documents import document_of
from rules.registry import new_unit
from tabletop.catalog.starter import starter
from tabletop.play import access, door
from tabletop.web.campaign.edits import Edits
from tests.campaign.forms import Form, confirm, page
from tests.played import ATLAS, GRIFFIN, HUNCHBACK, PANTHER, after_a_battle, table_of

HALF_OF_WHAT_NGINX_ALLOWS = 4096


def with_a_full_roster():
    """Blue has every unit that there is room for, each needing repairs, ammunition and a doctor."""
    campaign, locust = after_a_battle(), new_unit(starter("Locust LCT-1V"), 0, 0)
    locust.locations["CT"].armor, locust.pilot.hits = 1, 1
    locust.change(next(iter(locust.design.bins))).spent = 1
    sheets = [document_of(locust) | {"name": f"Locust {number}"} for number in range(7, MOST_UNITS + 1)]
    door.give(campaign, None, EnlistAll(force=1, sheets=sheets), access.GM)
    return campaign


def edited(client, address, edits):
    """The form once it is so changed, and the address that its page is given."""
    draft = Form(client.get(address).text).fields.get("draft", [])
    response = client.get(f"{address}?{urlencode({'draft': draft, **edits}, doseq=True)}")
    return Form(response.text).fields, address + response["Tabletop-Query"]


def test_only_what_differs_from_the_proposal_stays_in_the_address(client_for):
    campaign = after_a_battle()
    client, address = client_for(campaign), page(campaign, "forces/1/settle/")
    edits = {"plan.tier": 100, f"plan.jobs.{PANTHER}.heal": "true", f"plan.jobs.{ATLAS}.rearm": ""}
    fields, short = edited(client, address, edits | {f"plan.salvage.{HUNCHBACK}": "", "plan.jobs.99.heal": ""})
    assert short == f"{address}?draft=1-0&plan.jobs.{ATLAS}.rearm=&plan.salvage.{HUNCHBACK}="
    assert fields.keys() & {f"plan.jobs.{ATLAS}.rearm", "plan.salvage[]"} == set()
    assert fields[f"plan.jobs.{GRIFFIN}.repair"] == ["armor"]


def test_a_full_roster_settles_up_from_a_short_address_however_it_is_edited(client_for):
    campaign, chance = with_a_full_roster(), random.Random(1)
    client, address = client_for(campaign), page(campaign, "forces/1/settle/")
    choices = {"repair": ["", "armor", "structure", "crippled", "scrap"], "rearm": ["", "true"], "heal": ["", "true"]}
    units = range(7, MOST_UNITS + 1)
    edits = {f"plan.jobs.{unit}.{name}": chance.choice(choices[name]) for unit in units for name in choices}
    fields, short = edited(client, address, edits)
    assert {name: fields.get(name, [""])[0] for name in edits} == edits
    assert len(short) < HALF_OF_WHAT_NGINX_ALLOWS
    assert Form(client.get(short).text).fields == fields

    fields, short = edited(client, address, {f"plan.jobs.{unit}.repair": "" for unit in units})
    assert short == f"{address}?draft=1-0&plan.jobs.7-500.repair="
    confirm(client, short)
    last = table_of(campaign).units[MOST_UNITS]
    assert (last.locations["CT"].armor, last.pilot.hits) == (1, 0)


def test_a_full_roster_is_picked_from_a_short_address(client_for):
    campaign, chance = with_a_full_roster(), random.Random(1)
    client, address = client_for(campaign), page(campaign, "new-battle/")
    picked = chance.sample(range(7, MOST_UNITS + 1), 330)
    groups = {f"rows.{unit}.group": f"Lance {chance.randint(1, 40)}" for unit in picked}
    _, short = edited(client, address, {f"rows.{unit}.unit": "true" for unit in picked} | groups)
    assert len(short) < HALF_OF_WHAT_NGINX_ALLOWS
    text = client.get(short).text
    assert {unit for unit in range(7, MOST_UNITS + 1) if f'name="rows.{unit}.group"' in text} == set(picked)
    assert re.findall("<option selected>(.*?)<", text[text.index(f"pick-{min(picked)}") :])[: len(picked)] == [
        groups[f"rows.{unit}.group"] for unit in sorted(picked)
    ]


def test_a_later_field_outweighs_one_that_units_share(client_for):
    campaign = after_a_battle()
    response = client_for(campaign).get(page(campaign, "new-battle/?rows.1-4.unit=&rows.2.unit=true"))
    assert response["Tabletop-Query"] == "?rows.1_3-4.unit="


def test_an_edited_repairs_address_does_not_offer_its_other_pay_again_once_confirmed(client_for):
    campaign = after_a_battle()
    client, address = client_for(campaign), page(campaign, "forces/1/settle/")
    confirm(client, address)
    _, short = edited(client, address, {"plan.extra": 123})
    confirm(client, page(campaign, "forces/2/settle/"))
    assert Form(client.get(short).text).fields["plan.extra"] == ["123"]
    confirm(client, short)
    assert campaign.ledger.filter(amount=123).count() == 1
    assert Form(client.get(short).text).fields["plan.extra"] == [""]


@pytest.mark.parametrize("field", ["{}.1-400.unit", "rows.1-400.{}"])
def test_a_long_name_is_not_copied_for_each_number_of_its_range(field):
    name = field.format("x" * 1000)
    assert not Edits(QueryDict(f"{name}=true")).is_ticked(name.replace("1-400", "7"), proposed=False)


@pytest.mark.parametrize("query", ["rows.1-999999999.unit=", "limit=lots", "name=%00"])
def test_an_impossible_address_is_refused(client_for, query):
    campaign = after_a_battle()
    assert 400 <= client_for(campaign).get(page(campaign, f"new-battle/?{query}")).status_code < 500
