"""The Classic sheet and attack forms, as the server draws them."""

import re

import pytest

from tabletop.catalog.starter import starter
from tabletop.play import access
from tabletop.storage import store
from tests.factories import GameFactory, battle_path
from tests.rules.combined_arms.support import RIFLES
from tests.rules.mech.support import refit


class Battle:
    """An Atlas and a Hunchback (1 and 2) against a Marauder and a platoon (3 and 4), ready to fire."""

    def __init__(self, client_for):
        blue = starter("Atlas AS7-D"), refit("Hunchback HBK-4G", {"RT": ["ISUltraAC5"] * 5})
        self.game = GameFactory(blue=blue, green=(starter("Marauder MAD-3R"), starter(RIFLES)))
        self.client = client_for(self.game)

    def page(self, route, **query):
        response = self.client.get(battle_path(self.game, route), query)
        assert response.status_code == 200, response.text
        return response.text

    def post(self, route, **fields):
        response = self.client.post(battle_path(self.game, route), fields)
        assert response.status_code == 200, response.text
        return response

    def give(self, order, **fields):
        return self.post("sheets/1/", order=order, **fields).text

    def unit(self, number):
        return store.load(self.game, 1).table.units[number]


@pytest.fixture
def battle(client_for):
    return Battle(client_for)


def told(**situation):
    return {f"situation.{name}": value for name, value in ({"range": 3, "arc": "front"} | situation).items()}


def test_an_attack_records_no_movement_that_the_player_did_not_give(battle):
    assert '<option value="" selected>Not recorded' in battle.page("fire/1/")
    unsaid = {"go": "true", "target": 3} | told(gait="", target_hexes=0)
    assert battle.client.post(battle_path(battle.game, "fire/1/"), unsaid).text == "Say how you moved first."
    assert battle.unit(1).movement is None
    assert "Hexes the target moved" in battle.page("fire/3/", target=1)


def test_hexes_typed_for_one_target_do_not_count_against_one_whose_movement_is_recorded(battle):
    assert "target moved 7 hexes +3" in battle.page("fire/1/", target=3, **told(target_hexes=7))
    assert "target moved 7 hexes +3" in battle.page("physical/1/", target=3, target_hexes=7)
    battle.give("move", unit=3, mode="walked", hexes=3)
    assert "target moved 3 hexes +1" in battle.page("fire/1/", target=3, **told(target_hexes=7))
    assert "target moved 3 hexes +1" in battle.page("physical/1/", target=3, target_hexes=7)


def test_free_play_asks_about_movement_at_every_attack(battle):
    battle.give("set_phases", phased="false")
    for unit in 1, 3:
        battle.give("move", unit=unit, mode="walked", hexes=3)
    form = battle.page("fire/1/", target=3, **told(gait="ran", target_hexes=5))
    assert "Walked again" in form
    assert "attacker ran +2" in form
    assert "target moved 5 hexes +2" in form


def test_the_ranges_keep_their_places_when_the_target_is_infantry(battle):
    def ranges(target):
        return re.findall(r'id="range-(\d+)"', battle.page("fire/1/", target=target))

    assert ranges(4) == [*ranges(3), "0"]


def test_weapons_that_cannot_fire_are_summed_up(battle):
    assert "2 × Medium Laser (CT" in battle.page("fire/1/", target=3, **told())


def test_holding_fire_leads_to_the_next_unit(battle):
    assert "Hold fire" in battle.page("fire/1/")
    assert battle.post("fire/1/", hold="true")["HX-Redirect"] == battle_path(battle.game, "fire/2/?follows=0")
    assert battle.unit(1).holding_fire
    assert "Hold fire" not in battle.page("fire/1/")


def test_a_volley_at_a_destroyed_unit_says_why_it_may_do_no_damage(battle):
    battle.give("damage", unit=3, location="CT", amount=100)
    still = told(gait="stationary", target_hexes=0)
    assert "already destroyed" in battle.page("fire/1/", target=3, **told())
    onward = battle.post("fire/1/", go="true", target=3, after=1, **still)["HX-Redirect"]
    assert "already destroyed" in battle.client.get(onward).text.partition('id="result"')[2]


def test_a_move_shows_what_it_adds_to_attacks_each_way(battle):
    assert "Its attacks <b>+2</b>, attacks on it <b>+2</b>" in battle.give("move", unit=1, mode="ran", hexes=5)


def test_forces_take_it_in_turns_to_move(battle):
    for _ in range(5):
        battle.give("end_phase")
    assert "Next: Marauder" in battle.give("move", unit=1, mode="stationary")


def test_what_a_phase_left_behind_is_told_above_every_diagram(battle, client_for):
    battle.give("mark", unit=3, heat=30, heat_built=0)
    for _ in range(3):
        battle.give("end_phase")
    battle.client = client_for(battle.game, access.player(1))
    above = battle.page("sheets/1/").partition('id="damage-bar"')[0]
    assert "Marauder MAD-3R is at heat 14" in above  # its 16 heat sinks shed the rest
    assert "Waiting for the GM to begin the next turn" in above


def test_an_ultra_autocannons_jam_is_marked_by_hand_and_offers_no_roll_to_clear_it(battle):
    mount = next(mount for mount, weapon in battle.unit(2).design.weapons.items() if "Ultra" in weapon.name)
    assert f"jammed.{mount}" in battle.page("sheets/2/")
    battle.give("mark", unit=2, **{f"jammed.{mount}": "true"})
    sheet = battle.page("sheets/2/")
    assert '<span class="chip bad">jammed' in sheet
    assert "clear_jam" not in sheet


def test_what_goes_wrong_in_a_move_is_told_beside_the_move(battle):
    for _ in range(5):
        battle.give("end_phase")
    battle.give("mark", unit=1, prone="true")
    above = battle.give("move", unit=1, mode="walked", hexes=1).partition('id="damage-bar"')[0]
    assert "must stand before it leaves its hex" in above


def test_a_platoons_losses_are_not_called_damage(battle):
    battle.give("damage", unit=4, location="PL", amount=3, troopers=True)
    assert "<strong>3 lost</strong> from Foot Platoon" in battle.page("log/")


def test_artillery_does_not_fill_the_form_with_ranges(client_for):
    game = GameFactory(blue=[refit("Catapult CPLT-C1", {"RT": ["ISArrowIV"] * 8, "LT": ["ISArrowIVAmmo"]})])
    assert client_for(game).get(battle_path(game, "fire/1/")).text.count('id="range-') == 17
