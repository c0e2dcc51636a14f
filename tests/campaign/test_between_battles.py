from urllib.parse import urlencode

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.campaign.repairs import damage_class
from rules.core.errors import Refused
from tabletop.models import Battle, Campaign, Unit
from tabletop.play import access
from tabletop.play.undo import set_undone
from tabletop.storage.ledger import balances
from tests.campaign.forms import Form, confirm, ledger, page
from tests.factories import battle_path
from tests.played import ATLAS, GRIFFIN, HUNCHBACK, LOCUST, PANTHER, TIMBER_WOLF, after_a_battle, give, table_of

BLUE, GREEN = access.player(1), access.player(2)
PAGES = ("campaign/", "ledger/", "prices/", "forces/1/", "print/", "lists/", "log/")
GM_PAGES = ("new-battle/", "export/", "delete/")


@pytest.fixture
def campaign():
    return after_a_battle()


def test_the_winners_proposal_pays_salvages_repairs_rearms_and_heals(campaign, client_for):
    confirm(client_for(campaign, BLUE), page(campaign, "forces/1/settle/"))
    assert ledger(campaign) == [
        (500, "Combat pay for month 1"),
        (-105, "Repaired Panther PNT-9R (crippled)"),
        (-60, "Healed the pilot of Panther PNT-9R"),
        (-28, "Repaired Griffin GRF-1N (armour only)"),
        (-10, "Rearmed Atlas AS7-D"),
        (500, "Base pay for month 1"),
        (-500, "Maintenance for month 1"),
    ]
    table = table_of(campaign)
    assert [damage_class(table.units[unit]) for unit in (PANTHER, GRIFFIN, ATLAS)] == [None] * 3
    assert (table.units[HUNCHBACK].force, table.units[HUNCHBACK].is_destroyed) == (1, True)
    assert table.units[LOCUST].force == 2  # its centre torso is gone
    assert [pilot.name for pilot in table.forces[2].spare_pilots] == ["Bo Marsh"]
    assert table.forces[1].month == 2


def test_what_is_not_paid_for_stays_broken_and_a_class_can_be_corrected(campaign, client_for):
    changes = {"plan__jobs__1__repair": "", "plan__jobs__1__heal": "", "plan__jobs__2__repair": "structure"}
    confirm(client_for(campaign), page(campaign, "forces/1/settle/"), **changes)
    panther = table_of(campaign).units[PANTHER]
    assert (damage_class(panther), panther.pilot.hits) == ("crippled", 2)
    assert (-110, "Repaired Griffin GRF-1N (structure or criticals)") in ledger(campaign)


def test_the_bill_on_the_screen_follows_the_choices_and_changes_nothing(campaign, client_for):
    client, address = client_for(campaign), page(campaign, "forces/1/settle/")
    assert "leaving 3,297" in client.get(address).text
    fields = Form(client.get(address).text).fields | {"plan.tier": ["150"]}
    assert "leaving 3,547" in client.get(f"{address}?{urlencode(fields, doseq=True)}").text
    assert balances(campaign, with_hidden=True)[1] == 3000


def test_the_loser_leaves_its_wrecks_and_the_winner_can_still_salvage_them(campaign, client_for):
    confirm(client_for(campaign, GREEN), page(campaign, "forces/2/settle/"))
    assert [table_of(campaign).units[unit].retired for unit in (LOCUST, HUNCHBACK)] == [True, True]
    assert balances(campaign, with_hidden=True)[2] == 3250
    confirm(client_for(campaign, BLUE), page(campaign, "forces/1/settle/"))
    hunchback = table_of(campaign).units[HUNCHBACK]
    assert (hunchback.force, hunchback.retired) == (1, False)


def test_a_player_cannot_take_what_is_not_their_salvage(campaign, client_for):
    taking = {"confirm": "true", "plan.salvage[]": [TIMBER_WOLF]}
    assert client_for(campaign, BLUE).post(page(campaign, "forces/1/settle/"), taking).status_code == 403
    assert client_for(campaign, GREEN).post(page(campaign, "forces/1/settle/"), {"confirm": "true"}).status_code == 403
    scrapping = {"confirm": "true", "plan.jobs.0.unit": TIMBER_WOLF, "plan.jobs.0.repair": "scrap"}
    assert client_for(campaign, BLUE).post(page(campaign, "forces/1/settle/"), scrapping).status_code == 422


