"""Worked cases of Hot Spots: offers, negotiation, pay, repairs, salvage, time and reputation."""

import pytest
from msgspec import structs

from rules.campaign import repairs, salvage
from rules.campaign.contracts import service
from rules.campaign.contracts.book import DRACONIS_REACH, HINTERLANDS, in_words
from rules.campaign.contracts.negotiation import negotiate
from rules.campaign.contracts.offers import CALENDARS, off_the_dashes, roll_offer, roll_opposing_offer
from rules.campaign.prices import CARD_PRESETS, PRESETS
from rules.campaign.settlement import Job, Settlement, settle
from rules.core.contracts import Offer, Steps, Track
from rules.core.dice import Dice, ScriptedDice
from rules.core.documents import document_of
from rules.core.errors import Refused
from rules.registry import read_order, skirmish
from tabletop.catalog.starter import starter

HOUSE_RAID = Steps(pay=6, support=6, salvage=1, transport=7, command=7)
GRIFFIN = structs.replace(starter("Griffin GRF-1N"), points=1400)


def campaign(*designs, book=DRACONIS_REACH, game="classic", prices=PRESETS["hinterlands"].prices):
    table = skirmish(game, *(designs or (GRIFFIN, GRIFFIN)), phased=False)
    table.campaign.ongoing, table.campaign.prices = True, document_of(prices)
    table.campaign.contract_rules = document_of(book)
    return table


def hire(table, force=1, scale=1, calendar=(0, 2, 1), travels=False, **steps):
    offer = Offer(number=force, employer="Hesperus", kind="Raid", steps=Steps(**steps), calendar=list(calendar))
    service.sign(table, table.forces[force], offer, offer.steps, scale, 3000, travels)
    return table.forces[force]


def order(table, name, **fields):
    read_order({"order": name, **fields}, table.game.key).carry_out(table)


def amounts(table):
    return [payment.amount for payment in table.payments]


@pytest.mark.parametrize(("book", "support"), [(DRACONIS_REACH, "Straight 80%"), (HINTERLANDS, "Straight 100%")])
def test_a_house_raid_with_seven_on_every_roll(book, support):
    offer = roll_offer(ScriptedDice({"contract": [3, 4] * 2 + [1] + [3, 4] * 6}), book, 1)
    assert (offer.title, offer.steps, offer.calendar) == ("Raid for a Great House", HOUSE_RAID, [0, 1, 0])
    assert list(in_words(book.terms_at(offer.steps)).values()) == ["90%", support, "None", "50%", "House"]


@pytest.mark.parametrize(
    ("term", "step", "resolved"),
    [("command", 4, 7), ("command", 10, 8), ("command", 0, 3), ("command", 15, 11), ("transport", 3, 5)],
)
def test_a_dash_resolves_toward_step_seven(term, step, resolved):
    assert off_the_dashes(DRACONIS_REACH, term, step) == resolved


def test_every_calendar_holds_its_months_and_its_tracks():
    for (months, tracks), column in CALENDARS.items():
        assert {(len(digits), sum(map(int, digits))) for digits in column} == {(months, tracks)}


@pytest.mark.parametrize("book", [HINTERLANDS, DRACONIS_REACH])
def test_any_pair_of_offers_can_be_signed_and_shares_a_calendar(book):
    for seed in range(200):
        first = roll_offer(dice := Dice(seed), book, 1)
        second = roll_opposing_offer(dice, book, first)
        assert all(book.terms_at(offer.steps) for offer in (first, second))
        assert second.calendar == first.calendar


def test_negotiation():
    lifted = structs.replace(HOUSE_RAID, pay=8, salvage=3)
    swapped = structs.replace(lifted, transport=5, support=7)
    assert negotiate(DRACONIS_REACH, HOUSE_RAID, lifted, 2, 5) == (4, 4, 0, "")
    assert negotiate(DRACONIS_REACH, HOUSE_RAID, swapped, 2, 5) == (4, 4, 1, "")
    terms = in_words(DRACONIS_REACH.terms_at(swapped))
    assert list(terms.values()) == ["110%", "Straight 90%", "Exchange", "0%", "House"]
    assert "takes 5" in negotiate(DRACONIS_REACH, HOUSE_RAID, structs.replace(lifted, support=7), 2, 5).fault
    assert "Salvage can rise by 1" in negotiate(HINTERLANDS, HOUSE_RAID, structs.replace(lifted, pay=6), 1, 5).fault
    with pytest.raises(Refused, match="leaves blank"):
        DRACONIS_REACH.terms_at(structs.replace(HOUSE_RAID, salvage=2))


