"""The ledger and the balances tell other links nothing of a hidden unit."""

import json

import pytest
from msgspec.structs import replace

from rules.campaign.orders.muster import Enlist
from rules.campaign.orders.roster import SettleUp
from rules.campaign.settlement import Job, Settlement
from tabletop.catalog.formats.campaign import read_campaign, write_campaign
from tabletop.catalog.starter import starter
from tabletop.play import access, door
from tabletop.play.archive import restore_campaign, save_campaign
from tabletop.play.undo import set_undone
from tabletop.storage.inferred import unit_of_line
from tabletop.storage.ledger import balances, lines_of
from tests.campaign.forms import page
from tests.fuzz.games import text_of
from tests.fuzz.test_hiding import INCIDENTAL, OTHER_LINKS
from tests.played import ATLAS, GRIFFIN, PANTHER, after_a_battle, give

LURKER = 7
PAGES = (
    "campaign/", "forces/1/", "forces/1/settle/", "ledger/", "ledger/?force=1", "ledger/?skip=2", "muster/", "lists/",
    "print/", "log/",
)  # fmt: skip


def buy_hidden(campaign, name="Jenner JR7-D", chassis="Lurker"):
    design = replace(starter(name, campaign.game), chassis=chassis)
    return door.give(
        campaign, None, Enlist(force=1, kind=design.kind, blueprint=design.blueprint, hidden=True, bought=True)
    )


def repair(campaign, *units, tier=0):
    jobs = [Job(unit=unit, repair="armor") for unit in units]
    return door.give(campaign, None, SettleUp(force=1, settlement=Settlement(jobs=jobs, tier=tier)))


def seen(campaign):
    """Blue's lines since its starting funds, as a player reads them."""
    lines = lines_of(campaign, 1, with_hidden=False).values_list("amount", "reason")
    return list(lines.reverse())[1:]


def exported(campaign):
    return b"".join(write_campaign(save_campaign(campaign)))


@pytest.mark.parametrize("game", ["classic", "alpha-strike"])
def test_twins_that_differ_in_a_hidden_unit_look_alike_on_other_links(game, client_for):
    twins = after_a_battle(game), after_a_battle(game)
    clients = {viewer: [client_for(twin, viewer) for twin in twins] for viewer in (access.GM, *OTHER_LINKS)}

    def sent_to(viewer, route):
        responses = [client.get(page(twin, route)) for client, twin in zip(clients[viewer], twins, strict=True)]
        assert responses[0].status_code == 200 or (route.endswith("settle/") and viewer.force != 1)
        return [INCIDENTAL.sub("", text_of(response)) for response in responses]

    def check_nothing_is_betrayed():
        for viewer in OTHER_LINKS:
            for route in PAGES:
                first, second = sent_to(viewer, route)
                assert first == second, (viewer, route)
                assert [word for word in ("Lurk", "hidden unit") if word in first] == [], (viewer, route)

    lurkers = ("Jenner JR7-D", "Lurkone"), ("Marauder MAD-3R", "Lurktwo")
    for twin, (design, name) in zip(twins, lurkers, strict=True):
        give(twin, "set_contract", force=1, support_percent=35)
        buy_hidden(twin, design, name)
        give(twin, "set_pilot", unit=LURKER, name=f"{name}’s pilot")
        give(twin, "train_pilot", unit=LURKER, skill="gunnery")
        give(twin, "mark", unit=LURKER, armor={"CT": 1} if game == "classic" else 0)
        repair(twin, LURKER, GRIFFIN, tier=100)
    check_nothing_is_betrayed()
    for twin in twins:
        sale = give(twin, "sell_unit", unit=LURKER)
        for undone in True, False:
            set_undone(twin, access.GM, sale.number, undone)
    check_nothing_is_betrayed()
    for (_, name), text in zip(lurkers, sent_to(access.GM, "ledger/"), strict=True):
        for deed in "Bought", "Trained the pilot of", "Repaired", "35% of repairs to", "Undone: Sold":
            assert f"{deed} {name}" in text


def test_revealing_a_unit_brings_its_lines_in_and_hiding_one_takes_them_out():
    campaign = after_a_battle()
    buy_hidden(campaign)
    give(campaign, "train_pilot", unit=ATLAS, skill="gunnery")
    assert (seen(campaign), balances(campaign, with_hidden=False)[1]) == (
        [(-300, "Trained the pilot of Atlas AS7-D to gunnery 3")],
        3000 - 300,
    )
    give(campaign, "set_hidden", unit=LURKER, hidden=False)
    give(campaign, "set_hidden", unit=ATLAS, hidden=True)
    assert (seen(campaign), balances(campaign, with_hidden=False)[1]) == ([(-875, "Bought Lurker JR7-D")], 3000 - 875)
    assert balances(campaign, with_hidden=True)[1] == 3000 - 875 - 300


