"""Seeded, careless play through the one door must leave books that balance, and a file that opens."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from rules.campaign.orders.muster import Enlist
from rules.campaign.orders.roster import BeginBattle, Pick, Reinforce, SettleUp
from rules.campaign.repairs import why_unfit
from rules.campaign.settlement import Settlement, propose_jobs
from rules.campaign.trade import is_salvage
from rules.core.errors import Refused
from rules.registry import read_order
from tabletop.catalog.formats.campaign import read_campaign, write_campaign
from tabletop.catalog.starter import starter_designs
from tabletop.models import Battle
from tabletop.play import access, door
from tabletop.play.archive import restore_campaign, save_campaign
from tabletop.play.undo import set_undone
from tabletop.storage import store
from tabletop.storage.ledger import balances
from tests.campaign.forms import page
from tests.played import after_a_battle, table_of

STEPS = 120
NAMES = ("Zoë", "<b>&", "{unit}", " ", "🎲" * 100)


def between_battles(random, table, game):
    unit, other = (random.choice([0, *table.units]) for _ in range(2))
    force, name = random.choice(list(table.forces)), random.choice(NAMES)
    design = random.choice([design for design in starter_designs() if design.game == game])
    at_home = [unit for unit in table.units.values() if unit.battle is None]
    settlement = Settlement(
        jobs=propose_jobs(unit for unit in at_home if unit.force == force and not unit.retired),
        salvage=[unit.number for unit in at_home if is_salvage(unit, force) and random.random() < 0.3],
        tier=50,
        heal_spares=True,
        end_month=True,
    )
    return [
        SettleUp(force=force, settlement=settlement),
        Enlist(force=force, kind=design.kind, blueprint=design.blueprint, bought=True, hidden=random.random() < 0.2),
        BeginBattle(name=name, picks=[Pick(unit=unit.number, group=name) for unit in at_home if not why_unfit(unit)]),
        {"order": random.choice(["sell_unit", "retire_unit", "recall_unit", "dismiss"]), "unit": unit},
        {"order": "hand_over", "unit": unit, "force": force},
        {"order": "hire_pilot", "force": force, "name": name, "gunnery": random.randrange(9)},
        {"order": "seat_pilot", "unit": unit, "seat": random.choice(["bench", "spare:0", f"unit:{other}"])},
        {"order": "train_pilot", "unit": unit, "skill": "gunnery"},
        {"order": "adjust_balance", "force": force, "amount": random.randint(-99, 99), "reason": name},
        {"order": "add_force", "name": name},
    ]


def in_battle(random, table, roster):
    unit, force = random.choice([0, *table.units]), random.choice(list(table.forces))
    reserves = [unit for unit in roster.units.values() if unit.force == force and not why_unfit(unit)]
    blast = {"order": "area_damage", "units": [unit], "points": random.choice([2, 20, 100])}
    return [
        *[blast] * 4,
        Reinforce(force=force, picks=[Pick(unit=unit.number) for unit in reserves]),
        {"order": random.choice(["dismiss", "eject"] if table.game.key == "classic" else ["dismiss"]), "unit": unit},
        {"order": "set_hidden", "unit": unit, "hidden": random.random() < 0.5},
        {"order": "end_phase"},
        {"order": "finish_battle", "winner": random.choice([None, force])},
    ]


def take_a_step(random, campaign):
    if random.random() < 0.25:
        action = random.choice(campaign.actions.order_by("-number")[: random.choice([1, 5, 50])])
        return set_undone(campaign, access.GM, action.number, not action.undone)
    under_way = Battle.objects.filter(campaign=campaign, over=False).order_by("number").values_list("number", flat=True)
    battle, roster = random.choice([None, *under_way, *under_way]), table_of(campaign)
    if battle is None:
        order = random.choice(between_battles(random, roster, campaign.game))
    else:
        order = random.choice(in_battle(random, store.load(campaign, battle).table, roster))
    return door.give(campaign, battle, read_order(order, campaign.game) if isinstance(order, dict) else order)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", ["classic", "alpha-strike"])
def test_careless_play_balances_exports_and_draws(game, seed, client_for):
    random, campaign = Random(seed), after_a_battle(game)
    for _ in range(STEPS):
        with suppress(Refused):
            take_a_step(random, campaign)
    assert campaign.actions.count() > STEPS / 3

    owed = Counter()
    for action in campaign.actions.filter(undone=False):
        for payment in action.payments:
            owed[payment.force] += payment.amount
    assert balances(campaign, with_hidden=True) == owed

    exported = b"".join(write_campaign(save_campaign(campaign)))
    assert b"".join(write_campaign(save_campaign(restore_campaign(read_campaign(exported))))) == exported

    battles = [
        f"b/{number}/report/" for number in Battle.objects.filter(campaign=campaign).values_list("number", flat=True)
    ]
    for viewer in access.GM, access.player(1):
        client = client_for(campaign, viewer)
        for route in "campaign/", "ledger/", "log/", "muster/", "print/", "forces/1/", "forces/1/settle/", *battles:
            assert client.get(page(campaign, route)).status_code == 200, route