def test_a_battle_is_paid_for_once(campaign, client_for):
    client, address = client_for(campaign), page(campaign, "forces/1/settle/")
    fields = {**Form(client.get(address).text).fields, "confirm": "true"}
    assert client.post(address, {**fields, "key": "a"}).status_code == 200
    assert client.post(address, {**fields, "key": "a"}).status_code == 200
    assert "already" in client.post(address, {**fields, "key": "b"}).text
    assert balances(campaign, with_hidden=True)[1] == 3297


def test_undo_breaks_the_units_again_and_reverses_the_lines_without_removing_them(campaign, client_for):
    before = table_of(campaign).units.stored
    confirm(client_for(campaign), page(campaign, "forces/1/settle/"))
    set_undone(campaign, access.GM, campaign.actions.count(), True)
    assert table_of(campaign).units.stored == before
    assert (balances(campaign, with_hidden=True)[1], len(ledger(campaign))) == (3000, 14)


def test_a_battle_cannot_be_reopened_once_it_has_been_paid_for(campaign, client_for):
    client_for(campaign).post(page(campaign, "forces/1/settle/"), {"confirm": "true", "after": 1, "plan.tier": 100})
    with pytest.raises(Refused, match="has settled up"):
        set_undone(campaign, access.GM, campaign.actions.filter(battle__number=1).count(), True)


def test_a_contract_scales_pay_and_refunds_a_share_of_repairs(campaign, client_for):
    give(campaign, "set_contract", force=1, scale=2, pay_percent=110, support_percent=50)
    confirm(client_for(campaign), page(campaign, "forces/1/settle/"))
    lines = {reason: amount for amount, reason in ledger(campaign)}
    assert (lines["Combat pay for month 1"], lines["Maintenance for month 1"]) == (1100, -1000)
    refunds = [amount for reason, amount in lines.items() if reason.startswith("Support: 50% of repairs")]
    assert sum(refunds) == 71  # of 105 + 28 + 10


def test_with_prices_off_repairs_are_free(campaign, client_for):
    give(campaign, "charge_prices", charged=False)
    confirm(client_for(campaign), page(campaign, "forces/1/settle/"))
    assert (ledger(campaign), damage_class(table_of(campaign).units[PANTHER])) == ([], None)


def test_the_gm_edits_a_price(campaign, client_for):
    client, address = client_for(campaign), page(campaign, "prices/")
    client.post(address, {**Form(client.get(address).text).fields, "order": "set_prices", "prices.crippled": "4.5"})
    assert "Repair: crippled · 158" in client.get(page(campaign, "forces/1/settle/")).text


def test_a_new_battle_starts_from_the_damage_without_the_heat_and_under_the_same_rules(campaign, client_for):
    Battle.objects.update(details={**Battle.objects.get().details, "rules": {"cluster": "fairer"}})
    client = client_for(campaign)
    assert "4,184 of 4,000 BV" in client.get(page(campaign, "new-battle/?limit=4000")).text  # 769 * 1.32 + 1272 + 1897
    response = confirm(client, page(campaign, "new-battle/"), rows__1__group="Scouts", limit="4000")
    assert response["HX-Redirect"] == battle_path(campaign, battle=2)
    table = table_of(campaign, 2)
    panther = table.units[PANTHER]
    assert list(table.units) == [PANTHER, GRIFFIN, ATLAS, TIMBER_WOLF]
    assert (sorted(panther.report()["lost"]), panther.pilot.hits, panther.group) == (["RA", "RT"], 2, "Scouts")
    assert (panther.heat, panther.prone) == (0, False)
    assert (table.rules.cluster, table.battle.points_limit) == ("fairer", 4000)