def test_a_journey_and_a_month():
    table = campaign()
    force = hire(table, scale=2, pay=8, transport=7, travels=True)
    assert (amounts(table), force.month) == ([-600, 300, -1000], 2)
    table.payments.clear()
    service.end_month(table, force, 3000)
    assert amounts(table) == [1100, -1000]


@pytest.mark.parametrize(("book", "pay"), [(DRACONIS_REACH, [500, 1000, 1500]), (HINTERLANDS, [550, 1100, 1650])])
def test_combat_pay(book, pay):
    table = campaign(book=book)
    force = hire(table, scale=2, pay=8)
    assert [service.combat_pay(table, force, tier, None) for tier in (50, 100, 150)] == pay


@pytest.mark.parametrize(("support", "paid"), [(1, 438), (4, 175), (9, 0), (15, 0)])
def test_support_pays_for_repairs_ammunition_and_healing(support, paid):
    """338 for a crippled Clan 'Mech of 75 tons, 40 for four tons of ammunition, and 60 for two wounds."""
    table = campaign(structs.replace(starter("Atlas AS7-D"), tech="Clan"))
    prices = structs.replace(PRESETS["hinterlands"].prices, crippled=2.25)  # so that its 100 tons cost what 75 would
    table.campaign.prices, unit = document_of(prices), table.units[1]
    unit.battle, unit.paper_damage, unit.pilot.hits = None, "crippled", 2
    for bin in list(unit.design.bins)[:4]:
        unit.change(bin).spent = 1
    job = Job(unit=1, repair="crippled", rearm=True, heal=True)
    settle(table, hire(table, support=support), Settlement(jobs=[job]))
    assert (amounts(table)[:3], -sum(amounts(table))) == ([-338, -40, -60], paid)


def won(marks, **steps):
    table = campaign()
    hire(table, **steps)
    order(table, "mark", unit=2, **marks)
    order(table, "finish_battle", winner=1)
    return table


@pytest.mark.parametrize("marks", [{"structure": {"HD": 0}}, {"structure": {"LT": 0}}, {"ejected": True}])
@pytest.mark.parametrize(("step", "keeps", "net"), [(6, [], 210), (6, [2], -490), (3, [], 175), (1, [], 0)])
def test_salvage_of_the_destroyed_the_crippled_and_the_abandoned(marks, step, keeps, net):
    table = won(marks, salvage=step)
    assert salvage.value_of(table, table.units[2]) == 700
    settle(table, table.forces[1], Settlement(salvage=keeps), table.battles[1])
    assert (sum(amounts(table)), table.units[2].force) == (net, 1 if keeps else 2)


def test_a_kept_wreck_must_be_repaired():
    wreck = won({"structure": {"HD": 0}}).units[2]
    assert repairs.repair_price(PRESETS["hinterlands"].prices, wreck, repairs.damage_class(wreck)) == 275


@pytest.mark.parametrize("step", [1, 3])
def test_no_wreck_is_kept_without_salvage_rights(step):
    table = won({"structure": {"HD": 0}}, salvage=step)
    with pytest.raises(Refused, match="keep no wrecks"):
        settle(table, table.forces[1], Settlement(salvage=[2]), table.battles[1])


@pytest.mark.parametrize(("marks", "how", "won_it"), [({"LT": 0}, "withdrawn", []), ({}, "surrendered", [2])])
def test_a_cripple_that_got_away_is_no_salvage_and_a_unit_that_surrendered_is(marks, how, won_it):
    table = campaign()
    force = hire(table)
    order(table, "mark", unit=2, structure=marks, heat=1)
    order(table, "leave", unit=2, how=how)
    order(table, "finish_battle", winner=1)
    settle(table, force, Settlement(salvage=won_it), table.battles[1])
    assert (force.fought[1], table.units[2].force) == (won_it, 1 if won_it else 2)


def test_allies_are_dealt_a_wreck_each():
    table = campaign(*[GRIFFIN] * 4)
    for force in 1, 2:
        hire(table, force).team = 1
    for unit in 3, 4:
        order(table, "mark", unit=unit, structure={"HD": 0})
    order(table, "finish_battle", winner=1)
    assert [table.forces[force].fought[1] for force in (1, 2)] == [[3], [4]]