@pytest.mark.parametrize("order", ["sell_unit", "retire_unit"])
def test_the_past_of_a_hidden_unit_does_not_come_back_when_it_leaves(order, client_for):
    campaign = after_a_battle()
    give(campaign, "train_pilot", unit=ATLAS, skill="gunnery")
    give(campaign, "set_hidden", unit=ATLAS, hidden=True)
    give(campaign, order, unit=ATLAS)
    for each in campaign, restore_campaign(read_campaign(exported(campaign))):
        for route in "log/", "ledger/", "campaign/":
            assert "Atlas" not in client_for(each, access.SPECTATOR).get(page(each, route)).text, route
        assert "The pilot of Atlas AS7-D trains" in client_for(each).get(page(each, "log/")).text


def test_the_employers_share_is_rounded_once_and_a_hidden_unit_does_not_move_anothers():
    """Armour costs 18 for the Panther and 28 for the Griffin: 35% of 28 is 9.8, and of both 16.1."""
    campaign = after_a_battle()
    give(campaign, "set_contract", force=1, support_percent=35)
    give(campaign, "set_hidden", unit=PANTHER, hidden=True)
    repair(campaign, PANTHER, GRIFFIN)
    assert [amount for amount, _ in seen(campaign)] == [-28, 9]
    assert balances(campaign, with_hidden=True)[1] == 3000 - 46 + 16


@pytest.mark.parametrize("leaves_by", ["sale", "undo"])
def test_a_unit_that_left_hidden_stays_hidden_through_an_export(leaves_by):
    campaign = after_a_battle()
    purchase = buy_hidden(campaign)
    if leaves_by == "sale":
        give(campaign, "sell_unit", unit=LURKER)
    else:
        set_undone(campaign, access.GM, purchase.number, True)
    for hidden in True, False:
        give(campaign, "set_hidden", unit=GRIFFIN, hidden=hidden)
    repair(campaign, GRIFFIN, tier=100)
    give(campaign, "sell_unit", unit=GRIFFIN, price=40)
    copy = restore_campaign(read_campaign(exported(campaign)))
    assert exported(copy) == exported(campaign)
    assert [amount for amount, _ in seen(copy)] == [500, -28, 40]
    assert seen(copy) == seen(campaign)


def test_lines_that_were_saved_without_their_unit_are_hidden_with_it_and_so_are_their_reversals():
    campaign = after_a_battle()
    settled = repair(campaign, PANTHER, GRIFFIN, tier=100)
    saved = json.loads(exported(campaign))
    for line in *saved["ledger"], *saved["actions"][-1]["payments"]:
        line.pop("unit", None)
    copy = restore_campaign(read_campaign(json.dumps(saved).encode()))
    give(copy, "set_hidden", unit=GRIFFIN, hidden=True)
    set_undone(copy, access.GM, settled.number, True)
    assert [amount for amount, _ in seen(copy)] == [500, -18, -500, 18]


@pytest.mark.parametrize(
    ("reason", "units", "unit"),
    [
        ("Bought Atlas", "1234", 1),
        ("Undone: Bought Atlas #2", "1234", 2),
        ("Redone: Repaired Mad Cat (Timber Wolf) (armour only)", "1234", 3),
        ("Healed the pilot of a hidden unit", "1234", 4),
        ("Trained the pilot of Atlas #2 to gunnery 3", "1234", 2),
        ("Support: 50% of repairs", "4", 4),
        ("Support: 50% of repairs", "12", None),
        ("Combat pay for month 1", "4", None),
        ("Rearmed a unit", "4", None),  # one that had gone before its force settled up
        ("Healed Atlas", "1", None),  # a spare pilot
        ("Sold Atlas", "", None),  # the GM's adjustment
    ],
)
def test_a_lines_unit_is_worked_out_from_its_reason(reason, units, unit):
    names = {"1": "Atlas", "2": "Atlas #2", "3": "Mad Cat (Timber Wolf)", "4": "Atlas"}
    assert unit_of_line(reason, {number: names[number] for number in units}, hidden=[4]) == unit