def test_a_wreck_cannot_be_sent_and_a_unit_in_battle_cannot_be_worked_on(campaign, client_for):
    client, address = client_for(campaign), page(campaign, "new-battle/")
    assert "it is destroyed" in confirm(client, address, rows__5__unit=LOCUST).text
    confirm(client, address)
    assert "it is in a battle" in confirm(client, address, rows__1__unit=PANTHER).text
    with pytest.raises(Refused, match="in a battle"):
        give(campaign, "sell_unit", unit=PANTHER)


def test_a_player_sends_their_own_units_to_a_battle_that_has_begun(campaign, client_for):
    client_for(campaign).post(page(campaign, "new-battle/"), {"confirm": "true"})
    address = battle_path(campaign, "reinforce/", battle=2)
    confirm(client_for(campaign, BLUE), address, rows__3__unit=ATLAS, rows__4__unit=TIMBER_WOLF)
    assert list(table_of(campaign, 2).units) == [ATLAS]


def test_a_past_battle_does_not_change_when_its_units_are_repaired_or_sold(campaign, client_for):
    def main_of(route):
        return client.get(battle_path(campaign, route)).text.partition("<main")[2].partition("</main>")[0]

    client, routes = client_for(campaign, access.SPECTATOR), ("report/", f"sheets/{PANTHER}/", "log/")
    before = list(map(main_of, routes))
    assert all(before)
    confirm(client_for(campaign), page(campaign, "forces/1/settle/"))
    give(campaign, "sell_unit", unit=GRIFFIN)
    give(campaign, "add_force")
    give(campaign, "hand_over", unit=PANTHER, force=3)
    give(campaign, "set_hidden", unit=ATLAS, hidden=True)
    give(campaign, "train_pilot", unit=TIMBER_WOLF, skill="gunnery")
    assert list(map(main_of, routes)) == before


def test_a_damaged_unit_sells_for_less_and_its_pilot_stays(campaign):
    give(campaign, "sell_unit", viewer=BLUE, unit=PANTHER)
    table = table_of(campaign)
    assert (PANTHER in table.units, ledger(campaign)) == (False, [(384 - 105, "Sold Panther PNT-9R")])
    assert [pilot.name for pilot in table.forces[1].spare_pilots] == ["Ann Lee"]


def test_a_retired_unit_can_be_brought_back(campaign, client_for):
    give(campaign, "retire_unit", unit=ATLAS)
    assert "Bring back" in client_for(campaign).get(page(campaign, "forces/1/")).text
    give(campaign, "recall_unit", unit=ATLAS)
    assert not table_of(campaign).units[ATLAS].retired


def test_pilots_are_hired_moved_and_trained(campaign):
    give(campaign, "hire_pilot", force=1, name="Cy")
    give(campaign, "seat_pilot", unit=PANTHER, seat="spare:0")
    give(campaign, "seat_pilot", unit=PANTHER, seat=f"unit:{ATLAS}")
    give(campaign, "train_pilot", unit=ATLAS, skill="gunnery")
    table = table_of(campaign)
    assert (table.units[ATLAS].pilot.name, table.units[ATLAS].pilot.gunnery) == ("Cy", 3)
    assert [(pilot.name, pilot.hits) for pilot in table.forces[1].spare_pilots] == [("Ann Lee", 2)]
    assert [amount for amount, _ in ledger(campaign)] == [-100, -300]
    with pytest.raises(Refused, match="own force"):
        give(campaign, "seat_pilot", unit=PANTHER, seat=f"unit:{TIMBER_WOLF}")


def test_a_hidden_units_pilot_is_neither_shown_nor_lost(campaign):
    give(campaign, "set_hidden", unit=PANTHER, hidden=True)
    give(campaign, "retire_unit", unit=PANTHER)
    assert table_of(campaign).forces[1].spare_pilots == []
    give(campaign, "recall_unit", unit=PANTHER)
    give(campaign, "seat_pilot", unit=PANTHER, seat="bench")
    assert table_of(campaign).forces[1].spare_pilots == []
    give(campaign, "reveal_pilot", force=1, spare=0, name="Ann Lee")
    assert [pilot.name for pilot in table_of(campaign).forces[1].spare_pilots] == ["Ann Lee"]