@pytest.mark.parametrize(("support", "loss_value", "paid"), [(11, 50, 210), (11, 100, 420), (8, 50, 0)])
def test_battle_loss(support, loss_value, paid):
    table = campaign(book=structs.replace(DRACONIS_REACH, loss_value=loss_value))
    force = hire(table, support=support)
    order(table, "mark", unit=1, structure={"CT": 0})
    order(table, "finish_battle", winner=2)
    settle(table, force, Settlement(), table.battles[1])
    assert sum(amounts(table)) == paid


@pytest.mark.parametrize(("location", "is_lost"), [("FR", True), ("TU", False)])
def test_a_vehicle_is_truly_destroyed_anywhere_but_in_its_turret(location, is_lost):
    table = campaign(starter("Manticore Heavy Tank"))
    order(table, "mark", unit=1, structure={location: 0})
    assert repairs.is_beyond_repair(table.units[1]) is is_lost


def test_five_wounds_take_three_months_and_structure_the_rest_of_one():
    table = campaign()
    force, unit = hire(table, support=1, calendar=[0] * 6), table.units[1]
    unit.battle, unit.paper_damage, unit.pilot.hits = None, "structure", 5
    settle(table, force, Settlement(jobs=[Job(unit=1, repair="structure", heal=True)]))
    assert amounts(table) == [-110, -150]
    waits = [(unit.months_out, unit.pilot.months_out)]
    for _ in range(3):
        service.end_month(table, force, 3000)
        waits.append((unit.months_out, unit.pilot.months_out))
    assert waits == [(1, 3), (0, 2), (0, 1), (0, 0)]


@pytest.mark.parametrize(
    ("book", "points", "ending", "left"),
    [(HINTERLANDS, 2500, "broken", 5), (DRACONIS_REACH, 2500, "broken", 4), (HINTERLANDS, 1400, "escaped", 7)],
)
def test_leaving_a_contract_with_reputation_eight(book, points, ending, left):
    table = campaign(structs.replace(GRIFFIN, points=points), book=book)
    force = hire(table)
    force.reputation = 8
    order(table, "leave_contract", force=1)
    assert (force.past_contracts[0].ending, force.reputation, force.contract) == (ending, left, None)


@pytest.mark.parametrize(("results", "reputation"), [([], 2), ([True, False], 2), ([True, False, False], 1)])
def test_a_contract_succeeds_with_half_its_tracks_won(results, reputation):
    table = campaign()
    force = hire(table, calendar=[len(results)])
    force.contract.tracks = [Track(battle=1, name="", month=1, scale=1, won=won) for won in results]
    service.end_month(table, force, 3000)
    assert (force.contract, force.reputation, service.base_pay(table, force)) == (None, reputation, 0)


def test_debt_costs_a_point_and_another_for_each_full_six_months():
    table = campaign()
    reputations = []
    for _ in range(7):
        service.end_month(table, table.forces[1], -1)
        reputations.append(table.forces[1].reputation)
    assert reputations == [0] * 6 + [-1]


@pytest.mark.parametrize(("marks", "price"), [({"armor": 1}, 40), ({"criticals": ["weapon"]}, 80)])
def test_a_card_of_size_two_is_repaired_by_its_size(marks, price):
    table = campaign(starter("Griffin GRF-1N", "alpha-strike"), game="alpha-strike")
    order(table, "mark", unit=1, **marks)
    unit = table.units[1]
    assert repairs.repair_price(CARD_PRESETS["hinterlands"].prices, unit, repairs.damage_class(unit)) == price


def test_an_aces_sortie_leaves_340_of_720():
    mech = structs.replace(starter("Griffin GRF-1N", "alpha-strike"), size=3)
    tank = structs.replace(starter("Manticore Heavy Tank", "alpha-strike"), size=2)
    table = campaign(mech, tank, mech, mech, game="alpha-strike", prices=CARD_PRESETS["aces"].prices)
    for unit in table.units.values():
        unit.force = 1
    order(table, "enter_paper_battle", harm=[{"unit": 1, "damage": "crippled", "wounds": 1}])
    table.units[2].paper_damage = "armor"
    jobs = [Job(unit=1, repair="crippled", heal=True), Job(unit=2, repair="armor")]
    settle(table, table.forces[1], Settlement(extra=720, jobs=jobs), table.battles[1])
    assert amounts(table) == [720, -180, -100, -20, -20, -20, -20, -20]
