"""Every kind of unit attacks every other, through the pages."""

from random import Random

import pytest

from rules.classic.cluster import ClusterRule
from tabletop.catalog.starter import starter
from tabletop.models import Action, PendingOrder
from tabletop.play import access
from tabletop.storage import store
from tests.factories import GameFactory, battle_path, standing_still
from tests.rules.combined_arms.support import ELEMENTALS, MANTICORE, RIFLES, WARRIOR
from tests.rules.mech.support import ATLAS, refit

KINDS = "Firestarter FS9-H", MANTICORE, WARRIOR, ELEMENTALS, RIFLES
BLUE = range(1, len(KINDS) + 1)
GREEN = range(len(KINDS) + 1, 2 * len(KINDS) + 1)


@pytest.fixture
def game():
    designs = [starter(name) for name in KINDS]
    return GameFactory(blue=designs, green=designs)


def units(game):
    return dict(store.load(game, 1).table.units)


def page(response):
    assert response.status_code == 200, response.text
    return response.text


def throw_real_dice(client, path, random):
    """Answer the first few rolls by hand, and leave the rest to the app. Returns how many were answered."""
    thrown = 0
    while pending := PendingOrder.objects.first():
        roll = pending.question
        faces = " ".join(str(random.randint(1, roll.sides)) for _ in range(roll.count))
        verb = "answer" if thrown < 3 else "roll_rest"
        page(client.post(path, {"dice": verb, "pending": pending.key, "step": len(pending.answers), "numbers": faces}))
        thrown += 1
        assert thrown < 10
    return thrown


@pytest.mark.parametrize("rule", [kind.key for kind in ClusterRule.kinds()])
def test_every_kind_fires_at_every_other_with_real_dice_a_log_and_undo(game, client_for, rule):
    client, random = client_for(standing_still(game)), Random(rule)
    log = battle_path(game, "log/")
    page(client.post(log, {"order": "set_rules", "rules.cluster": rule}))
    page(client.post(log, {"order": "choose_dice", "force": 1, "real": "true"}))
    before = units(game)
    for attacker in BLUE:
        for target in GREEN:
            path, form = battle_path(game, f"fire/{attacker}/"), {"target": target, "situation.range": 1}
            assert "about" in page(client.get(path, form))
            page(client.post(path, form | {"go": "true"}))
            assert throw_real_dice(client, path, random)
            action = Action.objects.latest("number")
            assert f"fires at {before[target].name}" in page(client.get(battle_path(game, f"sheets/{target}/")))
            assert "to hit" in page(client.get(battle_path(game, f"log/{action.number}/")))
            page(client.post(log, {"action": action.number, "undone": "true"}))
            assert units(game) == before


@pytest.mark.parametrize(
    ("target", "chance", "harm"),
    [
        (7, "Motive damage", "damage"),
        (8, "Rotor hit", "damage"),
        (9, "Any loss", "damage"),
        (10, "Kill", "troopers lost"),
    ],
)
def test_the_odds_are_those_that_matter_to_the_target(game, client_for, target, chance, harm):
    client, form = client_for(standing_still(game)), {"target": target, "situation.range": 3}
    assert harm in page(client.get(battle_path(game, "fire/2/"), form))
    assert chance in page(client.get(battle_path(game, "fire/2/odds/"), form))


@pytest.mark.parametrize("viewer", [access.GM, access.player(2), access.SPECTATOR])
def test_every_sheet_opens_for_every_link_and_only_its_owner_gets_its_orders(game, client_for, viewer):
    client = client_for(game, viewer)
    for unit in BLUE[1:]:
        sheet = page(client.get(battle_path(game, f"sheets/{unit}/")))
        assert 'class="diagram"' in sheet
        assert ("offer_checks" in sheet) == viewer.is_gm
        assert ("mark_vehicle" in sheet) == (viewer.is_gm and unit in (2, 3))


def test_the_physical_form_offers_what_can_be_done_to_that_target(game, client_for):
    client, path = client_for(game), battle_path(game, "physical/4/")
    assert "a vehicle has no legs" not in page(client.get(path, {"target": 6}))
    assert "a vehicle has no legs" in page(client.get(path, {"target": 7}))


def test_the_sheet_offers_pods_at_enemy_infantry_and_a_radical_heat_sink(client_for):
    design = refit(ATLAS, {"RL": ["A-Pod"], "LT": ["Radical Heat Sink System"] * 3})
    game = GameFactory(blue=[design], green=[starter(RIFLES), starter(MANTICORE)])
    sheet = page(client_for(game).get(battle_path(game, "sheets/1/")))
    pods = sheet.partition('id="pods"')[2].partition("</details>")[0]
    assert ("A-Pod (RL)" in pods, RIFLES in pods, MANTICORE in pods) == (True, True, False)
    assert "Radical heat sink (3+)" in sheet
