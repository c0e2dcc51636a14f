"""The Classic attack forms assume nothing that nobody said, and offer nothing that cannot be done."""

import pytest

from tabletop.catalog.starter import starter
from tabletop.play import access
from tabletop.storage import store
from tests.factories import GameFactory, battle_path, standing_still
from tests.rules.combined_arms.support import ELEMENTALS, MANTICORE

ATLAS, TANK, SQUAD, MARAUDER, GRIFFIN = 1, 2, 3, 4, 5


class Battle:
    def __init__(self, client_for):
        green = [starter(name) for name in (ELEMENTALS, "Marauder MAD-3R", "Griffin GRF-1N")]
        self.game = GameFactory(blue=[starter("Atlas AS7-D"), starter(MANTICORE)], green=green)
        self.client = client_for(self.game)

    def page(self, route, query=None):
        return self.client.get(battle_path(self.game, route), query).text

    def post(self, route, fields):
        return self.client.post(battle_path(self.game, route), fields)

    def give(self, order, **fields):
        answer = self.post("log/", {"order": order} | fields)
        assert answer.status_code == 200, answer.text

    def unit(self, number):
        self.game.refresh_from_db()
        return store.load(self.game, 1).table.units[number]


@pytest.fixture
def battle(client_for):
    return Battle(client_for)


def volley(target=MARAUDER, **situation):
    return {"target": target} | {f"situation.{name}": value for name, value in ({"range": 3} | situation).items()}


def is_picked(page, number):
    return f'name="target" value="{number}" checked' in page


@pytest.mark.parametrize(
    ("told", "lacking"),
    [
        ({}, "Say how you moved"),
        ({"gait": "ran", "target_hexes": 0}, "Say how far you moved"),
        ({"gait": "walked", "hexes": 0}, "Say how far the target moved"),
    ],
)
def test_a_volley_waits_for_movement_that_nobody_gave(battle, told, lacking):
    assert f">{lacking}</button>" in battle.page("fire/1/", volley(**told))
    answer = battle.post("fire/1/", volley(**told) | {"go": "true"})
    assert (answer.status_code, answer.text) == (422, f"{lacking} first.")


def test_movement_that_is_given_with_a_volley_counts_against_the_enemy(battle):
    battle.post("fire/1/", volley(gait="ran", hexes=5, target_hexes=0) | {"go": "true"})
    assert "target moved 5 hexes +2" in battle.page("fire/4/", volley(ATLAS))


def test_a_blow_waits_for_movement_that_nobody_gave(battle):
    kick = {"go": "true", "target": MARAUDER, "kind": "kick"}
    assert battle.post("physical/1/", kick).text == "Say how you moved first."
    battle.give("move", unit=ATLAS, mode="stationary")
    assert battle.post("physical/1/", kick).text == "Say how far the target moved first."
    assert battle.post("physical/1/", kick | {"target_hexes": 0}).status_code == 200


def test_range_and_woods_are_remembered_for_their_own_target_only(battle):
    standing_still(battle.game)
    battle.post("fire/1/", volley(target_woods=2) | {"go": "true"})
    again, another = (battle.page("fire/1/", {"target": target}) for target in (MARAUDER, GRIFFIN))
    assert ("Pick the range" in again, 'chip accent">woods' in again) == (False, True)
    assert ("Pick the range" in another, 'chip accent">woods' in another) == (True, False)


def test_what_was_said_of_a_target_that_has_gone_is_not_said_of_the_next(battle):
    page = battle.page("fire/1/", volley(99, target_woods=2))
    assert ("Pick the range" in page, 'chip accent">woods' in page) == (True, False)


def test_a_swarm_opens_on_its_host_whose_guns_cannot_reach_it(battle):
    battle.give("physical", unit=SQUAD, target=TANK, kind="swarm", target_number=2)
    assert is_picked(battle.page("physical/3/"), TANK)
    assert is_picked(battle.page("fire/2/"), MARAUDER)
    page = battle.page("fire/2/", volley(SQUAD, range=0, gait="stationary", target_hexes=0))
    assert "a unit that is swarming" in page
    assert "No weapon can fire" in page


def test_a_mech_that_is_shut_down_is_offered_no_attack_and_no_odds(battle):
    assert 'id="attack"' in battle.page("sheets/1/")
    battle.give("mark", unit=ATLAS, shut_down=True)
    assert 'id="attack"' not in battle.page("sheets/1/")
    page = battle.page("fire/1/", volley())
    assert ("so it cannot fire" in page, 'id="go"' in page, "Working out" in page) == (True, False, False)


def test_a_locked_turret_is_mentioned_before_it_fires(battle):
    battle.give("set_phases", phased="false")
    assert "turret cannot turn" not in battle.page("fire/2/", volley())
    battle.give("mark_vehicle", unit=TANK, result="turret-locked", location="TU")
    assert "turret cannot turn" in battle.page("fire/2/", volley())


def test_an_illegal_charge_is_warned_of_before_the_roll(battle):
    assert "cannot move 9 hexes" in battle.page("physical/1/", {"target": MARAUDER, "moved": 9})
    battle.give("move", unit=ATLAS, mode="stationary")
    assert "no run-up for a charge" in battle.page("physical/1/", {"target": MARAUDER, "moved": 3})


def test_a_swarm_does_not_betray_a_hidden_host(battle, client_for):
    battle.give("physical", unit=SQUAD, target=TANK, kind="swarm", target_number=2)
    player, path = client_for(battle.game, access.player(2)), battle_path(battle.game, "sheets/3/")
    assert "Swarming" in player.get(path).text
    battle.give("set_hidden", unit=TANK, hidden="true")
    assert "swarming" not in player.get(path).text.lower()
    assert battle.unit(SQUAD).swarming == TANK


@pytest.mark.parametrize("route", ["fire", "physical"])
@pytest.mark.parametrize(("target", "is_offered"), [(MARAUDER, True), (SQUAD, False), (GRIFFIN, False)])
def test_cover_is_offered_only_for_a_standing_mech(battle, route, target, is_offered):
    battle.give("mark", unit=GRIFFIN, prone="true")
    assert ("Partial cover" in battle.page(f"{route}/{ATLAS}/", {"target": target})) == is_offered


@pytest.mark.parametrize(("unit", "ticks"), [(ATLAS, 2), (TANK, 0)])
def test_a_hit_from_paper_offers_cover_only_to_a_mech(battle, unit, ticks):
    assert battle.page(f"under-fire/{unit}/", {"kind": "charge"}).count("Partial cover") == ticks
