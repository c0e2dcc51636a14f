"""What an open page of the Muster or the campaign is sent, and what it listens for."""

import re
from urllib.parse import urlencode

import pytest

from tabletop.play import access, topics
from tests.campaign.forms import Form, page
from tests.factories import battle_path
from tests.played import ATLAS, GRIFFIN, PANTHER, TIMBER_WOLF, after_a_battle, give, mustered

BLUE = access.player(1)


def record(response, name):
    return re.search(f'data-{name}="([^"]*)"', response.text)[1]


def answer(client, address, post=None, moved_to=None):
    """The ids of the fragments that a page open at `address` is sent, when it posts or moves to another."""
    headers = {"Tabletop-Shown": record(client.get(address), "digests")}
    response = client.post(address, post, headers=headers) if post else client.get(moved_to, headers=headers)
    assert response.status_code == 200, response.text
    return set(re.findall(r'hx-swap-oob="morph" id="([^"]+)"', response.text)) - {"shown"}


def test_an_added_unit_is_answered_with_its_force_and_not_the_results(client_for):
    game = mustered()
    sent = answer(client_for(game), battle_path(game, "muster/?force=2"), {"add": "mech:atlas as7d"})
    assert sent == {"force-2", "recruiter-2", "latest"}


def test_a_better_pilot_is_answered_with_the_unit_and_its_forces_totals(client_for):
    game = mustered()
    sent = answer(client_for(game), battle_path(game, "muster/"), {"order": "set_pilot", "unit": ATLAS, "gunnery": 2})
    assert sent == {f"unit-{ATLAS}", "total-1", "recruiter-1", "latest"}


@pytest.mark.parametrize(("filters", "also"), [("", set()), ("&tons_from=50", {"clear-filters"})])
def test_typing_is_answered_with_the_results_and_what_holds_the_typed_words(client_for, filters, also):
    game = mustered()
    before, after = (battle_path(game, f"muster/?q={words}{filters}") for words in ("a", "atl"))
    assert answer(client_for(game), before, moved_to=after) == {"found", "search-box", *also}


def test_training_is_answered_with_the_unit_and_the_balance(client_for):
    campaign = after_a_battle()
    training = {"order": "train_pilot", "unit": PANTHER, "skill": "gunnery"}
    sent = answer(client_for(campaign), page(campaign, "forces/1/"), training)
    assert sent == {f"unit-{PANTHER}", "force-heading", "latest"}


def test_leaving_a_unit_broken_is_answered_with_its_work_and_the_bill(client_for):
    campaign = after_a_battle()
    client, address = client_for(campaign), page(campaign, "forces/1/settle/")
    fields = Form(client.get(address).text).fields | {f"plan.jobs.{GRIFFIN}.repair": [""]}
    sent = answer(client, address, moved_to=f"{address}?{urlencode(fields, doseq=True)}")
    assert sent == {f"job-{GRIFFIN}", "reckoning", "confirmation"}


def test_picking_a_unit_is_answered_with_it_and_its_forces_total(client_for):
    campaign = after_a_battle()
    address = page(campaign, "new-battle/?rows.1-6.unit=")
    sent = answer(client_for(campaign), address, moved_to=f"{address}&rows.{ATLAS}.unit={ATLAS}")
    assert sent == {f"pick-{ATLAS}", "total-1"}


def test_a_new_line_is_answered_with_the_lines_and_one_purse(client_for):
    campaign = after_a_battle()
    sent = answer(client_for(campaign), page(campaign, "ledger/"), {"order": "adjust_balance", "force": 2, "amount": 5})
    assert sent == {"entries", "purse-2", "latest"}


def test_a_battles_pages_that_show_a_balance_or_a_roster_follow_what_happens_outside_it(client_for):
    campaign = after_a_battle()
    client_for(campaign).post(page(campaign, "new-battle/"), {"confirm": "true"})
    for route in "muster/", "reinforce/":
        response = client_for(campaign, BLUE).get(battle_path(campaign, route, battle=2))
        assert topics.PLAY in record(response, "topics").split(), route


@pytest.mark.parametrize("game", ["classic", "alpha-strike"])
@pytest.mark.parametrize("viewer", [access.player(2), access.SPECTATOR])
def test_a_hidden_recruit_changes_no_page_of_another_link(client_for, game, viewer):
    campaign = after_a_battle(game)
    gm, other = client_for(campaign), client_for(campaign, viewer)
    gm.post(page(campaign, "new-battle/"), {"confirm": "true", "rows.0.unit": TIMBER_WOLF})
    routes = ["campaign/", "forces/2/", "ledger/", "muster/", "lists/", "b/2/muster/", "b/2/lists/"]
    if viewer.plays:
        routes += ["forces/2/settle/", "b/2/reinforce/"]

    def digests():
        return {route: record(other.get(page(campaign, route)), "digests") for route in routes}

    before = digests()
    key = re.search(r'"add":"([^"]+)"', gm.get(page(campaign, "muster/?q=atlas")).text)[1]
    for muster in "muster/", "b/2/muster/":
        assert "hidden</span>" in gm.post(page(campaign, f"{muster}?force=2&hidden=true&free=true"), {"add": key}).text
    assert digests() == before


def test_a_hidden_unit_is_left_out_of_the_totals(client_for):
    campaign = after_a_battle()
    give(campaign, "set_hidden", unit=ATLAS, hidden=True)
    client = client_for(campaign, BLUE)
    for route in "campaign/", "forces/1/", "muster/":
        assert "2,287 BV" in client.get(page(campaign, route)).text, route  # 769 * 1.32 + 1,272
    muster = client.get(page(campaign, "muster/")).text
    assert ("2 units" in muster, "90 tons" in muster) == (True, True)