def test_only_the_gm_adjusts_a_balance_and_the_ledger_keeps_a_running_total(campaign, client_for):
    adjust = {"order": "adjust_balance", "force": 2, "amount": -3500, "reason": "<b>Fine</b>"}
    assert client_for(campaign, GREEN).post(page(campaign, "ledger/"), adjust).status_code == 403
    text = client_for(campaign).post(page(campaign, "ledger/"), adjust).text
    assert '<td class="number">−500</td>' in text
    assert "<b>Fine" not in text


@pytest.mark.parametrize("game", ["classic", "alpha-strike"])
def test_each_link_opens_what_it_may(game, client_for):
    campaign = after_a_battle(game)
    for viewer, refused in (access.GM, ()), (BLUE, GM_PAGES), (access.SPECTATOR, (*GM_PAGES, "forces/1/settle/")):
        client = client_for(campaign, viewer)
        for route in *PAGES, *GM_PAGES, "forces/1/settle/":
            response = client.get(page(campaign, route))
            assert response.status_code == (403 if route in refused else 200), (viewer, route)
            assert viewer.plays or "hx-post" not in response.text


def test_a_hidden_unit_shows_on_no_page_of_a_players(campaign, client_for):
    give(campaign, "set_hidden", unit=TIMBER_WOLF, hidden=True)
    give(campaign, "train_pilot", unit=TIMBER_WOLF, skill="gunnery")
    client = client_for(campaign, BLUE)
    for retired in False, True:
        if retired:
            give(campaign, "retire_unit", unit=TIMBER_WOLF)
        for route in *PAGES, "forces/2/", "forces/1/settle/", "lists/2.mul", "print/?force=2":
            assert "Mad Cat" not in client.get(page(campaign, route)).text, route


def test_everyone_reads_the_gms_notes_and_nobody_else_the_secret_ones(campaign, client_for):
    give(campaign, "write_notes", notes="Drop on Friday")
    give(campaign, "add_note", text="It is a trap", secret=True)
    for viewer in access.GM, BLUE, access.SPECTATOR:
        text = "".join(client_for(campaign, viewer).get(page(campaign, route)).text for route in PAGES)
        assert ("Drop on Friday" in text, "It is a trap" in text) == (True, viewer.is_gm)


def test_with_two_battles_under_way_each_player_comes_in_at_their_own(campaign, client_for):
    for unit in ATLAS, TIMBER_WOLF:
        client_for(campaign).post(page(campaign, "new-battle/"), {"confirm": "true", "rows.0.unit": unit})
    arrivals = [client_for(campaign, viewer).get(page(campaign, ""))["HX-Redirect"] for viewer in (BLUE, GREEN)]
    assert arrivals == [battle_path(campaign, battle=2), battle_path(campaign, battle=3)]


def test_deleting_takes_a_confirmation_and_leaves_nothing(campaign, client_for):
    client, address = client_for(campaign), page(campaign, "delete/")
    assert page(campaign, "export/") in client.get(address).text
    assert client_for(campaign, BLUE).post(address, {"confirm": "true"}).status_code == 403
    client.post(address, {"confirm": "true"})
    assert (Campaign.objects.count(), Unit.objects.count()) == (0, 0)
    assert client.get(page(campaign, "campaign/")).status_code == 403


def test_the_campaign_page_reads_no_more_with_many_battles_and_pages_them(campaign, client_for):
    def queries():
        client.get(page(campaign, "campaign/"))
        with CaptureQueriesContext(connection) as captured:
            client.get(page(campaign, "campaign/"))
        return len(captured)

    client = client_for(campaign)
    when_new = queries()
    for number in range(2, 9):
        confirm(client, page(campaign, "new-battle/"))
        give(campaign, "finish_battle", number)
    assert queries() == when_new
    assert "The Ridge" not in client.get(page(campaign, "campaign/")).text
    assert "The Ridge" in client.get(page(campaign, "campaign/?before=4")).text
